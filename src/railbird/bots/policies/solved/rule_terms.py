"""The situations and the kinds of hand that a rule can name, and how a player says them."""

from collections import Counter
from functools import cache, lru_cache
from typing import Final, NamedTuple

from railbird.bots.policies.line import has_raised
from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_COUNT, hand_class
from railbird.cards.range import Range
from railbird.equity.board import FLUSH_DRAW, OPEN_ENDED, draws
from railbird.equity.evaluate import Category, category, rank_hand
from railbird.equity.hand_names import Made, name_hand
from railbird.game.action import CALL, FLOP, PREFLOP, RAISE, RIVER, TURN, Street
from railbird.game.view import View

POSTFLOP: Final = (FLOP, TURN, RIVER)
SHOVE: Final = 1 / 3
"""Of the effective stack. Before the flop, a raise to this much is as good as all-in."""
OVERBET: Final = 1.1
_TOKEN_BET: Final = 0.22
"""In pots. Less is no real bet, and no rule answers it."""
_COMMITTED_ODDS: Final = 0.15
_STEALING_SEATS: Final = ("CO", "BTN", "SB")
_ACE: Final = 12


class SpotTerm(NamedTuple):
    streets: tuple[Street, ...]
    covers: tuple[str, ...]
    """Answers of `spot_of`."""
    words: str


_UNOPENED: Final = ("c-bet", "barrel", "stab", "probe", "lead")
SPOTS: Final = {
    name: SpotTerm(streets, covers or (name,), words)
    for name, streets, covers, words in [
        ("first in", (PREFLOP,), ("early", "steal"), "When nobody has entered the pot"),
        ("early", (PREFLOP,), (), "When you are first in, before the cutoff"),
        ("steal", (PREFLOP,), (), "When it is folded to you in the cutoff, button or small blind"),
        ("vs limp", (PREFLOP,), (), "When they limp"),
        ("vs open", (PREFLOP,), (), "When they raise before the flop"),
        ("vs 3-bet", (PREFLOP,), (), "When they 3-bet you"),
        ("vs 4-bet", (PREFLOP,), (), "When they 4-bet you"),
        ("vs shove", (PREFLOP,), (), "When they shove before the flop"),
        ("c-bet", (FLOP,), (), "{On}, after they call your raise"),
        ("barrel", (TURN, RIVER), (), "{On}, after they call your last bet"),
        ("stab", POSTFLOP, (), "{On}, when they give up the lead and check"),
        ("probe", POSTFLOP, (), "{On}, when nobody has bet on this street or the last"),
        ("no bet", POSTFLOP, _UNOPENED, "{On}, when nobody has bet"),
        ("vs bet", POSTFLOP, (), "{On}, when they bet up to about the pot"),
        ("vs overbet", POSTFLOP, (), "{On}, when they overbet"),
        ("vs raise", POSTFLOP, (), "{On}, when they raise your bet"),
    ]
}


def spot_of(view: View) -> str:
    """The narrowest name for a decision, from public actions alone. Empty if it has none."""
    if view.street is PREFLOP:
        return _preflop_spot(view)
    street, owed = view.street, view.legal.to_call
    if owed:
        if view.pot_odds < _COMMITTED_ODDS:
            return ""
        if view.raises > 1:
            return "vs raise" if view.raises == 2 and has_raised(view) else ""
        bet = next(acted for acted in reversed(view.actions) if acted.kind is RAISE)
        pots = owed / max(1, bet.pot)
        return "vs overbet" if pots > OVERBET else "vs bet" if pots >= _TOKEN_BET else ""
    leaders = [a.seat for a in view.actions if a.kind is RAISE and a.street == street - 1]
    if not leaders:
        return "probe"
    if leaders[-1] == view.seat:
        return "c-bet" if street is FLOP else "barrel"
    checked = any(a.street is street and a.seat == leaders[-1] for a in view.actions)
    return "stab" if checked else "lead"


def _preflop_spot(view: View) -> str:
    owed, raises = view.legal.to_call, view.raises
    if not raises:
        if any(acted.kind is CALL for acted in view.actions):
            return "vs limp"
        late = view.setup.position(view.seat) in _STEALING_SEATS
        return "" if not owed else "steal" if late else "early"
    if view.pot_odds < _COMMITTED_ODDS:
        return ""
    if raises == 3:
        return "vs 4-bet" if has_raised(view) else ""
    if raises < 3 and view.me.bet + owed >= SHOVE * view.effective_stack:
        return "vs shove"
    return "vs open" if raises == 1 else "vs 3-bet" if raises == 2 and has_raised(view) else ""


class Rung(NamedTuple):
    """A hand's step on its street's ladder, and whether it has a flush or open-ended draw."""

    step: int
    draws: bool = False


class HandTerm(NamedTuple):
    rungs: frozenset[Rung]
    words: str


