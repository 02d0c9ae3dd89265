"""Routes of the Profiles page: everyone observed, and uploads of hand histories."""

import heapq
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Final

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from railbird.cards.variant import HOLDEM, SHORT_DECK
from railbird.opponents.profile_file import ProfileKey
from railbird.opponents.summary import starting_range, summarize
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, player_tendencies, player_type
from railbird.server.jobs.routes import jobs
from railbird.server.profiles.uploads import Uploads, learn_files
from railbird.server.refusals import Refusal
from railbird.server.services import services

MAX_LISTED: Final = 5_000
MAX_FILES: Final = 1_000

router = APIRouter(prefix="/v1", tags=["profiles"])
Text = Annotated[str, Query(max_length=1000)]


class UploadedFile(BaseModel):
    id: str = Field(max_length=40, description="From `POST /v1/uploads/hands`.")
    name: str = Field("upload", max_length=200, description="Only to name it in the report.")


class Lesson(BaseModel):
    files: list[UploadedFile] = Field(min_length=1, max_length=MAX_FILES)


@router.get("/profiles")
def list_profiles(request: Request) -> dict[str, Any]:
    """The players with the most hands, up to 5,000, and how many there are in all."""
    shared, total = services(request), 0

    def rows() -> Iterator[dict[str, Any]]:
        nonlocal total
        for stored in shared.store.profiles():
            key, profile = stored.key, stored.profile
            if key.kind == "player":
                total += 1
                tendencies = player_tendencies(profile, DEFAULT_TENDENCIES)
                yield {
                    "name": key.name,
                    "stakes": key.stakes,
                    "hands": profile.hands,
                    "type": player_type(tendencies),
                    "tier": tendencies.tier,
                    "stats": profile.tally.pairs(),
                }

    shared.ledger.save()
    players = heapq.nlargest(MAX_LISTED, rows(), key=lambda row: row["hands"])
    return {"players": players, "total": total}


@router.get("/profiles/player")
def read_profile(request: Request, stakes: Text, name: Text) -> dict[str, Any]:
    """One player: counts, the bots' estimates, hands shown down, and how good the reads were."""
    profile = services(request).store.player(stakes, name)
    if not profile.hands:
        raise Refusal(404, f"{name[:60]!r} has no profile at {stakes[:60]!r}", "name")
    tendencies = player_tendencies(profile, DEFAULT_TENDENCIES)
    games = stakes.split("_")
    variant = SHORT_DECK if "sd" in games else HOLDEM
    likely = None if "plo" in games else starting_range(tendencies, variant)
    return {"name": name, "stakes": stakes, "range": likely} | summarize(profile, tendencies)


@router.delete("/profiles/player", status_code=204)
def delete_profile(request: Request, stakes: Text, name: Text) -> None:
    """Forget a player. Uploaded hands stay, and can be learnt again."""
    if not services(request).store.delete(ProfileKey(stakes, "player", name)):
        raise Refusal(404, f"{name[:60]!r} has no profile at {stakes[:60]!r}", "name")


@router.post("/uploads/hands")
async def upload_hands(request: Request) -> dict[str, str]:
    """Keep a hand history or zip archive, sent as the body. Answers with its `id`."""
    uploads = Uploads(services(request).settings.data)
    return {"id": await run_in_threadpool(uploads.keep, await request.body())}


@router.post("/profiles/learn", status_code=202)
def learn_uploads(request: Request, lesson: Lesson) -> dict[str, Any]:
    """Start a job that adds uploaded files to the profiles. Give the oldest first."""
    settings = services(request).settings
    names = {}
    for index, file in enumerate(lesson.files):
        path = Uploads(settings.data).find(file.id)
        if path is None:
            raise Refusal(404, "no upload has this id", f"files[{index}].id")
        names[path] = file.name
    task = partial(learn_files, names, settings.profiles)
    return jobs(request).start("import", task, at_once=1).to_json()
