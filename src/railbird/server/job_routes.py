"""Routes that list, watch and stop jobs."""

from typing import Any

from fastapi import APIRouter, Request

from railbird.server.services import services

router = APIRouter(prefix="/v1/jobs", tags=["jobs"])


@router.get("")
async def list_jobs(request: Request) -> dict[str, Any]:
    """The jobs that are running, each with its `kind`: import, clone, sweep, solve and so on."""
    return {"jobs": [job.to_json() for job in services(request).jobs.running()]}


@router.get("/{id}")
async def read_job(request: Request, id: str) -> dict[str, Any]:
    """A job's `state` (running, done, stopped or failed), `progress`, `result` and `error`."""
    return services(request).jobs.find(id).to_json()


@router.delete("/{id}", status_code=204)
def stop_job(request: Request, id: str) -> None:
    """Stop a job, and wait until it has."""
    job = services(request).jobs.find(id)
    job.stop()
    job.wait()
