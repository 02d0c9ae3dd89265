"""The routes of the live tables."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Final

from fastapi import APIRouter, FastAPI, Header, Path, Request, WebSocket
from fastapi.responses import PlainTextResponse
from starlette.requests import HTTPConnection

from railbird.game.wire import Json
from railbird.server.services import services
from railbird.server.tables.connection import converse, new_secret
from railbird.server.tables.lobby import Lobby
from railbird.server.tables.messages import TableOptions
from railbird.server.tables.records import history_json, history_phhs, replay_json
from railbird.server.tables.seats import holder_of

HANDS_LISTED: Final = 100

Secret = Annotated[str, Header(alias="X-Secret", description="From the table's welcome.")]


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    lobby = app.state.lobby = Lobby(app.state.services)
    await lobby.start()
    yield
    await lobby.stop()


# Every route is async, so that rooms are only ever touched from the event loop.
router = APIRouter(prefix="/v1/rooms", tags=["live tables"], lifespan=_lifespan)


def lobby_of(connection: HTTPConnection) -> Lobby:
    lobby: Lobby = connection.app.state.lobby
    return lobby


@router.post("", status_code=201)
async def open_table(request: Request, options: TableOptions) -> Json:
    """Open a table. Whoever has its `id` may sit; whoever has the `secret` is its host."""
    secret = new_secret()
    return {"id": lobby_of(request).open(options, holder_of(secret)).id, "secret": secret}


@router.get("/{table}")
async def show_table(request: Request, table: str, secret: Secret = "") -> Json:
    """The table's options, and who sits where."""
    room = await lobby_of(request).reach(table)
    return room.message(holder_of(secret))


@router.delete("/{table}", status_code=204)
async def close_table(request: Request, table: str, secret: Secret = "") -> None:
    """Close a table, as its host."""
    await lobby_of(request).close_as_host(table, holder_of(secret))


@router.post("/{table}/rematch")
async def open_rematch(request: Request, table: str, secret: Secret = "") -> Json:
    """Open a table like this one, as its host. Each secret holds the same chair there."""
    room = await lobby_of(request).reach(table)
    room.require_host(holder_of(secret), "call a rematch")
    return {"id": lobby_of(request).rematch(room).id}


@router.get("/{table}/history")
async def list_hands(request: Request, table: str, secret: Secret = "") -> Json:
    """The latest finished hands, each with its board and your own cards and result."""
    lobby = lobby_of(request)
    room = await lobby.reach(table)
    summaries = await lobby.archive.summaries(room.id, room.hands_played, HANDS_LISTED)
    return {"hands": history_json(summaries, holder_of(secret))}


@router.get("/{table}/hands", response_class=PlainTextResponse)
async def download_hands(request: Request, table: str, secret: Secret = "") -> str:
    """The finished hands as PHH, without other guests' unshown cards."""
    lobby = lobby_of(request)
    room = await lobby.reach(table)
    records = await lobby.archive.records(room.id, room.hands_played)
    # If an import of this download reached the library first, the guest's cards would lie open.
    await lobby.save_briefly()
    return await asyncio.to_thread(history_phhs, records, holder_of(secret))


@router.get("/{table}/hands/{number}")
async def replay_hand(
    request: Request, table: str, number: Annotated[int, Path(ge=1, le=10**12)], secret: Secret = ""
) -> Json:
    """A finished hand, step by step, with the house bots' cards, reads and reasons."""
    lobby = lobby_of(request)
    room = await lobby.reach(table)
    record = await lobby.archive.record(room.id, room.hands_played, number)
    return replay_json(record, holder_of(secret))


@router.websocket("/{table}/socket")
async def table_socket(socket: WebSocket, table: str) -> None:
    await converse(socket, lobby_of(socket), table, services(socket).settings.limits)
