"""The order of Omaha's starting hands, behind a range such as `15%`."""

from functools import cache
from math import comb
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards
from railbird.equity import _kernel
from railbird.equity.tables import load_table
from railbird.errors import CardError

HAND_COUNT: Final = comb(52, 4)
OMAHA_TRIALS: Final = 1000
"""The deals behind one decision of a bot."""
ANY_FOUR: Final[NDArray[np.uint8]] = np.empty((0, 4), dtype=np.uint8)
"""A seat that lists no hands is dealt any."""


@cache
def _order() -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    hands = np.empty((HAND_COUNT, 4), dtype=np.uint8)
    percentiles = np.empty(HAND_COUNT, dtype=np.float32)
    _kernel.expand_omaha_order(load_table("omaha", "order"), hands, percentiles)
    hands.setflags(write=False)
    return hands, percentiles


def omaha_percentile(hole: Cards) -> float:
    """The share of Omaha hands that are better than this one: 0 is best."""
    if len(hole) != 4 or len(set(hole)) != 4 or min(hole) < 0 or max(hole) > 51:
        raise CardError(f"an Omaha hand has four different cards, not {hole}")
    a, b, c, d = sorted(hole)
    return float(_order()[1][a + comb(b, 2) + comb(c, 3) + comb(d, 4)])


def omaha_hands(start: float, stop: float) -> NDArray[np.uint8]:
    """The hands between two shares of the order, best first, and never fewer than two."""
    first = min(int(start * HAND_COUNT), HAND_COUNT - 2)
    return _order()[0][first : max(round(stop * HAND_COUNT), first + 2)]
