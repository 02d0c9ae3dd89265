"""Work on many cores: results come back in order, and only a few tasks are out at a time."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import chain, islice
from typing import Final, TypeVar

from railbird.equity.jobs import core_count
from railbird.errors import UsageError, WorkersLost
from railbird.workers.cluster import TASKS_PER_WORKER, Cluster
from railbird.workers.pickling import pickle_task, raised_or_returned, run_pickled
from railbird.workers.processes import ctrl_c_held, start_workers, stop_workers

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_MOST_DEATHS: Final = 3
_WORKERS_DIE: Final = (
    f"a worker process died {_MOST_DEATHS} times on the same hands. "
    "The machine may be out of memory, or a bot may be crashing Python: try --workers 1"
)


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
        count = min(self.workers, len(first))
        pickles = (pickle_task(work, task) for task in chain(first, tasks))
        unfinished = deque(islice(pickles, len(first)))
        futures: deque[Future[object]] = deque()
        deaths = 0
        while unfinished:
            try:
                executor = self._with_workers(count)
                with ctrl_c_held():  # The first task starts the workers.
                    for pickled in islice(unfinished, len(futures), None):
                        futures.append(executor.submit(run_pickled, pickled))
                outcome = raised_or_returned(futures.popleft().result())
            except BrokenExecutor:  # Tasks are seeded, so fresh workers give the same results.
                self._stop_workers()
                futures, deaths = deque(), deaths + 1
                if deaths == _MOST_DEATHS:
                    raise WorkersLost(_WORKERS_DIE) from None
                print("A worker process died. Its hands are played again.", file=sys.stderr)
                continue
            deaths = 0
            unfinished.popleft()
            unfinished.extend(islice(pickles, 1))
            yield outcome

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_workers()
        if self._cluster is not None:
            self._cluster.close()

    def _with_workers(self, count: int) -> Executor:
        if self._executor is None or self._started < count:
            self._stop_workers()
            self._executor, self._started = start_workers(count), count
        return self._executor

    def _stop_workers(self) -> None:
        if self._executor is not None:
            stop_workers(self._executor)
            self._executor = None
