import json
from collections import Counter, defaultdict

import numpy as np
import pytest
from pokerkit import HandHistory

from railbird import Action, Decision, View, match
from railbird.arena.schedule import sittings
from railbird.history.sources import read_hands
from railbird.interval import Rate

BOTS = """
import random
from railbird import Action, Parameters, parameter

def coin(view):
    print("thinking")
    return view.legal.check_or_call() if random.random() < 0.5 else view.legal.check_or_fold()

def crash(view):
    return {}["oops"]

def underraise(view):
    return Action.raise_to(101)

def mute(view):
    pass

class Sizes(Parameters):
    times: int = parameter(2, 2, 9, "The raise, in big blinds.")

class Raiser:
    parameters = Sizes()

    def __init__(self):
        self.times = self.parameters.times

    def act(self, view):
        return view.legal.raise_near(self.times * view.big_blind)
"""


@pytest.fixture
def code(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    return tmp_path / "mine.py"


def folder(view):
    return Action.fold()


def caller(view):
    return Action.call()


def pair_lover(view: View) -> Action:
    if view.legal.can_raise and view.hole[0].rank == view.hole[1].rank:
        return Action.raise_to(view.legal.min_to)
    return Action.call() if view.legal.to_call else Action.check()


def test_a_function_is_a_bot():
    result = match([pair_lover, "g48"], hands=200, seed=1)
    assert [player.name for player in result.players] == ["pair_lover", "g48"]
    assert "pair_lover" in str(result)


def test_always_folding_loses_the_blinds():
    result = match([folder, lambda view: Decision(Action.raise_to(np.int64(200)))], hands=100)
    assert [player.bb_per_100 for player in result.players] == [-75, 75]


def test_duplicate_deals_cancel_the_cards():
    result = match([caller] * 3, hands=300)
    assert [player.name for player in result.players] == ["caller", "caller#2", "caller#3"]
    assert [player.bb_per_100 for player in result.players] == [0, 0, 0]


def test_every_bot_plays_every_seat_and_no_instance_meets_a_deal_twice():
    seen = defaultdict(list)

    class Diarist:
        def act(self, view):
            if not view.board:
                seen[self].append((view.me.name, view.seat, view.hole))
            return Action.call()

    match([Diarist] * 3, hands=60, sitting=10)
    assert len(seen) == 2 * 3 * 3
    assert all(len(set(diary)) == len(diary) == 10 for diary in seen.values())
    deals = Counter(entry[1:] for diary in seen.values() for entry in set(diary))
    assert set(deals.values()) == {3}


def test_observe_hears_every_public_event_and_no_hidden_card():
    events = []

    class Watcher:
        def act(self, view):
            return Action.call()

        def observe(self, event):
            events.append(event)

    match([Watcher, folder, caller], hands=1)
    names = [type(event).__name__ for event in events]
    assert (names[0], names[-1]) == ("HandStarted", "HandEnded")
    assert (names.count("BoardDealt"), names.count("Shown")) == (3, 2)
    assert events[-1].shown[events[0].setup.names.index("folder")] == ()


def test_workers_do_not_change_the_result(cli, code):
    def players(workers):
        bots = ["g48", f"{code}:coin", "flock"]
        run = cli("match", *bots, "--hands", 301, "--sitting", 30, "--workers", workers, "--json")
        assert run.json["hands"] == 301
        return run.json["players"]

    assert players(1) == players(2)


@pytest.mark.filterwarnings("ignore:The field")
def test_the_log_holds_the_match(tmp_path):
    log = tmp_path / "match.phhs"
    result = match(["g48", "gen3", "gen2", "chump", "flock"], hands=150, workers=1, log=log)
    ours = list(read_hands([log]))
    assert [hand.status for hand in ours] == ["ok"] * 150
    won = sum(hand.played.result.won(hand.played.setup.names.index("g48")) for hand in ours)
    assert won / 150 == pytest.approx(result.players[0].bb_per_100)
    with log.open("rb") as file:
        for hand, history in zip(ours, HandHistory.load_all(file), strict=True):
            assert list(history)[-1].stacks == pytest.approx(hand.finishing_stacks, abs=2)


def test_rake_leaves_the_table():
    result = match([caller, caller], hands=100, rake=0.05, ante=0.5)
    assert sum(player.bb_per_100 for player in result.players) == pytest.approx(-15)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("crash", "KeyError: 'oops'"),
        ("underraise", "raise to 101 is illegal: minimum"),
        ("mute", "returned None"),
    ],
)
def test_a_failing_bot_stops_the_match_unless_forgiven(bot, cause, cli, code):
    call = ["match", f"{code}:{bot}", "chump", "--hands", 20]
    run = cli(*call)
    assert run.status == 1
    assert cause in run.err
    assert "starting_stacks = [10000, 10000]" in run.err
    assert "table.py" not in run.err
    assert cli(*call, "--forgive", "--json").json["players"][0]["forgiven"] >= 10


