"""A range whose holdings, or classes, are sorted into numbered groups."""

import numpy as np
from numpy.typing import NDArray

from railbird.cards.holdings import Weights
from railbird.equity import _kernel


def group_shares(weights: Weights, groups: NDArray[np.intp], count: int) -> list[float]:
    """The share of the weight in each of `count` groups: all 0 for an empty range."""
    return _kernel.group_shares(weights, groups, count)


def reweighed(weights: Weights, groups: NDArray[np.intp], factors: list[float]) -> Weights:
    """Each weight times its group's factor."""
    scaled = np.empty(len(weights), dtype=np.float32)
    _kernel.reweigh(weights, groups, factors, scaled)
    return scaled
