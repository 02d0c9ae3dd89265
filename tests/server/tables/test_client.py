"""Any bot at a live table, through the Python client and `railbird connect`."""

import asyncio
import threading
from functools import partial

import pytest
import uvicorn
from websockets.frames import Opcode
from websockets.protocol import Protocol, Side

from railbird import Action
from railbird.clients.addresses import socket_address
from railbird.clients.table import RemoteBot, play
from railbird.errors import BotError, RailbirdError, UsageError
from railbird.game.event import HandEnded
from server.waiting import until

TOKEN = "a-token-for-the-tests"


@pytest.mark.parametrize("game", ["holdem", "omaha", "shortdeck"])
def test_a_preset_plays_and_agrees_with_the_server(live, open_table, cli, game):
    table = open_table(live, game=game, bots=["wildfire", "chump"], chairs=3)
    host = table.host()
    sitting = cli("connect", "g48", table.link, "--hands", 8, "--name", "Mine", "--json").json
    counted = host.next("table", lambda table: table["hands"] == 8)["chairs"][0]
    assert (sitting["name"], sitting["hands"], sitting["won"]) == ("Mine", 8, counted["won"])
    assert host.next("table", lambda table: table["chairs"][0] is None)


def test_a_users_class_sees_what_it_would_in_the_arena(live, open_table):
    seen = []

    class Caller:
        def act(self, view):
            seen.append(view)
            return Action.call()

        def observe(self, event):
            seen.append(event)

    table = open_table(live, tournament="sng_9max_turbo", bots=["firecracker"] * 3, chairs=4)
    sitting = play(Caller, table.link)
    finishers = {out["name"]: out for out in table.state()["tournament"]["finishers"]}
    mine = finishers["Caller (remote)"]
    assert (sitting.place, sitting.prize) == (mine["place"], mine["prize"])
    assert sitting.hands == mine["hand"] == sum(isinstance(step, HandEnded) for step in seen)
    views = [step for step in seen if hasattr(step, "legal")]
    assert {(len(view.hole), view.setup.payouts) for view in views} == {(2, (400,))}


def test_a_dropped_connection_is_made_again(live, open_table):
    table = open_table(live, bots=["chump"], chairs=2)
    room = live.app.state.lobby.find(table.id)

    def drop(sitting):
        if sitting.hands == 2:
            (client,) = room.clients
            client.ending.get_loop().call_soon_threadsafe(client.end, 4408, "too slow")

    assert play(lambda view: Action.call(), table.link, hands=6, on_hand=drop).hands == 6


def test_a_bot_that_is_thinking_still_answers_pings(serve, open_table, monkeypatch):
    monkeypatch.setattr(uvicorn, "Config", partial(uvicorn.Config, ws_ping_interval=0.05))
    table, answered = open_table(serve(), bots=["chump"], chairs=2), []
    pinged = threading.Event()
    send_frame = Protocol.send_frame

    def noting(protocol, frame):
        if protocol.side is Side.CLIENT and frame.opcode is Opcode.PONG:
            pinged.set()
        send_frame(protocol, frame)

    def thinker(view):
        pinged.clear()
        answered.append(pinged.wait(30))
        return Action.fold()

    monkeypatch.setattr(Protocol, "send_frame", noting)
    assert play(thinker, table.link, hands=2).hands == 2
    assert answered and all(answered)


def test_a_turn_is_not_thought_over_again_after_a_drop(live, open_table):
    table, asked = open_table(live, bots=["chump"], chairs=2), []
    room = live.app.state.lobby.find(table.id)

    def dropped_at_every_turn(view):
        asked.append((view.hole, len(view.actions)))
        for client in list(room.clients):
            client.ending.get_loop().call_soon_threadsafe(client.end, 4408, "too slow")
        until(lambda: not room.clients)
        return Action.call()

    assert play(dropped_at_every_turn, table.link, hands=1).hands == 1
    assert len(asked) == len(set(asked))


def test_a_cancelled_guest_gives_up_its_seat(live, open_table):
    table = open_table(live, bots=[], chairs=2)
    watcher = table.guest()

    async def come_and_go():
        playing = asyncio.create_task(RemoteBot("nit", table.link).play())
        await asyncio.to_thread(watcher.next, "table", lambda table: any(table["chairs"]))
        playing.cancel()

    asyncio.run(come_and_go())
    assert watcher.next("table", lambda table: not any(table["chairs"]))


def test_a_link_keeps_the_path_that_a_proxy_adds():
    address, token = socket_address("https://poker.example/club/?table=abc#token=t")
    assert (address, token) == ("wss://poker.example/club/v1/rooms/abc/socket", "t")


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view: Action.raise_to(11), "raise to 11 is illegal"),
        (lambda view: "call", "no Action or Decision"),
        (lambda view: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_faulty_bot_is_named_and_gives_up_its_seat(live, open_table, bot, cause):
    table = open_table(live, bots=["chump"], chairs=2)
    with pytest.raises(BotError, match=cause):
        play(bot, table.link)
    watcher = table.guest()
    if watcher.first_table["chairs"][0]:
        assert watcher.next("table", lambda table: table["chairs"][0] is None)


def test_refusals_say_why(serve, open_table):
    server = serve(token=TOKEN)
    server.http.headers["authorization"] = f"Bearer {TOKEN}"
    table = open_table(server, bots=["chump"], chairs=2)
    with pytest.raises(RailbirdError, match="needs its token"):
        play("nit", table.link)
    assert play("nit", f"{table.link}#token={TOKEN}", hands=1).hands == 1
    with pytest.raises(RailbirdError, match="no such table"):
        play("nit", f"{server.url}/?table=abc", token=TOKEN)
    full = open_table(server, bots=["chump"], chairs=2, host_name="Ann")
    with pytest.raises(RailbirdError, match="the table is full"):
        play("nit", full.link, token=TOKEN)


@pytest.mark.parametrize(
    "link", ["", "abc", "http://", "http://[/?table=a", "http://a:x/?table=a", "http://a/?table=/"]
)
def test_a_wrong_link_is_a_wrong_call(link):
    with pytest.raises(UsageError, match="not a table's link"):
        socket_address(link)
