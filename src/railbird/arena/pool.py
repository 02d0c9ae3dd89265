"""Work on many cores: results come back in order, and only a few tasks are out at a time."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import chain, islice
from types import TracebackType
from typing import TypeVar

from railbird.arena.cluster import TASKS_PER_WORKER, Cluster
from railbird.arena.parcel import opened, pack, run_parcel
from railbird.errors import RailbirdError, UsageError

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    """With one worker, tasks run in this process. Leaving the `with` stops every worker.

    Workers come from loky, which can send them functions from a script or a notebook and needs
    no `if __name__ == "__main__"` guard there. With a `scheduler`, they are that Dask cluster's.
    """

    def __init__(self, workers: int | None = None, scheduler: str | None = None) -> None:
        self.workers = core_count() if workers is None else workers
        if self.workers < 1:
            raise UsageError(f"the number of workers cannot be {workers}: it takes 1 or more")
        self._cluster = None if scheduler is None else Cluster(scheduler)
        self._executor: Executor | None = None
        self._started = 0

    def map(self, work: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        if self._cluster is not None:
            yield from self._cluster.map(work, tasks)
            return
        tasks = iter(tasks)
        first = list(islice(tasks, TASKS_PER_WORKER * self.workers))
        if self.workers == 1 or len(first) <= 1:
            yield from map(work, first)
            yield from map(work, tasks)
            return
        executor = self._with_workers(min(self.workers, len(first)))
        parcels = (pack(work, task) for task in chain(first, tasks))
        pending: deque[Future[object]] = deque()
        try:
            opening = list(islice(parcels, len(first)))
            with _ctrl_c_held():  # The first task starts the workers.
                pending.extend(executor.submit(run_parcel, parcel) for parcel in opening)
            while pending:
                outcome = opened(pending.popleft().result())
                pending.extend(executor.submit(run_parcel, p) for p in islice(parcels, 1))
                yield outcome
        except BrokenExecutor as error:
            raise RailbirdError(f"a worker process failed: {error}") from None

    def __enter__(self) -> "Pool":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._stop_workers()
        if self._cluster is not None:
            self._cluster.close()

    def _with_workers(self, count: int) -> Executor:
        if self._executor is None or self._started < count:
            self._stop_workers()
            self._executor, self._started = _start_workers(count), count
        return self._executor

    def _stop_workers(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(wait=True, kill_workers=True)  # type: ignore[call-arg]
            self._executor = None


def _start_workers(count: int) -> Executor:
    from loky import ProcessPoolExecutor

    executor: Executor = ProcessPoolExecutor(
        count,
        initializer=_prepare_worker,
        initargs=(os.getpid(),),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    return executor


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Workers inherit the hold, so Ctrl-C cannot make one print a traceback while it starts."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it later would end the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C and stops us.
    if os.name == "posix":
        threading.Thread(target=_exit_when_orphaned, args=(parent,), daemon=True).start()


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
