"""Ctrl-C ends a command without a traceback, and keeps what was finished."""

import signal
import sys

import pytest

from history_samples import SAMPLES
from railbird import exploit, match
from railbird.cli import hands
from railbird.errors import Interrupted
from railbird.history.sources import read_hands
from railbird.store.profiles import ProfileStore
from railbird.workers.pool import Pool

HISTORY = SAMPLES / "pokerstars.txt"


def press(_):
    raise KeyboardInterrupt


@pytest.fixture
def after_one_hand(monkeypatch, tmp_path):
    def read(*arguments):
        yield next(read_hands(*arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(hands, "read_hands", read)
    monkeypatch.chdir(tmp_path)


def test_a_match_keeps_and_logs_its_finished_sittings(tmp_path):
    log = tmp_path / "log.phhs"
    with pytest.raises(Interrupted) as stopped:
        match(["chump", "flock"], 1000, sitting=5, log=log, workers=1, progress=press)
    assert stopped.value.result.hands == len(list(read_hands([log]))) == 10


def test_a_probe_keeps_its_finished_sittings():
    with pytest.raises(Interrupted) as stopped:
        exploit("chump", 1000, sitting=1, workers=1, progress=press)
    assert stopped.value.result.hands == 2


def test_replay_closes_its_json_and_its_log(after_one_hand, cli, tmp_path):
    run = cli("replay", HISTORY, "--to", "out.phhs", "--json")
    assert (run.status, len(run.json["hands"]), run.json["interrupted"]) == (130, 1, True)
    assert [hand.pot for hand in read_hands([tmp_path / "out.phhs"])] == [163]


def test_advise_prints_the_decisions_so_far(after_one_hand, cli):
    run = cli("advise", HISTORY, "--bot", "chump", "--json")
    assert (run.status, run.json["interrupted"]) == (130, True)
    assert {decision["hand"] for decision in run.json["decisions"]} == {"900000000001"}


def test_learn_saves_and_says_how_far_it_got(after_one_hand, cli):
    run = cli("learn", HISTORY, "--profiles", "kept")
    assert run.status == 130 and "Interrupted after reading 1 " in run.err
    assert {stored.profile.hands for stored in ProfileStore("kept").profiles()} == {1}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signal masks")
def test_workers_are_deaf_to_it_from_their_start():
    def is_held(_):
        return signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, ())

    with Pool(2) as pool:
        assert all(pool.map(is_held, range(4)))
        assert not is_held(None)
