"""Routes of the Library page. None is async, so each opens the library off the event loop."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Final

from fastapi import APIRouter, FastAPI, Path, Query, Request
from pydantic import Field

from railbird.errors import NotFound, UsageError
from railbird.game.wire import Json
from railbird.history.telling import tell
from railbird.opponents.tracker import POSITIONS, POTS
from railbird.server.hands.access import Holders, opened
from railbird.server.hands.cloning import CloneRequest, start_clone
from railbird.server.hands.deleting import deleting
from railbird.server.hands.migration import start_migration
from railbird.server.hands.replay import replay_of
from railbird.store.library.filter import Filter, Text
from railbird.study.results import Period, results
from railbird.study.search import Order, contents, search, summary
from railbird.study.tracking import SECTIONS, report

MAX_LISTED: Final = 200
MAX_OFFSET: Final = 100_000

Id = Annotated[int, Path(ge=1, le=2**62)]


class ContentsQuery(Filter):
    containing: Text = Field("", description="A part of the names to list.")
    limit: int = Field(50, ge=0, le=MAX_LISTED, description="Players to list.")


class ResultsQuery(Filter):
    by: Period | None = Field(None, description="By default, the shortest that gives few rows.")


class SearchQuery(Filter):
    order: Order = "newest"
    limit: int = Field(50, ge=0, le=MAX_LISTED)
    offset: int = Field(0, ge=0, le=MAX_OFFSET)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    await asyncio.to_thread(start_migration, app.state.services)
    yield


router = APIRouter(prefix="/v1/library", tags=["library"], lifespan=_lifespan)


@router.get("")
def list_contents(
    request: Request, wanted: Annotated[ContentsQuery, Query()], holders: Holders
) -> Json:
    """How many `hands` match, in which `games`, and the `players` with the most of them.

    `seats`, `pots` and `sections` list what `seat`, `pot`, `did` and `could` may be.
    """
    with opened(request, holders) as library:
        found = contents(library, wanted, wanted.containing, wanted.limit)
    return found | {"seats": POSITIONS, "pots": POTS, "sections": SECTIONS}


@router.get("/results")
def read_results(
    request: Request, wanted: Annotated[ResultsQuery, Query()], holders: Holders
) -> Json:
    """What a `player` won: `accounts` for each room and currency, and for tournaments."""
    with opened(request, holders) as library:
        return results(library, wanted, wanted.by)


@router.get("/report")
def read_report(request: Request, wanted: Annotated[Filter, Query()], holders: Holders) -> Json:
    """A `player`'s statistics as `[hits, chances]` beside the pool's, or else each room's pool."""
    with opened(request, holders) as library:
        return report(library, wanted)


@router.get("/hands")
def search_hands(
    request: Request, wanted: Annotated[SearchQuery, Query()], holders: Holders
) -> Json:
    """The `total` that match, and a page of those `hands`."""
    with opened(request, holders) as library:
        return search(library, wanted, wanted.order, wanted.limit, wanted.offset)


@router.get("/hands/{id}")
def read_hand(
    request: Request,
    id: Id,
    holders: Holders,
    place: Annotated[int | None, Query(ge=0, description="Whose side to take.")] = None,
) -> Json:
    """A hand as a search lists it, with its `text`, its `phh` and its `replay`."""
    with opened(request, holders) as library:
        replayed = library.hand(id)
    if place is not None and place >= (seats := len(replayed.played.players)):
        raise UsageError(f"this hand has places 0 to {seats - 1}", field="place")
    found = summary(replayed, place)
    replay = replay_of(replayed, found["place"])
    return found | {"text": tell(replayed), "phh": replay["solver"]["history"], "replay": replay}


@router.get("/sources")
def list_sources(request: Request) -> Json:
    """The files, uploads and tables that hands came from, the latest first."""
    with opened(request, ()) as library:
        return {"sources": library.sources()}


@router.post("/clone", status_code=202)
def clone_from_library(request: Request, original: CloneRequest, holders: Holders) -> Json:
    """Start a job that fits a persona to a player, or to a room's pool. It saves nothing."""
    return start_clone(request, original, holders).to_json()


@router.delete("/hands/{id}")
def delete_hand(request: Request, id: Id) -> Json:
    """Delete a hand, and the kept uploads that hold it."""
    with deleting(request, ()) as library:
        if not library.delete([id]):
            raise NotFound(f"the library has no hand {id}")
    return {"deleted": 1}


@router.delete("/hands")
def delete_matches(request: Request, wanted: Annotated[Filter, Query()], holders: Holders) -> Json:
    """Delete the hands that match, and the kept uploads that hold any of them."""
    if all(value is None for _, value in wanted):
        raise UsageError("give a condition, or delete everything with `DELETE /v1/library`")
    with deleting(request, holders) as library:
        return {"deleted": library.delete(library.ids(wanted))}


@router.delete("/sources/{id}")
def delete_source(request: Request, id: Id) -> Json:
    """Delete the hands that came from this source and from no other."""
    with deleting(request, ()) as library:
        if all(source["id"] != id for source in library.sources()):
            raise NotFound(f"the library has no source {id}")
        return {"deleted": library.delete_sources([id])}


@router.delete("")
def delete_everything(request: Request) -> Json:
    """Stop any import, and delete every hand and every kept upload. The profiles stay."""
    with deleting(request, (), stop_imports=True) as library:
        return {"deleted": library.clear()}
