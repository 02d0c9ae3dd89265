"""Our own range as the table sees it: where a hand stands in it, and how much of it may bluff."""

from typing import Final

import numpy as np

from railbird.bots.spot import Spot
from railbird.cards.holdings import Weights, holding_index
from railbird.equity.board import (
    FLUSH_DRAW,
    GUTSHOT,
    OPEN_ENDED,
    holding_draws,
    holding_strengths,
    strengths_against,
)

VALUE_STRENGTH: Final = 0.55
"""Against the hands that call: above this, a bet is for value."""
AIR_STRENGTH: Final = 0.15
"""Against the hands that call: below this, a bet is a bluff."""


def _as_strong_as(flags: int) -> float:
    """The strength of the made hand that a draw continues as readily as, on the flop."""
    if flags & FLUSH_DRAW:
        return 0.9 if flags & (OPEN_ENDED | GUTSHOT) else 0.82
    return 0.76 if flags & OPEN_ENDED else 0.58 if flags & GUTSHOT else 0.0


_FLOP_DRAWS: Final = np.array([_as_strong_as(flags) for flags in range(256)], dtype=np.float32)
_TURN_DRAWS: Final = _FLOP_DRAWS * np.float32(0.9)


def place_in_range(spot: Spot) -> float:
    """The share of our own range that would rather go on than this hand."""
    view = spot.view
    board, variant = view.board, view.setup.variant
    scores = holding_strengths(board, variant)
    if len(board) < 5:
        draws = _FLOP_DRAWS if len(board) == 3 else _TURN_DRAWS
        # Among equal draws, the better high cards come first.
        scores = np.maximum(scores, draws.take(holding_draws(board, variant)) + scores / 50)
    ours = spot.model.range_of(view, view.seat)
    score = scores[holding_index(view.hole[0], view.hole[1])]
    return (_mass(ours, scores > score) + _mass(ours, scores == score) / 2) / float(ours.sum())


def value_per_air(spot: Spot, calling_range: Weights) -> float:
    """How many hands of our range bet for value, for each that could only bluff."""
    view = spot.view
    strengths = strengths_against(view.board, calling_range, view.setup.variant)
    ours = spot.model.range_of(view, view.seat)
    air = _mass(ours, strengths < AIR_STRENGTH)
    return _mass(ours, strengths > VALUE_STRENGTH) / max(air, 1e-9)


def _mass(weights: Weights, chosen: np.typing.NDArray[np.bool_]) -> float:
    return float(weights.dot(chosen))
