"""Malformed, oversized and too frequent messages, and clients that do not read."""

import json
import random
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from railbird.server.refusals import Refusal
from railbird.server.settings import Limits
from railbird.server.tables.messages import TableOptions, parse_message
from server.tables.guests import PATIENCE, Guest

SOUND = [
    {"type": "hello", "secret": "a" * 32},
    {"type": "sit", "name": "Cy", "chair": 3},
    {"type": "act", "turn": 0, "action": "raise", "to": 40},
    {"type": "away", "away": False},
    {"type": "pause", "paused": True},
    {"type": "hint"},
    {"type": "add_bot", "bot": "kettle@skill=0.4", "chair": 4},
    {"type": "remove", "chair": 5},
]
ODD = [
    *(None, True, 0, -1, 8, 9, 1.5, 10**30, 1e308, float("nan"), [], {}, [[[]]], {"type": "sit"}),
    *("", " ", "\0", "\ud800", "\u202e", "x" * 300, "<b>", "../x.toml", "os:system", "@", "g48@"),
    *("g48@=", "g48@bet_base=nan", "nit@skill=1e999", "nit@preflop=x", "nit@extends=a.toml"),
]


def mutants(count, seed):
    rng = random.Random(seed)
    for _ in range(count):
        message = dict(rng.choice(SOUND))
        if rng.random() < 0.6:
            message[rng.choice([*message, *message, "extra", "\ud800"])] = rng.choice(ODD)
            yield json.dumps(message)
        else:
            data = bytearray(json.dumps(message).encode())
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(4)] = rng.randbytes(rng.randrange(3))
            yield bytes(data)


def test_the_parser_refuses_or_accepts_and_nothing_else():
    refused = 0
    for data in [*mutants(5000, seed=1), "[" * 4000, "9" * 4000, b"", b"\xff\xfe"]:
        try:
            parse_message(data)
        except Refusal as refusal:
            refused += 1
            assert refusal.field and len(str(refusal).encode()) < 1500
    assert 4000 < refused < 5000


def test_fuzzed_messages_leave_the_hand_as_it_was(serve, open_table, caplog):
    table = open_table(serve(limits=Limits(messages_per_second=10**6)), host_name="Ann")
    ann, bo = table.host(), table.guest("Bo")
    before = ann.turn()
    for data in mutants(1500, seed=2):
        with suppress(Refusal):
            if parse_message(data).type in ("act", "away", "remove"):
                continue  # It is sound, and may rightly change the hand.
        ann.socket.send(data)
    ann.send("act", turn=-12345, action="fold")
    ann.next("error", lambda error: "-12345" in error["detail"])
    errors = [message for message in ann.received if message["type"] == "error"]
    assert len(errors) > 1200 and {error["status"] for error in errors} == {409, 422}

    after = Guest(table, ann.secret).turn()
    assert after | {"clock": 0} == before | {"clock": 0}
    ann.act(after)
    assert bo.turn()["pot"] == 20
    assert not caplog.records


def test_fuzzed_options_open_a_table_or_name_their_fault(live, caplog):
    keys = ["name", "game", "chairs", "bots", "host_name", "adviser", "tournament", "ante", "pace"]
    for key in keys:
        for odd in ODD:
            body = json.dumps({key: [odd] if key == "bots" else odd})
            headers = {"content-type": "application/json"}
            answer = live.http.post("/v1/rooms", content=body, headers=headers)
            assert answer.status_code == 201 or answer.status_code == 422, (body, answer.text)
    assert not caplog.records


@pytest.mark.parametrize("place", ["bots", "adviser", "tournament"])
def test_nothing_from_the_network_names_a_file_or_code(live, tmp_path, place):
    (tmp_path / "mine.toml").write_text('extends = "nit"')
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\ndef act(view): ...")
    for name in (f"{tmp_path}/mine.toml", f"{tmp_path}/mine.py:act"):
        answer = live.http.post("/v1/rooms", json={place: [name] if place == "bots" else name})
        assert answer.status_code == 422
        assert "unknown" in answer.text or "cannot name a file" in answer.text
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("first", "code"),
    [('{"type": "leave"}', 4422), ("{", 4422), ('{"type": "hello", "secret": "short"}', 4422)],
)
def test_a_bad_hello_closes_the_socket(live, open_table, first, code):
    with connect(open_table(live).socket_url, proxy=None) as socket:
        socket.send(first)
        with pytest.raises(ConnectionClosed, match=str(code)):
            socket.recv(PATIENCE)


def test_a_large_message_is_refused_and_a_huge_one_closes_the_socket(live, open_table):
    guest = open_table(live).guest()
    assert guest.refused("sit", name="x" * 5000)["status"] == 413
    guest.sit("Ann")
    with pytest.raises(ConnectionClosed):
        guest.refused("sit", name="x" * 100_000)


def test_a_flood_is_slowed(serve, open_table):
    guest = open_table(serve(limits=Limits(messages_per_second=2))).guest()
    for _ in range(20):
        guest.send("hint")
    assert "2 messages a second" in guest.next("error", lambda e: e["status"] == 429)["detail"]


def test_tables_and_connections_are_limited_but_a_player_always_gets_in(serve, open_table):
    server = serve(limits=Limits(tables=1, clients_per_table=2))
    table = open_table(server, host_name="Ann")
    refusal = server.http.post("/v1/rooms", json={})
    assert refusal.status_code == 429 and "--max-tables" in refusal.text
    table.guest(), table.guest()
    with pytest.raises(ConnectionClosed, match="4429"):
        table.guest()
    assert table.host().first_table["chair"] == 0


def test_a_client_that_stops_reading_stalls_nobody_and_is_told_why(serve, open_table):
    server = serve(limits=Limits(unread_messages=40, messages_per_second=10**6))
    table = open_table(server, chairs=9, bots=["chump"] * 6, tournament="sng_9max")
    stuck = table.sockets.enter_context(connect(table.socket_url, proxy=None, max_queue=1))
    stuck.send('{"type": "hello"}')
    stuck.send('{"type": "sit", "name": "Stuck"}')
    ann = table.guest("Ann")
    seated = None
    while not seated or seated["connected"]:  # Until every buffer on the way to it is full.
        ann.send("away", away=False)
        seated = next((c for c in ann.next("table")["chairs"] if c and c["name"] == "Stuck"), None)
    stuck.send('{"type": "hint"}')
    time.sleep(1.5)  # It stays stuck for a while after it was dropped.
    with pytest.raises(ConnectionClosed, match=r"4408.*40 messages were left unread"):
        while True:
            stuck.recv(PATIENCE)


def test_whole_numbers_may_be_written_with_a_point(live, open_table):
    numbers = {"chairs": 3.0, "small_blind": 1.0, "big_blind": 2.0, "ante": 0.0, "stack": 5e1}
    table = open_table(live, **numbers)
    ann, bo = table.guest("Ann", 0.0), table.guest("Bo", 2.0)
    ann.send("act", turn=float(ann.turn()["turn"]), action="raise", to=7.0)
    hand = bo.turn()
    assert json.dumps([hand["pot"], hand["setup"]["stacks"]]) == "[9, [100, 100]]"
    assert table.state()["chairs"][2]["name"] == "Bo"


@pytest.mark.parametrize("odd", ["3", True, 3.5, 1e308, float("inf")])
def test_nothing_else_passes_for_a_whole_number(odd):
    for message in ({"type": "remove", "chair": odd}, {**SOUND[2], "to": odd}):
        with pytest.raises(Refusal):
            parse_message(json.dumps(message))
    with pytest.raises(ValueError, match="chairs"):
        TableOptions(chairs=odd)
