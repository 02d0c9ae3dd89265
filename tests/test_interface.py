"""The commands, JSON keys, exit statuses and Python names that outside programs rely on."""

import math
import os
import shlex
import sys
from enum import IntEnum, StrEnum
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

from history_samples import SAMPLES
from railbird import Action, Decision, View, match

RUN = "--seed 1 --workers 1"
HANDS = shlex.quote(str(SAMPLES / "pokerstars.txt"))
READ = "reads bits_gained in_range_rate mean_percentile_error bias"
KEYS = {
    f"match g48 chump --hands 8 {RUN} --game omaha --stack 20 --log x.phhs": {
        "": "hands seconds",
        "players": "name bb_per_100 ci95 stats",
    },
    f"compare gen3 chump --vs flock --vs gen2 --field chumps --hands 12 {RUN}": {
        "": "difference_bb_per_100 ci95 verdict hands variance_reduction"
    },
    f"advise {HANDS} --bot gen3 --seed 1": {
        "decisions": "hand player street played action mix reason facts"
    },
    f"replay {HANDS} --to x.phhs": {"hands": "file id status reason pot finishing_stacks"},
    "equity AhKh QQ+,A5s-A2s,KQo:0.5 15% random --trials 100 --workers 1": {
        "": "equity stderr exact seconds"
    },
    "equity 'a♥ 10d' 'Ks,kc' --board 6c7d8h --game shortdeck --exact": {"": "equity exact"},
    "strength AhKh --board Qh7h2c --vs QQ+ --vs random --lookahead 2": {
        "": "hs ppot npot nutpot rpot ehs equity percentile"
    },
    "range QQ+": {"hands": "hand"},
    "range --bot loose_aggressive@preference=flush_freak,skill=0.4 --top 15": {
        "hands": "hand score"
    },
    f"stats {HANDS}": {"": "players"},
    f"reads {HANDS} --bot g48@bet_base=0.2,trap_gate=0.9": {"": READ},
    "exploit chump --hands 4 --seed 1": {"": "bb_per_100 ci95"},
}


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("call", KEYS, ids=lambda call: call.split()[0])
def test_json_keys(call, cli):
    run = cli(*shlex.split(call), "--json")
    assert run.status == 0
    for place, keys in KEYS[call].items():
        entries = run.json[place] if place else [run.json]
        assert entries and all(entry.keys() >= set(keys.split()) for entry in entries)


def test_an_unfinished_hand_ends_with_the_player_to_act(cli, tmp_path):
    (tmp_path / "open.phh").write_text(
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
        "starting_stacks = [200, 200]\nactions = ['d dh p1 AhAd', 'd dh p2 KsKd', 'p2 cbr 6']\n"
    )
    first, last = cli("advise", "open.phh", "--json").json["decisions"]
    assert (first["played"], last["played"], last["street"]) == ("cbr 6", None, "preflop")
    assert last["action"] in last["mix"] and math.isclose(
        sum(last["mix"].values()), 1, abs_tol=1e-3
    )


@pytest.mark.parametrize(
    ("call", "status"),
    [("replay bad.phh", 1), ("replay missing.phh", 2), ("match g48", 2), ("equity Ah", 2)],
)
def test_exit_statuses(call, status, cli, tmp_path):
    (tmp_path / "bad.phh").write_text("variant = 'NT'\nactions = ['p1 f']\n")
    run = cli(*call.split())
    assert run.status == status and run.err


RANGE_AS_JSON = [sys.executable, "-m", "railbird", "range", "AA", "--json"]
BUFFERED = {**os.environ, "PYTHONUNBUFFERED": ""}


def test_a_reader_that_leaves_early_gets_no_complaint():
    with Popen(RANGE_AS_JSON, stdout=PIPE, stderr=PIPE, env=BUFFERED) as run:
        run.stdout.close()
        assert run.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_one_error():
    with (
        Path("/dev/full").open("wb") as full,
        Popen(RANGE_AS_JSON, stdout=full, stderr=PIPE, env=BUFFERED) as run,
    ):
        assert run.stderr.read() == b"Error: No space left on device\n"
    assert run.returncode == 1


def test_a_file_named_without_its_ending_is_pointed_out(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pirate.toml").write_text('extends = "kettle"')
    assert "write pirate.toml" in cli("bots", "pirate").err


def test_what_a_python_bot_sees():
    views, events, made = [], [], []

    def pair_lover(view: View) -> Action:
        views.append(view)
        if view.legal.can_raise and view.hole[0].rank == view.hole[1].rank:
            return Action.raise_to(view.legal.min_to)
        return Action.call() if view.legal.to_call else Action.check()

    class Watcher:
        def __init__(self):
            made.append(self)

        def observe(self, event):
            events.append(event)

        def act(self, view):
            return Decision(Action.fold() if view.legal.to_call else Action.check())

    assert "pair_lover" in str(match([pair_lover, Watcher, Watcher, "chump"], hands=20, seed=1))
    assert events and len(made) >= 2
    assert {view.street for view in views} == {0, 1, 2, 3}
    for view in views:
        assert isinstance(view.street, IntEnum) and type(view.hole) is type(view.board) is tuple
        assert len(str(view.hole[0])) == 2 and 0 <= view.button < len(view.players)
        me = view.players[view.seat]
        assert me.name == "pair_lover" and not me.folded
        assert view.pot == sum(100 * view.big_blind - player.stack for player in view.players)
        assert not view.legal.can_raise or view.legal.max_to == me.stack + me.bet
        for acted in view.actions:
            assert isinstance(acted.kind, StrEnum) and acted.street <= view.street
            assert acted.kind in ("fold", "check", "call") or acted.to >= view.big_blind
            assert 0 <= acted.seat < len(view.players)
