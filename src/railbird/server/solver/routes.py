"""Routes of the solver: set up a spot, solve it, lock it, and walk through the solution."""

from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Annotated, Final

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import FileResponse

from railbird.errors import Conflict, RailbirdError
from railbird.game.hand import Hand
from railbird.game.wire import Json
from railbird.server.hands.access import Holders
from railbird.server.refusals import Refusal
from railbird.server.services import services
from railbird.server.solver.requests import Locking, SolveRequest, solving
from railbird.solver.file import heading_of
from railbird.solver.lines import advice_json, nodes_json
from railbird.solver.solution import Solution
from railbird.store.solutions import Solutions
from railbird.study.solving import check_locks, preview
from railbird.workers.jobs import Task

_STOP_SECONDS: Final = 120
"""A stopped solve is measured and saved, and may be gigabytes."""
_reading: Final = Lock()
"""One request at a time holds a solution, so that memory holds only one."""

router = APIRouter(prefix="/v1/solutions", tags=["solver"])


def _check_seal(request: Request, id: str, holders: Holders) -> None:
    if not _shelf(request).opens_to(id, holders):
        raise Refusal(403, "this solution holds another guest's cards")


_UNSEALED: Final = [Depends(_check_seal)]


@router.get("")
def list_solutions(request: Request, holders: Holders) -> Json:
    """The stored solutions, the latest first."""
    shelf, rows = _shelf(request), []
    for id in [id for id in shelf.ids() if shelf.opens_to(id, holders)]:
        try:
            rows.append({"id": id, **heading_of(shelf.path(id))})
        except RailbirdError as refusal:
            rows.append({"id": id, "error": _without_path(refusal, shelf.path(id))})
    return {"solutions": rows}


@router.post("/preview")
def preview_spot(request: Request, asked: SolveRequest) -> Json:
    """What a solve would start from: its streets, players, ranges, sizes and memory."""
    return _preview(request, asked, *asked.game_of(services(request)))


@router.post("", status_code=202)
def start_solve(request: Request, asked: SolveRequest, holders: Holders) -> Json:
    """Start a job, whose `id` is also the solution's. Stopping the job keeps what it has.

    A live table's hand holds its guest's cards, so its solution opens only to the secrets sent.
    """
    shared, shelf = services(request), _shelf(request)
    shared.jobs.check_room("solve", shared.settings.limits.solves)
    spot, options = asked.game_of(shared)
    if refusal := _preview(request, asked, spot, options)["refusal"]:
        raise RailbirdError(refusal)
    id = shelf.new_id()
    if holders and asked.is_from_our_table:
        shelf.seal(id, holders)
    return _start(request, id, solving(spot, asked.keywords(shared) | options, shelf.path(id)))


@router.get("/{id}", dependencies=_UNSEALED)
def read_solution(request: Request, id: str) -> Json:
    """What `railbird solve --json` prints of it."""
    with _reading:
        solution = _open(request, id)
        return {"id": id, **solution.to_json(), "advice": advice_json(solution)}


@router.get("/{id}/node", dependencies=_UNSEALED)
def read_node(request: Request, id: str, line: Annotated[str, Query(max_length=2000)] = "") -> Json:
    """The node after a `line` such as `check, bet 400, call, 9s`, with and without the lock."""
    with _reading:
        return nodes_json(_open(request, id), line)


@router.post("/{id}", status_code=202, dependencies=_UNSEALED)
def solve_further(request: Request, id: str, asked: Locking) -> Json:
    """Start a job that solves it to another `target`, locks it, or changes the `trust`."""
    path = _shelf(request).find(id)
    return _start(request, id, solving(path, asked.keywords(services(request)), path))


@router.get("/{id}/file", response_class=FileResponse, dependencies=_UNSEALED)
def download_solution(request: Request, id: str) -> FileResponse:
    """The file, for `railbird solve` or `Solution.load`."""
    return FileResponse(_shelf(request).find(id), filename=f"solution-{id}.npz")


@router.delete("/{id}", status_code=204, dependencies=_UNSEALED)
def delete_solution(request: Request, id: str) -> None:
    """Delete a solution, and stop any work on it."""
    if job := services(request).jobs.get(id):
        job.stop()
        job.wait()
    _shelf(request).find(id)
    _shelf(request).delete(id)
    _loaded.cache_clear()


def _preview(request: Request, asked: Locking, spot: str | Hand | None, options: Json) -> Json:
    check_locks(asked.lock, asked.seat, asked.lock_nodes, asked.trust)
    keywords = asked.keywords(services(request))
    return preview(spot, keywords["lock"], asked.seat, keywords["memory"], **options)


def _shelf(request: Request) -> Solutions:
    return Solutions(services(request).settings.data)


def _start(request: Request, id: str, task: Task) -> Json:
    shared = services(request)
    at_once = shared.settings.limits.solves
    return shared.jobs.start("solve", task, at_once, id, stop_seconds=_STOP_SECONDS).to_json()


def _open(request: Request, id: str) -> Solution:
    path = _shelf(request).find(id)
    try:
        return _loaded(path, path.stat().st_mtime_ns)
    except RailbirdError as refusal:
        raise Conflict(_without_path(refusal, path)) from None


@lru_cache(1)
def _loaded(path: Path, written: int) -> Solution:
    _loaded.cache_clear()
    return Solution.load(path)


def _without_path(refusal: RailbirdError, path: Path) -> str:
    return str(refusal).replace(str(path), "this solution")
