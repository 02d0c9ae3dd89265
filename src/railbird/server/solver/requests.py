"""What a client may ask the solver, and the job that does it."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from railbird.equity.jobs import core_count
from railbird.errors import Interrupted, RailbirdError, UsageError
from railbird.game.hand import Hand
from railbird.history.replayed import OWN_SITE, Replayed
from railbird.history.sources import read_bytes
from railbird.opponents.recorded import named_hand
from railbird.server.services import Services
from railbird.solver.solution import DEFAULT_TARGET, Solution
from railbird.solver.strategies import Progress
from railbird.study.solving import solve
from railbird.workers.jobs import Report, Task, Unfinished, stop_deferred

Word = Annotated[str | None, Field(max_length=200)]
Text = Annotated[str | None, Field(max_length=30_000)]
Numbers = Annotated[list[float] | None, Field(min_length=1, max_length=10)]


class Locking(BaseModel):
    """The keywords of `railbird.solve`. A bot is a preset or a saved one, never a path."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    lock: Annotated[str | None, Field(max_length=4000)] = None
    seat: str = Field("", max_length=200)
    lock_nodes: list[Annotated[str, Field(max_length=30_000)]] = Field([], max_length=20)
    trust: float | None = Field(None, ge=0, le=1)
    target: float = Field(DEFAULT_TARGET, ge=0.01, le=100)

    def keywords(self, shared: Services) -> dict[str, Any]:
        given = self.model_dump(include=set(Locking.model_fields))
        bot = shared.bots.find(self.lock) if self.lock else None
        memory, workers = shared.settings.limits.solver_gigabytes, max(1, core_count() - 1)
        return given | {"lock": bot, "memory": memory, "workers": workers}


class SolveRequest(Locking):
    """One of: a `spot` in one line, a `history`, or `board`, `oop`, `ip`, `pot` and `stack`."""

    spot: Annotated[str | None, Field(max_length=2000)] = None
    history: Text = Field(None, description="The text of one hand, from any room that is read.")
    street: Word = None
    board: Word = None
    oop: Text = None
    ip: Text = None
    pot: int | None = None
    stack: Numbers = None
    game: Word = None
    seats: int | None = None
    depth: Numbers = None
    ante: float | None = Field(None, ge=0, le=10**6)
    bet: Annotated[str | None, Field(max_length=500)] = None
    raise_: Annotated[str | None, Field(max_length=500)] = Field(None, alias="raise")
    max_raises: int | None = None
    rake: float | None = None
    rake_cap: int | None = None
    prizes: Numbers = None

    @property
    def is_from_our_table(self) -> bool:
        return self.history is not None and self._replayed().site == OWN_SITE

    def _replayed(self) -> Replayed:
        return next(read_bytes((self.history or "").encode(errors="replace"), "the history"))

    def game_of(self, shared: Services) -> tuple[str | Hand | None, dict[str, Any]]:
        """The spot and its options. A history's players are read by their stored profiles."""
        options = self.model_dump(exclude={"spot", "history", *Locking.model_fields})
        if self.history is None:
            return self.spot, options
        if self.spot is not None:
            raise UsageError("give a spot or a history, not both")
        replayed = self._replayed()
        if replayed.hand is None:
            raise RailbirdError(replayed.reason, field="history")
        known = [person for person in replayed.people if person is not None]
        observer = shared.store.observer(replayed.stakes, replayed.table, known)
        return named_hand(replayed), options | {"observer": observer}


def solving(spot: str | Hand | Path | None, keywords: dict[str, Any], path: Path) -> Task:
    return partial(_solve, spot, keywords, path)


def _solve(
    spot: str | Hand | Path | None, keywords: dict[str, Any], path: Path, report: Report
) -> object:
    def advance(progress: Progress) -> None:
        report({**progress._asdict(), "done": progress.share, "total": 1})

    result: object = {"id": path.stem}
    try:
        given = Solution.load(spot) if isinstance(spot, Path) else spot
        solution = solve(given, progress=advance, **keywords)
    except Interrupted as stopped:
        solution, result = stopped.result, Unfinished(result)
    with stop_deferred():
        path.parent.mkdir(parents=True, exist_ok=True)
        solution.save(path)
    return result
