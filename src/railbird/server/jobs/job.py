"""Long work, in processes of its own, so that the tables never wait for it."""

import json
import os
import pickle
import secrets
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread, Timer
from typing import Any, Final

from railbird.server.refusals import Refusal

JOBS_KEPT: Final = 100
STOP_SECONDS: Final = 5
"""A job that has not stopped by then is killed."""

Report = Callable[[Any], None]
Task = Callable[[Report], Any]
"""A function that pickles. It is given a way to report progress. Reports and result are JSON."""


class Job:
    def __init__(self, id: str, kind: str, task: Task) -> None:
        self.id: Final = id
        self.kind: Final = kind
        self.state = "running"
        self.progress: Any = None
        self.result: Any = None
        self.error: str | None = None
        self.stopping = False
        order = pickle.dumps(task)
        self._process: Final = subprocess.Popen(
            [sys.executable, "-P", "-m", "railbird.server.jobs.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,  # Ctrl-C is for the server, which then stops its jobs in order.
        )
        self._follower: Final = Thread(target=self._follow, args=(order,), daemon=True)
        self._follower.start()

    def stop(self) -> None:
        if self.state == "running" and not self.stopping:
            self.stopping = True
            self._close_input()
            killer = Timer(STOP_SECONDS, self._process.kill)
            killer.daemon = True
            killer.start()

    def wait(self) -> None:
        self._follower.join(STOP_SECONDS + 1)

    def to_json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("id", "state", "progress", "result", "error")}

    def _follow(self, order: bytes) -> None:
        process, outcome, value = self._process, "running", None
        assert process.stdin is not None and process.stdout is not None
        with suppress(OSError, ValueError):  # It may be stopped before it has its task.
            process.stdin.write(order)
            process.stdin.flush()
        with process.stdout as lines, suppress(ValueError):  # A kill may cut a line short.
            for line in lines:
                outcome, value = json.loads(line)
                if outcome != "running":
                    break
                self.progress = value
        if outcome == "done":
            self.result = value
        elif outcome == "failed":
            self.error = value
        elif not self.stopping:
            outcome, self.error = "failed", "the work ended early: see the server's log"
        self.state = "stopped" if outcome == "running" else outcome
        process.wait()
        self._close_input()

    def _close_input(self) -> None:
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.close()


class Jobs:
    def __init__(self) -> None:
        self._jobs: Final[dict[str, Job]] = {}
        self._lock: Final = Lock()

    def start(self, kind: str, task: Task, at_once: int, id: str = "") -> Job:
        """Start a task, unless `at_once` of its kind, such as `sweep`, are running."""
        with self._lock:
            if id in self._jobs and self._jobs[id].state == "running":
                raise Refusal(409, f"this {kind} is already running")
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
            raise Refusal(409, f"the server runs {many} at a time: stop one, or wait for it")

    def get(self, id: str) -> Job | None:
        return self._jobs.get(id)

    def find(self, id: str) -> Job:
        job = self.get(id)
        if job is None:
            raise Refusal(404, "there is no such job; the server may have restarted")
        return job

    def close(self) -> None:
        for job in self._jobs.values():
            job.stop()
        for job in self._jobs.values():
            job.wait()
