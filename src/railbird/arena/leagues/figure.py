"""A weighted win rate that remembers each round's part in its error, so that rates can be added.

Pairs share cards and tables, so their errors are not independent. Rounds on other cards are.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from railbird.interval import Estimate, t_quantile


class RoundRate(NamedTuple):
    """One round's part in a figure. A figure's weights add up to 1."""

    deck: Hashable
    rate: float
    hands: int
    weight: float


@dataclass(frozen=True)
class Figure:
    mean: float
    errors: dict[Hashable, float]
    """By deck. Their squares add up to the variance of the mean."""
    expected: dict[Hashable, float]
    """What those squares are on average. The more they differ, the fewer rounds really count."""
    bounded: bool

    @staticmethod
    def of(rounds: Sequence[RoundRate]) -> "Figure":
        mean = sum([one.weight * one.rate for one in rounds])
        if len(rounds) < 2:
            return Figure(mean, {}, {}, False)
        # A heavy round pulls the mean towards itself, and so hides a part of its own error.
        errors = {r.deck: r.weight * (r.rate - mean) / sqrt(1 - r.weight) for r in rounds}
        shares = {one.deck: one.weight**2 / one.hands for one in rounds}
        scale = sum([error**2 for error in errors.values()]) / sum(shares.values())
        return Figure(mean, errors, {deck: scale * share for deck, share in shares.items()}, True)

    @staticmethod
    def sum(terms: Sequence[tuple[float, "Figure"]]) -> "Figure":
        """Of each figure times its factor."""
        errors: dict[Hashable, float] = defaultdict(float)
        expected: dict[Hashable, float] = defaultdict(float)
        for factor, figure in terms:
            for deck, error in figure.errors.items():
                errors[deck] += factor * error
                expected[deck] += factor**2 * figure.expected[deck]
        mean = sum([factor * figure.mean for factor, figure in terms])
        return Figure(mean, errors, expected, all([figure.bounded for _, figure in terms]))

    def estimate(self, confidence: float = 0.95) -> Estimate:
        """Student's t, with Satterthwaite's degrees of freedom."""
        if not self.bounded:
            return Estimate(self.mean, None)
        squares = sum([part**2 for part in self.expected.values()])
        rounds = sum(self.expected.values()) ** 2 / squares if squares else 0
        error = sqrt(sum([part**2 for part in self.errors.values()]))
        return Estimate(self.mean, error * t_quantile(max(1, rounds - 1), confidence))
