import errno
import os
import signal
import subprocess
import sys

import httpx
import pytest

from opponents.scripted import play
from railbird.files import write_whole
from railbird.store.ledger import Ledger
from railbird.store.profiles import ProfileStore
from server.test_decide import ASKED

# `railbird serve`, with two hands to save and no room for them.
SERVE = """
import resource, sys
from opponents.scripted import play
from railbird.cli.app import main
from railbird.server import app

def create_app(settings, create=app.create_app):
    made = create(settings)
    for _ in range(2):
        made.state.services.ledger.add(play("f", ("Ann", "Bo")).result, "cash_nl_1_2", "main")
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    return made

app.create_app, sys.dont_write_bytecode = create_app, True
main(["serve", "--port", "0", "--data", sys.argv[1]])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a thinker needs a file")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_serve_says_that_hands_were_lost(tmp_path, importable_tasks, stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SERVE, tmp_path], **pipes) as server:
        try:
            assert "profiles wait to be saved" in server.stderr.readline()
            url = server.stdout.readline().split()[-1]
            httpx.post(
                f"{url}v1/decide", json=ASKED, timeout=60, trust_env=False
            ).raise_for_status()
            server.send_signal(signal.Signals[stop])
            said = server.communicate(timeout=60)[1]
        finally:
            server.kill()
    assert server.returncode == 1
    assert said.startswith("Error: the profiles have lost at least 2 hands: ")
    assert "player_Ann.json" in said and said.count("\n") == 1


def test_the_profiles_can_be_read_and_say_what_they_lack(live, new_page, monkeypatch):
    def fill_up(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    ledger, hand = live.app.state.services.ledger, play("f", ("Ann", "Bo")).result
    ledger.add(hand, "cash_nl_1_2", "main")
    ledger.save()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        ledger.add(hand, "cash_nl_1_2", "main")
        page = new_page(f"{live.url}/profiles")
        assert "No space left" in page.get_by_text("cannot be saved").inner_text()
        assert page.locator(".rows tbody tr").count() == 2
    listing = live.http.get("/v1/profiles").json()
    assert (listing["players"][0]["hands"], listing["save_error"]) == (2, None)


def test_of_many_profiles_written_together_only_those_that_failed_wait(tmp_path, monkeypatch):
    ledger, names = Ledger(ProfileStore(tmp_path)), [f"Ann{number}" for number in range(60)]
    for name in names:
        ledger.add(play("f", (name, "Bo")).result, "cash_nl_1_2", "main")

    def refuse_one(file, content):
        if "Ann17" in file.name:
            raise OSError(errno.ENOSPC, "No space left on device")
        write_whole(file, content)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr("railbird.store.profiles.write_whole", refuse_one)
        ledger.save()
    assert ledger.unsaved_hands == 60
    ledger.save()
    assert [ledger.store.player("cash_nl_1_2", name).hands for name in names] == [1] * 60
