"""Importing on the Profiles page: what it says is so, however the import ends."""

import io
import os
import signal
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest

from opponents.scripted import play
from railbird.history.phh_writer import format_phh
from railbird.server.hands.cloning import rooms_of
from railbird.server.profiles.learning import learn_files
from railbird.store.library.library import Library
from railbird.store.profiles import ProfileStore
from railbird.store.uploads import Uploads
from server.job_tasks import linger
from server.waiting import until

STAKES = "cash_nl_1_2"
SAMPLE = Path(__file__).parents[1] / "history" / "samples" / "pokerstars.txt"
STARS_HAND = SAMPLE.read_text("utf-8").split("\n\n\n")[0] + "\n\n\n"
STARS_ANN = {"stakes": "cash_nl_0.5_1", "name": "Ann"}
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs pipes and POSIX signals")


def phh(*names, **fields):
    return format_phh(play("f", names), **fields).encode()


def drop(page, **files):
    sent = [
        {"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()
    ]
    page.locator("#files").set_input_files(sent)


def report_titled(page, title):
    dialog = page.get_by_role("dialog").filter(has=page.get_by_role("button", name="Done"))
    assert dialog.locator("h2").inner_text() == title
    return dialog


@pytest.fixture
def endless(tmp_path):
    """The content of an upload that, as stored, repeats its one hand for as long as it is read."""
    content, uploads = STARS_HAND.encode(), Uploads(tmp_path)
    pipe = uploads.find(uploads.keep(content))
    pipe.unlink()
    os.mkfifo(pipe)

    def feed():
        with suppress(BrokenPipeError), pipe.open("wb", buffering=0) as stream:
            while True:
                stream.write(content * 20)
                time.sleep(0.05)

    threading.Thread(target=feed, daemon=True).start()
    return content


def start_reading(page, endless):
    drop(page, night=endless)
    page.get_by_text("Reading: 1 hand so far").wait_for()


def test_every_file_left_out_is_listed_by_path_and_reason(live, new_page, tmp_path):
    wrong = STARS_HAND.replace("calls $39.50", "calls $39")
    varied = [STARS_HAND.replace("calls $39.50", f"calls ${call}") for call in range(2, 17)]
    files = {"a/day.txt": wrong * 250, "b/day.txt": "".join(varied), "c/x": "", "d/x": ""}
    for name, text in files.items():
        (file := tmp_path / "room" / name).parent.mkdir(parents=True)
        file.write_text(text, "utf-8")
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        zipped.writestr("may/good.txt", STARS_HAND)
        zipped.writestr("may/other room.txt", "A format that nobody reads")
    (tmp_path / "room" / "old.zip").write_bytes(archive.getvalue())

    page = new_page(f"{live.url}/profiles")
    page.locator("[webkitdirectory]").set_input_files(tmp_path / "room")
    dialog = report_titled(page, "1 hand added")
    listed = {*files, "old.zip/may/other room.txt"}
    assert set(dialog.locator("dt").all_inner_texts()) == {f"room/{name}" for name in listed}
    assert dialog.locator(".tile b").all_inner_texts() == ["1", "4", "0", "265"]
    reasons = dialog.locator("dd").all_inner_texts()
    assert len(reasons) == 1 + 11 + 3
    assert reasons.count("ignored, as no hand history") == 3
    for words in ("but a call is 39.5 (250 times, at lines 17, ", "lists (5 times"):
        assert sum(words in reason for reason in reasons) == 1


@posix
def test_stop_says_what_was_kept_and_its_players_can_be_cloned(live, new_page, endless):
    page = new_page(f"{live.url}/profiles")
    start_reading(page, endless)
    page.get_by_role("button", name="Stop").click()
    report_titled(page, "Stopped, with 1 hand added")
    assert live.http.get("/v1/profiles/player", params=STARS_ANN).json()["can_clone"]
    with Library(live.settings.library) as library:
        assert library.unread_uploads() == []  # So the next start does not go on with it.


def test_whoever_is_in_the_profiles_can_be_cloned_at_any_moment(tmp_path, monkeypatch):
    monkeypatch.setattr("railbird.store.ledger.MAX_WAITING", 2)
    uploads, store, seen = Uploads(tmp_path), ProfileStore(tmp_path / "profiles"), []
    hands = [STARS_HAND.replace("Eli", f"Eli{number}") for number in range(3)]
    file = uploads.find(uploads.keep("".join(hands).encode()))

    def check(progress):
        keys = [stored.key for stored in store.profiles("player")]
        with Library(tmp_path / "library") as library:
            assert all(rooms_of(library, key.name, key.stakes) for key in keys)
        seen.append(len(keys))

    learn_files(uploads, [(file, "night")], store.root, tmp_path / "library", check)
    assert seen == [4, 5, 6]


@posix
def test_an_import_that_the_server_cuts_off_does_not_say_nothing(new_page, request, tmp_path):
    command = [sys.executable, "-m", "railbird", "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = new_page(f"{server.stdout.readline().split()[-1]}profiles")
            # Only now, or the server would start by reading it into the library.
            start_reading(page, request.getfixturevalue("endless"))
            server.send_signal(signal.SIGINT)
            assert (
                "may be in the profiles"
                in report_titled(page, "The import was cut off").inner_text()
            )
            server.wait(60)
        finally:
            server.kill()
    assert ProfileStore(tmp_path / "profiles").player(**STARS_ANN).hands == 1


@posix
def test_a_running_import_shows_after_a_reload_and_on_a_page_it_holds_up(live, new_page, endless):
    page, other = new_page(f"{live.url}/profiles"), new_page(f"{live.url}/profiles", phone=True)
    other.get_by_text("Drop your hand histories here").wait_for()
    start_reading(page, endless)
    page.reload()
    page.locator(".running").get_by_text("Adding hands").wait_for()

    drop(other, more=phh("Cy", "Di"))
    report_titled(other, "Nothing was added").get_by_role("button", name="Done").click()
    other.locator(".running").get_by_role("button", name="Stop").click()
    report_titled(page, "Stopped, with 1 hand added")
    page.get_by_text("4 profiles").wait_for()
    assert page.locator(".running > *").count() == 0


def test_a_running_clone_shows_after_a_reload(
    live, new_page, importable_tasks, monkeypatch, tmp_path
):
    page = new_page(f"{live.url}/profiles")
    drop(page, night=phh("Ann", "Bo"))
    report_titled(page, "1 hand added").get_by_role("button", name="Done").click()
    never_ending = partial(linger, tmp_path / "farewell")
    monkeypatch.setattr("railbird.server.hands.cloning.partial", lambda *_: never_ending)
    page.get_by_role("button", name="Clone").click()
    [job] = until(live.app.state.services.jobs.running)
    page.reload()
    row = page.locator(".running > *").filter(has_text="Cloning Ann")
    row.get_by_role("button", name="Stop").click()
    row.wait_for(state="detached")
    assert job.state == "stopped"


def test_hands_are_added_again_after_forget(live, new_page):
    page = new_page(f"{live.url}/profiles")
    drop(page, night=phh("Ann", "Bo"))
    report_titled(page, "1 hand added").get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Forget").click()
    page.get_by_role("dialog").get_by_role("button", name="Forget").click()
    page.get_by_text("1 profile,").wait_for()
    drop(page, night=phh("Ann", "Bo"))
    report_titled(page, "1 hand added")


def test_cloning_is_promised_only_for_those_who_can_be_cloned(live, new_page):
    page = new_page(f"{live.url}/profiles")
    drop(page, night=phh("Player1", "Player2"))
    words = report_titled(page, "1 hand added").inner_text()
    assert "You can now clone" not in words and "Anonymous seats get no profile" in words
    page.get_by_role("button", name="Done").click()
    refused = live.http.post("/v1/profiles/clone", json={"stakes": STAKES, "name": "Player1"})
    assert refused.status_code == 404

    drop(page, ours=phh("Player", "kettle", venue="Railbird"))
    assert "You can now clone 2 players." in report_titled(page, "1 hand added").inner_text()
    key = {"stakes": STAKES, "name": "Player"}
    assert live.http.get("/v1/profiles/player", params=key).json()["can_clone"]


@posix
def test_deleting_the_uploads_during_an_import_leaves_no_name(live, endless):
    uploads = Uploads(live.settings.data)
    [file] = uploads.folder.iterdir()
    (uploads.folder / f"{'0' * 24}.players-1.json").write_text("left by the release")
    job = live.http.post("/v1/profiles/learn", json={"files": [{"id": file.name}]}).json()
    until(lambda: live.http.get(f"/v1/jobs/{job['id']}").json()["progress"])
    assert live.http.delete("/v1/library/hands/1").status_code == 409
    live.http.delete("/v1/uploads/hands").raise_for_status()
    assert live.http.get(f"/v1/jobs/{job['id']}").json()["state"] == "stopped"
    assert not list(uploads.folder.iterdir())
    assert b"Ann" not in live.settings.library.read_bytes()
