"""Work on many machines, through a Dask scheduler that somebody has started."""

import logging
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from hashlib import sha256
from importlib.util import module_from_spec
from itertools import islice
from pathlib import Path
from typing import Any, Final, TypeVar

from railbird.errors import RailbirdError, UsageError, WorkersLost, install_extra
from railbird.version import __version__
from railbird.workers.pickling import pickle_task, raised_or_returned, run_pickled

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TASKS_PER_WORKER: Final = 3
CONNECT_SECONDS: Final = 5.0
WORKERLESS_SECONDS: Final = 30.0
_POLL_SECONDS: Final = 1.0
# As text, because one Python crashes on the pickled functions of another.
_ASK: Final = partial(
    eval, "__import__('importlib').import_module('railbird.workers.cluster').answer(*given)"
)
_NO_BUILD: Final = "no Railbird, or an older one"


def build_id() -> str:
    """The versions, and a digest of the whole package: equal builds play equal hands."""
    python = "{}.{}".format(*sys.version_info)
    return f"Railbird {__version__} (build {_package_digest()}) on Python {python}"


@cache
def _package_digest() -> str:
    """Taken once, since a worker runs what it has loaded even after its files are replaced."""
    paths, digest = Path(__file__).parents[1].rglob("*"), sha256()
    for path in sorted(paths, key=Path.as_posix):
        if path.suffix in (".py", ".toml", ".json"):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]


@cache
def keep_dask_off_random() -> None:
    """Give Dask a `random` module of its own.

    Its threads draw from the global generator whenever they size up a message, which would
    move a user's seeded bot on to other numbers.
    """
    spec = random.__spec__
    assert spec is not None and spec.loader is not None
    private = module_from_spec(spec)
    spec.loader.exec_module(private)
    for name, module in sys.modules.copy().items():
        if name.partition(".")[0] in ("dask", "distributed", "tornado"):
            for key, original in (("random", random), ("randint", random.randint)):
                if vars(module).get(key) is original:
                    setattr(module, key, private if original is random else private.randint)


def answer(wanted: str, pickled: bytes | None) -> tuple[str, Any]:
    """On a worker: its build and, only if that is the one wanted, the task's outcome."""
    if not pickled or build_id() != wanted:
        return build_id(), None
    keep_dask_off_random()
    return wanted, run_pickled(pickled)


class Cluster:
    """A connection to a scheduler, whose workers all run this very Railbird."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise UsageError(f"--scheduler needs Dask: {install_extra('cluster')}") from None
        if ":" not in address:
            raise UsageError(f"{address!r} is no scheduler's address: write tcp://HOST:PORT")
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self.address, self._build = address, build_id()
        keep_dask_off_random()
        try:
            connect: Any = Client
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise UsageError(f"{address!r} is no scheduler's address: {error}") from None
        except OSError:
            raise RailbirdError(f"no Dask scheduler answers at {address}") from None
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def map(self, work: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        """Results in order. The scheduler gives a lost worker's tasks to the others."""
        tasks = iter(tasks)
        pending: deque[Any] = deque()
        while True:
            room = TASKS_PER_WORKER * max(1, len(self._workers())) - len(pending)
            for task in islice(tasks, max(0, room)):
                pickled = pickle_task(work, task, travels=True)
                pending.append(
                    self._client.submit(_ASK, {"given": (self._build, pickled)}, pure=False)
                )
            if not pending:
                return
            found, outcome = self._wait_for(pending.popleft())
            self._require_our_build("a worker", found)
            yield raised_or_returned(outcome)

    def close(self) -> None:
        self._client.close(timeout=CONNECT_SECONDS)

    def _workers(self) -> dict[str, int]:
        """Each worker's threads, by its address."""
        try:
            if self._client.status == "running":
                return dict(self._client.nthreads())
        except OSError:
            pass
        raise self._lost()

    def _check_workers(self) -> None:
        for worker, threads in self._workers().items():
            # Users' bots draw from the process's global generators, which threads would share.
            if threads > 1:
                raise RailbirdError(
                    f"the worker at {worker} has {threads} threads: start it with --nthreads 1, "
                    "and use its cores with --nworkers"
                )
        answers = self._client.run(_ASK, {"given": (self._build, None)}, on_error="return")
        for worker, answered in answers.items():
            found = _NO_BUILD if isinstance(answered, BaseException) else answered[0]
            self._require_our_build(f"the worker at {worker}", found)

    def _require_our_build(self, worker: str, found: str) -> None:
        if found != self._build:
            raise RailbirdError(
                f"{worker} has {found}, and this machine has {self._build}: "
                "install the same versions on both"
            )

    def _wait_for(self, future: Any) -> Any:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        alone = 0.0
        while alone < WORKERLESS_SECONDS:
            try:
                return future.result(timeout=_POLL_SECONDS)
            except TimeoutError:
                alone = 0 if self._workers() else alone + _POLL_SECONDS
                if alone == _POLL_SECONDS:
                    print(f"Waiting for a worker to join {self.address} ...", file=sys.stderr)
            except ImportError:
                return _NO_BUILD, None
            except KilledWorker:
                raise WorkersLost("several workers died, each on the same hands") from None
            except (CancelledError, OSError):
                raise self._lost() from None
        raise WorkersLost(
            f"the scheduler at {self.address} has had no worker for {WORKERLESS_SECONDS:.0f} s: "
            f"start some with `dask worker {self.address} --nthreads 1`"
        )

    def _lost(self) -> RailbirdError:
        return WorkersLost(f"the scheduler at {self.address} stopped answering")
