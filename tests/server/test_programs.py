"""A program may visit a server or a dealer, but nothing that is sent to a server starts one."""

import json
from pathlib import Path

import pytest
from websockets.sync.client import connect

from game_requests import ASKED
from railbird.store.saved_bots import SavedBots
from scripted import all_gone, scripted, started
from server.acpc_dealer import Dealer, deal_match, exchanges, game_file
from server.test_acpc import HEADS_UP

TOKEN = "a-token-for-the-tests"
SPOT = {"board": "Ks9h4d2c7s", "oop": "AA", "ip": "KK", "pot": 10, "stack": 10, "seat": "ip"}
SWEEP = {"bot": "g48", "parameters": ["bet_base"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def requests_that_name(bot):
    yield "/v1/decide", ASKED | {"bot": bot}
    yield "/v1/rooms", {"bots": [bot]}
    yield "/v1/rooms", {"adviser": bot}
    yield "/v1/plans", {"bot": bot}
    yield "/v1/drills", {"opponent": bot}
    yield "/v1/sweeps", SWEEP | {"bot": bot}
    yield "/v1/sweeps", SWEEP | {"vs": [bot]}
    yield "/v1/sweeps", SWEEP | {"fields": [bot]}
    yield "/v1/solutions", SPOT | {"lock": bot}
    yield "/v1/solutions/preview", SPOT | {"lock": bot}
    for route in ("preview", "measure", "toml"):
        yield f"/v1/studio/{route}", {"bot": bot}
    yield "/v1/studio/personas", {"bot": bot, "name": "mine"}
    yield "/v1/studio/exports", {"bot": "kettle", "name": "k", "target": "js", "others": [bot]}
    for key in ("extends", "preflop", "clones.Ann"):
        yield "/v1/studio/personas", {"bot": "g6", "name": "mine", "changes": {key: bot}}


def test_no_request_starts_a_program(live):
    Path("run").write_text("#!/bin/sh\necho $$ >> pids")
    Path("run").chmod(0o700)
    Path("bot.toml").write_text('extends = "cmd:./run"')
    Path("field.toml").write_text('opponents = ["cmd:./run"]')
    table = live.http.post("/v1/rooms", json={}).json()
    with connect(f"ws{live.url[4:]}/v1/rooms/{table['id']}/socket", proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "secret": table["secret"]}))
        for bot in (
            "cmd:./run",
            "cmd+mixes:./run",
            "g6@clones.A=cmd:./run",
            *Path().glob("*.toml"),
        ):
            for path, body in requests_that_name(str(bot)):
                answer = live.http.post(path, json=body)
                assert answer.status_code == 422, (path, body)
                assert "required" not in answer.text and "Extra" not in answer.text
            socket.send(json.dumps({"type": "add_bot", "bot": str(bot)}))
            refusal = next(each for each in map(json.loads, socket) if each["type"] == "error")
            assert refusal["status"] == 422
    assert not started()


def test_a_server_offers_no_file_that_names_a_program(cli, tmp_path):
    Path("mine.toml").write_text(f"extends = {json.dumps(scripted())}")
    Path("heir.toml").write_text('extends = "mine.toml"')
    assert SavedBots(tmp_path, 10, {}).saved == {}
    run = cli("serve", "heir.toml")
    assert run.status == 2 and "name no code" in run.err and not started()


def test_connect_opens_a_table_and_seats_a_program(serve, cli):
    live = serve(token=TOKEN)
    bot = scripted(hear="note(line.strip(), 'heard')")
    call = ["--vs", "chump", "--vs", "flock", "--pace", 0, "--stack", 20, "--hands", 3, "--json"]
    run = cli("connect", bot, f"{live.url}/#token={TOKEN}", *call)
    link = run.json["link"]
    assert (run.json["hands"], run.err) == (3, f"Watch at {link}\n") and all_gone()
    room = f"/v1/rooms/{link.rpartition('=')[2]}"
    table = live.http.get(room, headers={"authorization": f"Bearer {TOKEN}"}).json()
    assert {"chump", "flock"} <= {chair.get("bot") for chair in table["chairs"] if chair}
    assert (table["options"]["chairs"], table["options"]["stack"]) == (3, 20)
    ends = map(json.loads, Path("heard").read_text().splitlines()[1:])
    won = [each["result"]["won"][each["seat"]] for each in ends if each["result"]]
    assert sum(won) == run.json["won"]


def test_connect_says_why_it_opened_no_table(serve, cli):
    url, call = serve(token=TOKEN).url, ["connect", "chump"]
    assert "needs its token" in cli(*call, url, "--vs", "flock").err
    assert "Did you mean 'flock'" in cli(*call, url, "--vs", "flok", "--token", TOKEN).err
    assert "has its players" in cli(*call, f"{url}/?table=abc", "--vs", "flock").err
    assert "add --vs" in cli(*call, url, "--pace", 0).err
    assert "name opponents with --vs" in cli(*call, url).err


def test_a_program_plays_at_an_acpc_dealer(cli):
    Path("table.game").write_text(game_file(*HEADS_UP))
    with Dealer(deal_match(exchanges(*HEADS_UP, 20, 1, []))) as dealer:
        run = cli("acpc", "table.game", "127.0.0.1", dealer.port, "--bot", scripted(), "--json")
    assert run.json["hands"] == 20 and len(started()) == 1 and all_gone()
