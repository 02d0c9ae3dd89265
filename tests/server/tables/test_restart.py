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

from railbird.store.profiles import ProfileStore
from server.tables.guests import play_hand

STAKES = "cash_nl_5_10"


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
def test_profiles_outlive_a_kill_and_a_ctrl_c(start, open_table, tmp_path):
    warnings = []
    store = ProfileStore(tmp_path / "profiles", warnings.append)
    server = start()
    ann = open_table(server, bots=["g48", "kettle"], chairs=3, pace=0.005).guest("Ann")

    def keep_playing():
        with suppress(ConnectionClosed):
            while True:
                play_hand([ann])

    player = threading.Thread(target=keep_playing)
    player.start()
    while (saved := store.player(STAKES, "Ann").hands) < 3:
        time.sleep(0.05)
    server.process.kill()
    player.join()

    server = start()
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
