"""Who is at a table: those who sit, and the sockets that watch."""

import asyncio
from dataclasses import dataclass
from hashlib import sha256
from typing import Final

from pydantic_core import to_json

from railbird.bots.strategy import Strategy
from railbird.game.wire import Json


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
    """A house bot as it was named, overrides included."""
    alias: str | None = None
    """The name of a guest's profile, where their own is a house bot's."""
    stack: int = 0
    won: int = 0
    away: bool = False
    leaving: bool = False
    connected: bool = True

    @property
    def ready(self) -> bool:
        return self.connected and not self.away

    @property
    def preset(self) -> str | None:
        return self.bot and self.bot.partition("@")[0]

    @property
    def profile_name(self) -> str:
        return self.alias or self.name

    @property
    def remembered(self) -> bool:
        """With overrides, a bot is another player than the one stored under its name."""
        return self.bot == self.preset


class Client:
    """One socket's outgoing messages. Sending never waits, so a slow reader stalls nobody."""

    def __init__(self, holder: str, unread_limit: int) -> None:
        self.holder: Final = holder
        self.outbox: Final[asyncio.Queue[str]] = asyncio.Queue(unread_limit)
        self.ending: Final[asyncio.Future[tuple[int, str]]] = asyncio.Future()

    def send(self, message: Json) -> None:
        try:
            self.outbox.put_nowait(to_json(message, inf_nan_mode="null").decode())
        except asyncio.QueueFull:
            self.end(4408, f"{self.outbox.maxsize} messages were left unread")

    def end(self, code: int, reason: str) -> None:
        if not self.ending.done():
            self.ending.set_result((code, reason))
