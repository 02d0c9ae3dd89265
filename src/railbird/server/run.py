"""Listening on a socket, with the limits that only the web server can apply."""

import socket

import uvicorn
from fastapi import FastAPI

from railbird.errors import RailbirdError, UsageError
from railbird.server.services import Services
from railbird.server.settings import Limits
from railbird.text import counted

# A message above `message_bytes` gets an error; one this far above it closes the socket unread.
_FRAME_FACTOR = 16


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Port 0 takes any that is free."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise UsageError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Accepted sockets inherit this. Without it each small answer waits for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def run(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn imports its loop first, and a Ctrl-C there can leave other imports stuck."""
        with self.capture_signals():
            super().run(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """The app's lifespan cannot set the exit status, and a second Ctrl-C skips it."""
        await super().shutdown(sockets)
        state = self.config.app.state  # type: ignore[union-attr]
        shared: Services = state.services
        losses = []
        if lost := state.lobby.archive.unsaved_hands:
            losses.append(f"the library has lost at least {counted(lost, 'hand')}")
        if cause := shared.save_profiles():
            lost = shared.ledger.unsaved_hands
            losses.append(f"the profiles have lost at least {counted(lost, 'hand')}: {cause}")
        if losses:
            raise RailbirdError(", and ".join(losses))


def web_server(app: FastAPI, limits: Limits) -> uvicorn.Server:
    """Start it with `.run([listener])`, which raises at its end if hands could not be saved."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=_FRAME_FACTOR * limits.message_bytes,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    return _Server(config)
