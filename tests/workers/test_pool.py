"""Worker processes that die."""

import os
import subprocess
import sys
import threading
import time
from dataclasses import replace
from functools import partial

import psutil
import pytest
from loky.backend.queues import Queue

from railbird import compare
from railbird.workers.pool import Pool

CRASHES = """
import os

def late(view):
    if view.number >= 40:
        os._exit(9)
    return view.legal.check_or_fold()
"""


def test_a_killed_workers_hands_are_played_again(capfd):
    killed = []

    def kill_one(_):
        if not killed:
            children = psutil.Process().children()
            killed.append(max(children, key=psutil.Process.create_time))
            killed[0].kill()

    play = partial(compare, "chump", "flock", 400, sitting=5)
    shaken = play(workers=2, progress=kill_one)
    assert "played again" in capfd.readouterr().err
    assert replace(shaken, seconds=0) == replace(play(workers=1), seconds=0)


@pytest.mark.parametrize("size", [1, 3_000_000])
def test_no_thread_of_a_pool_is_left_for_the_exit_to_cut_off(monkeypatch, size):
    feed, feeders = Queue._feed, []

    def linger(*arguments):
        feeders.append(threading.current_thread())
        feed(*arguments)
        time.sleep(0.2)

    def slow_len(task):
        time.sleep(0.1)
        return len(task)

    monkeypatch.setattr(Queue, "_feed", linger)
    with Pool(2) as pool:
        assert next(pool.map(slow_len, [bytes(size)] * 20)) == size
    assert [feeder.is_alive() for feeder in feeders] == [False]


def test_workers_that_keep_dying_leave_the_result_so_far(cli, tmp_path):
    (tmp_path / "bot.py").write_text(CRASHES)
    bots = [f"{tmp_path / 'bot.py'}:late", "flock"]
    run = cli("match", *bots, "--hands", 200, "--sitting", 5, "--workers", 2, "--json")
    assert (run.status, run.json["interrupted"]) == (1, True)
    assert 0 < run.json["hands"] <= 80
    assert "died 3 times" in run.err and "segmentation" not in run.err


def test_workers_end_on_a_machine_with_no_other_programs():
    call = ["match", "chump", "flock", "--hands", "40", "--sitting", "5", "--workers", "2"]
    run = subprocess.run(
        [sys.executable, "-m", "railbird", *call],
        env=os.environ | {"PATH": ""},
        capture_output=True,
        timeout=120,
    )
    assert (run.returncode, run.stderr) == (0, b"")
