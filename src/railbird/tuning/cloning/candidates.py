"""The hands that a player may have held, where the record does not say.

Summing over all 1,326 holdings would take minutes. An importance sample stands in for them: it is
spread evenly from best to worst, leans toward what the actions suggest, and its weights undo
that lean. So the choice of lean changes only the noise.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import DECK, Cards
from railbird.cards.holdings import HOLDINGS, live_mask
from railbird.cards.order import preflop_percentile
from railbird.cards.variant import Variant
from railbird.equity.evaluate import rank_batch, rank_hand
from railbird.equity.omaha import omaha_percentile
from railbird.game.action import FOLD, PREFLOP, RAISE
from railbird.game.event import Acted
from railbird.game.hand import Hand

ROW: Final = 12
"""Candidates come in whole rows of this many."""
_OMAHA_POPULATION: Final = 200


def candidates(
    hand: Hand, seat: int, actions: Sequence[Acted], rng: np.random.Generator, *, blind: bool
) -> tuple[list[Cards], NDArray[np.float64]]:
    """Holdings for a seat that took these actions, and the log of each one's weight.

    `blind` ignores every recorded card.
    """
    variant, last = hand.setup.variant, actions[-1]
    if not blind and len(hand.holes[seat]) == variant.hole_cards:
        return [hand.holes[seat]], np.zeros(1)
    dead = [] if blind else [*hand.board, *[card for hole in hand.holes for card in hole]]
    holes, weakness = _population(dead, variant, rng)
    if not blind and (losing := _losing(hand, seat, holes)).any():
        holes, weakness = holes[losing], weakness[losing]

    lean = (0.03 + weakness) ** -max([_preflop_lean(acted) for acted in actions])
    count = ROW if actions[0].kind is FOLD else 2 * ROW
    if last.street is not PREFLOP:
        count = 4 * ROW
        ranks = _ranks(holes, hand.board[: last.street + 2], variant)
        weakness = (-ranks).argsort(kind="stable").argsort() / len(ranks)
        paid = sum([acted.street is not PREFLOP and acted.paid > 0 for acted in actions])
        lean = lean * (0.04 + weakness) ** -(min(1, 0.4 * paid) * (0.5 if last.kind is FOLD else 1))
    order = weakness.argsort(kind="stable")
    reach = lean[order].cumsum(dtype=np.float64)
    picked = order[reach.searchsorted((np.arange(count) + rng.random()) * (reach[-1] / count))]
    weights = reach[-1] / (count * len(holes) * lean[picked])
    return [tuple([DECK[card] for card in hole]) for hole in holes[picked].tolist()], np.log(
        weights
    )


def _preflop_lean(acted: Acted) -> float:
    if acted.street is not PREFLOP or not acted.paid:
        return 0.0
    return min(1.5, 0.4 * acted.raises + (0.8 if acted.kind is RAISE else 0.3))


def _population(
    dead: Sequence[int], variant: Variant, rng: np.random.Generator
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Equally likely holdings, each with the share of starting hands that are better."""
    if variant.hole_cards == 2:
        live = live_mask(dead, variant) > 0
        return HOLDINGS[live], preflop_percentile(variant)[live].astype(np.float64)
    decks = np.tile(np.setdiff1d(variant.deck, dead), (_OMAHA_POPULATION, 1))
    holes = rng.permuted(decks, axis=1)[:, : variant.hole_cards]
    return holes, np.array([omaha_percentile(hole) for hole in holes.tolist()])


def _ranks(holes: NDArray[np.intp], board: Cards, variant: Variant) -> NDArray[np.int16]:
    return rank_batch(np.hstack([holes, np.tile(board, (len(holes), 1))]), variant)


def _losing(hand: Hand, seat: int, holes: NDArray[np.intp]) -> NDArray[np.bool_]:
    """The holdings that would have lost, if the seat lost a showdown without showing."""
    result, variant = hand.result, hand.setup.variant
    assert result is not None
    shown = [hole for hole in result.shown if len(hole) == variant.hole_cards]
    if result.folded[seat] or result.won(seat) >= 0 or not shown or len(hand.board) < 5:
        return np.zeros(len(holes), dtype=bool)
    best = max([rank_hand(hole, hand.board, variant) for hole in shown])
    return _ranks(holes, hand.board, variant) < best
