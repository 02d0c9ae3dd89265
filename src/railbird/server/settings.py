"""Where a server keeps its files, who may reach it, and how much it takes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Final

from railbird.clients.addresses import is_loopback
from railbird.errors import UsageError
from railbird.store.folders import LIBRARY_FILE

if TYPE_CHECKING:
    from railbird.bots.config import BotConfig

_TOKEN: Final = re.compile(r"[A-Za-z0-9._~-]{16,200}")
# An app has a scheme of its own, such as tauri://localhost.
_ORIGIN: Final = re.compile(r"[a-z][a-z0-9+.-]*://[a-z0-9.\[\]:-]+")


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 256 * 1024
    upload_bytes: int = 32 * 1024 * 1024
    """For the routes under `/v1/uploads/`."""
    requests_per_second: int = 20_000
    """From one address."""
    message_bytes: int = 4096
    messages_per_second: int = 100
    """On one WebSocket."""
    unread_messages: int = 500
    """A client that falls this far behind is cut off, and may reconnect."""
    tables: int = 256
    clients_per_table: int = 32
    hands_kept: int = 1000
    """By each table, for replays and downloads."""
    personas: int = 500
    sweeps: int = 1
    """Running at once."""
    solves: int = 1
    """Running at once."""
    drills: int = 200
    drill_answers: int = 5000
    """Kept of each drill. The oldest go."""
    solver_gigabytes: float = 6.0
    """For one tree. The server also holds the solution that was last looked at."""


@dataclass(frozen=True)
class Settings:
    data: Path
    """Holds the library, uploads, saved personas, sweeps and solutions."""
    profiles: Path
    bots: Mapping[str, "BotConfig"] = field(default_factory=dict)
    """Offered beside the saved personas, for as long as this server runs."""
    host: str = "127.0.0.1"
    token: str | None = None
    host_names: tuple[str, ...] = ()
    """Names, beside `localhost` and plain addresses, by which clients may call this server."""
    origins: tuple[str, ...] = ()
    """Other sites whose pages may call it."""
    limits: Limits = field(default_factory=Limits)
    save_seconds: float = 2.0
    """Between writes of the profiles."""
    idle_seconds: float = 1800.0
    """A table closes once nobody has been connected for this long."""

    @property
    def library(self) -> Path:
        return self.data / LIBRARY_FILE

    def __post_init__(self) -> None:
        if self.token is None and (self.host_names or not is_loopback(self.host)):
            place = self.host_names[0] if self.host_names else self.host
            raise UsageError(
                f"other machines can reach {place!r}, so it needs a token: "
                "give --token, or set RAILBIRD_TOKEN"
            )
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise UsageError("a token is 16 to 200 letters, digits and the marks . _ ~ -")
        for origin in self.origins:
            if not _ORIGIN.fullmatch(origin):
                raise UsageError(f"{origin!r} is not an origin, such as http://localhost:5173")
        for folder in (self.data, self.profiles):
            if folder.exists() and not folder.is_dir():
                raise UsageError(f"{folder} is a file, and the server needs a folder")
