"""Long work, in processes of its own, so that the tables never wait for it."""

import logging
import secrets
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from math import inf
from multiprocessing.connection import Connection, Pipe
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any, Final, NamedTuple

from railbird.errors import Conflict, NotFound, RailbirdError
from railbird.text import counted
from railbird.workers.processes import ctrl_c_held, interrupted_by, start_workers, stop_workers

JOBS_KEPT: Final = 100
STOP_SECONDS: Final = 5
"""A job that has not stopped by then is killed, unless it was started with other `stop_seconds`."""
_REPORT_SECONDS: Final = 0.1

Report = Callable[[Any], None]
Task = Callable[[Report], Any]
"""A function that pickles. It is given a way to report progress."""


class Unfinished(NamedTuple):
    """What a task returns if it was stopped, and has a result for the part that it did."""

    result: Any


class Job:
    """Its reports come down a pipe. A word back up it stops the task as Ctrl-C would."""

    def __init__(
        self, id: str, kind: str, task: Task, subject: Any = None, stop_seconds: float = 0
    ) -> None:
        self.id: Final = id
        self.kind: Final = kind
        self.subject: Final = subject
        """What it works on, for a client that did not start it."""
        self._stop_seconds: Final = stop_seconds or STOP_SECONDS
        self.state = "running"
        self.progress: Any = None
        self.result: Any = None
        self.error: str | None = None
        self._deadline = inf
        self._follower: Final = Thread(target=self._follow, args=(task,), daemon=True)
        self._follower.start()

    def stop(self, seconds: float = inf) -> None:
        self._deadline = min(self._deadline, monotonic() + min(seconds, self._stop_seconds))

    def wait(self) -> None:
        self._follower.join(self._stop_seconds + 1)

    def to_json(self) -> dict[str, Any]:
        keys = ("id", "kind", "subject", "state", "progress", "result", "error")
        return {key: getattr(self, key) for key in keys}

    def _follow(self, task: Task) -> None:
        try:
            executor = start_workers(1)
            try:
                state = self._watch(executor, task)
            finally:
                stop_workers(executor)
        except Exception as error:  # Out of files or processes, say. Its place must come free.
            state, self.error = "failed", f"the server could not run this {self.kind}: {error}"
        self.state = state

    def _watch(self, executor: Executor, task: Task) -> str:
        (line, far_end), told = Pipe(), False
        with ctrl_c_held():
            future = executor.submit(_work, task, far_end)
        while (not future.done() and monotonic() < self._deadline) or line.poll():
            if self._deadline < inf and not told:
                line.send("stop")
                told = True
            if line.poll(_REPORT_SECONDS):
                self.progress = line.recv()
        return self._outcome(future) if future.done() else "stopped"

    def _outcome(self, future: Future[Any]) -> str:
        error = future.exception()
        if error is None:
            result = future.result()
            self.result = result.result if isinstance(result, Unfinished) else result
            return "stopped" if isinstance(result, Unfinished) else "done"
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

    # A service manager signals every process. The server then stops its jobs in good order.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with interrupted_by(line):
        return task(report)


@contextmanager
def stop_deferred() -> Iterator[Event]:
    """In a task: a stop only sets this event, so that the task can choose where to end."""
    asked = Event()

    def note(*arguments: Any) -> None:
        try:
            interrupt(*arguments)
        except KeyboardInterrupt:
            asked.set()

    interrupt: Any = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, note)
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, interrupt)


class Jobs:
    def __init__(self) -> None:
        self._jobs: Final[dict[str, Job]] = {}
        self._lock: Final = Lock()

    def start(
        self,
        kind: str,
        task: Task,
        at_once: int,
        id: str = "",
        *,
        subject: Any = None,
        stop_seconds: float = 0,
    ) -> Job:
        """Start a task, unless `at_once` of its kind, such as `sweep`, are running."""
        with self._lock:
            if id in self._jobs and self._jobs[id].state == "running":
                raise Conflict(f"this {kind} is already running")
            self.check_room(kind, at_once)
            over = [job for job in self._jobs.values() if job.state != "running"]
            for job in over[:-JOBS_KEPT]:
                del self._jobs[job.id]
            job = Job(id or secrets.token_hex(8), kind, task, subject, stop_seconds)
            self._jobs[job.id] = job
            return job

    def running(self, kind: str | None = None) -> list[Job]:
        jobs = list(self._jobs.values())
        return [job for job in jobs if job.state == "running" and kind in (None, job.kind)]

    def check_room(self, kind: str, at_once: int) -> None:
        if len(self.running(kind)) >= at_once:
            many = counted(at_once, kind)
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
            job.stop(STOP_SECONDS)
        for job in self._jobs.values():
            job.wait()
