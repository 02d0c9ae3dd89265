"""Tables that outlast their server."""

import asyncio
import json
import sqlite3
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from railbird import Action
from railbird.bots.files import load_preset
from railbird.clients import table as client
from railbird.errors import RailbirdError
from railbird.history.sources import read_bytes
from railbird.server.settings import Limits
from railbird.server.tables import lobby
from railbird.server.tables.room import Room
from railbird.store.folders import LIBRARY_FILE
from railbird.store.library.database import Database
from server.tables.guests import Guest, play_hand
from server.tables.pages import TURN, call_until, enter, room_of, toasts
from server.tables.saving import fold, lasting, said, sql
from server.waiting import until
from stored.test_stored import holds

SAMPLE = Path(__file__).parents[2] / "stored" / "v1" / "live_tables.json"


def restart(boot, server, *tables, **changes):
    server.stop()
    again = boot(**changes)
    for table in tables:
        table.move_to(again)
    return again


def mood_of(server, table):
    [bot] = [seat for seat in server.app.state.lobby.find(table.id).seats if seat.strategy]
    return bot.strategy.mood


def test_a_cash_game_comes_back_as_it_was_before_its_open_hand(boot, open_table):
    server = boot(save_seconds=60)
    table = open_table(server, chairs=4, bots=["kettle@skill=0.4"], host_name="Ann")
    ann = table.host()
    for _ in range(2):
        play_hand([ann])
    void = ann.turn()
    cy = table.guest("Cy")
    ann.send("remove", chair=1)
    cy.next("table", lambda table: table["removed"])
    ann.send("pause", paused=True)
    ann.next("table", lambda table: table["paused"])
    mood = mood_of(server, table)
    mood.level, mood.cheer = 0.7, 0.1
    routes = ("/history", "/hands", "/hands/1", "/hands/2")
    before, texts = ann.get().json(), [ann.get(route).text for route in routes]

    server = restart(boot, server, table)
    with pytest.raises(ConnectionClosed, match="1012"):
        ann.next("never")
    assert lasting(ann.get().json()) == lasting(before)
    assert [ann.get(route).text for route in routes] == texts
    assert mood_of(server, table).to_json() == mood.to_json()
    assert cy.get().json()["removed"]

    back = table.host()
    assert back.received[0]["run"] != ann.received[0]["run"]
    back.send("pause", paused=False)
    dealt = play_hand([back])
    assert [dealt[key] for key in ("number", "seat", "setup")] == [3, void["seat"], void["setup"]]
    serials = [int(hand.id) for hand in read_bytes(back.get("/hands").content, "hands.phhs")]
    assert serials[:3] == [serials[0] + step for step in range(3)]


def test_a_sit_and_go_goes_on_without_who_left_in_the_void_hand(boot, open_table):
    server = boot()
    table = open_table(server, chairs=3, tournament="sng_6max", host_name="Ann")
    guests = [table.host(), table.guest("Bo"), table.guest("Cy")]
    play_hand(guests, fold)
    void = guests[0].next("hand")
    waiting = next(p["chair"] for p in void["players"] if p != void["players"][void["actor"]])
    leaver = guests.pop(waiting)
    leaver.send("leave")
    before = leaver.next("table", lambda table: table["chairs"][waiting]["leaving"])
    rematch = server.http.post(f"{table.path}/rematch", headers={"x-secret": table.secret}).json()

    server = restart(boot, server, table)
    after, name = table.state(), before["chairs"][waiting]["name"]
    out = {"name": name, "place": 3, "prize": 0, "hand": 1}
    assert after["tournament"] == before["tournament"] | {"finishers": [out]}
    assert after["rematch"] == rematch["id"]
    assert server.http.get(f"/v1/rooms/{rematch['id']}").status_code == 200
    dealt = play_hand([Guest(table, guest.secret) for guest in guests], fold)
    stacks = [before["chairs"][player["chair"]]["stack"] for player in dealt["players"]]
    assert (dealt["number"], dealt["setup"]["stacks"], len(stacks)) == (2, stacks, 2)


