"""What actions are worth, by playing the rest of the hand out many times."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from math import sqrt
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.arena.comparing.control_variates import board_luck
from railbird.bots.policies import sizing
from railbird.cards.card import DECK, Cards
from railbird.cards.holdings import CLASS_OF, HOLDINGS, Weights, holding_index, live_mask
from railbird.equity.evaluate import rank_hand
from railbird.equity.omaha import omaha_hands
from railbird.game.action import PREFLOP, STREETS, Action
from railbird.game.dealer import Deal, advance
from railbird.game.hand import Hand
from railbird.game.rewind import rebuild
from railbird.game.view import View
from railbird.interval import Z95, Estimate
from railbird.opponents.action_model import shipped_model
from railbird.opponents.circumstances import faced_now, style_of
from railbird.opponents.hand_kinds import hand_kinds
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import Observer

Winnings = NDArray[np.float64]
"""In big blinds above folding: a row for each action, and a column for each deal."""

PLAYOUTS: Final = 24
_SMALL_POT: Final = 6
"""In big blinds. A larger pot gets more playouts in proportion, up to `_MOST_GROWTH` times."""
_MOST_GROWTH: Final = 3
_USUAL_SIZE: Final = 0.7
"""In pots: what opponents bet and raise."""
_RAISES_ROLLED: Final = 4
_BATCH: Final = 64
_REDEALS: Final = 200
_NARROWEST_OMAHA: Final = 0.05
"""A narrower range is nearly all aces, and the cards in view could leave none of it."""


class Playouts:
    """`act` plays the viewer's seat, and `reply` the others' from a random number.

    Opponents hold what their `ranges` say, never their recorded cards. In Omaha a range is a share
    of the best starting hands.
    """

    def __init__(
        self,
        view: View,
        act: Callable[[View], Action],
        reply: Callable[[View, float], Action],
        ranges: Mapping[int, Weights | float],
    ) -> None:
        self._view, self._act, self._reply, self._ranges = view, act, reply, ranges

    @staticmethod
    def against_reads(view: View, act: Callable[[View], Action], observer: Observer) -> "Playouts":
        """Opponents hold and play what the observer's reads say. Omaha's are played by `act`."""
        model = OpponentModel(observer)
        if len(view.hole) > 2:
            shares = {seat: model.top_share(view, seat) for seat in view.opponents}
            return Playouts(view, act, lambda turn, _: act(turn), shares)
        ranges = {seat: model.range_of(view, seat) for seat in view.opponents}
        return Playouts(view, act, lambda turn, roll: as_read(turn, observer, roll), ranges)

    def won(self, actions: Sequence[Action], count: int, rng: np.random.Generator) -> Winnings:
        """All the actions meet the same deals."""
        view, won = self._view, []
        for deal in islice(_deals(view, self._ranges, rng), count):
            number = int(rng.integers(2**31))  # Bots draw their random numbers from it.
            rolls = rng.random((len(view.players), len(STREETS), _RAISES_ROLLED))
            start = rebuild(view, holes=deal.holes, number=number)
            paid = start.paid(view.seat)
            won.append([paid + self._result(start.fork(), each, deal, rolls) for each in actions])
        blinds: Winnings = np.array(won).T / view.big_blind
        return blinds

    def _result(self, hand: Hand, action: Action, deal: Deal, rolls: Winnings) -> float:
        """Without the luck of the board."""
        seat = self._view.seat
        hand.apply(action)
        while not hand.players[seat].folded:
            advance(hand, deal.board)
            if hand.result is not None:
                break
            turn = hand.view()
            roll = rolls[turn.seat, turn.street, turn.raises % _RAISES_ROLLED]
            hand.apply(self._act(turn) if turn.seat == seat else self._reply(turn, roll))
        won = hand.result.won(seat) if hand.result else -hand.paid(seat)
        return won - board_luck(hand, [seat], self._view.street)[seat]


def deals_for(view: View, actions: Sequence[Action], playouts: int) -> int:
    """It depends on the pot alone, and not on the results."""
    put_in = max(view.legal.to_call, *[action.to - view.me.bet for action in actions])
    pot = (view.winnable_pot + min(put_in, view.effective_stack)) / view.big_blind
    return round(playouts * min(max(pot / _SMALL_POT, 1), _MOST_GROWTH))


def difference(one: Winnings, other: Winnings) -> Estimate:
    gaps = one - other
    return Estimate(float(gaps.mean()), Z95 * float(gaps.std(ddof=1)) / sqrt(len(gaps)))


def cost_of(
    played: Action,
    advised: Action,
    view: View,
    act: Callable[[View], Action],
    observer: Observer,
    playouts: int,
    rng: np.random.Generator,
) -> Estimate:
    """The big blinds that `played` wins less than `advised`, if `act` plays the seat afterwards."""
    actions = (advised, played)
    count = deals_for(view, actions, playouts)
    return difference(*Playouts.against_reads(view, act, observer).won(actions, count, rng))


def as_read(view: View, observer: Observer, roll: float) -> Action:
    """What the model behind range reading expects of this player with these cards."""
    me, legal, variant = view.me, view.legal, view.setup.variant
    style = style_of(observer.tendencies(me.name), not view.board)
    kinds = hand_kinds(view.board, variant) if view.board else CLASS_OF
    kind = kinds[holding_index(*view.hole)]
    folds, calls, _ = shipped_model(variant).responses(faced_now(view), style)[:, kind]
    if roll < folds:
        return Action.fold()
    if roll < folds + calls or not sizing.can_raise(view):
        return legal.check_or_call()
    return sizing.pot_share(view, _USUAL_SIZE)


def _deals(
    view: View, ranges: Mapping[int, Weights | float], rng: np.random.Generator
) -> Iterator[Deal]:
    """Deals that agree with all that the viewer knows. Folded seats get no cards."""
    sources = {
        seat: _two_card_hands(view, held, rng)
        if isinstance(held, np.ndarray)
        else _omaha_hands(view, seat, held, rng)
        for seat, held in ranges.items()
    }
    deck = view.setup.variant.deck
    while True:
        # Redrawing only a hand that collides would favour the seats drawn first. A full table
        # almost never fits by chance, so there it is the last resort.
        for attempt in range(_REDEALS + 1):
            holes = _fit(view, sources, _REDEALS if attempt == _REDEALS else 1)
            if holes is not None:
                break
        taken = {*view.board, *[card for hole in holes or [view.hole] for card in hole]}
        rest = [deck[at] for at in rng.permutation(len(deck)).tolist() if deck[at] not in taken]
        if holes is None:  # The ranges cannot all be dealt, so they are not believed.
            holes = [view.hole if seat == view.seat else () for seat in range(len(view.players))]
            for seat in sources:
                holes[seat] = tuple([rest.pop() for _ in view.hole])
        yield Deal(holes, (*view.board, *rest[: 5 - len(view.board)]))


def _fit(view: View, sources: dict[int, Iterator[Cards]], tries: int) -> list[Cards] | None:
    """A hand from each source, with so many tries for each to miss the cards already out."""
    holes: list[Cards] = [()] * len(view.players)
    holes[view.seat] = view.hole
    taken = set(view.hole)
    for seat, source in sources.items():
        hole = next(filter(taken.isdisjoint, islice(source, tries)), None)
        if hole is None:
            return None
        holes[seat] = hole
        taken.update(hole)
    return holes


def _two_card_hands(view: View, held: Weights, rng: np.random.Generator) -> Iterator[Cards]:
    weights = (held * live_mask(view.hole)).astype(np.float64)
    weights /= weights.sum()
    while True:
        for first, second in HOLDINGS[rng.choice(len(weights), _BATCH, p=weights)].tolist():
            yield DECK[first], DECK[second]


def _omaha_hands(view: View, seat: int, top: float, rng: np.random.Generator) -> Iterator[Cards]:
    """From the seat's preflop range: the best made hand of one more for each later bet or call."""
    hands = omaha_hands(0, max(top, _NARROWEST_OMAHA))
    later = [acted for acted in view.actions if acted.seat == seat and acted.street is not PREFLOP]
    best_of = 1 + sum([acted.paid > 0 for acted in later])
    seen = {*view.hole, *view.board}
    while True:
        drawn = hands[rng.integers(len(hands), size=_BATCH * best_of)].tolist()
        live = [tuple([DECK[card] for card in hand]) for hand in drawn if seen.isdisjoint(hand)]
        if best_of == 1:
            yield from live
            continue
        for start in range(0, len(live) - best_of + 1, best_of):
            rivals = live[start : start + best_of]
            yield max(rivals, key=lambda hole: rank_hand(hole, view.board, view.setup.variant))
