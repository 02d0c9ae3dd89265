"""One WebSocket at a table, from its hello to its close."""

import asyncio
import secrets
from contextlib import suppress
from typing import Any, Final

from starlette.websockets import WebSocket, WebSocketDisconnect

from railbird.errors import RailbirdError
from railbird.game.wire import PROTOCOL_VERSION, action_of
from railbird.server.guards import Allowance
from railbird.server.refusals import Refusal
from railbird.server.settings import Limits
from railbird.server.tables import messages
from railbird.server.tables.lobby import Lobby
from railbird.server.tables.messages import error_json
from railbird.server.tables.room import Room
from railbird.server.tables.seats import Client, holder_of

_HELLO_SECONDS: Final = 10
_CLOSE_SECONDS: Final = 60
_FLOOD_PAUSE: Final = 0.1
# What Starlette and uvicorn raise for a socket whose other end has gone.
_GONE: Final = (WebSocketDisconnect, RuntimeError, OSError)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


async def converse(socket: WebSocket, lobby: Lobby, table: str, limits: Limits) -> None:
    """A refusal before the welcome closes the socket, with 4000 plus its status as the code."""
    await socket.accept()
    try:
        secret = await _hello(socket, limits)
        room, client = await lobby.reach(table), Client(holder_of(secret), limits.unread_messages)
        client.send(
            {"type": "welcome", "protocol": PROTOCOL_VERSION, "secret": secret, "run": lobby.run}
        )
        room.join(client)
    except Refusal as refusal:
        return await _close(socket, 4000 + refusal.status, str(refusal))
    except WebSocketDisconnect:
        return None
    tasks = [
        asyncio.create_task(_read(socket, room, client, limits)),
        asyncio.create_task(_write(socket, client)),
    ]
    try:
        endings: list[asyncio.Future[Any]] = [*tasks, client.ending]
        done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
    finally:
        room.part(client)
        for task in tasks:
            task.cancel()
    for finished in done:
        finished.result()
    if client.ending.done():
        await _close(socket, *client.ending.result())
    return None


async def _hello(socket: WebSocket, limits: Limits) -> str:
    try:
        hello = await asyncio.wait_for(_receive(socket, limits), _HELLO_SECONDS)
    except TimeoutError:
        raise Refusal(408, f"no hello came in {_HELLO_SECONDS} seconds") from None
    if not isinstance(hello, messages.Hello):
        raise Refusal(422, 'the first message must be {"type": "hello"}')
    return hello.secret or new_secret()


async def _receive(socket: WebSocket, limits: Limits) -> messages.Message:
    frame = await socket.receive()
    if frame["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data = frame.get("bytes") or (frame.get("text") or "").encode()
    if len(data) > limits.message_bytes:
        raise Refusal(413, f"a message may hold at most {limits.message_bytes:,} bytes")
    return messages.parse_message(data)


async def _read(socket: WebSocket, room: Room, client: Client, limits: Limits) -> None:
    allowance = Allowance(limits.messages_per_second)
    flooded = Refusal(429, f"more than {limits.messages_per_second} messages a second: slow down")
    while True:
        await asyncio.sleep(0)  # Messages that have already arrived would never yield to others.
        try:
            message = await _receive(socket, limits)
            # A legal action is free: the table asked for it, however fast it deals.
            if isinstance(message, messages.Act):
                room.act(client.holder, message.turn, action_of(message.action, message.to))
            elif allowance.spend():
                _obey(message, room, client)
            else:
                await _slow_down(client, flooded)
        except RailbirdError as error:
            if allowance.spend():
                client.send(error_json(error))
            else:
                await _slow_down(client, flooded)
        except WebSocketDisconnect:
            return


async def _slow_down(client: Client, refusal: Refusal) -> None:
    client.send(error_json(refusal))
    await asyncio.sleep(_FLOOD_PAUSE)


def _obey(message: messages.Message, room: Room, client: Client) -> None:
    holder = client.holder
    match message:
        case messages.Sit():
            room.sit(holder, message.name, message.chair)
        case messages.Leave():
            room.leave(holder)
        case messages.Away():
            room.set_away(holder, message.away)
        case messages.Pause():
            room.pause(holder, message.paused)
        case messages.Hint():
            room.hint(client)
        case messages.AddBot() | messages.Remove() if holder != room.host:
            raise Refusal(403, "only the table's host can do that")
        case messages.AddBot():
            room.add_bot(message.bot, message.chair)
        case messages.Remove():
            room.remove(message.chair)
        case _:
            raise Refusal(409, "you have already said hello")


async def _write(socket: WebSocket, client: Client) -> None:
    with suppress(*_GONE):
        while True:
            await socket.send_text(await client.outbox.get())


async def _close(socket: WebSocket, code: int, reason: str) -> None:
    """The close waits its turn behind whatever a slow reader has left unread."""
    fitting = reason.encode()[:120].decode(errors="ignore")  # A close frame holds 123 bytes.
    with suppress(TimeoutError, *_GONE):
        await asyncio.wait_for(socket.close(code, fitting), _CLOSE_SECONDS)
