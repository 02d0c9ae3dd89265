"""Ranges that follow from a few numbers and ignore the action: a fixed one, or one from VPIP."""

from functools import lru_cache
from typing import Final

import numpy as np

from railbird.cards.card import Cards
from railbird.cards.holdings import Weights
from railbird.cards.order import preflop_percentile
from railbird.cards.variant import Variant
from railbird.opponents.hand_kinds import strong_draws
from railbird.opponents.reader import live_holdings

_VPIPS: Final = (0.15, 0.30, 0.45, 0.70)
_FRACS: Final = (0.20, 0.35, 0.45, 0.65)
_LOOSENESSES: Final = (0.02, 0.10, 0.25, 0.40)
_FLOORS: Final = (0.0, 0.02, 0.05, 0.10)
_LEAST_WEIGHT: Final = 1e-4


@lru_cache(maxsize=256)
def vpip_shape(vpip: float) -> tuple[float, float, float]:
    """The `frac`, `looseness` and `floor` of a player with this six-seat VPIP."""
    return (
        float(np.interp(vpip, _VPIPS, _FRACS)),
        float(np.interp(vpip, _VPIPS, _LOOSENESSES)),
        float(np.interp(vpip, _VPIPS, _FLOORS)),
    )


@lru_cache(maxsize=256)
def table_shape(vpip: float, floor: float) -> tuple[float, float, float]:
    """The shape for a stranger: `frac` and `looseness` float with the table's six-seat VPIP."""
    return (
        float(np.interp(vpip, (0.15, 0.45), (0.25, 0.50))),
        float(np.interp(vpip, (0.15, 0.45), (0.02, 0.35))),
        floor,
    )


@lru_cache(maxsize=256)
def draw_weight(af: float) -> float:
    """How much more often than usual a player with this aggression factor holds a draw."""
    return float(np.interp(af, (0.3, 1.5, 3.0), (0.5, 1.0, 1.5)))


@lru_cache(maxsize=256)
def top_range(frac: float, looseness: float, floor: float, variant: Variant) -> Weights:
    """The best `frac` of holdings, fading over a band `looseness` wide, down to `floor`."""
    inside = np.clip(0.5 + (frac - preflop_percentile(variant)) / max(looseness, 1e-6), 0, 1)
    weights: Weights = np.maximum(floor + (1 - floor) * inside, _LEAST_WEIGHT, dtype=np.float32)
    weights.setflags(write=False)
    return weights


@lru_cache(maxsize=64)
def top_range_on(
    board: Cards, shape: tuple[float, float, float], draws: float, variant: Variant
) -> Weights:
    """`top_range` without the board's cards, and with strong draws weighted by `draws`."""
    weights = top_range(*shape, variant) * live_holdings(board, variant.lowest_rank)
    if draws != 1 and 3 <= len(board) < 5:
        weights[strong_draws(board, variant)] *= draws
    weights.setflags(write=False)
    return weights
