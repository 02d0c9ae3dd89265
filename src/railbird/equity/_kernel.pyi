"""The compiled card arithmetic and solver (sources in `kernel/`), for this package and `solver`.

`game` comes from `evaluate.game_code`. Functions with an `out` fill that array.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Cards: TypeAlias = Iterable[int]
_Floats: TypeAlias = NDArray[np.float32]
# For each seat, its hands (none means any cards) and their weights (None means equal).
_Seats: TypeAlias = Sequence[tuple[NDArray[np.uint8], NDArray[np.float64] | None]]

SIMD: str
"""The instruction set in use."""
BEST_SIMD: str
"""The widest that this machine runs."""
TIER: int
"""A rank is `tier * TIER` plus its place within the tier."""

def rank_hand(game: int, hole: _Cards, board: _Cards, /) -> int: ...
def rank_batch(
    game: int, cards: NDArray[np.uint8] | NDArray[np.int64], out: NDArray[np.int16], /
) -> None: ...
def draws(game: int, hole: _Cards, board: _Cards, /) -> int: ...
def holding_ranks(game: int, board: _Cards, out: NDArray[np.int16], /) -> None: ...
def standing(game: int, hole: _Cards, board: _Cards, /) -> tuple[float, float]: ...
def holding_draws(game: int, board: _Cards, out: NDArray[np.uint8], /) -> None: ...
def holding_outs(game: int, board: _Cards, out: _Floats, /) -> None:
    """Each holding's outs as a share of the unseen cards."""

def strengths_against(
    game: int, board: _Cards, weights: _Floats, to_river: bool, out: _Floats, /
) -> None: ...
def weighted_mean(game: int, values: _Floats, weights: _Floats, dead: _Cards, /) -> float:
    """The mean of `values` over the holdings that use no dead card."""

def class_equities(game: int, tables: _Floats, weights: _Floats, out: _Floats, /) -> None:
    """`tables[theirs]` holds a row of what each class wins, and one of what it meets."""

def group_shares(weights: _Floats, groups: NDArray[np.intp], count: int, /) -> list[float]: ...
def reweigh(
    weights: _Floats, groups: NDArray[np.intp], factors: Sequence[float], out: _Floats, /
) -> None: ...
def potential(
    game: int, hole: _Cards, board: _Cards, ranges: Iterable[_Floats], lookahead: int, /
) -> tuple[float, float, float]:
    """`hs`, `ppot` and `npot`."""

def nut_potential(game: int, hole: _Cards, board: _Cards, lookahead: int, /) -> tuple[float, float]:
    """`nutpot` and `rpot`."""

def random_equity(game: int, hole: _Cards, board: _Cards, players: int, /) -> float: ...
def sample_potential(
    game: int, seats: _Seats, board: _Cards, lookahead: int, trials: int, seed: int, hasty: bool, /
) -> list[float]:
    """Sums over deals of weight w: w, ww, then the first seat's standing, gain and loss."""

def showdown_shares(
    game: int, holes: Iterable[_Cards], board: _Cards, dead: _Cards, runouts: int, seed: int, /
) -> list[float]:
    """Exact, where `runouts` is 0."""

def enumerate_deals(
    game: int, seats: _Seats, board: _Cards, start: int, stop: int, /
) -> list[float]:
    """Each seat's weighted pots over the deals numbered from `start` up to `stop`."""

def enumerate_boards(
    game: int,
    first: _Floats,
    second: _Floats,
    board: _Cards,
    symmetries: Sequence[Sequence[int]],
    part: int,
    parts: int,
    /,
) -> list[float]:
    """Two ranges' weighted pots over one part of the runouts."""

def sample_equity(
    game: int, seats: _Seats, board: _Cards, trials: int, seed: int, /
) -> list[float]:
    """Sums over deals of weight w: w, ww, then wx, wwx and wwxx for each seat's share x."""

def expand_omaha_order(
    patterns: NDArray[np.uint8], hands: NDArray[np.uint8], percentiles: _Floats, /
) -> None: ...

ROW_UNIT: int
"""The solver's rows are padded to a multiple of this."""
WHOLE: int
"""The 16-bit number for a chance of 1."""

SPOT_TRAITS: int
HAND_TRAITS: int

def spot_traits(
    board: _Cards,
    plain: NDArray[np.float32],
    ours: NDArray[np.float32],
    theirs: NDArray[np.float32],
    holdings: NDArray[np.intp],
    spot: NDArray[np.float32],
    hands: NDArray[np.float32],
    /,
) -> None: ...
def equities_of(hole: _Cards, board: _Cards, out: NDArray[np.float32], /) -> None: ...
def dense(
    given: NDArray[np.float32],
    weights: NDArray[np.float32],
    bias: NDArray[np.float32],
    rectified: bool,
    out: NDArray[np.float32],
    /,
) -> None: ...

class Tree:
    """A state is its stage, player, both players' payoffs and following states."""

    def __init__(
        self,
        game: int,
        board: _Cards,
        holdings: Sequence[Sequence[int]],
        symmetries: Sequence[Sequence[int]],
        states: Sequence[tuple[int, int, Sequence[float], Sequence[int]]],
        sketched: bool,
        /,
    ) -> None: ...
    cells: tuple[int, int]
    """For each player: one for each holding and action, at every decision on every board."""
    decisions: int
    bytes: int
    def first_child(self, node: int, /) -> int: ...
    def cell(self, board: int, node: int, /) -> int:
        """Where a decision's rows start among its player's cells."""

    def following(self, board: int, /) -> list[tuple[int, int]]: ...
    def deal(self, board: int, card: int, /) -> tuple[int, list[int]]:
        """The board that stands for the card, and the change of suits that leads there."""

class Strategies:
    """A view of arrays that it changes in place. `kernel/solver/pass.hpp` has the terms."""

    def __init__(
        self,
        tree: Tree,
        cells: Sequence[NDArray[np.int16]],
        scales: NDArray[np.float64],
        locks: Mapping[tuple[int, int], _Floats],
        modelled: int,
        model: NDArray[np.int16] | None,
        /,
    ) -> None: ...
    def iterate(
        self,
        reaches: Sequence[_Floats],
        lessons: NDArray[np.float64],
        threads: int,
        /,
    ) -> int:
        """One iteration for each lesson. It gives the bytes of working memory that it used."""

    def values(
        self,
        player: int,
        aim: int,
        sources: Sequence[int],
        reach: _Floats,
        board: int,
        node: int,
        spite: bool,
        threads: int,
        out: _Floats,
        /,
    ) -> None: ...
    def chances(self, board: int, node: int, source: int, out: _Floats, /) -> None: ...
