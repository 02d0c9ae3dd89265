"""What a starting hand wins on the flop for each point of its equity, fitted to solved flops."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from blueprint.postflop import Floats, SolvedFlop
from railbird.cards.holdings import CLASS_COUNT
from railbird.cards.variant import HOLDEM
from railbird.equity.preflop import removal_tables
from railbird.opponents.hand_kinds import kind_features

_HIGH, _LOW = 12 - np.sort(np.divmod(np.arange(CLASS_COUNT), 13), axis=0)
_NAMED = kind_features(True)
_TOO_ROUGH = ("strength", "connected", "suited_connected")
_STRAIGHTS = sum(
    np.isin(_HIGH, ranks) & np.isin(_LOW, ranks) & (_HIGH != _LOW)
    for ranks in (np.arange(lowest, lowest + 5) % 13 for lowest in range(-1, 9))
)
"""How many a hand can make with both its cards."""
_TRAITS = np.column_stack(
    [
        *(trait for name, trait in _NAMED.items() if name not in _TOO_ROUGH),
        _STRAIGHTS / 4,
        _NAMED["suited"] * _STRAIGHTS / 4,
        _HIGH / 12,
        _LOW / 12,
        _HIGH == 11,
        _HIGH - _LOW > 4,
        _NAMED["suited"] * _HIGH / 12,
    ]
)
_RIDGE = 0.003


def _by_depth(depth: Floats) -> Floats:
    """With no chips behind, a hand wins just its equity."""
    return np.stack([depth / (depth + 1.5), np.log1p(depth) / 3], axis=-1)


def _terms(classes: NDArray[np.intp], equity: Floats, side: float, depth: float) -> Floats:
    edge, traits = (equity - 0.5)[:, None], _TRAITS[classes]
    terms = np.hstack([traits, traits * edge, edge**2, side + 0 * edge, side * edge])
    return np.hstack([terms * factor for factor in _by_depth(np.array(depth))])


def fit(flops: Sequence[SolvedFlop]) -> Floats:
    """The luck of each flop is taken out by measuring from the hand's equity on it."""
    tables = removal_tables(HOLDEM)
    squares, products = 0.0, 0.0
    for flop in flops:
        for player, (classes, weights, equities, shares) in enumerate(flop.sides):
            theirs = np.bincount(*flop.sides[1 - player][:2], CLASS_COUNT)
            won, met = np.tensordot(theirs, tables, 1)
            equity = (won / met)[classes]
            terms = _terms(classes, equity, 2 * player - 1, flop.depth) * equity[:, None]
            weighed = terms.T * weights / weights.sum()
            squares = squares + weighed @ terms
            products = products + weighed @ np.nan_to_num(shares - equities)
    ridge = _RIDGE * np.eye(len(products))
    return np.linalg.solve(squares + ridge, products).reshape(2, -1)


class Realisation:
    """For many flops at once. A side is 1 for the last to act, -1 for the first, 0 between."""

    def __init__(self, fitted: Floats, sides: Floats, depths: Floats) -> None:
        own = (_by_depth(depths) @ fitted).astype(np.float32)
        count, traits = _TRAITS.shape[1], _TRAITS.T.astype(np.float32)
        sides = sides.astype(np.float32)[:, None]
        self._level = 1 + own[:, :count] @ traits + sides * own[:, -2:-1]
        self._slope = own[:, count:-3] @ traits + sides * own[:, -1:]
        self._curve = own[:, -3:-2]

    def __call__(self, equity: Floats) -> Floats:
        edge = equity - 0.5
        return np.maximum(self._level + edge * (self._slope + edge * self._curve), 0.1)
