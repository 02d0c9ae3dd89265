"""Cues for animation: a time to think, a gesture, and now and then a line of talk.

They come from what the whole table sees, and their dice are cast on that too. Only `_shows_sign`
looks at a bot's own cards, and only as far as its `tell` is turned up.
"""

from math import exp
from typing import Final

from pydantic import BaseModel, Field

from railbird.bots.personas.mood import Mood
from railbird.bots.personas.phrases import GESTURES, LINES, WORDINGS
from railbird.bots.personas.traits import Manner
from railbird.bots.roll import roll
from railbird.cards.card import Cards
from railbird.cards.variant import Variant
from railbird.equity.evaluate import rank_hand
from railbird.equity.hand_names import Made, name_hand
from railbird.game.action import CALL, CHECK, FOLD, PREFLOP, RAISE
from railbird.game.event import Acted, HandEnded
from railbird.game.view import View

_THINKING_MS: Final = (600.0, 1000.0, 1200.0, 1500.0)
"""By street."""
_SHORTEST_MS: Final = 200
_LONGEST_MS: Final = 12_000
_LONG_PAUSE_MS: Final = 3000
_SIGN_SHARE: Final = 0.25
"""Of its bets after the flop, those that come with its sign when that means nothing."""
_BIG_POT_BB: Final = 25
_BIG_SHARE: Final = 0.25
"""Of a stack: a call of this much is a moment."""
_STEAMING: Final = 0.6
_MOMENT_GESTURES: Final = {
    "bad_beat": "slaps_table",
    "lucky": "beams",
    "shown_bluff": "beams",
    "bluffed": "sighs",
    "caught_bluffing": "shrugs",
    "big_win": "stacks_chips",
    "big_loss": "sighs",
    "split": "shrugs",
    "busted": "stands_up",
}
# Each use has a die of its own.
_TIME: Final = 1
_GESTURE: Final = 2
_SIGN: Final = 3
_SPEAKS: Final = 4
_WORDING: Final = 5


class Phrase(BaseModel):
    id: str = Field(description="Fixed, so that a game can bring its own text, voice or clip.")
    text: str = Field(description="The default, in English.")


class Cue(BaseModel):
    think_ms: int = Field(description="How long to wait before showing it.")
    gesture: Phrase
    line: Phrase | None = Field(None, description="Something to say, now and then.")


def decision_cue(manner: Manner, mood: Mood, view: View, acted: Acted, seed: int) -> Cue:
    """`acted` is what the bot has chosen. `seed` must owe nothing to its cards."""
    dice = _cast(seed, view.number, view.seat, view.board, view.actions, view.setup.stacks)
    at_stake = max(acted.paid, acted.to_call) / acted.stack
    gives_up = acted.kind is FOLD and acted.street is PREFLOP and acted.to <= view.big_blind
    thinking = _THINKING_MS[acted.street] * (0.6 if gives_up else 1 + 3 * at_stake)
    thinking *= 1.3 if acted.kind is RAISE else 0.7 if acted.kind is CHECK else 1.0
    thinking *= manner.pace * (1 - 0.5 * mood.level) * exp(roll(dice, _TIME) - 0.5)
    think_ms = max(_SHORTEST_MS, min(_LONGEST_MS, int(thinking)))

    gesture = _gesture(acted, gives_up, mood, roll(dice, _GESTURE) < 0.5)
    if acted.kind is RAISE and view.board and _shows_sign(manner, view, roll(dice, _SIGN)):
        gesture = manner.tell_sign
        think_ms += _LONG_PAUSE_MS if gesture == "long_pause" else 0

    moment = ""
    if acted.kind is RAISE:
        moment = "all_in" if acted.all_in else "steaming" if mood.level >= _STEAMING else ""
    elif at_stake >= _BIG_SHARE and not gives_up:
        moment = "big_call" if acted.kind is CALL else "laydown"
    return _cue(manner, think_ms, gesture, moment, dice)


def result_cue(manner: Manner, hand: HandEnded, seat: int) -> Cue:
    """How a player takes the end of a hand."""
    dice = _cast(0, hand.number, seat, hand.board, hand.actions, hand.setup.stacks)
    moment = _moment(hand, seat)
    gesture = _MOMENT_GESTURES.get(moment, "stacks_chips" if hand.won(seat) > 0 else "waits")
    think_ms = int(_THINKING_MS[0] * manner.pace * exp(roll(dice, _TIME) - 0.5))
    return _cue(manner, think_ms, gesture, moment, dice)


def is_strong(hole: Cards, board: Cards, variant: Variant) -> bool:
    """What a tell calls strong: top pair or better, and in Omaha two pair."""
    least = Made.TOP_PAIR if len(hole) == 2 else Made.TWO_PAIR
    return name_hand(hole, board, variant).made >= least


