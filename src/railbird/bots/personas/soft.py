"""The arithmetic of soft thresholds. `tuning.cloning.arrays` has each function for arrays."""

import math
from typing import Final

EDGE: Final = 1e-4  # Keeps the logit of a share of 0 or 1 finite.
FAR: Final = 40.0
SHARPEST: Final = 1e-9
_NEGLIGIBLE: Final = 0.005


def logit(share: float) -> float:
    inside = EDGE if share < EDGE else 1 - EDGE if share > 1 - EDGE else share
    return math.log(inside / (1 - inside))


def sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(FAR if x < -FAR else -x))


def clears(margin: float, softness: float) -> float:
    """The chance that a hand this far above a threshold counts as above it."""
    return sigmoid(margin / (softness + SHARPEST))


def positive(x: float) -> float:
    return x if x > 0.0 else 0.0


def larger(a: float, b: float) -> float:
    return a if a > b else b


def flag(holds: bool) -> float:
    return 1.0 if holds else 0.0


def noticeable(chance: float) -> float:
    """The chance, without the far tails of a soft threshold, which would look like slips."""
    return 0.0 if chance < _NEGLIGIBLE else 1.0 if chance > 1 - _NEGLIGIBLE else chance
