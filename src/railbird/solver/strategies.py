"""Both players' strategies on a tree: learning them, and measuring what they are worth."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, cached_property
from math import ceil, inf
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.equity import _kernel
from railbird.solver.footprint import TreeTooBig
from railbird.solver.tree import GameTree, Place, Rows

MOST_ITERATIONS: Final = 100_000
_FIRST_CHECK: Final = 24
_CONVERGENCE: Final = 2.3
"""Exploitability falls no faster than about this power of the iterations."""
_CELLS_A_CALL: Final = 50_000_000
"""About a tenth of a second, between which Ctrl-C is heard and progress shown."""
_GOLDEN: Final = 0.6180339887

Floats = NDArray[np.float64]
Schedule = Callable[[Floats], tuple[Floats, Floats, Floats]]
"""For each iteration: the shares of past gains and losses that it keeps, and its weight."""


class Basis(IntEnum):
    """Where a player's chances come from. Numbered as in the kernel."""

    AVERAGE = 1
    MODEL = 2


class Aim(IntEnum):
    """A player follows a source, or takes the best action. `ADOPT` also keeps that action."""

    AVERAGE = 1
    MODEL = 2
    BEST = 3
    ADOPT = 4


class Progress(NamedTuple):
    stage: str
    """`equilibrium`, `model` or `exploit`."""
    share: float
    """Of this stage, as far as can be told."""
    iterations: int = 0
    exploitability_percent: float | None = None


def discounts(iteration: Floats) -> tuple[Floats, Floats, Floats]:
    """Discounted CFR that forgets its first iterations quickly, and the later ones slowly.

    `benchmarks/solver.py --schedules` compares it with others.
    """
    square = iteration * iteration
    return square / (square + 8), np.full_like(iteration, 0.3), square * square


@cache
def _lessons(schedule: Schedule, count: int) -> Floats:
    iterations = np.arange(1.0, count + 1)
    dither = 0.98 * (iterations * _GOLDEN % 1 - 0.5)
    return np.column_stack([*schedule(iterations), dither])


