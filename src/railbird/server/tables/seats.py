"""Who is at a table: those who sit, and the sockets that watch."""

import asyncio
import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Final

from railbird.bots.strategy import Strategy
from railbird.server.tables.wire import Json


def holder_of(secret: str) -> str:
    """What stands for a secret inside the server. Comparing digests gives away no timing."""
    return sha256(secret.encode()).hexdigest()[:32]


@dataclass(eq=False)
class Seat:
    """A house bot has a `strategy`. A guest, whether person or remote bot, has a `holder`."""

    chair: int
    name: str
    holder: str | None = None
    strategy: Strategy | None = None
    bot: str | None = None
    stack: int = 0
    won: int = 0
    away: bool = False
    leaving: bool = False
    remembered: bool = True
    """Its profile is loaded from the store and saved to it."""


class Client:
    """One socket's outgoing messages. Sending never waits, so a slow reader stalls nobody."""

    def __init__(self, holder: str, unread_limit: int) -> None:
        self.holder: Final = holder
        self.outbox: Final[asyncio.Queue[str]] = asyncio.Queue(unread_limit)
        self.ending: Final[asyncio.Future[tuple[int, str]]] = asyncio.Future()

    def send(self, message: Json) -> None:
        try:
            self.outbox.put_nowait(json.dumps(message, separators=(",", ":")))
        except asyncio.QueueFull:
            self.end(4408, f"{self.outbox.maxsize} messages were left unread")

    def end(self, code: int, reason: str) -> None:
        if not self.ending.done():
            self.ending.set_result((code, reason))
