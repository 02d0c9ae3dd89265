"""The open tables of one server."""

import asyncio
import logging
from time import monotonic
from typing import Final

from railbird.server.refusals import Refusal
from railbird.server.services import Services
from railbird.server.tables.archive import Archive
from railbird.server.tables.messages import TableOptions
from railbird.server.tables.room import Room


class Lobby:
    def __init__(self, services: Services) -> None:
        self.archive: Final = Archive(services.settings.limits.hands_kept)
        self._services: Final = services
        self._open: Final[dict[str, tuple[Room, asyncio.Task[None]]]] = {}

    def open(self, options: TableOptions, host: str, after: Room | None = None) -> Room:
        limit = self._services.settings.limits.tables
        if len(self._open) >= limit:
            raise Refusal(429, f"the server holds {limit:,} tables at once: see --max-tables")
        room = Room(options, host, self._services, self.archive)
        if after:
            after.move_to(room)
        self._open[room.id] = room, asyncio.create_task(self._run(room))
        return room

    def rematch(self, room: Room) -> Room:
        if room.rematch in self._open:
            return self.find(room.rematch)
        empty = room.options.model_copy(update={"bots": [], "host_name": None})
        return self.open(empty, room.host, after=room)

    def find(self, table: str) -> Room:
        if table not in self._open:
            raise Refusal(404, "there is no such table: it may have closed")
        return self._open[table][0]

    def close(self, room: Room, reason: str) -> None:
        self._open.pop(room.id)[1].cancel()
        for client in room.clients:
            client.end(4410, reason)
        self.archive.drop(room.id, room.hands_played)

    async def close_deserted(self) -> None:
        """Runs for as long as the server does."""
        idle = self._services.settings.idle_seconds
        while True:
            await asyncio.sleep(idle / 10)
            for room, _ in list(self._open.values()):
                if room.deserted_at is not None and monotonic() - room.deserted_at > idle:
                    self.close(room, "the table was deserted")

    def close_all(self) -> None:
        for room, _ in list(self._open.values()):
            self.close(room, "the server has stopped")
        self.archive.close()

    async def _run(self, room: Room) -> None:
        try:
            await room.run()
        except Exception:
            logging.getLogger("railbird").exception("a table failed")
            self.close(room, "the table failed: see the server's log")
