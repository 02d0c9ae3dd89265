import numpy as np
from numpy.typing import NDArray

from railbird.cards.holdings import Weights


def group_shares(weights: Weights, groups: NDArray[np.intp], count: int) -> list[float]:
    mass = np.bincount(groups, weights, count)
    shares: list[float] = (mass / mass.sum()).tolist()
    return shares


def reweighed(weights: Weights, groups: NDArray[np.intp], factors: list[float]) -> Weights:
    return weights * np.array(factors, dtype=np.float32).take(groups)
