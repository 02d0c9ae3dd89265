"""Routes of the lab: start, watch, stop and resume sweeps, and keep their winners."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, Final

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from railbird.arena.comparing.field import field_files, find_field
from railbird.equity.jobs import core_count
from railbird.errors import Conflict, RailbirdError
from railbird.server.coach.clones import config_of
from railbird.server.refusals import Refusal
from railbird.server.services import services
from railbird.store.studies import Studies
from railbird.tuning.sweeping.report import conclusion
from railbird.tuning.sweeping.spec import MAX_TRIALS, Plan, SweepSpec
from railbird.tuning.sweeping.study import Study, is_running, load_study, request_stop
from railbird.tuning.sweeping.summary import heat_map, summary
from railbird.tuning.sweeping.sweep import create_study, run_sweep
from railbird.workers.jobs import Report

MAX_VALUES: Final = 2_000
"""Each is checked here, in the server's own process."""

router = APIRouter(prefix="/v1/sweeps", tags=["lab"])
Name = Annotated[str, Query(max_length=100)]


class Resumption(BaseModel):
    trials: int | None = Field(None, ge=1, le=MAX_TRIALS, description="A new total, to go on.")


class Keeping(BaseModel):
    name: str = Field(max_length=100)
    replace: bool = Field(False, description="Overwrite a saved bot of this name.")


@router.get("")
def list_sweeps(request: Request, needing: Name | None = None) -> dict[str, Any]:
    """The stored sweeps, the most recently played first.

    `needing` keeps those that can go on now, but could not if the bot of that name changed.
    """
    rows = []
    for id in _studies(request).ids():
        try:
            study = _load(request, id)
            if needing is None or _needs(request, study, needing):
                rows.append(_heading(request, id, study))
        except RailbirdError as refusal:
            if needing is None:
                rows.append({"id": id, "state": "unreadable", "error": str(refusal)})
    return {"sweeps": rows}


@router.get("/fields")
def list_fields() -> dict[str, Any]:
    """The fields of opponents that a sweep can name."""
    fields = [find_field(name, files=False) for name in field_files()]
    return {
        "fields": [
            {
                "name": field.name,
                "description": field.description,
                "opponents": [opponent.name for opponent in field.opponents],
            }
            for field in fields
        ],
    }


@router.post("", status_code=202)
def start_sweep(request: Request, spec: SweepSpec) -> dict[str, str]:
    """Start a sweep, with the keys of `railbird sweep`. Bots and fields are names, never paths."""
    studies, plan = _studies(request), _plan(request, spec)
    id = studies.new_id()
    create_study(plan, studies.path(id))
    try:
        _run(request, id, plan)
    except Conflict:
        studies.delete(id)
        raise
    return {"id": id}


@router.get("/{id}")
def read_sweep(request: Request, id: str) -> dict[str, Any]:
    """A sweep as it stands: its `state`, trials, fitted curves and, at the end, the winner."""
    # Asked first, so that a sweep which ends in between is not taken for a stopped one.
    running = _is_running(request, id)
    study = _load(request, id)
    heading = _heading(request, id, study, running)
    most = (study.planned + 1) * study.spec.length * len(study.fields)
    return summary(study) | heading | {"conclusion": conclusion(study), "search_hands": most}


@router.get("/{id}/map")
def read_heat_map(request: Request, id: str, x: Name, y: Name) -> dict[str, Any] | None:
    """The fitted gain over two parameters, with its 95% interval; null while trials are few."""
    return heat_map(_load(request, id), x, y)


@router.post("/{id}/stop", status_code=204)
def stop_sweep(request: Request, id: str) -> None:
    """Stop a sweep. Its finished trials are kept."""
    path = _studies(request).path(id)
    if job := services(request).jobs.get(id):
        job.stop()
        job.wait()
    if is_running(path):
        request_stop(path)


