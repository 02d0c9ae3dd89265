"""Routes of the Review page. A job's result is open to all, so a review is read only from here."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Annotated, Final

import numpy as np
from fastapi import APIRouter, FastAPI, Query, Request
from pydantic import Field

from railbird.errors import Conflict, NotFound, RailbirdError, UsageError
from railbird.game.wire import Json
from railbird.server.coach.clones import clone_name
from railbird.server.coach.starting import start_once
from railbird.server.hands.access import Holders, opened
from railbird.server.hands.cloning import NO_ROOM, staged
from railbird.server.hands.replay import solvable_streets
from railbird.server.refusals import Refusal
from railbird.server.services import services
from railbird.server.tables.routes import Secret, lobby_of
from railbird.server.tables.seats import holder_of
from railbird.store.documents import id_for
from railbird.store.library.entry import EPOCH, UNDATED
from railbird.store.library.filter import Filter
from railbird.store.library.library import Library
from railbird.store.reviews import Reviews, drop_reviews_of_deleted_hands
from railbird.store.selections import counts_by_source, digest_of, holders_in, last_seat_at
from railbird.study.search import people_meant
from railbird.version import __version__
from railbird.workers.jobs import Report

REVIEW: Final = "review"
"""The job's kind."""
REVIEWS_AT_ONCE: Final = 2
SESSIONS_LISTED: Final = 200
_DAY: Final = 86_400


class ReviewRequest(Filter):
    """A `player`, and any of the library's other conditions."""

    last: int | None = Field(None, ge=1, le=10**9, description="Only so many of the latest hands.")


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    await asyncio.to_thread(_catch_up, app.state.services.settings.library)
    yield


router = APIRouter(prefix="/v1/reviews", tags=["reviews"], lifespan=_lifespan)


@router.post("", status_code=202)
def start_review(request: Request, asked: ReviewRequest, holders: Holders) -> Json:
    """The review's `id`, and the `job` that is making it: null if these hands have one already."""
    shelf = _shelf(request)
    with opened(request, holders) as library:
        wanted = _of_one_person(library, Filter.of(**asked.model_dump(exclude={"last"})))
        ids = library.ids(wanted)[-(asked.last or 0) :]
        if not ids:
            raise NotFound("no hand matches these conditions", field="player")
        openers = sorted(holders & holders_in(library, ids)) if holders else []
        id = id_for(__version__, wanted.player, wanted.room, digest_of(library, ids), openers)
    with suppress(NotFound, Conflict):
        shelf.load(id)
        return {"id": id, "hands": len(ids), "job": None}
    task = partial(_review, library.path, openers, wanted, asked.last, ids, id)
    subject = asked.model_dump(mode="json", include={"last", "source", "since", "until"})
    subject |= {"player": wanted.player, "room": wanted.room}
    job = start_once(request, REVIEW, task, REVIEWS_AT_ONCE, id, subject)
    return {"id": id, "hands": len(ids), "job": job.to_json()}


@router.get("/sessions")
def list_sessions(request: Request, wanted: Annotated[Filter, Query()], holders: Holders) -> Json:
    """How many `hands` a `player` has, and on which `days` and in which `sources`, latest first."""
    with opened(request, holders) as library:
        wanted = _of_one_person(library, wanted)
        with library.scan() as scan:
            found = scan.columns(wanted, "hand", "time")
        sources = library.sources()[:SESSIONS_LISTED]
        held = counts_by_source(library, found["hand"].tolist(), [one["id"] for one in sources])
    days, hands = np.unique(found["time"][found["time"] != UNDATED] // _DAY, return_counts=True)
    return {
        "player": wanted.player,
        "room": wanted.room,
        "hands": len(found["hand"]),
        "days": [
            {"date": (EPOCH + timedelta(day)).date().isoformat(), "hands": count}
            for day, count in zip(days.tolist(), hands.tolist(), strict=True)
        ][: -SESSIONS_LISTED - 1 : -1],
        "sources": [one | {"hands": own} for one, own in zip(sources, held, strict=True) if own],
    }


@router.get("/tables/{table}")
async def find_table_session(request: Request, table: str, secret: Secret = "") -> Json:
    """The `player`, `room` and `source` of your hands at a live table, open or closed."""

    def find() -> Json:
        with opened(request, ()) as library:
            if not (found := last_seat_at(library, table, holder_of(secret))):
                raise NotFound("you have finished no hand at this table", field="table")
            source, id, seat = found
            hand = library.hand(id)
        return {"player": hand.people[seat], "room": hand.site, "source": source}

    await lobby_of(request).save_briefly()  # The last hand may still be waiting for the library.
    return await asyncio.to_thread(find)


@router.get("/{id}")
def read_review(request: Request, id: str, holders: Holders) -> Json:
    """The leaks and the costliest decisions. One that shows a guest's cards needs their secret."""
    with opened(request, ()) as library:
        document = _shelf(request).whole(id, library)
    if not holders.issuperset(document["holders"]):
        raise Refusal(403, "this review holds another guest's cards")
    return {"id": id, **document["review"]}


def _shelf(request: Request) -> Reviews:
    return Reviews(services(request).settings.data)


def _of_one_person(library: Library, wanted: Filter) -> Filter:
    if wanted.player is None:
        raise UsageError("say whose hands to review", field="player")
    if not (people := people_meant(library, wanted)):
        raise NotFound("no hand matches these conditions", field="player")
    return wanted.model_copy(update={"player": people[0].name, "room": people[0].room or NO_ROOM})


def _review(
    path: Path,
    holders: Collection[str],
    wanted: Filter,
    last: int | None,
    ids: list[int],
    id: str,
    report: Report,
) -> Json:
    from railbird.study.library_review import review_library  # Only the job needs the advisers.

    with Library(path, holders=holders) as library:
        found = review_library(library, wanted, last=last, progress=staged(report))
        review = found.to_json()
        for leak in review["leaks"]:
            leak.pop("worst", None)  # The examples take its place.
        decisions = review["costliest"] + [d for leak in review["leaks"] for d in leak["examples"]]
        for decision in decisions:
            streets = solvable_streets(library.hand(decision["line"]).played)
            decision["can_solve"] = decision["street"] in streets
        review |= {"room": wanted.room, "pool_clone": clone_name(None, wanted.room)}
        # A live table may have dealt more hands since the request.
        told = sorted({*ids, *[decision["line"] for decision in decisions]})
        shelf = Reviews(path.parent)
        shelf.save(id, {"ids": told, "holders": list(holders), "review": review})
        # Only now, so that either this or the deletion itself sees a hand that went meanwhile.
        shelf.whole(id, library)
    return {"id": id}


def _catch_up(path: Path) -> None:
    """Hands may have been deleted while the server was stopped."""
    try:
        if Reviews(path.parent).ids():
            with Library(path, holders=()) as library:
                drop_reviews_of_deleted_hands(library)
    except (RailbirdError, OSError) as error:
        logging.getLogger("railbird").warning("the reviews cannot be checked: %s", error)
