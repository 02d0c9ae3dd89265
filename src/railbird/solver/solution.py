"""A subgame and what has been found in it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import isinf
from pathlib import Path
from time import perf_counter
from typing import Any, Final

from railbird.cards.holdings import SAME_SUITS, Suits, symmetries
from railbird.equity.jobs import core_count
from railbird.errors import Interrupted, UsageError
from railbird.game.action import Action
from railbird.solver.betting import BettingTree, played_line
from railbird.solver.exploit import Exploit, root_of
from railbird.solver.footprint import EXPLOIT_COPIES, Footprint
from railbird.solver.node import Node
from railbird.solver.node_lock import NodeLock, read_lock
from railbird.solver.seat_lock import Model, model_cells
from railbird.solver.strategies import MOST_ITERATIONS, Aim, Progress, SeatModel, StrategyPair
from railbird.solver.subgame import Subgame
from railbird.solver.tree import GameTree

DEFAULT_TARGET: Final = 0.5
DEFAULT_ITERATIONS: Final = 10_000


@dataclass(frozen=True)
class Effort:
    """When to stop, and what may be used. Only `target` and `iterations` change a result."""

    target: float = DEFAULT_TARGET
    """Exploitability, in percent of the pot."""
    iterations: int = DEFAULT_ITERATIONS
    """The most in all, if the target is not met sooner."""
    workers: int | None = None
    memory: float | None = None
    """The most that a tree may take, in GB. It must also fit in what is free."""
    progress: Callable[[Progress], None] | None = None

    def __post_init__(self) -> None:
        if not 0.001 <= self.target <= 100:
            raise UsageError(f"the target cannot be {self.target:g}: give 0.001 to 100 percent")
        if not 1 <= self.iterations <= MOST_ITERATIONS:
            raise UsageError(f"iterations must be 1 to {MOST_ITERATIONS:,}, not {self.iterations}")
        if self.workers is not None and not 1 <= self.workers <= 1024:
            raise UsageError(f"workers must be 1 to 1,024, not {self.workers}")
        if self.memory is not None and not self.memory > 0:
            raise UsageError(f"the memory cannot be {self.memory:g} GB")

    @property
    def threads(self) -> int:
        return self.workers or core_count()


class Solution:
    """Ctrl-C in any of its work raises `Interrupted`, whose `result` is the solution so far."""

    def __init__(
        self, play: StrategyPair, exploit: Exploit | None = None, seconds: float = 0.0
    ) -> None:
        self.play = play
        self.exploit = exploit
        """The answer to the latest lock."""
        self.seconds = seconds
        self._ev: tuple[float, float] | None = None

    @staticmethod
    def of(
        subgame: Subgame,
        effort: Effort,
        *,
        copies: float = 1,
        suits_alike: bool = True,
        locks: Sequence[str] = (),
    ) -> "Solution":
        """Solve it. The keywords make ready for a lock that is to come, and fail early for it."""
        started, betting = perf_counter(), BettingTree(subgame)
        changes = subgame.symmetries if suits_alike else [SAME_SUITS]
        Footprint(betting, changes, copies).check(effort.memory)
        play = StrategyPair.fresh(GameTree(betting, changes), effort.threads)
        solution = Solution(play, seconds=perf_counter() - started)
        if locks:
            solution._read_locks(locks)
        return solution.advance(effort)

    @staticmethod
    def load(path: str | Path) -> "Solution":
        from railbird.solver.file import load

        return Solution(*load(Path(path)))

    def save(self, path: str | Path) -> None:
        from railbird.solver.file import save

        save(Path(path), self.play, self.exploit, self.seconds)

    @property
    def subgame(self) -> Subgame:
        return self.play.tree.subgame

    @property
    def ev(self) -> tuple[float, float]:
        """At equilibrium, out of position first."""
        if self._ev is None:
            floors, stake = self.play.tree.floors, self.subgame.stake
            first = self.play.worth(0, Aim.AVERAGE)
            second = 1 - first if self.subgame.is_zero_sum else self.play.worth(1, Aim.AVERAGE)
            self._ev = floors[0] + first * stake, floors[1] + second * stake
        return self._ev

    @property
    def exploitability_percent(self) -> float:
        return self.play.exploitability_percent

    @property
    def iterations(self) -> int:
        return self.play.iterations

    @property
    def played(self) -> list[str]:
        """The steps of the recorded hand, as far as the tree has them."""
        node, board = self.node(), self.subgame.record.board
        for _, action in played_line(self.subgame):
            node = node.after(str(board[len(node.board)])) if node.cards else node
            most = max(offered.to for offered in node.actions)
            if action.to and not most:  # Nobody could match it, so it was only a call.
                action = Action.call()
            node = node.after(f"cbr {min(action.to, most)}" if action.to else action.phh)
        if node.cards and len(board) > len(node.board):
            node = node.after(str(board[len(node.board)]))
        return list(node.line)

    def node(self, line: str = "") -> Node:
        """The equilibrium after these actions and cards, as in `check, bet 400, call, 9s`."""
        return root_of(self.play).after(line)

    def advance(self, effort: Effort, *, exploit_too: bool = True) -> "Solution":
        """Solve it further."""
        self._ev, self.play.workers = None, effort.threads
        with self._working():
            self.play.learn(effort.target, effort.iterations, effort.progress, "equilibrium")
        if self.exploit is not None and exploit_too:
            self._answer(self.exploit, effort)
        return self

    def lock_seat(
        self,
        player: int,
        model: Model,
        name: str,
        trust: float,
        effort: Effort,
        *,
        suits_alike: bool = False,
    ) -> None:
        """Answer a model of one player. It is quicker if the model has no favourite suit."""
        self._make_ready(self.play.tree.symmetries if suits_alike else [SAME_SUITS], effort)
        with self._working():
            cells = model_cells(self.play.tree, player, model, effort.progress)
        self._answer(Exploit.of_seat(self.play, SeatModel(player, cells, trust), name), effort)

    def lock_nodes(self, locks: Sequence[str], trust: float, effort: Effort) -> None:
        """Solve again around locks of one player, such as `check, bet 400 = fold: 60%`."""
        read, nodes = self._read_locks(locks)
        board = self.subgame.board
        dealt = {card & 3 for node in nodes for card in node.board[len(board) :]}
        kept = symmetries(board, [lock.chances for lock in read])
        changes = [suits for suits in self.play.tree.symmetries if suits in kept]
        self._make_ready([c for c in changes if all(c[suit] == suit for suit in dealt)], effort)
        self._answer(Exploit.of_nodes(self.play, nodes[0].place.state.player, read, trust), effort)

    def change_trust(self, trust: float, effort: Effort) -> None:
        """Answer the latest lock again, without asking its model again."""
        assert self.exploit is not None
        self._answer(self.exploit.trusting(trust), effort)

    def to_json(self) -> dict[str, Any]:
        return {
            "ev": list(self.ev),
            "exploitability_percent": self.exploitability_percent,
            "iterations": self.iterations,
            "seconds": self.seconds,
            **self.subgame.to_json(),
            "played": self.played,
            "exploit": self.exploit and self.exploit.to_json(),
        }

    def _read_locks(self, locks: Sequence[str]) -> tuple[list[NodeLock], list[Node]]:
        root = self.node()
        read = [read_lock(lock, root, self.subgame.variant) for lock in locks]
        nodes = [root.after(lock.line) for lock in read]
        if len({node.player for node in nodes}) != 1:
            raise UsageError("the locked nodes must all be the same player's")
        return read, nodes

    def _answer(self, exploit: Exploit, effort: Effort) -> None:
        self.exploit, exploit.play.workers = exploit, effort.threads
        with self._working():
            exploit.learn(effort.target, effort.iterations, effort.progress)

    def _make_ready(self, changes: list[Suits], effort: Effort) -> None:
        """A lock that tells suits apart needs a tree that does, and its equilibrium."""
        tree = self.play.tree
        footprint = Footprint(tree.betting, changes, EXPLOIT_COPIES)
        footprint.check(effort.memory, held=changes == tree.symmetries)
        if changes != tree.symmetries:
            play = StrategyPair.fresh(GameTree(tree.betting, changes), effort.threads)
            target = max(min(effort.target, self.exploitability_percent), 0.001)
            with self._working():
                play.learn(target, effort.iterations, effort.progress, "equilibrium")
            self.play, self.exploit, self._ev = play, None, None

    @contextmanager
    def _working(self) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        except KeyboardInterrupt:
            for play in (self.play, self.exploit.play if self.exploit else self.play):
                if isinf(play.exploitability_percent):
                    play.measure()
            raise Interrupted(self) from None
        finally:
            self.seconds += perf_counter() - started
