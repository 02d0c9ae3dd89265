"""Routes that watch and stop a job."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import APIRouter, FastAPI, Request

from railbird.server.jobs.job import Jobs


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.jobs = Jobs()
    yield
    app.state.jobs.close()


router = APIRouter(prefix="/v1/jobs", tags=["jobs"], lifespan=_lifespan)


def jobs(request: Request) -> Jobs:
    found: Jobs = request.app.state.jobs
    return found


@router.get("/{id}")
async def read_job(request: Request, id: str) -> dict[str, Any]:
    """A job's `state` (running, done, stopped or failed), `progress`, `result` and `error`."""
    return jobs(request).find(id).to_json()


@router.delete("/{id}", status_code=204)
def stop_job(request: Request, id: str) -> None:
    """Stop a job, and wait until it has."""
    job = jobs(request).find(id)
    job.stop()
    job.wait()
