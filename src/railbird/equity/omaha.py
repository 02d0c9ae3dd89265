"""The orders of Omaha's starting hands, and how many hands stand on a board."""

from functools import cache
from math import comb
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards
from railbird.cards.variant import OMAHA
from railbird.equity import _kernel
from railbird.equity.evaluate import rank_batch
from railbird.equity.tables import load_table
from railbird.errors import CardError

HAND_COUNT: Final = comb(52, 4)
OMAHA_TRIALS: Final = 1000
"""The deals behind one decision of a bot."""
ANY_FOUR: Final[NDArray[np.uint8]] = np.empty((0, 4), dtype=np.uint8)
"""A seat that lists no hands is dealt any."""
ALL_IN: Final = "order"
"""By all-in equity: the order behind a range such as `15%`."""
PLAYING: Final = "playing"
"""Aces, and then the hands that most often flop something to play a big pot with."""
_SCATTERED: Final = sorted(range(52), key=lambda card: card**3 % 53)
"""The deck in a fixed order that follows neither rank nor suit."""


@cache
def _order(name: str) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    hands = np.empty((HAND_COUNT, 4), dtype=np.uint8)
    percentiles = np.empty(HAND_COUNT, dtype=np.float32)
    _kernel.expand_omaha_order(load_table("omaha", name), hands, percentiles)
    hands.setflags(write=False)
    return hands, percentiles


def omaha_percentile(hole: Cards, order: str = ALL_IN) -> float:
    """The share of Omaha hands that are better than this one: 0 is best."""
    if len(hole) != 4 or len(set(hole)) != 4 or min(hole) < 0 or max(hole) > 51:
        raise CardError(f"an Omaha hand has four different cards, not {hole}")
    a, b, c, d = sorted(hole)
    return float(_order(order)[1][a + comb(b, 2) + comb(c, 3) + comb(d, 4)])


def omaha_hands(start: float, stop: float, order: str = ALL_IN) -> NDArray[np.uint8]:
    """The hands between two shares of the order, best first, and never fewer than two."""
    first = min(int(start * HAND_COUNT), HAND_COUNT - 2)
    return _order(order)[0][first : max(round(stop * HAND_COUNT), first + 2)]


def prospects(
    hands: NDArray[np.uint8], weights: NDArray[np.float64], board: Cards, rivals: int
) -> NDArray[np.float64]:
    """Roughly, each hand's chance to beat `rivals` others by the river; 0 if it cannot be held.

    The rivals are drawn from `hands` by `weights`. It goes through one or two dozen runouts, in
    which every suit and rank has its turn.
    """
    unseen = [card for card in _SCATTERED if card not in board]
    if len(board) == 3:
        runouts = [unseen[at : at + 2] for at in range(0, len(unseen) - 1, 2)]
    elif len(board) == 4:
        runouts = [[card] for card in unseen if card // 4 % 4 == card % 4]
    else:
        runouts = [[]]
    held = (1 << hands.astype(np.int64)).sum(axis=1)
    rows = np.empty((len(hands), 9), dtype=np.uint8)
    rows[:, :4] = hands
    won, dealt = np.zeros(len(hands)), np.zeros(len(hands))
    for runout in runouts:
        rows[:, 4:] = cards = [*board, *runout]
        live = np.flatnonzero(held & sum(1 << int(card) for card in cards) == 0)
        ranks = rank_batch(rows.take(live, 0), OMAHA)
        beaten = np.bincount(ranks, weights.take(live)).cumsum()
        won[live] += (beaten.take(ranks) / beaten[-1]) ** rivals
        dealt[live] += 1
    return won / np.maximum(dealt, 1)
