"""Drills: spots dealt, answers graded, and progress."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, FastAPI, Path, Request
from pydantic import BaseModel, ConfigDict, Field

from railbird.game.wire import Json
from railbird.server.drills.supply import SpotSupply
from railbird.server.services import services
from railbird.store.library.drills import SavedDrills
from railbird.study.drilling.progress import answer_spot, history, summary
from railbird.study.drilling.terms import DrillTerms

Id = Annotated[int, Path(ge=1, le=2**62)]


class SpotAnswer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    option: int = Field(strict=True, description="Its place among the spot's `options`, from 0.")


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.spots = SpotSupply(app.state.services)
    yield
    app.state.spots.close()


router = APIRouter(prefix="/v1/drills", tags=["drills"], lifespan=_lifespan)


def _supply(request: Request) -> SpotSupply:
    supply: SpotSupply = request.app.state.spots
    return supply


@router.get("")
async def list_drills(request: Request) -> Json:
    """Every drill with its score, the latest used first."""

    def listed(drills: SavedDrills) -> list[Json]:
        return [summary(drill, drills.answers(drill.id)) for drill in drills.drills()]

    return {"drills": await _supply(request).stored(listed)}


@router.post("")
async def start_drill(request: Request, terms: DrillTerms) -> Json:
    """Create a drill, or find the one with these terms again, and begin dealing for it."""
    supply, capacity = _supply(request), services(request).settings.limits.drills
    await asyncio.to_thread(supply.opponent, terms)
    kept = terms.model_dump(mode="json")
    id = await supply.stored(lambda drills: drills.start(terms.identity, kept, capacity))
    supply.prepare(id)
    return await read_drill(request, id)


@router.get("/{id}")
async def read_drill(request: Request, id: Id) -> Json:
    """A drill's score: in all, of late, by kind, and over time as its `history`."""

    def whole(drills: SavedDrills) -> Json:
        drill, answers = drills.drill(id), drills.answers(id)
        return summary(drill, answers) | {"history": history(answers)}

    return await _supply(request).stored(whole)


@router.post("/{id}/spots")
async def deal_spot(request: Request, id: Id) -> Json:
    """The spot to answer. It stays the same until it is answered."""
    return await _supply(request).current(id)


@router.post("/{id}/spots/{spot}/answer")
async def grade_answer(request: Request, id: Id, spot: Id, answer: SpotAnswer) -> Json:
    """The grade. Only a spot's first answer counts, and a later one gets the first one's grade."""
    capacity = services(request).settings.limits.drill_answers
    return await _supply(request).stored(
        lambda drills: answer_spot(drills, id, spot, answer.option, capacity)
    )


@router.delete("/{id}")
async def delete_drill(request: Request, id: Id) -> Json:
    """Delete a drill, and its progress."""
    await _supply(request).stored(lambda drills: drills.delete(id))
    return {"deleted": 1}


@router.delete("")
async def delete_drills(request: Request) -> Json:
    """Delete every drill, and all progress. The hands stay."""
    return {"deleted": await _supply(request).stored(SavedDrills.clear)}
