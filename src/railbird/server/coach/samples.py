"""Routes of the sample hands, which a first visit can try the pages with."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from railbird.bots.config import BotConfig
from railbird.errors import Conflict, NotFound
from railbird.game.wire import Json
from railbird.server.coach.clones import clone_name
from railbird.server.coach.plans import stored_plans
from railbird.server.coach.starting import start_once
from railbird.server.hands.deleting import SAMPLES, deleting
from railbird.server.services import services
from railbird.store.library.filter import Filter
from railbird.store.library.library import Library
from railbird.store.plans import Plans
from railbird.study.sample_hands import (
    SAMPLE_HANDS,
    SAMPLE_NAMES,
    SAMPLE_PLAYER,
    SAMPLE_ROOM,
    add_samples,
)
from railbird.workers.jobs import Report

router = APIRouter(prefix="/v1/samples", tags=["library"])


class SampleRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    hands: int = Field(SAMPLE_HANDS, ge=1, le=20_000)


@router.post("", status_code=202)
def play_samples(request: Request, asked: SampleRequest) -> Json:
    """Start a job that plays sample hands into the library. They reach no profile."""
    task = partial(_play, services(request).settings.library, asked.hands)
    subject = {"player": SAMPLE_PLAYER, "room": SAMPLE_ROOM}
    return start_once(request, SAMPLES, task, 1, SAMPLES, subject).to_json()


@router.delete("")
def delete_samples(request: Request) -> Json:
    """Delete the sample hands, with their reviews, plans and drills, and their unedited clones."""
    shared, deleted = services(request), 0
    for job in shared.jobs.running():
        if isinstance(job.subject, dict) and job.subject.get("room") == SAMPLE_ROOM:
            job.stop()
            job.wait()
    with deleting(request, ()) as library:
        with suppress(NotFound):
            deleted = library.delete(library.ids(Filter.of(room=SAMPLE_ROOM)))
        for drill in library.drills.drills():
            if drill.terms.get("player") in SAMPLE_NAMES:
                library.drills.delete(drill.id)
        drilled = {drill.terms.get("opponent") for drill in library.drills.drills()}
    shelf = Plans(shared.settings.data)
    for id, document in stored_plans(shelf):
        if document["subject"].get("room") == SAMPLE_ROOM:
            shelf.delete(id)
    for name, config in shared.bots.saved.items():
        if _is_sample_clone(name, config) and name not in drilled:
            with suppress(NotFound, Conflict):
                shared.bots.delete(name)
    return {"deleted": deleted}


def _is_sample_clone(name: str, config: BotConfig) -> bool:
    """Under the name that the pages gave it. An edited clone has lost its evidence."""
    if config.evidence is None or config.evidence.player not in ("", *SAMPLE_NAMES):
        return False
    own_name = clone_name(config.evidence.player or None, SAMPLE_ROOM)
    return re.fullmatch(rf"{own_name}(_[0-9]+)?", name) is not None


def _play(path: Path, hands: int, report: Report) -> Json:
    with Library(path, holders=()) as library:
        new = add_samples(library, hands, lambda done: report({"done": done, "total": hands}))
    return {"hands": hands, "new_hands": new}
