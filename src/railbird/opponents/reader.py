"""Range reading: Bayes' rule over a seat's holdings, after each of its actions."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, TypeAlias

import numpy as np

from railbird.cards.card import Cards
from railbird.cards.holdings import Weights, live_mask
from railbird.cards.variant import Variant
from railbird.errors import UsageError
from railbird.game.event import Acted
from railbird.game.rules import Setup
from railbird.game.view import View

Likelihood: TypeAlias = Callable[[Setup, Cards, tuple[Acted, ...], int], Weights]
"""`(setup, board, actions, index)` to how likely each holding was to take `actions[index]`.

`board` is the board at that action. The values are in 0..1, and only their ratios matter.
"""

_LEAST_WEIGHT: Final = np.float32(1e-9)
_RESCALE_EVERY: Final = 4


class _Read:
    """A seat's range after some actions, on some board."""

    def __init__(self, setup: Setup) -> None:
        self.setup: Final = setup
        self.actions: tuple[Acted, ...] = ()
        self.board: Cards = ()
        self.updates = 0
        self.product: Weights | None = None  # Of the likelihoods, before cards are removed.
        self.weights: Weights | None = None


class RangeReader:
    """Reads ranges when asked, and goes on from its last read where the view continues it.

    The likelihood must stay the same function until `forget` is called.
    """

    def __init__(self, likelihood: Likelihood) -> None:
        self._likelihood: Final = likelihood
        self._reads: Final[dict[int, _Read]] = {}

    def forget(self) -> None:
        self._reads.clear()

    def range_of(self, view: View, seat: int) -> Weights:
        """What the table can know of a seat's holding. The array is shared, and read-only."""
        return self.read(view.setup, view.board, view.actions, seat)

    def read(self, setup: Setup, board: Cards, actions: tuple[Acted, ...], seat: int) -> Weights:
        """`range_of`, from the parts of a view that it uses."""
        read = self._reads.get(seat)
        if (
            read is None
            or read.setup is not setup
            or read.actions != actions[: len(read.actions)]
            or read.board != board[: len(read.board)]
        ):
            require_two_cards(setup.variant)
            read = _Read(setup)
        weights = read.weights if len(board) == len(read.board) else None
        product, updates = read.product, read.updates
        for index in range(len(read.actions), len(actions)):
            acted = actions[index]
            if acted.seat == seat:
                seen = board[: acted.street + 2] if acted.street else ()
                likelihood = self._likelihood(setup, seen, actions, index)
                product = likelihood if product is None else product * likelihood
                updates += 1
                if updates % _RESCALE_EVERY == 0:  # A raising war would underflow.
                    product = np.maximum(product / (product.max() or 1), _LEAST_WEIGHT)
                weights = None
        if weights is None:
            weights = live_holdings(board, setup.variant.lowest_rank)
            if product is not None:
                weights = product * weights
                weights.setflags(write=False)
        read.actions, read.board, read.weights = actions, board, weights
        read.product, read.updates = product, updates
        self._reads[seat] = read
        return weights


@lru_cache(maxsize=64)
def live_holdings(board: Cards, lowest_rank: int) -> Weights:
    """`live_mask`, shared and read-only."""
    if board:
        mask = live_holdings((), lowest_rank) * live_mask(board)
    else:
        mask = live_mask(range(4 * lowest_rank))
    mask.setflags(write=False)
    return mask


def require_two_cards(variant: Variant) -> None:
    if variant.hole_cards != 2:
        raise UsageError(
            f"ranges are read over two-card holdings, and {variant.name} deals {variant.hole_cards}"
        )
