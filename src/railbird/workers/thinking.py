"""Bots' turns in another process, so that a server never waits for one.

Each turn has a thread there. They share the processor, so a slow one delays no other for long.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.managers import BaseManager
from threading import Lock
from typing import Any, Final, TypeVar
from uuid import uuid4

from railbird.workers.pickling import raised_or_returned, run_pickled
from railbird.workers.processes import ctrl_c_held, prepare_worker

Given = TypeVar("Given")
Outcome = TypeVar("Outcome")

_AT_ONCE: Final = 64
_TIME_SLICE: Final = 0.0005
_EFFORT_SHARES: Final = ((3, 1.0), (6, 0.5))
"""With fewer turns than this under way, the share. With more, nothing is searched."""


class _Manager(BaseManager):
    pass


class _Runner:
    def __init__(self) -> None:
        sys.setswitchinterval(_TIME_SLICE)

    run = staticmethod(run_pickled)


_Manager.register("Runner", _Runner)


class Thinker:
    """Its process keeps nothing, so it starts when it is needed, and again if it has died."""

    def __init__(self) -> None:
        self._threads: Final = ThreadPoolExecutor(_AT_ONCE)
        self._starting: Final = Lock()
        self._runner: Any = None
        self._under_way = 0

    @property
    def effort_share(self) -> float:
        """How much of its search a bot may make now, so that no answer waits long."""
        return next((share for fewer, share in _EFFORT_SHARES if self._under_way < fewer), 0.0)

    async def think(self, work: Callable[[Given], Outcome], given: Given) -> Outcome:
        """`work(given)`, on copies of both as they are at this moment."""
        pickled = pickle.dumps((work, given))
        thinking = asyncio.get_running_loop().run_in_executor(self._threads, self._run, pickled)
        self._under_way += 1
        try:
            outcome: Outcome = raised_or_returned(await thinking)
        finally:
            self._under_way -= 1
        return outcome

    def wake(self) -> None:
        """Start the process now, so that the first turn need not wait for it."""
        self._threads.submit(self._started)

    def _run(self, pickled: bytes) -> Any:
        runner = self._started()
        try:
            return runner.run(pickled)
        except (EOFError, OSError):
            return self._started(dead=runner).run(pickled)

    def _started(self, dead: object = None) -> Any:
        from loky.backend import get_context

        with self._starting:
            if self._runner in (None, dead):
                # A socket with no file, where there is such a thing: a full disk stops no bot.
                address = f"\0railbird-{uuid4()}" if sys.platform == "linux" else None
                manager: Any = _Manager(address, ctx=get_context())
                with ctrl_c_held():
                    manager.start(prepare_worker, (os.getpid(),))
                self._runner = manager.Runner()
            return self._runner


# A flood of games' requests must not take the live tables' share of a processor.
FOR_TABLES: Final = Thinker()
FOR_REQUESTS: Final = Thinker()
FOR_DRILLS: Final = Thinker()
