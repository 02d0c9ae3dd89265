"""A real Dask scheduler and two worker processes, on loopback."""

import pickle
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest

from railbird.arena.comparing.compare import compare
from railbird.arena.leagues.league import league
from railbird.arena.match import match, series
from railbird.errors import RailbirdError
from railbird.tuning.sweeping.sweep import sweep
from railbird.workers import cluster
from railbird.workers.pool import Pool

distributed = pytest.importorskip("distributed", reason="the extra `cluster` is not installed")

BOT = """
import random
from railbird import Parameters, parameter
from cluster_neighbour import SIZE

class Style(Parameters):
    nerve: float = parameter(0.2, 0, 1, "How often it raises.")

def mine(view, parameters=Style()):
    if random.random() < parameters.nerve:
        return view.legal.raise_near(SIZE * view.pot)
    return view.legal.check_or_fold()
"""
WORKER = ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
WORKER += ["--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    """The scheduler's address, and its workers' processes. They cannot see the test's files."""
    folder = tmp_path_factory.mktemp("worker")
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            distributed.LocalCluster(
                n_workers=0,
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            )
        )
        address, workers = scheduler.scheduler_address, []
        for _ in range(2):
            call = [sys.executable, "-m", "distributed.cli.dask_worker", address, *WORKER]
            workers.append(stack.enter_context(subprocess.Popen(call, cwd=folder)))
            stack.callback(workers[-1].kill)
        scheduler.wait_for_workers(2, timeout=120)
        yield address, workers


def test_a_users_file_reaches_the_workers_and_all_results_are_the_local_ones(farm, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "cluster_neighbour.py").write_text("SIZE = 2")
    bot = f"{tmp_path / 'bot.py'}:mine@nerve=0.4"

    def results(**where):
        study = sweep(bot, vs=["flock"], trials=2, hands=8, sitting=2, search="random", **where)
        return (
            match([bot, "gen3"], 80, sitting=10, **where).players,
            series([bot, "gen3"], "sng_3max_hyper", 15, **where).players,
            league([bot, "gen3", "nit"], 20, **where).pairs,
            league([bot, "gen3", "nit"], 30, seats=3, **where).ranking,
            study.trials,
            study.confirmation.difference,
        )

    assert results(scheduler=farm[0]) == results(workers=1)


def test_work_goes_out_in_bounded_batches(farm):
    handed_out = []
    tasks = (handed_out.append(number) or -number for number in range(10**9))
    with Pool(scheduler=farm[0]) as pool:
        results = pool.map(abs, tasks)
        assert [next(results) for _ in range(5)] == [0, 1, 2, 3, 4]
    assert len(handed_out) <= 5 + 2 * cluster.TASKS_PER_WORKER


def test_a_worker_with_another_version_is_refused(farm, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.0.1")
    with pytest.raises(RailbirdError, match=r"the worker at .* this machine has Railbird 0\.0\.1"):
        match(["gen3", "chump"], 10, scheduler=farm[0])


def test_another_python_is_another_build_and_is_asked_with_no_bytecode(monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 99, 0))
    ask = pickle.loads(pickle.dumps(cluster._ASK))  # Plain pickle cannot carry a function's code.
    found, outcome = ask({"given": ("Railbird on another Python", b"not to be unpickled")})
    assert found.endswith("on Python 3.99") and outcome is None


def test_a_worker_that_is_killed_midway_changes_nothing(farm):
    address, workers = farm
    rounds = []

    def kill_one(hands):
        rounds.append(hands)
        if len(rounds) == 3:
            workers[0].kill()

    remote = compare("g48", "kettle", 200, sitting=5, scheduler=address, progress=kill_one)
    local = compare("g48", "kettle", 200, sitting=5, workers=1)
    assert workers[0].wait() != 0 and len(rounds) == 20
    assert replace(remote, seconds=0) == replace(local, seconds=0)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(RailbirdError, match="no Dask scheduler answers"):
            Pool(scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
