"""Jobs that are named for their work, so that two pages which ask for it share one."""

from fastapi import Request

from railbird.errors import Conflict
from railbird.game.wire import Json
from railbird.server.services import services
from railbird.workers.jobs import Job, Task


def start_once(
    request: Request, kind: str, task: Task, at_once: int, id: str, subject: Json
) -> Job:
    jobs = services(request).jobs
    try:
        return jobs.start(kind, task, at_once, id, subject=subject)
    except Conflict:
        if (job := jobs.get(id)) in jobs.running(kind) and job:
            return job
        raise
