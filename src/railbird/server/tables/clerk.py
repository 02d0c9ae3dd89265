"""A thread of its own, for work that may wait minutes for a locked file."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, Final, TypeVar

Result = TypeVar("Result")


class Clerk:
    """It does one task at a time, in order.

    The loop's shared threads would not do: the tables need them, and a process cannot end while
    one of them waits.
    """

    def __init__(self) -> None:
        self._tasks: Final[SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]] = (
            SimpleQueue()
        )
        Thread(target=self._work, name="railbird clerk", daemon=True).start()

    def do(self, task: Callable[[], Result]) -> "asyncio.Future[Result]":
        """Cancelling drops a task that has not begun."""
        outcome: Future[Result] = Future()
        self._tasks.put((task, outcome))
        return asyncio.wrap_future(outcome)

    def dismiss(self) -> None:
        """After the tasks that it has."""
        self._tasks.put(None)

    def _work(self) -> None:
        for task, outcome in iter(self._tasks.get, None):
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(task())
                except Exception as error:
                    outcome.set_exception(error)