def test_a_closed_table_leaves_only_its_hands(boot, open_table, tmp_path):
    server = boot(limits=Limits(hands_kept=2))
    closed, deserted = tables = [open_table(server, chairs=2) for _ in range(2)]
    for table in tables:
        guests = [table.guest("Ann"), table.guest("Bo")]
        for _ in range(3):
            play_hand(guests, fold)
    server.http.delete(closed.path, headers={"x-secret": closed.secret})
    assert sql(tmp_path, "SELECT table_id, number FROM replays") == [
        (deserted.id, 2),
        (deserted.id, 3),
    ]
    server = restart(boot, server, idle_seconds=0.3)
    assert server.http.get(closed.path).status_code == 404
    until(lambda: not sql(tmp_path, "SELECT id FROM tables"))
    assert not sql(tmp_path, "SELECT * FROM replays")
    assert len(sql(tmp_path, "SELECT id FROM hands")) == 6


def test_a_table_that_cannot_be_opened_is_kept_and_the_others_play(
    boot, open_table, tmp_path, caplog
):
    mine = {"mine": load_preset("nit")}
    server = boot(bots=mine)
    sound, torn, odd, newer = (open_table(server, bots=["chump"]) for _ in range(4))
    botless, unwanted = (open_table(server, bots=["mine"]) for _ in range(2))
    server.stop()
    for table, change in (
        (torn, "substr(state, 1, 50)"),
        (odd, """replace(state, '"chairs":6', '"chairs":2')"""),
        (newer, """replace(state, '{"format":1', '{"format":2')"""),
    ):
        sql(tmp_path, f"UPDATE tables SET state = {change} WHERE id = ?", table.id)
    before = sql(tmp_path, "SELECT * FROM tables WHERE id != ?", unwanted.id)

    server = restart(boot, server, sound)
    assert sound.state()["id"] == sound.id
    causes = {torn: "is damaged", odd: "do not fit", newer: "has format 2", botless: "'mine'"}
    for table, cause in causes.items():
        refused = server.http.get(table.path)
        assert refused.status_code == 409 and cause in refused.json()["detail"]
    assert len(said(caplog)) == 5
    for table, status in ((sound, 409), (unwanted, 204)):
        answer = server.http.delete(unwanted.path, headers={"x-secret": table.secret})
        assert answer.status_code == status
    restart(boot, server, botless, bots=mine)
    assert set(sql(tmp_path, "SELECT * FROM tables")) == set(before)
    assert botless.state()["chairs"][3]["bot"] == "mine"


def test_a_table_that_fails_is_back_after_a_restart(boot, open_table, monkeypatch):
    server = boot()
    table = open_table(server, bots=["chump"])
    server = restart(boot, server, table)
    with monkeypatch.context() as patch, pytest.raises(ConnectionClosed, match="failed"):
        patch.setattr(Room, "_play", None)
        table.guest("Ann").next("never")
    restart(boot, server, table)
    assert table.state()["id"] == table.id


def test_a_damaged_replay_spoils_no_other(boot, open_table, tmp_path):
    server = boot()
    table = open_table(server, chairs=2)
    guests = [table.guest("Ann"), table.guest("Bo")]
    for _ in range(2):
        play_hand(guests, fold)
    restart(boot, server, table)
    sql(tmp_path, "UPDATE replays SET summary = 'x', record = x'00' WHERE number = 1")
    assert [guests[0].get(f"/hands/{number}").status_code for number in (1, 2)] == [409, 200]
    assert len(guests[0].get("/history").json()["hands"]) == 1
    assert [hand.status for hand in read_bytes(guests[0].get("/hands").content, "a.phhs")] == ["ok"]


def test_two_servers_never_run_the_same_table(boot, open_table):
    first = boot()
    table = open_table(first, chairs=2)
    first = restart(boot, first, table)
    second = boot()
    other = open_table(second, chairs=2)
    for at in (table, other):
        play_hand([at.guest("Ann"), at.guest("Bo")], fold)
    assert second.http.get(table.path).status_code == 503
    first = restart(boot, first, table)
    assert table.state()["hands"] == 1
    assert first.http.get(other.path).status_code == 503
    second.stop()
    assert first.http.get(other.path).json()["hands"] == 1


def test_tables_come_back_once_the_library_is_free(boot, open_table, tmp_path, monkeypatch):
    monkeypatch.setattr(lobby, "_REQUEST_SECONDS", 0.05)
    server = boot()
    table = open_table(server)
    server.stop()
    with closing(sqlite3.connect(tmp_path / LIBRARY_FILE, isolation_level=None)) as importer:
        importer.execute("BEGIN EXCLUSIVE")
        server = restart(boot, server, table)
        with pytest.raises(ConnectionClosed, match="4503"):
            table.guest()
    until(lambda: server.http.get(table.path).status_code == 200)


