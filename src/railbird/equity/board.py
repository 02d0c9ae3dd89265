"""What a board means for every holding at once, for range readers and probes.

Each array has one entry for each holding, and 0 for those that the board or the deck rules out.
The arrays that depend on the board alone are cached and shared, and so read-only.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards
from railbird.cards.holdings import HOLDING_COUNT, Weights
from railbird.cards.variant import HOLDEM, Variant
from railbird.equity import _kernel
from railbird.equity.evaluate import Category, game_code, rank_hand

FLUSH_DRAW: Final = 1
NUT_FLUSH_DRAW: Final = 2
"""Set together with `FLUSH_DRAW`."""
OPEN_ENDED: Final = 4
"""Two or more ranks make a straight, so a double gutshot counts."""
GUTSHOT: Final = 8
BACKDOOR_FLUSH: Final = 16
BACKDOOR_STRAIGHT: Final = 32
OVERCARDS: Final = 64
"""Two unpaired hole cards above the whole board."""

_LEAST_NUTS: Final = Category.TRIPS * _kernel.TIER
"""Somebody can always hold trips or better."""
_BOARDS_KEPT: Final = 256
_EVERY_HOLDING: Final = np.ones(HOLDING_COUNT, dtype=np.float32)


def draws(hole: Cards, board: Cards, variant: Variant = HOLDEM) -> int:
    """The flags of one hand's draws. Each needs a hole card, and the river has none."""
    return _kernel.draws(game_code(variant), hole, board)


def holding_draws(board: Cards, variant: Variant = HOLDEM) -> NDArray[np.uint8]:
    """`draws` for each holding."""
    return _by_holding(_kernel.holding_draws, np.uint8, game_code(variant), tuple(board))


def holding_ranks(board: Cards, variant: Variant = HOLDEM) -> NDArray[np.int16]:
    """`rank_hand` for each holding."""
    return _by_holding(_kernel.holding_ranks, np.int16, game_code(variant), tuple(board))


def standing(hole: Cards, board: Cards, variant: Variant = HOLDEM) -> tuple[float, float]:
    """The shares of the holdings left that beat this hand now, and that tie with it.

    In Omaha a holding is the two cards that play.
    """
    return _kernel.standing(game_code(variant), hole, board)


def is_nuts(hole: Cards, board: Cards, variant: Variant = HOLDEM) -> bool:
    """No hand beats this one now, though some may tie."""
    if rank_hand(hole, board, variant) < _LEAST_NUTS:
        return False
    return not standing(hole, board, variant)[0]


def holding_strengths(board: Cards, variant: Variant = HOLDEM) -> Weights:
    """Each holding's `hs` against a random hand."""
    return _strengths(game_code(variant), tuple(board))


def strengths_against(board: Cards, weights: Weights, variant: Variant = HOLDEM) -> Weights:
    """Each holding's `hs` against a range: one half where it blocks the whole range."""
    return _against(game_code(variant), board, weights, to_river=False)


def equities_against(board: Cards, weights: Weights, variant: Variant = HOLDEM) -> Weights:
    """Each holding's exact equity against a range.

    This is one `strengths_against` for each runout, and a flop has 1,176. For a single hand,
    the `ehs` of `hand_metrics` with a look-ahead of 2 is the same number for far less work.
    """
    return _against(game_code(variant), board, weights, to_river=True)


@lru_cache(maxsize=16)
def holding_equities(hole: Cards, board: Cards) -> Weights:
    """One hold'em hand's equity against each holding. From the flop it is over 94 runouts."""
    equities = np.empty(HOLDING_COUNT, dtype=np.float32)
    _kernel.equities_of(hole, board, equities)
    equities.setflags(write=False)
    return equities


def mean_against(by_holding: Weights, weights: Weights, hole: Cards) -> float:
    """Over the part of a hold'em range that these cards leave."""
    return _kernel.weighted_mean(game_code(HOLDEM), by_holding, weights, hole)


def range_summary(board: Cards, weights: Weights, variant: Variant = HOLDEM) -> tuple[float, float]:
    """A range's mean `hs` against a random hand, and its mean one-card `ppot` judged by outs."""
    game, cards = game_code(variant), tuple(board)
    outs = _by_holding(_kernel.holding_outs, np.float32, game, cards)
    return (
        _kernel.weighted_mean(game, _strengths(game, cards), weights, cards),
        _kernel.weighted_mean(game, outs, weights, cards),
    )


def _against(game: int, board: Cards, weights: Weights, *, to_river: bool) -> Weights:
    shares = np.empty(HOLDING_COUNT, dtype=np.float32)
    _kernel.strengths_against(game, board, weights, to_river, shares)
    return shares


@lru_cache(_BOARDS_KEPT)
def _strengths(game: int, board: Cards) -> Weights:
    strengths = _against(game, board, _EVERY_HOLDING, to_river=False)
    strengths.setflags(write=False)
    return strengths


@lru_cache(3 * _BOARDS_KEPT)
def _by_holding(fill: Callable[..., None], kind: type, game: int, board: Cards) -> NDArray[Any]:
    numbers: NDArray[Any] = np.empty(HOLDING_COUNT, dtype=kind)
    fill(game, board, numbers)
    numbers.setflags(write=False)
    return numbers
