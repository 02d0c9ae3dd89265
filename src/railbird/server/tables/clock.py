"""A table's time: its pauses, and the action clock."""

import asyncio
from typing import Final

from railbird.game.action import Action


class Clock:
    def __init__(self, seconds: float, pace: float) -> None:
        self._seconds: Final = seconds
        self.pace = pace
        self._running: Final = asyncio.Event()
        self._running.set()
        self._answer: asyncio.Future[Action | None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def paused(self) -> bool:
        return not self._running.is_set()

    @property
    def waiting(self) -> bool:
        """A turn is open."""
        return self._answer is not None and not self._answer.done()

    @property
    def seconds_left(self) -> float | None:
        if self._alarm is None:
            return None
        return max(0.0, round(self._alarm.when() - asyncio.get_running_loop().time(), 2))

    def pause(self, paused: bool) -> None:
        """Stop the table, or start it again with a full clock."""
        if paused != self.paused:
            (self._running.clear if paused else self._running.set)()
            self._set_alarm()

    async def rest(self, seconds: float, spent: float = 0) -> None:
        """Give people time to follow. Even at no pace it lets other tables run."""
        await asyncio.sleep(seconds * self.pace - spent)
        await self._running.wait()

    def open_turn(self) -> "asyncio.Future[Action | None]":
        """What will be answered, or None once the time is up."""
        self._answer = asyncio.Future()
        self._set_alarm()
        return self._answer

    def close_turn(self, action: Action | None) -> None:
        if self._answer is not None and self.waiting:
            self._answer.set_result(action)
        self._set_alarm()

    def _set_alarm(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
            self._alarm = None
        if self.waiting and not self.paused:
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later(self._seconds, self.close_turn, None)
