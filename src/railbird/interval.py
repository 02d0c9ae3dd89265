"""A win rate and its interval, from blocks of hands.

Hands are not independent, because bots learn and tilt. Sittings are, so they are the samples.
"""

from dataclasses import astuple, dataclass
from math import sqrt
from operator import add
from typing import Final

Z95: Final = 1.96
"""Standard errors in half of a 95% interval, where samples are many."""
_PRIOR_BLOCKS: Final = 4  # Makes the anytime interval tightest, for its price, near 40 samples.
_ROUNDING: Final = 1e-9


def t_quantile(degrees: float, confidence: float = 0.95) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(degrees, (1 + confidence) / 2))


@dataclass
class Rate:
    """A running ratio of winnings to hands, in constant memory."""

    blocks: int = 0
    hands: int = 0
    won: float = 0
    _hands_squared: float = 0
    _won_squared: float = 0
    _product: float = 0

    @staticmethod
    def of_hands(hands: int, won: float, squares: float) -> "Rate":
        """With each hand as a sample, as for a person's recorded hands."""
        return Rate(hands, hands, won, hands, squares, won)

    def add(self, won: float, hands: int) -> None:
        self.blocks += 1
        self.hands += hands
        self.won += won
        self._hands_squared += hands * hands
        self._won_squared += won * won
        self._product += won * hands

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(*map(add, astuple(self), astuple(other)))

    @property
    def mean(self) -> float:
        return self.won / self.hands if self.hands else 0.0

    @property
    def standard_error(self) -> float | None:
        """None from a single block."""
        if self.blocks < 2:
            return None
        mean = self.mean
        scatter = self._won_squared - 2 * mean * self._product + mean * mean * self._hands_squared
        return sqrt(max(scatter, 0) * self.blocks / (self.blocks - 1)) / self.hands

    @property
    def variance_of_total(self) -> float:
        return ((self.standard_error or 0) * self.hands) ** 2

    @property
    def ci95(self) -> float | None:
        error = self.standard_error
        return None if error is None else error * t_quantile(self.blocks - 1)

    @property
    def anytime95(self) -> float | None:
        """Half the width of an interval that holds at every look at once; None while unbounded.

        It is the set of means at which the t statistic's likelihood ratio, mixed over a normal
        prior on the effect size, stays under 20. That ratio is a martingale whatever the variance,
        so by Ville's inequality it ever passes 20 at the true mean in at most 5% of runs.
        """
        error, count = self.standard_error, self.blocks
        if error is None:
            return None
        weight = count + _PRIOR_BLOCKS
        shrink: float = (0.05**2 * _PRIOR_BLOCKS / weight) ** (1 / count)
        room = shrink * weight - _PRIOR_BLOCKS
        return error * sqrt((count - 1) * (1 - shrink) * weight / room) if room > 0 else None


@dataclass(frozen=True)
class Estimate:
    """A figure, and half the width of its 95% interval: None from a single sample."""

    mean: float
    ci95: float | None

    @staticmethod
    def of(rate: Rate) -> "Estimate":
        return Estimate(rate.mean, rate.ci95)

    @property
    def sign(self) -> int:
        """1 or -1 where the interval leaves out zero, and otherwise 0."""
        return self.side_of(0)

    def side_of(self, line: float) -> int:
        """1 or -1 where the whole interval is above or below a line, and otherwise 0."""
        if self.ci95 is None or abs(self.mean - line) <= self.ci95 + _ROUNDING:
            return 0
        return 1 if self.mean > line else -1

    def widened(self, by: float) -> "Estimate":
        return Estimate(self.mean, None if self.ci95 is None else self.ci95 + by)

    def __str__(self) -> str:
        return f"{self.mean:+z.1f}" + ("" if self.ci95 is None else f" ± {self.ci95:.1f}")
