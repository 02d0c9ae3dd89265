"""Routes of the Profiles page: everyone observed, and uploads of hand histories."""

from functools import partial
from typing import Annotated, Any, Final

import numpy as np
from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from railbird.cards.order import class_percentile
from railbird.opponents.summary import stakes_variant, starting_range, summarize
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, player_tendencies
from railbird.server.hands.access import Holders, opened
from railbird.server.hands.cloning import CloneRequest, Room, rooms_of, start_clone
from railbird.server.hands.deleting import deleting
from railbird.server.profiles.learning import learn_files
from railbird.server.profiles.listing import list_players
from railbird.server.refusals import Refusal
from railbird.server.services import services
from railbird.store.library.database import LibraryError
from railbird.store.profile_file import ProfileKey
from railbird.store.uploads import Uploads

MAX_FILES: Final = 1_000
STRENGTH_BINS: Final = 10
IMPORT_STOP_SECONDS: Final = 60
"""A stopped import first saves the hands that it has read, to as many as 50,000 files."""

router = APIRouter(prefix="/v1", tags=["profiles"])
Text = Annotated[str, Query(max_length=1000)]


class UploadedFile(BaseModel):
    id: str = Field(max_length=40, description="From `POST /v1/uploads/hands`.")
    name: str = Field("upload", max_length=200, description="Only to name it in the report.")


class Lesson(BaseModel):
    files: list[UploadedFile] = Field(min_length=1, max_length=MAX_FILES)


class PlayerAtStakes(BaseModel):
    stakes: str = Field(max_length=1000)
    name: str = Field(max_length=1000)
    room: Room = None


@router.get("/profiles")
def list_profiles(request: Request, search: Text = "", stakes: Text = "") -> dict[str, Any]:
    """The players with the most hands, up to 5,000, their `total`, and each stakes' `pools`.

    `search` is a part of a name. `save_error` says why the latest hands are missing, if they are.
    """
    shared = services(request)
    failure = shared.save_profiles()
    found = shared.store.profiles("player", stakes or None, search)
    return list_players(found) | {"save_error": failure}


@router.get("/profiles/player")
def read_profile(request: Request, stakes: Text, name: Text) -> dict[str, Any]:
    """One player: counts, the bots' estimates, hands shown down, and how good the reads were.

    `rooms` are those at which the library has their hands, for a clone.
    """
    shared = services(request)
    profile = shared.store.player(stakes, name)
    if not profile.hands:
        raise Refusal(404, f"{name[:60]!r} has no profile at {stakes[:60]!r}", "name")
    tendencies = player_tendencies(profile, DEFAULT_TENDENCIES)
    variant = stakes_variant(stakes)
    try:
        with opened(request, ()) as library:
            rooms = rooms_of(library, name, stakes)
    except (LibraryError, OSError):  # The profile does not need it.
        rooms = []
    found = summarize(profile, tendencies) | {
        "name": name,
        "stakes": stakes,
        "game": variant.name,
        "can_clone": bool(rooms),
        "rooms": rooms,
    }
    if variant.hole_cards == 2:
        places, shown = class_percentile(variant), np.array(profile.showdowns)
        found["range"] = starting_range(tendencies, variant)
        found["histogram"] = np.histogram(places, STRENGTH_BINS, (0, 1), weights=shown)[0].tolist()
    return found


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


@router.get("/uploads/hands")
def count_uploads(request: Request) -> dict[str, int]:
    """How many uploads are kept, and the most bytes that one may hold."""
    settings = services(request).settings
    uploads, limit = Uploads(settings.data), settings.limits.upload_bytes
    return {"files": len(uploads.files()), "bytes": uploads.size, "file_limit": limit}


@router.delete("/uploads/hands", status_code=204)
def delete_uploads(request: Request) -> None:
    """Stop any import, and delete every upload and the hands that came only from uploads.

    The profiles stay.
    """
    with deleting(request, (), stop_imports=True) as library:
        library.delete_uploads()


@router.post("/profiles/learn", status_code=202)
def learn_uploads(request: Request, lesson: Lesson) -> dict[str, Any]:
    """Start a job that adds uploads to the library and the profiles. Give the oldest first."""
    settings = services(request).settings
    uploads, files = Uploads(settings.data), []
    for index, file in enumerate(lesson.files):
        path = uploads.find(file.id)
        if path is None:
            raise Refusal(404, "no upload has this id", f"files[{index}].id")
        files.append((path, file.name))
    task = partial(learn_files, uploads, files, settings.profiles, settings.library)
    job = services(request).jobs.start("import", task, at_once=1, stop_seconds=IMPORT_STOP_SECONDS)
    return job.to_json()


@router.post("/profiles/clone", status_code=202)
def clone_player(request: Request, player: PlayerAtStakes, holders: Holders) -> dict[str, Any]:
    """Start a job that fits a persona to a player's hands in the library. It saves nothing."""
    return start_clone(request, CloneRequest(**player.model_dump()), holders).to_json()
