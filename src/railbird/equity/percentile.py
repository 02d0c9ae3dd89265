"""Equity against random hands, and where it stands among all the hands of a street."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache

import numpy as np

from railbird.cards.holdings import hand_class
from railbird.cards.variant import BOARD_SIZES, HOLDEM, Variant
from railbird.equity import _kernel
from railbird.equity.evaluate import game_code
from railbird.equity.omaha import ANY_FOUR, OMAHA_TRIALS
from railbird.equity.seats import MAX_PLAYERS, KernelSeat, read_hole
from railbird.equity.tables import load_table, table_name
from railbird.errors import UsageError


def random_equity(
    hole: Sequence[int], board: Sequence[int], players: int, variant: Variant = HOLDEM
) -> float:
    """Our share of the pot against `players - 1` random hands. The same cards give the same answer.

    With two hole cards it is exact heads-up, and close otherwise. Omaha's is sampled.
    """
    if board and variant.hole_cards == 2:
        return _kernel.random_equity(game_code(variant), hole, board, players)
    _check_players(players)
    hole = read_hole(hole, variant)
    if variant.hole_cards == 2:
        table = load_table("preflop", f"{table_name(variant)}_random")
        return float(table[players - 2, hand_class(*hole)])
    seed = 0
    for card in (*sorted(hole), *sorted(board)):
        seed = seed * 53 + int(card) + 1
    seats: list[KernelSeat] = [(np.array([hole], dtype=np.uint8), None)]
    seats += [(ANY_FOUR, None)] * (players - 1)
    sums = _kernel.sample_equity(game_code(variant), seats, board, OMAHA_TRIALS, seed % 2**64)
    return sums[2] / sums[0]


def percentile(equity: float, board_size: int, players: int, variant: Variant = HOLDEM) -> float:
    """The share of random deals whose `random_equity` is lower, with equal ones counted half."""
    quantiles = _quantiles(table_name(variant), board_size, players)
    last = len(quantiles) - 1
    below = bisect_left(quantiles, equity)
    if below <= last and quantiles[below] == equity:
        return (below + bisect_right(quantiles, equity) - 1) / 2 / last
    if below == 0 or below > last:
        return 1.0 if below else 0.0
    lower = quantiles[below - 1]
    return (below - 1 + (equity - lower) / (quantiles[below] - lower)) / last


@cache
def _quantiles(game: str, board_size: int, players: int) -> list[float]:
    _check_players(players)
    if board_size not in BOARD_SIZES:
        raise UsageError(f"a board has 0, 3, 4 or 5 cards, not {board_size}")
    table = load_table("percentiles", game)
    return list(table[BOARD_SIZES.index(board_size), players - 2].tolist())


def _check_players(players: int) -> None:
    if not 2 <= players <= MAX_PLAYERS:
        raise UsageError(f"players must be from 2 to {MAX_PLAYERS}, not {players}")