@router.post("/{id}/resume", status_code=202)
def resume_sweep(request: Request, id: str, resumption: Resumption) -> dict[str, str]:
    """Go on with a stopped sweep, or give a finished one more trials."""
    studies = _studies(request)
    study = _load(request, id)
    if _is_running(request, id):
        raise Refusal(409, "this sweep is already running")
    plan = _plan(request, study.spec.model_copy(update=resumption.model_dump(exclude_none=True)))
    if plan.fingerprint != study.fingerprint:
        changed = _changed(request, study, plan)
        raise Refusal(409, f"{changed} has changed since this sweep began: start a new one")
    services(request).jobs.check_room("sweep", services(request).settings.limits.sweeps)
    create_study(plan, studies.path(id))
    _run(request, id, plan)
    return {"id": id}


@router.post("/{id}/winner", status_code=201)
def save_winner(request: Request, id: str, keeping: Keeping) -> dict[str, str]:
    """Save the winner. From then on its name works wherever a preset's does."""
    toml = _load(request, id).winner_toml
    if toml is None:
        raise Refusal(409, "this sweep has no winner yet")
    config = config_of(toml, "the winner")
    services(request).bots.save(keeping.name, config, replace=keeping.replace)
    return {"name": keeping.name}


@router.delete("/{id}", status_code=204)
def delete_sweep(request: Request, id: str) -> None:
    """Stop a sweep and delete it. A winner that was saved stays."""
    stop_sweep(request, id)
    if _is_running(request, id):
        raise Refusal(409, "another process still runs this sweep: try again when it has stopped")
    _studies(request).delete(id)


def _studies(request: Request) -> Studies:
    return Studies(services(request).settings.data)


def run_study(plan: Plan, path: Path, report: Report) -> dict[str, Any]:
    """A sweep's job. Its progress is in the study, and it leaves one core to the tables."""
    return {"stage": run_sweep(plan, path, workers=max(1, core_count() - 1)).stage}


def _load(request: Request, id: str) -> Study:
    path = _studies(request).find(id)
    try:
        return load_study(path)
    except RailbirdError as error:
        raise Conflict(str(error).replace(str(path), path.name)) from None


def _plan(request: Request, spec: SweepSpec) -> Plan:
    if sum([len(axis.values) + (axis.steps or 0) for axis in spec.parameters]) > MAX_VALUES:
        raise Refusal(422, f"they may list {MAX_VALUES:,} values in all", "parameters")
    return Plan.of(spec, files=False, saved=services(request).bots.saved)


def _named(spec: SweepSpec) -> set[str]:
    """The names that may be those of saved bots. A field seats only presets."""
    return {_bare(bot) for bot in (spec.bot, *spec.vs)}


def _bare(bot: str) -> str:
    return bot.strip().partition("@")[0]


def _needs(request: Request, study: Study, name: str) -> bool:
    named = name in _named(study.spec)
    return named and _plan(request, study.spec).fingerprint == study.fingerprint


def _changed(request: Request, study: Study, plan: Plan) -> str:
    """The bot that has changed. Where the study has no prints, each saved one is a suspect."""
    differing = {_bare(bot) for bot, _ in plan.bot_prints.items() - study.bot_prints.items()}
    suspects = differing & services(request).bots.saved.keys()
    return " or ".join(map(repr, sorted(suspects))) or "one of its bots"


def _run(request: Request, id: str, plan: Plan) -> None:
    task = partial(run_study, plan, _studies(request).path(id))
    services(request).jobs.start("sweep", task, services(request).settings.limits.sweeps, id)


def _is_running(request: Request, id: str) -> bool:
    job = services(request).jobs.get(id)
    return (job is not None and job.state == "running") or is_running(_studies(request).path(id))


def _heading(request: Request, id: str, study: Study, running: bool = False) -> dict[str, Any]:
    job, result = services(request).jobs.get(id), study.confirmation
    error = study.error or (job and job.error)
    if study.stage == "done":
        state = "done"
    elif running or _is_running(request, id):
        state = "running"
    else:
        state = "failed" if error else "stopped"
    return {
        "id": id,
        "state": state,
        "error": error,
        "bot": study.bot,
        "parameters": list(study.start),
        "trials_done": study.searched,
        "trials_planned": study.planned,
        "gain": result and result.lead,
        "ci95": result and result.ci95,
        "verdict": result and result.verdict,
    }
