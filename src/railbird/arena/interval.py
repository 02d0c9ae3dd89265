"""A win rate and its interval, from blocks of hands.

Hands are not independent, because bots learn and tilt. Sittings are, so they are the samples.
"""

from dataclasses import dataclass
from math import sqrt


def t_quantile(degrees: int, confidence: float = 0.95) -> float:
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

    def add(self, won: float, hands: int) -> None:
        self.blocks += 1
        self.hands += hands
        self.won += won
        self._hands_squared += hands * hands
        self._won_squared += won * won
        self._product += won * hands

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
    def ci95(self) -> float | None:
        error = self.standard_error
        return None if error is None else error * t_quantile(self.blocks - 1)
