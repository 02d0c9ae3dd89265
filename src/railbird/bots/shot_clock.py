"""The time that a user's bot is given, and how often it may fail before it sits out."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any, Final, TypeVar

from railbird.bots import long_calls, stopwatch
from railbird.errors import BotError, UsageError
from railbird.text import printable

Outcome = TypeVar("Outcome")

PROGRAM_SECONDS: Final = 10.0
START_UP_SECONDS = 10.0
"""On top of the clock, to load or make a bot, and for a program's first answer."""
STRIKES: Final = 3
MOST_TIMEOUTS: Final = 10


class Forfeit(BotError):
    """What a bot did wrong, in words that follow its name."""


class OutOfTime(Forfeit):
    pass


class SitsOut(Forfeit):
    def __str__(self) -> str:
        return "sits out, after failing again and again"


def check_clock(seconds: object) -> None:
    is_time = isinstance(seconds, int | float) and seconds is not True and seconds > 0
    if seconds is not None and not is_time:
        raise UsageError(f"the clock cannot be {seconds!r:.40}: it takes seconds above 0")


@dataclass
class _Standing:
    """Of a bot, over all of one run's tables in this process."""

    name: str
    has_answered: bool = False
    timeouts: int = 0
    noticed: bool = False
    has_sat_out: bool = False

    def notice(self) -> None:
        if not self.noticed:
            self.noticed = True
            say(
                f"{self.name} has not answered for {long_calls.LONG_SECONDS:g} s. "
                "To set a limit, use --clock SECONDS."
            )


@lru_cache(maxsize=1024)
def _standing_in(run: str, name: str) -> _Standing:
    return _Standing(name)


class ShotClock:
    """One seat's. Seats with the same `run` share what is known of a bot that never answers."""

    def __init__(self, name: str, seconds: float | None, run: str = "") -> None:
        self.name: Final = name
        self.seconds: Final = inf if seconds is None else seconds
        self._standing: Final = _standing_in(run, name) if run else _Standing(name)
        self.notice: Final = self._standing.notice
        self._watch: Final = stopwatch.Stopwatch()
        self._in_a_row = self._timeouts = 0

    @property
    def sits_out(self) -> bool:
        """Waiting for it, or starting it again, at every turn would make a match endless."""
        never_answers = self._standing.timeouts >= STRIKES and not self._standing.has_answered
        return never_answers or self._in_a_row >= STRIKES or self._timeouts >= MOST_TIMEOUTS

    def time(
        self, call: Callable[[Any], Outcome], given: object, task: str, starting: bool = False
    ) -> Outcome:
        """`call(given)`, which does the `task`, such as `act`."""
        if (self._in_a_row or self._standing.timeouts) and self.sits_out:
            raise SitsOut
        limit = self.seconds
        if limit == inf:
            outcome: Outcome = long_calls.watched(call, given, self.notice)
            return outcome
        if starting:  # One that has used up that room for nothing gets little more.
            is_silent = self._standing.timeouts and not self._standing.has_answered
            limit += START_UP_SECONDS / (10 if is_silent else 1)
        try:
            return self._watch.run(call, given, limit)
        except stopwatch.Overdue as overdue:
            place = f" It was here:\n{overdue}" if str(overdue) else ""
        self._timeouts += 1
        self._standing.timeouts += 1
        self.failed()
        more = f", with {limit - self.seconds:g} s more to start" if limit > self.seconds else ""
        raise OutOfTime(
            f"ran out of time: it did not {task} within {self.seconds:g} s{more}. "
            f"--clock sets the limit.{place}"
        )

    def answered(self) -> None:
        self._in_a_row, self._standing.has_answered = 0, True

    def failed(self) -> None:
        self._in_a_row += 1
        if self.sits_out and not self._standing.has_sat_out:
            self._standing.has_sat_out = True
            say(f"{self.name} keeps failing, so it sits out: it checks or folds, unasked.")


def say(news: str) -> None:
    print(printable(news), file=sys.stderr, flush=True)