STARTING_STEPS: Final = {
    "marginal": (
        "22+,A2+,K2s+,Q2s+,J2s+,T2s+,92s+,82s+,72s+,62s+,52s+,42s+,32s,K9o+,Q9o+,J9o+,T9o",
        "any pair, any ace, any suited hand or two cards nine or higher",
    ),
    "playable": (
        "22+,A2s+,KTs+,QTs+,JTs,T9s,98s,87s,76s,ATo+,KTo+,QTo+,JTo",
        "any pair, any suited ace, two cards ten or higher, or 76s to T9s",
    ),
    "good": ("77+,AT+,KQ", "77+, AT+ or KQ"),
    "strong": ("TT+,AQ+", "TT+ or AQ+"),
    "premium": ("QQ+,AK", "QQ+ or AK"),
}
"""Each holds the next. All other hands are step 0."""
NOTHING, ACE_HIGH, WEAK_PAIR, SECOND_PAIR, TOP_PAIR, TWO_PAIR, MISLEADING = range(7)
"""The last is for a hand whose name says little of its worth. Only `anything` holds it."""


def _steps(low: int, high: int, words: str, draws: bool | None = None) -> HandTerm:
    either = (False, True) if draws is None else (draws,)
    return HandTerm(frozenset(Rung(s, d) for s in range(low, high + 1) for d in either), words)


def _starting_terms() -> dict[str, HandTerm]:
    terms = {"anything": _steps(0, len(STARTING_STEPS), "any two cards")}
    for step, (name, (_, words)) in enumerate(STARTING_STEPS.items(), 1):
        terms[f"{name}+"] = _steps(step, len(STARTING_STEPS), words)
        terms[f"below {name}"] = _steps(0, step - 1, f"anything but {words}")
    return terms


STARTING_HANDS: Final = _starting_terms()
MADE_HANDS: Final = {
    "anything": _steps(NOTHING, MISLEADING, "anything"),
    "no pair": _steps(NOTHING, ACE_HIGH, "any hand that has no pair"),
    "air": _steps(NOTHING, ACE_HIGH, "no pair{no_draw}", draws=False),
    "draw": _steps(NOTHING, ACE_HIGH, "a flush draw or an open-ender", draws=True),
    "pair+": _steps(WEAK_PAIR, TWO_PAIR, "any pair or better"),
    "second pair+": _steps(SECOND_PAIR, TWO_PAIR, "second pair or better"),
    "top pair+": _steps(TOP_PAIR, TWO_PAIR, "top pair or better"),
    "two pair+": _steps(TWO_PAIR, TWO_PAIR, "two pair or better"),
    "below second pair": _steps(NOTHING, WEAK_PAIR, "less than second pair{no_draw}", draws=False),
    "below top pair": _steps(NOTHING, SECOND_PAIR, "less than top pair{no_draw}", draws=False),
    "below two pair": _steps(NOTHING, TOP_PAIR, "less than two pair{no_draw}", draws=False),
    "ace high or one pair": _steps(ACE_HIGH, TOP_PAIR, "ace high or any one pair"),
    "one pair": _steps(WEAK_PAIR, TOP_PAIR, "any one pair"),
    "good pair": _steps(SECOND_PAIR, TOP_PAIR, "second pair, top pair or an overpair"),
}


@lru_cache(maxsize=256)
def rung_of(hole: Cards, board: Cards) -> Rung:
    if not board:
        return Rung(_starting_steps()[hand_class(*hole)])
    is_drawing = bool(draws(hole, board) & (FLUSH_DRAW | OPEN_ENDED))
    # Naming a hand is slow, and most have nothing to name.
    kind = category(rank_hand(hole, board))
    made = Made.HIGH_CARD if kind is Category.HIGH_CARD else name_hand(hole, board).made
    if made <= Made.HIGH_CARD:
        if kind > Category.TRIPS:  # The board has made it, and it may be the nuts.
            return Rung(MISLEADING, is_drawing)
        return Rung(ACE_HIGH if max(hole).rank == _ACE else NOTHING, is_drawing)
    steps = {Made.WEAK_PAIR: WEAK_PAIR, Made.SECOND_PAIR: SECOND_PAIR}
    step = steps.get(made, TOP_PAIR if made <= Made.OVERPAIR else TWO_PAIR)
    # Where one card beats it, a hand only catches bluffs, whatever its name.
    if step > WEAK_PAIR and made < _one_card_makes(board):
        step = MISLEADING
    return Rung(step, is_drawing)


def _one_card_makes(board: Cards) -> Made:
    if max(Counter(card.suit for card in board).values()) > 3:
        return Made.FLUSH
    ranks = {card.rank for card in board}
    ranks |= {-1} if _ACE in ranks else set()
    runs = (ranks.intersection(range(low, low + 5)) for low in range(-1, _ACE - 3))
    return Made.STRAIGHT if any(len(run) > 3 for run in runs) else Made.BOARD


@cache
def _starting_steps() -> list[int]:
    ranges = [Range.parse(hands).class_weights() for hands, _ in STARTING_STEPS.values()]
    return [sum(bool(weights[cell]) for weights in ranges) for cell in range(CLASS_COUNT)]
