"""The tables' way to the library. Hands wait here until they are saved, so play never does."""

import asyncio
import logging
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Final, TypeVar

from railbird.errors import RailbirdError
from railbird.server.refusals import Refusal
from railbird.server.tables.clerk import Clerk
from railbird.server.tables.records import dealt_of
from railbird.store.library.tables import Part, Replay, SavedTables

MAX_WAITING: Final = 10_000
"""While saving fails, this many of the latest hands wait, of all the tables together."""
BUSY_SECONDS: Final = 5
"""A library that takes longer to answer is in another program's use."""
UNREADABLE: Final = "the server cannot read its library just now"

Result = TypeVar("Result")


class Archive:
    def __init__(self, path: Path, hands_kept: int) -> None:
        self._path: Final = path
        self._hands_kept: Final = hands_kept
        self._saved: Final = SavedTables(path, hands_kept)
        self._waiting: Final[dict[tuple[str, int], Replay]] = {}
        self._overflowed = False
        self._troubled = False
        # A replay can be read while a save waits for its turn to write.
        self._writer: Final = Clerk()
        self._reader: Final = Clerk()

    @property
    def unsaved_hands(self) -> int:
        return len(self._waiting)

    def add(self, replay: Replay) -> None:
        self._waiting[replay.table, replay.number] = replay
        if len(self._waiting) > MAX_WAITING:
            del self._waiting[next(iter(self._waiting))]
            if not self._overflowed:
                _warn(f"{MAX_WAITING:,} hands wait for the library, so the oldest are being lost")
            self._overflowed = True

    async def claim(self) -> dict[str, bytes | None]:
        """As `SavedTables.claim`, but a failure is a `Refusal`."""
        return await self._attempt(self._saved.claim)

    async def save(self, states: Mapping[str, bytes], closed: Collection[str]) -> None:
        """Save the waiting hands with the states that they led to. A failure is a `Refusal`."""
        hands = list(self._waiting.values())
        if not (hands or states or closed):
            return
        replays = [hand for hand in hands if hand.table in states]
        await self._attempt(
            partial(self._saved.save, states, replays, map(dealt_of, hands), closed)
        )
        for hand in hands:
            self._waiting.pop((hand.table, hand.number), None)
        if self._troubled:
            _warn("the tables are being saved again")
        self._troubled = self._overflowed = False

    async def record(self, table: str, played: int, number: int) -> bytes:
        """Of a table that has finished `played` hands."""
        if number in self._kept(played, self._hands_kept):
            found = await self._find(table, range(number, number + 1), "record")
            if number in found:
                return found[number]
        kept = f"a table keeps its last {self._hands_kept:,} finished hands"
        raise Refusal(404, f"there is no hand {number}: {kept}")

    async def records(self, table: str, played: int) -> dict[int, bytes]:
        return await self._find(table, self._kept(played, self._hands_kept), "record")

    async def summaries(self, table: str, played: int, most: int) -> dict[int, bytes]:
        return await self._find(table, self._kept(played, most), "summary")

    async def close(self) -> None:
        """The tables are let go only once no save is under way."""
        released = self._writer.do(self._saved.release)
        self._writer.dismiss()
        self._reader.dismiss()
        await asyncio.wait([released], timeout=1)

    def _kept(self, played: int, most: int) -> range:
        return range(max(0, played - min(most, self._hands_kept)) + 1, played + 1)

    async def _find(self, table: str, numbers: range, part: Part) -> dict[int, bytes]:
        """Those that wait are taken first, because they may be saved while the rest are read."""
        waiting = filter(None, [self._waiting.get((table, number)) for number in numbers])
        found = {replay.number: getattr(replay, part) for replay in waiting}
        if len(found) == len(numbers):
            return found
        reading = self._reader.do(partial(self._saved.replays, table, numbers, part))
        try:
            return await asyncio.wait_for(reading, BUSY_SECONDS) | found
        except (OSError, RailbirdError) as error:  # A timeout is an `OSError`.
            self._complain(str(error))
            raise Refusal(503, UNREADABLE) from None

    async def _attempt(self, task: Callable[[], Result]) -> Result:
        alarm = asyncio.get_running_loop().call_later(BUSY_SECONDS, self._complain)
        try:
            return await self._writer.do(task)
        except Exception as error:  # A damaged index can fail in any way.
            self._complain(str(error) or repr(error))
            raise Refusal(503, UNREADABLE) from None
        finally:
            alarm.cancel()

    def _complain(self, cause: str = "") -> None:
        if not self._troubled:
            _warn(f"the tables play on unsaved: {cause or f'the library {self._path} is busy'}")
        self._troubled = True


def _warn(message: str) -> None:
    logging.getLogger("railbird").warning("%s", message)
