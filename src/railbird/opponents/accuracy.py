"""How well reads matched the cards that turned up."""

from dataclasses import dataclass
from math import log2
from operator import add
from typing import Final

import numpy as np

from railbird.cards.card import Cards
from railbird.cards.holdings import Weights, holding_index, live_mask
from railbird.cards.order import preflop_percentile
from railbird.cards.variant import Variant
from railbird.equity.board import holding_strengths
from railbird.interval import Z95

RANGE_MASS: Final = 0.9
"""A holding is in range if it is among the likeliest ones that make up this much of the read."""


@dataclass(frozen=True)
class Accuracy:
    """Sums over checked reads. They add up."""

    reads: int = 0
    bits: float = 0.0
    squared_bits: float = 0.0
    in_range: float = 0.0
    absolute_error: float = 0.0
    error: float = 0.0

    def __add__(self, other: "Accuracy") -> "Accuracy":
        return Accuracy(*map(add, vars(self).values(), vars(other).values()))

    def summary(self) -> dict[str, float | None]:
        """The means, and the half-width of the bits' 95% interval; None without enough reads."""
        reads = self.reads
        sums = {
            "bits_gained": self.bits,
            "in_range_rate": self.in_range,
            "mean_percentile_error": self.absolute_error,
            "bias": self.error,
        }
        means = {key: total / reads if reads else None for key, total in sums.items()}
        ci95 = None
        if reads > 1:
            variance = max(0.0, self.squared_bits - self.bits**2 / reads) / (reads - 1)
            ci95 = Z95 * (variance / reads) ** 0.5
        return {"reads": reads, **means, "bits_ci95": ci95}


def check_read(weights: Weights, hole: Cards, board: Cards, variant: Variant) -> Accuracy:
    """Score one range, read on this board, against the real holding.

    The error is the range's mean strength less the holding's: above 0, the read was too tight.
    """
    live = live_mask(board, variant)
    chances = (weights * live).astype(np.float64)
    chances /= chances.sum()
    held = holding_index(hole[0], hole[1])
    chance = float(chances[held])
    bits = log2(max(chance, 1e-30) * float(live.sum()))

    # Holdings as likely as the real one may straddle the edge of the range: they share the credit.
    likelier = float(chances[chances > chance].sum())
    tied = float(chances[chances == chance].sum())
    in_range = min(1.0, max(0.0, (RANGE_MASS - likelier) / tied)) if tied else 0.0

    strengths = holding_strengths(board, variant) if board else 1 - preflop_percentile(variant)
    error = float(chances @ strengths - strengths[held])
    return Accuracy(1, bits, bits * bits, in_range, abs(error), error)
