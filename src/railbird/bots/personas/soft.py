"""Arithmetic that serves one number or a NumPy array, so that the model is written once."""

import math
from typing import Any, Final, TypeAlias

import numpy as np

Number: TypeAlias = Any
"""A float, or an array of them. A flag is 0 or 1."""

_EDGE: Final = 1e-4  # Keeps the logit of a share of 0 or 1 finite.
_FAR: Final = 40.0
_NEGLIGIBLE: Final = 0.005


def logit(share: Number) -> Number:
    if isinstance(share, np.ndarray):
        inside = np.clip(share, _EDGE, 1 - _EDGE)
        return np.log(inside / (1 - inside))
    one: float = share
    one = _EDGE if one < _EDGE else 1 - _EDGE if one > 1 - _EDGE else one
    return math.log(one / (1 - one))


def sigmoid(x: Number) -> Number:
    if isinstance(x, np.ndarray):
        return 1 / (1 + np.exp(-np.maximum(x, -_FAR)))
    one: float = x
    return 1 / (1 + math.exp(_FAR if one < -_FAR else -one))


def clears(margin: Number, softness: Number) -> Number:
    """The chance that a hand this far above a threshold counts as above it."""
    return sigmoid(margin / (softness + 1e-9))


def positive(x: Number) -> Number:
    """`x` where it is above 0, and otherwise 0."""
    return x * (x > 0.0)


def larger(a: Number, b: Number) -> Number:
    return a + positive(b - a)


def noticeable(chance: float) -> float:
    """The chance, without the far tails of a soft threshold, which would look like slips."""
    return 0.0 if chance < _NEGLIGIBLE else 1.0 if chance > 1 - _NEGLIGIBLE else chance
