"""`railbird serve` as a process: stopped, killed and started again."""

import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from railbird.store.folders import LIBRARY_FILE
from railbird.store.library.library import Library
from railbird.store.profiles import ProfileStore
from server.tables.guests import play_hand
from server.tables.saving import sql

STAKES = "cash_nl_5_10"
EARLY_CTRL_C = """
import signal, sys, uvicorn
from railbird.cli.app import main

def interrupted(server, sockets, run=uvicorn.Server.run):
    signal.raise_signal(signal.SIGINT)
    print("not cut short")
    run(server, sockets)

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
uvicorn.Server.run = interrupted
main(["serve", "--port", "0", "--data", sys.argv[1]])
"""


@pytest.fixture
def start(tmp_path):
    processes = []

    def run():
        command = [sys.executable, "-m", "railbird", "serve", "--port", "0", "--data", tmp_path]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        processes.append(process)
        url = process.stdout.readline().split()[-1].rstrip("/")
        http = httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False)
        return SimpleNamespace(process=process, url=url, http=http)

    yield run
    for process in processes:
        process.kill()
        process.communicate()


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_profiles_and_tables_outlive_a_kill_and_a_ctrl_c(start, open_table, tmp_path):
    warnings = []
    store = ProfileStore(tmp_path / "profiles", warnings.append)
    server = start()
    killed = open_table(server, bots=["g48", "kettle"], chairs=3, pace=0.005)
    ann = killed.guest("Ann")
    ann.get("/hands")  # This saves the table.

    def keep_playing():
        with suppress(ConnectionClosed):
            while True:
                play_hand([ann])

    player = threading.Thread(target=keep_playing)
    player.start()
    while (saved := store.player(STAKES, "Ann").hands) < 3 or not sql(
        tmp_path, "SELECT 1 FROM hands"
    ):
        time.sleep(0.05)
    server.process.kill()
    player.join()

    server = start()
    killed.move_to(server)
    back, listed = ann.get().json(), ann.get("/history").json()["hands"]
    with Library(tmp_path / LIBRARY_FILE) as library:
        filed = [dict(zip(hand.people, hand.net, strict=True)) for hand in library.hands()]
    assert back["hands"] == len(filed) == listed[0]["number"]
    for chair in back["chairs"]:
        assert chair["won"] == sum(net[chair["name"]] for net in filed)
    assert (back["chair"], back["dealing"]) == (0, False)

    ann = open_table(server, bots=["g48"], chairs=2).guest("Ann")
    recalled = ann.next("table", lambda table: table["dealing"])["chairs"][0]
    assert recalled["hands"] >= saved
    assert recalled["stats"]["pfr"][0] == 0 < recalled["stats"]["pfr"][1]
    play_hand([ann])
    ann.turn()
    played = ann.get().json()["chairs"][0]["hands"]
    server.process.send_signal(signal.SIGINT)
    assert server.process.communicate(timeout=30)[1] == ""
    assert store.player(STAKES, "Ann").hands == played > recalled["hands"]
    assert {stored.key.name for stored in store.profiles()} >= {"Ann", "g48", "Home game"}
    assert not warnings
    assert len(sql(tmp_path, "SELECT 1 FROM hands")) == len(filed) + played - recalled["hands"]


def test_a_ctrl_c_while_the_loop_starts_waits_for_a_clean_stop(tmp_path):
    command = [sys.executable, "-c", EARLY_CTRL_C, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (130, "")
    assert done.stdout.endswith("not cut short\n")
