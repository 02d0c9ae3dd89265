import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from history_samples import SAMPLES, read, sample
from railbird.history import distinct_hands
from railbird.history.phh_writer import format_replayed
from railbird.store import Filter, Library
from railbird.store.library import database, intake
from railbird.store.library.database import LibraryError
from railbird.store.library.intake import HandSource
from railbird.study.search import contents

FIRST = sample("pokerstars.txt").split("\n\n\n")[0] + "\n\n\n"
HAND = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [200, 200, 200]
actions = ['d dh p1 {}', 'd dh p2 {}', 'd dh p3 {}', 'p3 cbr 6', 'p1 f', 'p2 f']
players = ['Ann', 'Bo', 'Cy']
venue = 'Larch'
hand = 1
"""
IMPORTER = """
import os, sys
from railbird.store import Library
from railbird.store.library import intake
intake.BATCH, dies_at, calls = 7, int(sys.argv[1]), []
append = intake.append_hands
def append_or_die(*arguments):
    append(*arguments)
    calls.append(1)
    if len(calls) == dies_at:
        os._exit(9)
intake.append_hands = append_or_die
print(Library(sys.argv[2]).add(sys.argv[3:]))
"""


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "hands.sqlite") as opened:
        yield opened


def numbered(path, numbers):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(FIRST.replace("#900000000001", f"#{n}") for n in numbers), "utf-8")
    return path


def numbers_in(library):
    found = sorted(int(hand.id) for hand in library.hands())
    assert contents(library)["hands"] == len(found)
    return found


def importer(dies_at, *paths):
    call = [sys.executable, "-c", IMPORTER, str(dies_at), *map(str, paths)]
    return subprocess.Popen(call, stdout=subprocess.PIPE, text=True)


def test_every_hand_comes_back_whole_and_counts_once(library):
    hands = list(distinct_hands([SAMPLES, SAMPLES.parents[1] / "cases" / "reported"]))
    assert library.add([SAMPLES, SAMPLES, SAMPLES.parents[1] / "cases" / "reported"]) == len(hands)
    for read_first, kept in zip(hands, library.hands(range(1, len(hands) + 1)), strict=True):
        assert format_replayed(kept) == format_replayed(read_first)
        assert (kept.net, kept.people) == (read_first.net, read_first.people)


def test_a_repeat_reads_only_what_has_changed(cli, tmp_path):
    def run(*flags):
        found = cli("import", tmp_path / "in", "--library", tmp_path / "l", "--json", *flags)
        assert found.status == 0
        return [found.json[key] for key in ("hands", "new_hands", "unchanged_files")]

    numbered(tmp_path / "in" / "a.txt", range(3))
    numbered(tmp_path / "in" / "b.txt", range(2, 5))
    assert run() == [6, 5, 0]
    assert run() == [0, 0, 2]
    numbered(tmp_path / "in" / "b.txt", range(2, 7))
    assert run() == [5, 2, 1]
    assert run("--again") == [8, 0, 0]


def test_a_file_with_problems_is_read_again_by_a_later_release(library, tmp_path, monkeypatch):
    clean, mixed = numbered(tmp_path / "a.txt", [1]), tmp_path / "b.txt"
    mixed.write_text(FIRST + FIRST.replace("Hold'em No Limit", "Razz Limit"), "utf-8")
    library.add([clean, mixed])
    assert not list(library.intake().read([clean, mixed]))
    monkeypatch.setattr(intake, "__version__", "99")
    assert {hand.file for hand in library.intake().read([clean, mixed])} == {str(mixed)}


def test_a_file_that_the_disk_cut_short_is_read_again(library, tmp_path, monkeypatch):
    def fail_midway(*_):
        yield from FIRST.split("\n") * 3
        raise OSError("Input/output error")

    file = numbered(tmp_path / "a.txt", [900000000001, 2])
    with monkeypatch.context() as patch:
        patch.setattr("railbird.history.sources.read_lines", fail_midway)
        assert library.add(file) == 1
    assert library.add(file) == 1


def test_a_kill_in_mid_write_loses_only_that_batch(library, tmp_path):
    files = [numbered(tmp_path / f"{n}.txt", range(10 * n, 10 * n + 10)) for n in range(3)]
    with importer(3, library.path, *files) as killed:
        assert killed.wait() == 9
    assert numbers_in(library) == list(range(14))
    with library.intake() as again:
        list(again.read(files))
    assert (again.new, again.unchanged_files) == (16, 1)
    assert numbers_in(library) == list(range(30))


def test_two_writers_make_the_file_and_count_each_hand_once(tmp_path):
    files = [
        numbered(tmp_path / "a.txt", range(200)),
        numbered(tmp_path / "b.txt", range(100, 300)),
    ]
    writers = [importer(0, tmp_path / "new.sqlite", file) for file in files]
    assert sum(int(writer.communicate()[0]) for writer in writers) == 300
    with Library(tmp_path / "new.sqlite") as library:
        assert numbers_in(library) == list(range(300))


def test_ctrl_c_keeps_the_hands_read_but_not_the_mark(library, tmp_path):
    file = numbered(tmp_path / "a.txt", range(5))
    with pytest.raises(KeyboardInterrupt), library.intake() as adding:
        for hand in adding.read([file]):
            if hand.id == "2":
                raise KeyboardInterrupt
    assert numbers_in(library) == [0, 1, 2]
    assert library.add([file]) == 2


def test_a_full_disk_changes_nothing_and_the_hands_wait(library):
    def allow(pages):
        with library.database.reading() as db:
            db.execute(f"PRAGMA max_page_count = {pages}")

    adding = library.intake()
    for number in range(50):
        adding.add(
            *read(FIRST.replace("#900000000001", f"#{number}")), HandSource.of_table("t", "T")
        )
    allow(1)
    with pytest.raises(LibraryError, match="full"):
        adding.save()
    assert numbers_in(library) == []
    allow(10**6)
    adding.save()
    assert numbers_in(library) == list(range(50))
    assert {player["hands"] for player in contents(library)["players"]} == {50}


def test_a_deletion_by_another_process_does_not_confuse_an_import(library):
    adding, table = library.intake(), HandSource.of_table("t", "T")
    adding.add(*read(FIRST), table)
    adding.save()
    with Library(library.path) as other:
        other.clear()
        with other.intake() as theirs:
            theirs.add(*read(HAND.format("????", "????", "????")), table)
    adding.add(*read(FIRST), table)
    adding.save()
    assert [hand.site for hand in library.hands(library.ids(Filter(player="Eli")))] == [
        "PokerStars"
    ]


def test_a_second_players_record_adds_their_cards(library):
    with library.intake() as adding:
        for holes in (("AhKh", "????", "????"), ("????", "7c2d", "????"), ("AhKh", "????", "????")):
            adding.add(*read(HAND.format(*holes)), HandSource.of_table("t", "T"))
            adding.save()
    assert (adding.new, adding.repeats, adding.completed) == (1, 2, 1)
    assert library.ids(Filter(player="Ann", cards="AKs")) == [1]
    assert library.ids(Filter(player="Bo", cards="72o")) == [1]
    assert contents(library)["hands"] == 1


def test_records_that_contradict_each_other_leave_the_first(library):
    with library.intake() as adding:
        for holes in (("AhKh", "????", "????"), ("????", "Ah2d", "????")):
            adding.add(*read(HAND.format(*holes)), HandSource.of_table("t", "T"))
    assert [len(hole) for hole in library.hand(1).played.holes] == [2, 0, 0]


@pytest.mark.parametrize(
    ("guests", "holders", "seen"),
    [
        ({0: "ann", 1: "bo"}, ["ann"], {"AKs", "QQ"}),
        ({0: "ann", 1: "bo"}, [], {"QQ"}),
        ({0: "ann", 1: "bo"}, [intake.OWNER], {"QQ"}),
        ({0: "ann"}, [intake.OWNER], {"AKs", "72o", "QQ"}),
        ({0: "ann"}, ["bo"], {"72o", "QQ"}),
    ],
)
@pytest.mark.parametrize("download_first", [False, True])
def test_a_guests_cards_open_to_their_holder(library, guests, holders, seen, download_first):
    [hand] = read(HAND.format("AhKh", "7c2d", "QsQd"))
    with library.intake() as adding:
        if download_first:
            adding.add(hand, HandSource.of_upload(Path("their download")))
            adding.save()
        adding.add(hand, HandSource.of_table("t", "T"), guests)
        adding.add(hand, HandSource.of_upload(Path("their download")))
    with Library(library.path, holders) as theirs:
        ranges = ("AKs", "72o", "QQ")
        assert {cards for cards in ranges if theirs.ids(Filter(cards=cards))} == seen
        assert {
            r for r, hole in zip(ranges, theirs.hand(1).played.holes, strict=True) if hole
        } == seen


def test_deleted_hands_leave_no_name_behind_and_can_come_back(cli, library, tmp_path):
    files = [numbered(tmp_path / "a.txt", range(300)), SAMPLES / "winamax.txt"]
    library.add(files)
    size, kept = library.path.stat().st_size, len(library.ids(Filter(room="Winamax")))
    assert b"PokerStars" in library.path.read_bytes()
    run = cli("hands", "--room", "pokerstars", "--delete", "--library", library.path, "--json")
    assert run.json == {"deleted": 300}
    assert b"PokerStars" not in library.path.read_bytes()
    assert library.path.stat().st_size < size / 2
    assert contents(library)["hands"] == kept
    assert library.add(files) == 300


def test_deleting_a_source_keeps_what_another_holds(cli, library, tmp_path):
    library.add([numbered(tmp_path / "old" / "a.txt", range(4)), numbered(tmp_path / "b", [3, 4])])
    shutil.rmtree(tmp_path / "old")
    run = cli("library", "--delete", tmp_path / "old", "--library", library.path, "--json")
    assert run.json == {"deleted": 3}
    assert numbers_in(library) == [3, 4]
    assert [source["hands"] for source in library.sources()] == [2]
    assert cli("library", "--delete", tmp_path / "old", "--library", library.path).status == 2


def test_released_uploads_join_the_library_and_go_with_their_hands(cli, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parents[1] / "stored/v1/uploads", tmp_path / "uploads")
    monkeypatch.setenv("RAILBIRD_DATA", str(tmp_path))
    [upload] = (tmp_path / "uploads").glob("*.txt")
    before = upload.read_bytes()
    assert [hand["pot"] for hand in cli("hands", "--json").json["hands"]] == [240]
    assert upload.read_bytes() == before
    assert cli("hands", 1, "--delete").status == 0
    assert not list((tmp_path / "uploads").iterdir())
    assert cli("hands", "--json").json["total"] == 0


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (f"PRAGMA user_version = {database.VERSION + 1}", "a newer Railbird"),
        ("PRAGMA application_id = 7", "another program"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_left_alone(cli, library, statement, cause):
    if statement:
        with closing(sqlite3.connect(library.path)) as db:
            db.execute(statement)
    else:
        library.path.write_text(FIRST, "utf-8")
    before = library.path.read_bytes()
    run = cli("import", SAMPLES, "--library", library.path)
    assert run.status == 1 and cause in run.err and "hands.sqlite" in run.err
    assert library.path.read_bytes() == before


def test_a_damaged_record_is_named_and_can_be_deleted(cli, library, tmp_path):
    library.add(numbered(tmp_path / "a.txt", range(3)))
    with library.database.writing() as db:
        db.execute("UPDATE hands SET phh = 'variant = [' WHERE id = 2")
    assert "hand 2 of" in cli("hands", "--library", library.path).err
    assert cli("hands", 2, "--delete", "--library", library.path).status == 0
    assert numbers_in(library) == [0, 2]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE blocks SET data = substr(data, 2) WHERE name = 'net'",
        "UPDATE blocks SET name = 'tima' WHERE name = 'time'",
        "UPDATE games SET id = id + 64",
    ],
)
def test_a_damaged_index_is_named(cli, library, tmp_path, damage):
    library.add(numbered(tmp_path / "a.txt", range(3)))
    with pytest.raises(ZeroDivisionError), Library(library.path):
        raise ZeroDivisionError  # A fault of the program is not blamed on a whole file.
    with library.database.writing() as db:
        db.execute(damage)
    name = library.hand(1).played.setup.names[0]
    run = cli("results", name, "--library", library.path)
    assert run.status == 1 and "hands.sqlite is damaged" in " ".join(run.err.split())


def test_a_wait_for_another_writer_is_announced_and_can_be_interrupted(library, monkeypatch):
    def press_ctrl_c():
        raise KeyboardInterrupt

    monkeypatch.setattr(database, "_MOMENT_MILLISECONDS", 10)
    with closing(sqlite3.connect(library.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(KeyboardInterrupt):
            Library(library.path, on_wait=press_ctrl_c)


def test_asking_does_not_make_a_library(cli, tmp_path):
    run = cli("results", "Ann", "--library", tmp_path / "typo.sqlite")
    assert run.status == 2 and "railbird import" in run.err
    assert not list(tmp_path.iterdir())