def test_a_users_bot_takes_overrides(code, tmp_path):
    log = tmp_path / "log.phhs"
    match([f"{code}:Raiser@times=7", folder], hands=2, log=log)
    assert "cbr 700" in log.read_text()
    (tmp_path / "tuned.toml").write_text('extends = "mine.py:Raiser"\ntimes = 5')
    match([tmp_path / "tuned.toml", folder], hands=2, log=log)
    assert "cbr 500" in log.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["g48"], "2 to 10 bots, not 1"),
        (["g48"] * 11, "2 to 10 bots, not 11"),
        (["g48", "g48", "--stack", "0"], "the stack cannot be 0"),
        (["g48", "g48", "--stack", "nan"], "the stack cannot be nan"),
        (["g48", "g48", "--game", "holdm"], "Did you mean 'holdem'"),
        (["g48", "g48", "--straddle"], "three players"),
        (["gen3", "gen3", "--game", "omaha"], "gen3 cannot play omaha"),
        (["g48", "g48", "--log", "notes.txt"], "must be named *.phhs"),
    ],
)
def test_wrong_calls(arguments, message, cli):
    run = cli("match", *arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_predictions_are_logged_and_checked(tmp_path):
    file = tmp_path / "reads.jsonl"
    match(["g48", "chump"], hands=40, predictions=file)
    lines = [json.loads(line) for line in file.read_text().splitlines()]
    assert {line["event"] for line in lines} == {"decision", "showdown"}


def test_stored_profiles_are_used_only_when_asked(cli, tmp_path, monkeypatch):
    log, profiles = tmp_path / "log.phhs", tmp_path / "profiles"
    monkeypatch.setenv("RAILBIRD_PROFILES", str(profiles))
    match(["g48", "chump"], hands=200, log=log)
    assert cli("learn", log, "--profiles", profiles).status == 0

    def tiers(**asked):
        match(["g48", "chump"], hands=4, predictions=tmp_path / "reads.jsonl", **asked)
        lines = map(json.loads, (tmp_path / "reads.jsonl").read_text().splitlines())
        reads = [read for line in lines for read in line.get("opponents", [])]
        return {read["tier"] for read in reads if read["player"] == "chump"}

    assert tiers() == {"defaults"}
    assert tiers(profiles=profiles) == {"player"}


@pytest.mark.parametrize("hands", [1, 5, 1000, 30_001, 5_000_000])
def test_sittings_add_up(hands):
    schedule = list(sittings(hands, 6))
    assert sum(sitting.hands for sitting in schedule) == hands
    assert max(sitting.hands for sitting in schedule) <= 6 * 2000


def test_the_interval_covers_the_truth():
    rng, covered = np.random.default_rng(1), 0
    for _ in range(1000):
        rate = Rate()
        for hands in (100, 100, 100, 100, 100, 60):
            rate.add(rng.normal(3, 10, hands).sum(), hands)
        covered += abs(rate.mean - 3) <= rate.ci95
    assert 930 <= covered <= 970
