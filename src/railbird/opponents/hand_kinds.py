"""The kinds of hand that the action model tells apart: 169 before the flop, 182 after it."""

from functools import cache, lru_cache
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_COUNT, CLASS_OF, SHUFFLED, live_mask
from railbird.cards.order import class_percentile
from railbird.cards.variant import HOLDEM, Variant
from railbird.equity.board import (
    BACKDOOR_FLUSH,
    FLUSH_DRAW,
    GUTSHOT,
    OPEN_ENDED,
    OVERCARDS,
    holding_draws,
    holding_strengths,
)

Features: TypeAlias = dict[str, NDArray[np.float64]]
"""Named numbers, one for each kind of hand."""

# Bands of strength against a random hand. They narrow where decisions change fastest.
_EDGES: Final = np.concatenate(
    [
        np.linspace(0, 0.64, 9),
        np.linspace(0.68, 0.80, 5),
        np.linspace(0.82, 0.94, 7),
        [0.955, 0.97, 0.98, 0.988, 0.995, 1],
    ]
)
_BANDS: Final = len(_EDGES) - 1
_STEPS: Final = 1000
_BAND_OF_STEP: Final = np.searchsorted(_EDGES[1:-1], (np.arange(_STEPS + 1) + 0.5) / _STEPS)

_DRAWS: Final = 7
_NO_DRAW, _BACKDOOR, _OVERCARDS, _GUTSHOT, _OPEN_ENDED, _FLUSH_DRAW, _COMBO_DRAW = range(_DRAWS)


def _draw_of(flags: int) -> int:
    if flags & FLUSH_DRAW:
        return _COMBO_DRAW if flags & (OPEN_ENDED | GUTSHOT) else _FLUSH_DRAW
    if flags & (OPEN_ENDED | GUTSHOT):
        return _OPEN_ENDED if flags & OPEN_ENDED else _GUTSHOT
    return _BACKDOOR if flags & BACKDOOR_FLUSH else _OVERCARDS if flags & OVERCARDS else _NO_DRAW


_FIRST_KIND_OF_FLAGS: Final = np.array([_draw_of(flags) * _BANDS for flags in range(256)])


def hand_kinds(board: Cards, variant: Variant) -> NDArray[np.intp]:
    """Each holding's kind: its class, or on a board its band of strength and its draw."""
    return _board_kinds(board, variant) if board else CLASS_OF


@lru_cache(maxsize=256)
def strength_bands(board: Cards, variant: Variant) -> NDArray[np.intp]:
    """Each holding's band of strength, from 0 for the weakest."""
    steps = (holding_strengths(board, variant) * _STEPS).astype(np.intp)
    bands: NDArray[np.intp] = _BAND_OF_STEP.take(steps, mode="clip")
    return bands


@lru_cache(maxsize=256)
def _board_kinds(board: Cards, variant: Variant) -> NDArray[np.intp]:
    kinds = strength_bands(board, variant)
    if len(board) < 5:
        kinds = kinds + _FIRST_KIND_OF_FLAGS.take(holding_draws(board, variant))
    return kinds


@lru_cache(maxsize=256)
def kind_examples(board: Cards, variant: Variant) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The kinds that can be held on a board, in order, and a holding of each."""
    live = SHUFFLED[live_mask(board, variant)[SHUFFLED] > 0]
    examples = np.full(_DRAWS * _BANDS, -1)
    examples[hand_kinds(board, variant)[live]] = live
    present = np.flatnonzero(examples >= 0)
    return present, examples[present]


def strong_draws(board: Cards, variant: Variant) -> NDArray[np.bool_]:
    """Which holdings have a flush draw or an open-ended straight draw."""
    return hand_kinds(board, variant) >= _OPEN_ENDED * _BANDS


def board_kinds() -> list[tuple[int, float, int]]:
    """Each kind on a board: its band, that band's middle strength, and its draw from 0 to 6."""
    middles: list[float] = ((_EDGES[:-1] + _EDGES[1:]) / 2).tolist()
    return [(band, middles[band], draw) for draw in range(_DRAWS) for band in range(_BANDS)]


@cache
def kind_features(preflop: bool, variant: Variant = HOLDEM) -> Features:
    """What describes each kind of hand."""
    return _class_features(variant) if preflop else _board_features()


def _ramp(values: NDArray[np.float64], zero: float, one: float) -> NDArray[np.float64]:
    return np.clip((values - zero) / (one - zero), 0, 1)


def _class_features(variant: Variant) -> Features:
    percentile = np.minimum(class_percentile(variant).astype(np.float64), 0.97)
    strength = np.log((1 - percentile) / percentile) - 1
    row, column = np.divmod(np.arange(CLASS_COUNT), 13)
    high, low = 12 - np.minimum(row, column), 12 - np.maximum(row, column)
    pair, suited = row == column, row < column
    features = {
        "any": np.ones(CLASS_COUNT),
        "strength": strength,
        "premium": _ramp(strength, 1.5, 3.5),
        "suited": suited,
        "pair": pair,
        "playable": _ramp(strength, -1.2, 0),
        "good": _ramp(strength, 0, 1.2),
        "small_pair": pair * _ramp(high, 8, 0),
        "ace": (high == 12) & ~pair,
        "wheel_ace": (high == 12) & (low <= 3) & suited,
        "broadway": (low >= 8) & ~pair,
        "connected": ~pair * _ramp(high - low, 4, 1),
        "suited_connected": suited * _ramp(high - low, 4, 1),
        "low_kicker": ~pair * _ramp(low, 7, 0),
    }
    return {name: np.asarray(values, dtype=np.float64) for name, values in features.items()}


def _board_features() -> Features:
    strength = np.tile((_EDGES[:-1] + _EDGES[1:]) / 2, _DRAWS)
    draw = np.repeat(np.arange(_DRAWS), _BANDS)
    unmade = _ramp(strength, 1, 0.6)  # A draw matters less to a hand that is already made.
    return {
        "any": np.ones(len(strength)),
        "showdown_value": _ramp(strength, 0.4, 0.75),
        "value": _ramp(strength, 0.75, 0.97),
        "draw": unmade * np.array([0, 0.1, 0.1, 0.4, 0.9, 1, 1.3])[draw],
        "high_card": _ramp(strength, 0.1, 0.5),
        "good_pair": _ramp(strength, 0.8, 0.9),
        "monster": _ramp(strength, 0.95, 0.995),
        "backdoor": unmade * (draw == _BACKDOOR),
        "overcards": unmade * (draw == _OVERCARDS),
        "gutshot": unmade * (draw == _GUTSHOT),
        "flush_draw": unmade * (draw >= _FLUSH_DRAW),
    }