def _shows_sign(manner: Manner, view: View, die: float) -> bool:
    chance = _SIGN_SHARE * (1 - manner.tell)
    if manner.tell:
        strong = is_strong(view.hole, view.board, view.setup.variant)
        chance += manner.tell if strong == (manner.tell_means == "strong") else 0.0
    return die < chance


def _gesture(acted: Acted, gives_up: bool, mood: Mood, heads: bool) -> str:
    if acted.kind is FOLD:
        return "folds_at_once" if gives_up else "folds_slowly"
    if acted.kind is CHECK:
        return "taps" if heads else "nods"
    if acted.all_in:
        return "pushes_stack"
    if mood.level >= _STEAMING:
        return "splashes"
    return "slides_chips" if heads else "flicks_chips" if acted.kind is CALL else "counts_chips"


def _moment(hand: HandEnded, seat: int) -> str:
    if hand.stacks is None:
        return ""
    won_bb = hand.won(seat) / hand.setup.big_blind
    bets = [acted for acted in hand.actions if acted.kind is RAISE and acted.street is not PREFLOP]
    if bets and _is_shown_bluff(hand, bets[-1]):
        bluffer = bets[-1].seat
        if seat == bluffer and not hand.showdown:
            return "shown_bluff"
        if seat == bluffer and won_bb < 0 and hand.stacks[seat]:
            return "caught_bluffing"
        if hand.actions[-1].seat == seat and not hand.showdown:
            return "bluffed"
    if abs(won_bb) >= _BIG_POT_BB or not hand.stacks[seat]:
        for rival in range(len(hand.folded)):
            if won_bb < 0 and hand.won(rival) > 0 and _was_outdrawn(hand, seat, rival):
                return "bad_beat"
            if won_bb > 0 and hand.won(rival) < 0 and _was_outdrawn(hand, rival, seat):
                return "lucky"
        return "big_win" if won_bb > 0 else "big_loss" if hand.stacks[seat] else "busted"
    is_big = hand.pot >= _BIG_POT_BB * hand.setup.big_blind
    level = [other for other in range(len(hand.folded)) if _ties(hand, seat, other)]
    return "split" if is_big and won_bb > -1 and len(level) > 1 else ""


def _is_shown(hand: HandEnded, seat: int) -> bool:
    return len(hand.shown[seat]) == hand.setup.variant.hole_cards and not hand.folded[seat]


def _rank(hand: HandEnded, seat: int, cards: int) -> int:
    return rank_hand(hand.shown[seat], hand.board[:cards], hand.setup.variant)


def _is_shown_bluff(hand: HandEnded, bet: Acted) -> bool:
    if not _is_shown(hand, bet.seat):
        return False
    held = name_hand(hand.shown[bet.seat], hand.board[: bet.street + 2], hand.setup.variant)
    return held.made <= Made.HIGH_CARD and not held.draws.strong


def _ties(hand: HandEnded, seat: int, other: int) -> bool:
    is_open = hand.showdown and _is_shown(hand, seat) and _is_shown(hand, other)
    return is_open and _rank(hand, seat, 5) == _rank(hand, other, 5)


def _was_outdrawn(hand: HandEnded, loser: int, winner: int) -> bool:
    """The loser had the better made hand when the chips went in, or else on the turn."""
    if not hand.actions or not _is_shown(hand, loser) or not _is_shown(hand, winner):
        return False
    street = hand.actions[-1].street
    if street is PREFLOP:
        return _pocket_pair(hand.shown[loser]) > max(hand.shown[winner]) >> 2
    cards = min(street + 2, 4)
    return _rank(hand, loser, cards) > _rank(hand, winner, cards)


def _pocket_pair(hole: Cards) -> int:
    ranks = [card >> 2 for card in hole]
    return max([rank for rank in ranks if ranks.count(rank) > 1], default=-1)


def _cue(manner: Manner, think_ms: int, gesture: str, moment: str, dice: int) -> Cue:
    cue = Cue(think_ms=think_ms, gesture=Phrase(id=gesture, text=GESTURES[gesture]), line=None)
    if moment and roll(dice, _SPEAKS) < manner.talk:
        said = f"{moment}.{manner.voice}.{1 + int(WORDINGS * roll(dice, _WORDING))}"
        cue.line = Phrase(id=said, text=LINES[said])
    return cue


def _cast(
    seed: int,
    number: int,
    seat: int,
    board: Cards,
    actions: tuple[Acted, ...],
    stacks: tuple[int, ...],
) -> int:
    """A seed for this moment's dice, from what anyone can see."""
    seen = [number, seat, *[int(card) for card in board], *stacks, *[a.to for a in actions]]
    for fact in seen:
        seed = int(roll(seed, fact) * 2.0**53)
    return seed