def _next_check(done: int, excess: float, most: int) -> tuple[int, float]:
    """When to measure next, and about when it will all end. A check costs about one iteration."""
    if not done:
        return min(_FIRST_CHECK, most), min(6 * _FIRST_CHECK, most)
    soonest = ceil(done * excess ** (1 / _CONVERGENCE))
    check = min(max(soonest, done + 2 + done // 25), 2 * done, most)
    return check, min(1.15 * max(soonest, check), most)


@dataclass(frozen=True)
class SeatModel:
    """A player's chances at every decision, which they follow with the chance `trust`."""

    player: int
    cells: NDArray[np.int16]
    trust: float


@dataclass(eq=False)
class StrategyPair:
    tree: GameTree
    cells: Sequence[NDArray[np.int16]]
    """For each player, a row of regrets and one of sums."""
    scales: Floats
    locks: Mapping[tuple[int, int], Rows] = field(default_factory=dict)
    """By board and node, the least chance of each action."""
    model: SeatModel | None = None
    workers: int = 1
    iterations: int = 0
    exploitability_percent: float = inf
    working_bytes: int = 0

    @staticmethod
    def fresh(
        tree: GameTree,
        workers: int,
        locks: Mapping[tuple[int, int], Rows] | None = None,
        model: SeatModel | None = None,
    ) -> "StrategyPair":
        try:
            cells = [np.zeros((2, count), dtype=np.int16) for count in tree.kernel.cells]
        except MemoryError:  # A limit on this process does not show in the machine's free memory.
            raise TreeTooBig(
                "this tree needs more memory than this process may take. "
                "Fewer sizes or narrower ranges would take less."
            ) from None
        return StrategyPair(
            tree, cells, np.zeros((tree.kernel.decisions, 3)), locks or {}, model, workers
        )

    def learn(
        self,
        target: float,
        most_iterations: int,
        report: Callable[[Progress], None] | None = None,
        stage: str = "",
        schedule: Schedule = discounts,
    ) -> None:
        """Go on until `target` percent or this many iterations in all, and measure the end."""
        reaches = [self._reach_of(player)[1] for player in (0, 1)]
        at_once = max(1, _CELLS_A_CALL // sum(self.tree.kernel.cells))
        try:
            while self.exploitability_percent > target and self.iterations < most_iterations:
                done, last = self.iterations, self.exploitability_percent
                check, end = _next_check(done, last / target, most_iterations)
                lessons = _lessons(schedule, 1 << max(8, check.bit_length()))
                while self.iterations < check:
                    batch = lessons[self.iterations : min(check, self.iterations + at_once)]
                    self.iterations += len(batch)
                    self.working_bytes = self._kernel.iterate(reaches, batch, self.workers)
                    if report:
                        share = self.iterations / end
                        report(Progress(stage, share, self.iterations, last if done else None))
                self.measure()
        except KeyboardInterrupt:
            self.measure()
            raise

    def iterate(self, count: int) -> None:
        """A set number of iterations, with nothing measured."""
        done, self.iterations = self.iterations, self.iterations + count
        lessons = _lessons(discounts, 1 << max(8, self.iterations.bit_length()))
        reaches = [self._reach_of(player)[1] for player in (0, 1)]
        self._kernel.iterate(reaches, lessons[done : self.iterations], self.workers)

    def measure(self) -> None:
        """The mean of what the two players could gain by a best response."""
        gains = [self.worth(player, Aim.BEST) for player in (0, 1)]
        if self.tree.subgame.is_zero_sum and self.model is None:
            gained = sum(gains) - 1
        else:
            gains = [gains[player] - self.worth(player, Aim.AVERAGE) for player in (0, 1)]
            if self.model is not None:
                gains[self.model.player] *= 1 - self.model.trust
            gained = sum(gains)
        self.exploitability_percent = max(0.0, 50 * gained)

    def worth(
        self, player: int, aim: Aim, against: Basis | None = None, *, spite: bool = False
    ) -> float:
        """A player's payoff for the whole game, in the kernel's unit.

        The opponent is the one that they learn against, unless `against` names a source.
        """
        tree = self.tree
        sources, reach = self._reach_of(1 - player)
        if against is not None:
            sources, reach = [against], tree.reach[1 - player][None]
        values = self.values(tree.root, player, aim, sources, reach, spite=spite)
        return float((values * tree.reach[player]).sum(dtype=np.float64)) / tree.subgame.deals

    def values(
        self,
        place: Place,
        player: int,
        aim: Aim,
        sources: Sequence[Basis],
        reach: Rows,
        *,
        spite: bool = False,
    ) -> Rows:
        """Each holding's payoffs, summed over the opponent's reach, which has a row by source."""
        out = np.empty(self.tree.widths[player], dtype=np.float32)
        numbers = [source.value for source in sources]
        self._kernel.values(
            player, aim.value, numbers, reach, place.board, place.node, spite, self.workers, out
        )
        return out

    def chances(self, place: Place, source: Basis) -> Rows:
        state = place.state
        out = np.empty((len(state.actions), self.tree.widths[state.player]), dtype=np.float32)
        self._kernel.chances(place.board, place.node, source.value, out)
        return out

    def _reach_of(self, player: int) -> tuple[list[Basis], Rows]:
        reach, model = self.tree.reach[player], self.model
        if model is None or model.player != player:
            return [Basis.AVERAGE], reach[None]
        parts = np.stack([reach * (1 - model.trust), reach * model.trust])
        return [Basis.AVERAGE, Basis.MODEL], parts

    @cached_property
    def _kernel(self) -> _kernel.Strategies:
        player, model = (0, None) if self.model is None else (self.model.player, self.model.cells)
        tree = self.tree.kernel
        return _kernel.Strategies(tree, self.cells, self.scales, self.locks, player, model)
