"""A weighted range of two-card holdings."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from railbird.cards.holdings import CLASS_COMBOS, CLASS_OF, HOLDING_COUNT, Weights, live_mask
from railbird.cards.notation import RangeError, format_weights, parse_weights
from railbird.cards.variant import HOLDEM, Variant


class Range:
    """How likely each holding is. It prints as players write it, and does not change."""

    def __init__(self, weights: ArrayLike, variant: Variant = HOLDEM) -> None:
        if variant.hole_cards != 2:
            raise RangeError(
                f"a range lists two-card hands, and {variant.name} deals {variant.hole_cards}: "
                "give a whole hand, or a share such as 15%"
            )
        given = np.asarray(weights, dtype=np.float32)
        if given.shape != (HOLDING_COUNT,):
            raise RangeError(f"a range needs {HOLDING_COUNT} weights, not the shape {given.shape}")
        if not (np.isfinite(given) & (given >= 0)).all():
            raise RangeError("a range's weights must be finite, and 0 or more")
        self.variant = variant
        self.weights: Weights = given * live_mask((), variant)
        self.weights.setflags(write=False)

    @classmethod
    def parse(cls, text: str, variant: Variant = HOLDEM) -> "Range":
        """Read `QQ+,A5s-A2s,KQo:0.5`, `AhKh`, `15%`, `5%-20%` or `random`."""
        parsed = cls(parse_weights(text, variant), variant)
        if not parsed.combos:
            raise RangeError(f"the range {text[:60]!r} holds no hand")
        return parsed

    @property
    def combos(self) -> float:
        """The number of holdings, each counted by its weight."""
        return float(self.weights.sum(dtype=np.float64))

    @property
    def share(self) -> float:
        """`combos` over all the holdings of the deck."""
        return self.combos / float(live_mask((), self.variant).sum())

    def class_weights(self) -> NDArray[np.float64]:
        """The mean weight in each of the grid's 169 cells."""
        return np.bincount(CLASS_OF, self.weights) / CLASS_COMBOS

    def without(self, cards: Iterable[int]) -> "Range":
        """What is left once `cards` are seen elsewhere."""
        return Range(self.weights * live_mask(cards, self.variant), self.variant)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Range):
            return NotImplemented
        return self.variant == other.variant and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash((self.variant, np.flatnonzero(self.weights).tobytes()))

    def __str__(self) -> str:
        return format_weights(self.weights, self.variant)

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"