def test_format_1_opens_whole_and_plays(boot, open_table, tmp_path):
    sample = json.loads(SAMPLE.read_text("utf-8"))
    Database(tmp_path / LIBRARY_FILE).close()
    for id, saved in sample["tables"].items():
        sql(tmp_path, "INSERT INTO tables VALUES (?, 0, ?)", id, json.dumps(saved["state"]))
        for number, replay in enumerate(saved["replays"], 1):
            summary, record = (json.dumps(replay[part]).encode() for part in ("summary", "record"))
            row = id, number, summary, zlib.compress(record)
            sql(tmp_path, "INSERT INTO replays VALUES (?, ?, ?, ?)", *row)
    server = boot()
    table = open_table(server)
    for id, saved in sample["tables"].items():
        state = server.app.state.lobby.find(id).state()
        assert holds(state.model_dump(mode="json"), saved["state"])
        table.id, table.path = id, f"/v1/rooms/{id}"
        table.move_to(server)
        ann = Guest(table, saved["secret"])
        assert ann.first_table["host"] and ann.first_table["chair"] == 0
        hand = next(read_bytes(ann.get("/hands").content, "hands.phhs"))
        assert hand.identity.hex() == saved["first_identity"]
        assert ann.get("/hands/1").json()["thoughts"] == saved["replays"][0]["record"]["thoughts"]
        assert ann.get("/history").json()["hands"][-1]["hole"]
        assert play_hand([ann])["number"] == state.hands + 1


def test_a_remote_bot_comes_back_and_drops_the_void_hand(boot, open_table, caplog):
    server, holes = boot(), []
    table = open_table(server, bots=["chump"], chairs=2)
    thinking, restarted = threading.Event(), threading.Event()

    def caller(view):
        holes.append(view.hole)
        thinking.set()
        assert restarted.wait(30)
        return Action.call()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(client.play, caller, table.link, hands=1)
        assert thinking.wait(30)
        restart(boot, server, table, port=server.port)
        restarted.set()
        stay = playing.result(30)
    hand = next(read_bytes(table.http.get(f"{table.path}/hands").content, "hands.phhs"))
    assert holes[0] != holes[1]
    assert stay.won == hand.net[hand.people.index(stay.name)]
    assert said(caplog) == [
        "The connection is lost. Trying again for 5 minutes.",
        "Back at the table. The server has restarted, and the hand is void.",
    ]


def test_a_remote_bot_does_not_count_hands_that_a_kill_lost(boot, open_table, monkeypatch):
    server = boot()
    table = open_table(server, bots=["chump"], chairs=2)
    servers = [restart(boot, server, table, save_seconds=60)]

    def kill(stay):
        if len(servers) == 1:
            monkeypatch.setattr(servers[0].app.state.lobby, "_save", partial(asyncio.sleep, 0))
            servers.append(restart(boot, servers[0], table, port=servers[0].port))

    stay = client.play("chump", table.link, hands=2, on_hand=kill)
    hands = list(read_bytes(table.http.get(f"{table.path}/hands").content, "hands.phhs"))
    assert stay.won == sum(hand.net[hand.people.index(stay.name)] for hand in hands[:2])


def test_a_remote_bot_gives_up_in_the_end(boot, open_table, monkeypatch):
    monkeypatch.setattr(client, "RETRY_MINUTES", 0.001)
    server = boot()
    table = open_table(server, bots=["chump"], chairs=2)
    with pytest.raises(RailbirdError, match="cannot reach"):
        client.play("chump", table.link, on_hand=lambda _: server.stop())


def test_the_page_waits_and_comes_back(boot, new_page, open_table):
    server = boot()
    page = enter(server, new_page, open_table, bots=["chump"])
    server.stop()
    page.wait_for_selector(".message >> text=The server has stopped")
    assert not page.is_visible("#call")
    server = boot(port=server.port)
    until(lambda: any("Hand 1 is void" in toast for toast in toasts(page)))
    page.wait_for_selector(TURN)
    room = room_of(server, page)
    call_until([page], lambda: room.hands_played)
