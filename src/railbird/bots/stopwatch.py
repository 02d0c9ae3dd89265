"""Calls that are cut short when their time is up.

A call only notes that it is under way, and one thread looks at the notes now and then. It stops a
late call on the main thread with a signal. No signal reaches other threads, or exists on Windows,
so there a call with a limit is made on a thread that can be left behind.
"""

import ctypes
import os
import signal
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from types import FrameType
from typing import Any, Final, TypeVar

Outcome = TypeVar("Outcome")

_TICK: Final = 0.05
_LONGEST_TICK: Final = 0.5
"""A longer gap in which no work was done is Ctrl-Z or a closed lid, and is nobody's time."""
_IDLE_TICKS: Final = 40
_FRAMES_SHOWN: Final = 4
_OUR_FOLDER: Final = str(Path(__file__).parents[1])
# Few use it, and unhandled it does nothing.
_SIGNAL: Final = getattr(signal, "SIGURG", None)

_Call = tuple[float, int]
"""Its limit and its thread. Two calls are told apart by identity."""


class Overdue(Exception):
    """The call was not over in time. The message is where the user's code stood."""


class _TimeUp(BaseException):
    """Raised inside a late call, where `except Exception` does not hold it."""


class Stopwatch:
    """For one call at a time."""

    def __init__(self) -> None:
        self.late: _Call | None = None
        self.place = ""
        self.warned = False
        """The late call has had a `_TimeUp`, and may have swallowed it."""
        self._deputy: _Deputy | None = None

    def run(self, call: Callable[[Any], Outcome], given: object, limit: float) -> Outcome:
        thread = threading.get_ident()
        if not _takes_signals(thread):
            return self._run_aside(call, given, limit)
        this, started, worked = (limit, thread), time.monotonic(), time.thread_time()
        try:
            try:
                _under_way[self] = this
                if not _lookout.locked():
                    _post_lookout()
                outcome = call(given)
            finally:
                _under_way.pop(self, None)
        except (_TimeUp, Exception):
            _under_way.pop(self, None)  # The signal may have come in the line above.
            if self.late is not this:
                raise
        if self.late is this:
            self.warned = False
            if sys.gettrace() is _give_up:
                sys.settrace(None)
            raise Overdue(self.place)
        # Compiled code can keep the lookout from running. Time without work is Ctrl-Z's.
        if time.monotonic() - started > limit and time.thread_time() - worked > limit:
            raise Overdue("")
        return outcome

    def _run_aside(self, call: Callable[[Any], Outcome], given: object, limit: float) -> Outcome:
        deputy, self._deputy = self._deputy or _Deputy(), None
        outcome, error = deputy.run(call, given, limit)
        self._deputy = deputy  # Not after a late call, whose answer might still come.
        if error is not None:
            raise error
        returned: Outcome = outcome
        return returned


class _Deputy:
    """A thread for one bot's calls. It ends when this is dropped."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[Any] = SimpleQueue()
        self._outcomes: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
        thread = threading.Thread(target=_serve, args=(self._calls, self._outcomes), daemon=True)
        thread.start()
        self._thread: Final = thread.ident or 0
        weakref.finalize(self, self._calls.put, None)

    def run(self, call: object, given: object, limit: float) -> tuple[Any, BaseException | None]:
        self._calls.put((call, given))
        try:
            return self._outcomes.get(timeout=min(limit, threading.TIMEOUT_MAX))
        except Empty:
            place = _place_of(self._thread)
        # This ends a busy loop at once, and a sleep when it wakes.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self._thread), ctypes.py_object(SystemExit)
        )
        raise Overdue(place)


def _serve(calls: SimpleQueue[Any], outcomes: SimpleQueue[Any]) -> None:
    while asked := calls.get():
        try:
            outcomes.put((asked[0](asked[1]), None))
        except BaseException as error:
            outcomes.put((None, error))
        del asked  # It would keep the bot alive.


_under_way: Final[dict[Stopwatch, _Call]] = {}
_lookout = threading.Lock()
"""Held while the thread that looks at the calls is running."""


@cache
def _takes_signals(thread: int) -> bool:
    """Of the calling thread."""
    if _SIGNAL is None or thread != threading.main_thread().ident:
        return False
    signal.signal(_SIGNAL, _stop_late_call)
    return True


def _post_lookout() -> None:
    if _lookout.acquire(blocking=False):
        threading.Thread(target=_look_out, daemon=True).start()


def _look_out() -> None:
    seen: dict[Stopwatch, tuple[_Call, float]] = {}
    idle, now, worked = 0, time.monotonic(), time.process_time()
    while idle < _IDLE_TICKS:
        time.sleep(_TICK)
        (then, had_worked), now, worked = (now, worked), time.monotonic(), time.process_time()
        passed = min(now - then, _LONGEST_TICK + worked - had_worked)
        before, seen = seen, {}
        for watch, call in _under_way.copy().items():
            earlier, spent = before.get(watch, (None, 0.0))
            spent = spent + passed if earlier is call else 0.0
            seen[watch] = call, spent
            limit, thread = call
            if spent >= limit and _SIGNAL is not None:
                if watch.late is not call:
                    watch.place, watch.late = _place_of(thread), call
                signal.pthread_kill(thread, _SIGNAL)
        idle = 0 if seen else idle + 1
    _lookout.release()
    if _under_way:  # It began as we left.
        _post_lookout()


def _stop_late_call(_: int, frame: FrameType | None) -> None:
    for watch, call in _under_way.copy().items():
        if watch.late is call:
            if watch.warned:
                # A bare `except` in a loop swallows every one, but cannot guard its own lines.
                sys.settrace(_give_up)
                while frame and frame.f_code.co_filename != __file__:
                    frame.f_trace, frame = _give_up, frame.f_back
            watch.warned = True
            raise _TimeUp


def _give_up(frame: FrameType, event: str, _: object) -> None:
    if event == "line":
        raise _TimeUp


def _place_of(thread: int) -> str:
    frame, own = sys._current_frames().get(thread), []
    while frame and frame.f_code.co_filename != __file__:
        if not frame.f_code.co_filename.startswith((_OUR_FOLDER, "<frozen")):
            own.append((frame, frame.f_lineno))
        frame = frame.f_back
    return "".join(traceback.StackSummary.extract(own[:_FRAMES_SHOWN][::-1]).format()).rstrip()


def _start_afresh() -> None:
    global _lookout
    _lookout = threading.Lock()
    _under_way.clear()
    _takes_signals.cache_clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_start_afresh)  # No thread comes through a fork.
