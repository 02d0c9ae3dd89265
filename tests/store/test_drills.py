import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from railbird.errors import Conflict, NotFound
from railbird.store.library import database
from railbird.store.library.database import LibraryError
from railbird.store.library.drills import KeptAnswer
from railbird.store.library.library import Library

OPENER = """
import os, sys
from pathlib import Path
from railbird.store.library.database import Database

class Killed(Database):
    def _migrate(self):
        self._db.set_trace_callback(lambda sql: "user_version = 2" in sql and os._exit(9))
        super()._migrate()

opener = Killed if sys.argv[2] == "killed" else Database
opener(Path(sys.argv[1]), on_wait=lambda: print("waiting", flush=True))
"""


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(Path(__file__).parents[1] / "stored/v1/hands.sqlite", tmp_path))


@pytest.fixture
def drills(tmp_path):
    with Library(tmp_path / "library.sqlite") as library:
        yield library.drills


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], set(db.iterdump())


def schema(path):
    return {line for line in dump(path)[1] if line.startswith("CREATE")}


def opener(path, fate):
    call = [sys.executable, "-c", OPENER, path, fate]
    return subprocess.Popen(call, stdout=subprocess.PIPE, text=True)


def answered(drills, drill, choice=0, capacity=100):
    drills.add_spot(drill, "kind", {}, {})
    spot = drills.waiting(drill)[0].id
    return drills.add_answer(drill, KeptAnswer(spot, "kind", 1, choice, 0.5, True), capacity)


def test_version_1_keeps_every_row_and_comes_out_like_a_new_file(old, tmp_path):
    version, before = dump(old)
    Library(old).close()
    Library(tmp_path / "new.sqlite").close()
    assert (version, dump(old)[0]) == (1, 2) and before < dump(old)[1]
    assert schema(old) == schema(tmp_path / "new.sqlite")


def test_a_kill_in_mid_migration_leaves_version_1(old):
    before = dump(old)
    with opener(old, "killed") as killed:
        assert killed.wait() == 9
    assert dump(old) == before
    with Library(old) as library:
        assert len(library.ids()) == 16 and library.drills.drills() == []


def test_two_processes_that_both_saw_version_1_migrate_once(old):
    with closing(sqlite3.connect(old, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        both = [opener(old, "whole") for _ in range(2)]
        assert [process.stdout.readline() for process in both] == ["waiting\n"] * 2
    for process in both:
        process.communicate()
    assert [process.returncode for process in both] == [0, 0] and dump(old)[0] == 2


def test_a_read_only_file_of_version_1_is_read_as_it_is(old, monkeypatch):
    before = old.read_bytes()
    monkeypatch.setattr(database.os, "access", lambda *_: False)  # Root may write anything.
    with Library(old) as library:
        assert len(list(library.hands())) == 16
        with pytest.raises(LibraryError):
            library.drills.drills()
    assert old.read_bytes() == before


def test_a_drill_is_found_again_with_new_terms_even_when_the_library_is_full(drills):
    first = drills.start("a", {"title": "old"}, capacity=1)
    answered(drills, first)
    drills.add_dry_search(first, "rare")
    with pytest.raises(Conflict, match="keeps 1 drill:"):
        drills.start("b", {}, capacity=1)
    assert drills.start("a", {"title": "new"}, capacity=1) == first
    assert drills.drill(first)[1:3] == ({"title": "new"}, {}) and len(drills.answers(first)) == 1


def test_only_the_first_answer_counts(drills):
    drill = drills.start("a", {}, 5)
    first = answered(drills, drill, choice=2)
    assert drills.add_answer(drill, first._replace(choice=0, missed=False), 100) == first
    assert drills.answers(drill) == [first] and drills.waiting(drill) == []


@pytest.mark.parametrize("capacity", [3, 25])
def test_the_oldest_answers_go_and_their_spots_do_not_wait_again(drills, capacity):
    drill, other = drills.start("a", {}, 5), drills.start("b", {}, 5)
    theirs = answered(drills, other)
    given = [answered(drills, drill, capacity=capacity) for _ in range(30)]
    assert drills.answers(drill) == given[-capacity:] and drills.waiting(drill) == []
    assert drills.answers(other) == [theirs]
    with pytest.raises(NotFound):
        drills.spot(drill, given[-21].spot)


def test_no_more_than_three_spots_wait(drills):
    drill = drills.start("a", {}, 5)
    for kind in "wxyz":
        drills.add_spot(drill, kind, {}, {})
    assert [spot.kind for spot in drills.waiting(drill)] == ["w", "x", "y"]


def test_a_spot_that_comes_after_its_drill_is_deleted_joins_no_other(drills):
    gone = drills.start("a", {}, 5)
    drills.delete(gone)
    again = drills.start("a", {}, 5)
    with pytest.raises(NotFound):
        drills.add_spot(gone, "kind", {}, {})
    assert drills.waiting(again) == []


@pytest.mark.parametrize("everything", [False, True])
def test_deleting_leaves_no_trace_in_the_file(tmp_path, cli, everything):
    path = tmp_path / "library.sqlite"
    with Library(path) as library:
        drill = library.drills.start("a", {"player": "Zebedee"}, 5)
        library.drills.add_spot(drill, "Zebedee", {}, {})
        library.drills.add_answer(drill, KeptAnswer(1, "Zebedee", 1, 0, 0.0, False), 5)
        assert path.read_bytes().count(b"Zebedee") >= 3
        if everything:
            assert cli("library", "--delete-all", "--library", path).status == 0
        else:
            library.drills.delete(drill)
    assert b"Zebedee" not in path.read_bytes()
