"""The open tables of one server, which outlast it."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from time import monotonic
from typing import Final, NamedTuple

from railbird.server.refusals import Refusal
from railbird.server.services import Services
from railbird.server.tables.archive import UNREADABLE, Archive
from railbird.server.tables.messages import TableOptions
from railbird.server.tables.room import Room
from railbird.server.tables.state import decode_state
from railbird.text import counted

STOP_SECONDS: Final = 60
"""How long a server that is stopping waits for a busy library."""
_REQUEST_SECONDS: Final = 2
_HANDS_PER_TRY: Final = 500
_RESTARTING: Final = 1012


class _Absent(NamedTuple):
    """A saved table that does not run here, and why."""

    status: int
    cause: str
    host: str | None = None


class Lobby:
    def __init__(self, services: Services) -> None:
        settings = services.settings
        self.archive: Final = Archive(settings.library, settings.limits.hands_kept)
        self.run: Final = secrets.token_hex(8)
        """It tells clients that the server has restarted."""
        self._services: Final = services
        self._open: Final[dict[str, tuple[Room, asyncio.Task[None]]]] = {}
        self._saved: Final[dict[str, int]] = {}
        """The revision in the library, of tables that are open or have closed since."""
        self._failed: Final[set[str]] = set()
        """Nobody closed these, so their last save stays for the next start."""
        self._absent: dict[str, _Absent] | None = None
        """None until the library has been read."""
        self._at_the_library: Final = asyncio.Lock()
        self._chores: Final[set[asyncio.Task[object]]] = set()
        self._restoring: asyncio.Task[object] | None = None

    async def start(self) -> None:
        self._begin(self._keep_saving())
        self._begin(self._close_deserted())
        await self._restore_briefly()

    async def stop(self) -> None:
        """The tables stay open in the library, without the hands that are being played."""
        for room, dealing in self._open.values():
            dealing.cancel()
            for client in room.clients:
                client.end(_RESTARTING, "the server has stopped")
        with suppress(TimeoutError):
            await asyncio.wait_for(self._save(), STOP_SECONDS)
        for chore in self._chores:
            chore.cancel()
        await self.archive.close()

    def open(self, options: TableOptions, host: str, after: Room | None = None) -> Room:
        limit = self._services.settings.limits.tables
        if len(self._open) >= limit:
            raise Refusal(
                429, f"the server holds {counted(limit, 'table')} at once: see --max-tables"
            )
        room = Room.open(options, host, self._services, self.archive)
        if after:
            after.move_to(room)
        self._deal_at(room)
        return room

    def rematch(self, room: Room) -> Room:
        if room.rematch in self._open:
            return self.find(room.rematch)
        empty = room.options.model_copy(update={"bots": [], "host_name": None})
        return self.open(empty, room.host, after=room)

    def find(self, table: str) -> Room:
        if table in self._open:
            return self._open[table][0]
        if self._absent is None:
            raise Refusal(503, UNREADABLE)
        if absent := self._absent.get(table):
            raise Refusal(absent.status, absent.cause)
        raise Refusal(404, "there is no such table: it may have closed")

    async def reach(self, table: str) -> Room:
        """`find`, after another try at a saved table that has not come back."""
        if table not in self._open and (self._absent is None or table in self._absent):
            await self._restore_briefly()
        return self.find(table)

    async def close_as_host(self, table: str, holder: str) -> None:
        """Also a table that cannot be opened, if its host is known."""
        if self._absent and table in self._absent and self._absent[table].host == holder:
            del self._absent[table]
            self._saved[table] = 0
        else:
            room = await self.reach(table)
            room.require_host(holder, "close it")
            self._close(room, "the host has closed the table")
        await self.save_briefly()

    async def save_briefly(self) -> None:
        """Save now, but wait for that no longer than a request can."""
        await asyncio.wait([self._begin(self._save())], timeout=_REQUEST_SECONDS)

    def _begin(self, work: Coroutine[None, None, object]) -> asyncio.Task[object]:
        chore = asyncio.create_task(work)
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)
        return chore

    def _deal_at(self, room: Room) -> None:
        self._open[room.id] = room, asyncio.create_task(self._run(room))

    def _close(self, room: Room, reason: str) -> None:
        self._open.pop(room.id)[1].cancel()
        for client in room.clients:
            client.end(4410, reason)

    async def _run(self, room: Room) -> None:
        try:
            await room.run()
        except Exception:
            logging.getLogger("railbird").exception("a table failed")
            self._close(room, "the table failed: see the server's log")
            self._failed.add(room.id)

    async def _close_deserted(self) -> None:
        idle = self._services.settings.idle_seconds
        while True:
            await asyncio.sleep(idle / 10)
            for room, _ in list(self._open.values()):
                if room.deserted_at is not None and monotonic() - room.deserted_at > idle:
                    self._close(room, "the table was deserted")

    async def _keep_saving(self) -> None:
        rests = 1
        while True:
            await asyncio.sleep(rests * self._services.settings.save_seconds)
            # Each try files all the waiting hands anew, which must not crowd out the play.
            rests = 1 if await self._save() else 1 + self.archive.unsaved_hands // _HANDS_PER_TRY

    async def _save(self) -> bool:
        async with self._at_the_library:
            rooms = [room for room, _ in self._open.values()]
            changed = [room for room in rooms if room.revision != self._saved.get(room.id)]
            revisions = {room.id: room.revision for room in changed}
            states = {room.id: room.state().model_dump_json().encode() for room in changed}
            closed = self._saved.keys() - self._open.keys() - self._failed
            try:
                await self.archive.save(states, closed)
            except Refusal:
                return False
            self._saved.update(revisions)
            for table in closed:
                del self._saved[table]
            return True

    async def _restore_briefly(self) -> None:
        if self._restoring is None or self._restoring.done():
            self._restoring = self._begin(self._restore())
        await asyncio.wait([self._restoring], timeout=_REQUEST_SECONDS)

    async def _restore(self) -> None:
        async with self._at_the_library:
            try:
                states = await self.archive.claim()
            except Refusal:
                return
            known, self._absent = self._absent or {}, {}
            for table, saved in states.items():
                if table not in self._saved and (absent := self._reopen(table, saved)):
                    self._absent[table] = absent
                    if absent.status != 503 and absent != known.get(table):
                        logging.getLogger("railbird").warning("%s: %s", table, absent.cause)

    def _reopen(self, table: str, saved: bytes | None) -> _Absent | None:
        if saved is None:
            return _Absent(503, "another server with the same data folder runs this table")
        state = None
        try:
            state = decode_state(saved)
            room = Room(table, state, self._services, self.archive)
        except Exception as error:  # Whatever is wrong with one table, the others come back.
            cause = f"the table is kept, but cannot be opened: {error}"
            return _Absent(409, cause, state.host if state else None)
        self._saved[table] = room.revision
        self._deal_at(room)
        return None
