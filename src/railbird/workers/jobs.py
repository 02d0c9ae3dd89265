"""Long work, in processes of its own, so that the tables never wait for it."""

import logging
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from math import inf
from multiprocessing.connection import Connection, Pipe
from threading import Lock, Thread
from time import monotonic
from typing import Any, Final

from railbird.errors import Conflict, NotFound, RailbirdError
from railbird.workers.processes import ctrl_c_held, interrupted_by, start_workers, stop_workers

JOBS_KEPT: Final = 100
STOP_SECONDS: Final = 5
"""A job that has not stopped by then is killed."""
_REPORT_SECONDS: Final = 0.1

Report = Callable[[Any], None]
Task = Callable[[Report], Any]
"""A function that pickles. It is given a way to report progress."""


class Job:
    """Its reports come down a pipe. A word back up it stops the task as Ctrl-C would."""

    def __init__(self, id: str, kind: str, task: Task) -> None:
        self.id: Final = id
        self.kind: Final = kind
        self.state = "running"
        self.progress: Any = None
        self.result: Any = None
        self.error: str | None = None
        self._deadline = inf
        self._follower: Final = Thread(target=self._follow, args=(task,), daemon=True)
        self._follower.start()

    def stop(self) -> None:
        self._deadline = min(self._deadline, monotonic() + STOP_SECONDS)

    def wait(self) -> None:
        self._follower.join(STOP_SECONDS + 1)

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("id", "state", "progress", "result", "error")}

    def _follow(self, task: Task) -> None:
        (line, far_end), executor = Pipe(), start_workers(1)
        with ctrl_c_held():
            future = executor.submit(_work, task, far_end)
        while (not future.done() and monotonic() < self._deadline) or line.poll():
            if self._deadline < inf and not future.done():
                line.send("stop")
            if line.poll(_REPORT_SECONDS):
                self.progress = line.recv()
        state = self._outcome(future) if future.done() else "stopped"
        stop_workers(executor)
        self.state = state

    def _outcome(self, future: Future[Any]) -> str:
        error = future.exception()
        if error is None:
            self.result = future.result()
            return "done"
        if isinstance(error, RailbirdError):
            self.error = str(error)
        elif isinstance(error, OSError):
            self.error = f"the server's disk refused: {error.strerror}"
        elif self._deadline == inf:
            logging.getLogger("railbird").error("a %s failed", self.kind, exc_info=error)
            self.error = "the work ended early: see the server's log"
        return "failed" if self.error else "stopped"


def _work(task: Task, line: Connection) -> Any:
    quiet_until = 0.0

    def report(progress: object) -> None:
        nonlocal quiet_until
        if monotonic() >= quiet_until:
            quiet_until = monotonic() + _REPORT_SECONDS
            line.send(progress)

    with interrupted_by(line):
        return task(report)


class Jobs:
    def __init__(self) -> None:
        self._jobs: Final[dict[str, Job]] = {}
        self._lock: Final = Lock()

    def start(self, kind: str, task: Task, at_once: int, id: str = "") -> Job:
        """Start a task, unless `at_once` of its kind, such as `sweep`, are running."""
        with self._lock:
            if id in self._jobs and self._jobs[id].state == "running":
                raise Conflict(f"this {kind} is already running")
            self.check_room(kind, at_once)
            over = [job for job in self._jobs.values() if job.state != "running"]
            for job in over[:-JOBS_KEPT]:
                del self._jobs[job.id]
            job = Job(id or secrets.token_hex(8), kind, task)
            self._jobs[job.id] = job
            return job

    def check_room(self, kind: str, at_once: int) -> None:
        running = [job.kind for job in list(self._jobs.values()) if job.state == "running"]
        if running.count(kind) >= at_once:
            many = f"{at_once} {kind}{'s' * (at_once != 1)}"
            raise Conflict(f"the server runs {many} at a time: stop one, or wait for it")

    def get(self, id: str) -> Job | None:
        return self._jobs.get(id)

    def find(self, id: str) -> Job:
        job = self.get(id)
        if job is None:
            raise NotFound("there is no such job; the server may have restarted")
        return job

    def close(self) -> None:
        for job in self._jobs.values():
            job.stop()
        for job in self._jobs.values():
            job.wait()
