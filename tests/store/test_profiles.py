import errno
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from filelock import FileLock

from opponents.scripted import maniac, play, sitting, station, watch
from railbird.errors import RailbirdError
from railbird.history.phh_log import PhhLog
from railbird.history.phh_writer import format_phh
from railbird.history.sources import distinct_hands
from railbird.opponents.accuracy import Accuracy
from railbird.opponents.observer import Observer
from railbird.opponents.profile import Profile
from railbird.opponents.summary import starting_range, summarize
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, player_tendencies
from railbird.store.ledger import Ledger, learn
from railbird.store.profile_file import (
    DamagedProfile,
    NewerProfile,
    ProfileKey,
    StoredProfile,
    decode_profile,
    encode_profile,
)
from railbird.store.profiles import ProfileStore

STAKES = "cash_nl_1_2"
HAND = play("6 c  c 8 c  c c  c c", ("Ann", "Bo"))


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def store(tmp_path, warnings):
    return ProfileStore(tmp_path / "profiles", warnings.append)


def save(store, hand=HAND, stakes=STAKES, **options):
    ledger = Ledger(store)
    ledger.add(hand.result, stakes, "main", **options)
    return ledger.save()


def anns_file(store):
    return store.root / STAKES / "player_Ann.json"


def start(store, code):
    """Another process, with `ledger` and `add()` at hand."""
    prelude = (
        f"import os, sys; sys.path.append({str(Path(__file__).parents[1])!r})\n"
        "from opponents.scripted import play\n"
        "from railbird.store.ledger import Ledger, ProfileStore\n"
        f"ledger = Ledger(ProfileStore({str(store.root)!r}))\n"
        f"def add(): ledger.add(play('6 f', ('Ann', 'Bo')).result, {STAKES!r}, 'main')\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", prelude + code], **pipes)


def test_saving_in_pieces_equals_watching_throughout(store):
    hands = [HAND, play("f", ("Bo", "Ann")), HAND]
    for hand in hands:
        save(store, hand)
    watched, loaded = watch(hands, Observer(100)), store.observer(STAKES, "main", ["Ann", "Bo"])
    assert (loaded.players, loaded.table) == (watched.players, watched.table)
    assert json.loads(anns_file(store).read_text())["version"] == 1
    assert (store.root / STAKES / "table_main.json").is_file()
    assert store.player("cash_nl_5_10", "Ann") == Profile()


def test_accuracy_adds_up_on_disk(store):
    score = Accuracy(1, 2.0, 4.0, 1.0, 0.25, -0.25)
    for _ in range(2):
        save(store, accuracy={"Ann": score})
    assert store.player(STAKES, "Ann").accuracy == store.table(STAKES, "main").accuracy
    assert store.player(STAKES, "Ann").accuracy == score + score


def test_a_hand_counts_once_until_the_profile_is_deleted(store):
    for _ in range(2):
        save(store, identity=b"one")
    assert store.delete(ProfileKey(STAKES, "player", "Ann"))
    assert not store.delete(ProfileKey(STAKES, "player", "Ann"))
    gained = {key.name: hands for key, hands in save(store, identity=b"one").items()}
    assert gained == {"Ann": 1, "Bo": 0, "main": 0}
    assert store.player(STAKES, "Ann").hands == store.player(STAKES, "Bo").hands == 1


def test_two_processes_lose_nothing(store):
    code = "print(flush=True); input()\nfor _ in range(25): add(); ledger.save()"
    with start(store, code) as one, start(store, code) as other:
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            process.stdin.write(b"\n")
            process.stdin.flush()
    assert store.player(STAKES, "Ann").hands == store.table(STAKES, "main").hands == 50


def test_threads_that_share_a_ledger_lose_nothing(store):
    ledgers = [Ledger(store), Ledger(store)]

    def work(number):
        ledgers[number % 2].add(HAND.result, STAKES, "main")
        ledgers[number % 2].save()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(40)))
    assert store.player(STAKES, "Bo").hands == 40


def test_a_kill_in_mid_write_loses_nothing_saved(store, warnings):
    save(store)
    die = "os.fsync = lambda file: (os.ftruncate(file, 40), os._exit(9))\nadd(); ledger.save()"
    with start(store, die) as process:
        assert process.wait() == 9
    assert [stored.profile.hands for stored in store.profiles()] == [1, 1, 1]
    save(store)
    assert (store.player(STAKES, "Ann").hands, warnings) == (2, [])


def test_a_full_disk_loses_nothing_and_the_retry_counts_nothing_twice(store, monkeypatch):
    save(store)
    ledger, room = Ledger(store), [True]

    def fill_up(file):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()

    ledger.add(HAND.result, STAKES, "main")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="player_Bo"):
        patch.setattr(os, "fsync", fill_up)
        ledger.save()
    assert [stored.profile.hands for stored in store.profiles()] == [2, 1, 1]
    ledger.add(HAND.result, STAKES, "main")
    ledger.save()
    assert [stored.profile.hands for stored in store.profiles()] == [3, 3, 3]


def test_a_lock_that_is_never_released_is_an_error_and_no_hang(store, monkeypatch):
    save(store)
    monkeypatch.setattr("railbird.store.profiles.LOCK_SECONDS", 0.05)
    with FileLock(store.root / STAKES / ".lock"), pytest.raises(RailbirdError, match="has held"):
        save(store)


def edited(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[:200],
        lambda text: "[]",
        lambda text: "[" * 100_000,
        lambda text: text.replace('"vpip": [1, 1]', '"vpip": [2, 1]'),
        edited(hands=-1),
        edited(version="one"),
        edited(recent={}),
        edited(recent_shortness=float("nan")),
        edited(accuracy={"reads": 1, "bits": float("inf")}),
        edited(accuracy={"reads": 2, "bits": 1e308}),
        edited(showdowns={"ZZ": 1}),
        edited(learnt="AAAA"),
        edited(name="Zed"),
        edited(name=["Ann"]),
    ],
)
def test_a_damaged_file_is_set_aside_and_play_goes_on(store, warnings, damage):
    save(store)
    file = anns_file(store)
    damaged = damage(file.read_text())
    file.write_text(damaged)
    assert store.player(STAKES, "Ann") == Profile()
    file.write_text(damaged)
    save(store)
    assert store.player(STAKES, "Ann").hands == 1
    assert [aside.read_text() for aside in file.parent.glob("*.damaged-*")] == [damaged] * 2
    assert len(warnings) == 2 and "player_Ann.json is damaged" in warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_still_reads(store, encoding):
    save(store)
    file = anns_file(store)
    file.write_text(file.read_text(), encoding=encoding, newline="\r\n")
    assert store.player(STAKES, "Ann").hands == 1


def test_a_newer_versions_file_is_never_overwritten(store, warnings):
    save(store)
    anns_file(store).write_text('{"version": 2}')
    assert store.player(STAKES, "Ann") == Profile()
    save(store)
    assert anns_file(store).read_text() == '{"version": 2}'
    assert store.player(STAKES, "Bo").hands == 2
    assert len(warnings) == 1 and "version 2" in warnings[0]


def test_any_name_gets_its_own_file_inside_the_folder(store, tmp_path, warnings):
    names = ["../x", "..", "/x", "a\\b", "CON", "Bob", "bob", "BOB", "bob.", "bob ", "😀", "😎", ""]
    names += ["x" * 500, "x" * 501, "é", "e\u0301", "a\0b", "\x1b[31m", "\udc80", "*"]
    for stakes in (STAKES, "../up", "con"):
        for name in names:
            save(store, play("f", (name, "Ann")), stakes)
    files = [file.relative_to(store.root) for file in tmp_path.rglob("player_*")]
    assert len({str(file).casefold() for file in files}) == 3 * (len(names) + 1)
    assert all(
        len(file.parts) == 2 and len(file.name) < 80 and str(file).isascii() for file in files
    )
    assert {stored.key.name for stored in store.profiles()} == {*names, "Ann", "main"}
    store.delete(ProfileKey(STAKES, "player", "Bob"))
    assert [name for name in names if store.player(STAKES, name).hands != 1] == ["Bob"]
    assert not warnings


def test_names_that_differ_in_case_keep_the_files_that_the_release_gave_them(store, warnings):
    folder = store.root / STAKES
    files = {"Bob": "player_Bob.json", "bob": "player_bob+74f32b2bb966a492.json"}
    folder.mkdir(parents=True)
    for name, file in files.items():
        (folder / file).write_bytes(
            encode_profile(StoredProfile(ProfileKey(STAKES, "player", name)))
        )
    save(store, play("f", ("bob", "BOB")))
    assert [store.player(STAKES, name).hands for name in ("Bob", "bob", "BOB")] == [0, 1, 1]
    store.delete(ProfileKey(STAKES, "player", "Bob"))
    save(store, play("f", ("bob", "BOB")))
    assert [store.player(STAKES, name).hands for name in ("Bob", "bob", "BOB")] == [0, 2, 2]
    assert len(list(folder.glob("player_*+*"))) == len(list(folder.glob("player_*"))) == 2
    assert not warnings


def test_a_disk_that_ignores_case_gives_nobody_a_namesakes_file(store, warnings):
    save(store)
    alias = anns_file(store).with_name("player_ann.json")
    if not alias.exists():
        alias.hardlink_to(anns_file(store))
    assert store.player(STAKES, "ann") == Profile()
    assert not store.delete(ProfileKey(STAKES, "player", "ann"))
    save(store, play("f", ("ann", "Bo")))
    assert [store.player(STAKES, name).hands for name in ("Ann", "ann")] == [1, 1]
    assert alias.read_bytes() == anns_file(store).read_bytes() and not warnings


def test_any_edit_gives_a_usable_profile_or_a_named_fault():
    profile = watch(sitting({"Ann": maniac, "Bo": station}, 60)).players["Ann"]
    profile.accuracy = Accuracy(5, 4.0, 9.0, 4.5, 1.0, -0.2)
    text = encode_profile(StoredProfile(ProfileKey(STAKES, "player", "Ann"), profile)).decode()
    numbers = [found.span() for found in re.finditer(r"(?<=[ \[])-?[0-9][0-9.e-]*", text)]
    values = [
        "0",
        "-1",
        "1e9",
        "1e308",
        "-1e308",
        "1e-320",
        "9" * 5000,
        "null",
        "true",
        '"x"',
        "[]",
    ]
    random, usable = Random(1), 0
    for _ in range(600):
        start, stop = random.choice([*numbers, sorted(random.sample(range(len(text)), 2))])
        try:
            read = decode_profile((text[:start] + random.choice(values) + text[stop:]).encode())
        except (DamagedProfile, NewerProfile):
            continue
        tendencies = player_tendencies(read.profile, DEFAULT_TENDENCIES)
        shown = [summarize(read.profile, tendencies), starting_range(tendencies)]
        usable += bool(json.dumps(shown, allow_nan=False))
    assert usable > 50


def test_an_interrupted_lesson_keeps_the_hands_that_it_read(store, tmp_path):
    log = tmp_path / "log.phhs"
    with PhhLog(log) as writer:
        writer.add(format_phh(play("6 f f f f f")))

    def hands():
        yield from distinct_hands([log])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learn(store, hands())
    assert store.player(STAKES, "Ann").hands == 1


def test_ctrl_c_during_the_last_save_loses_nothing(store, tmp_path, monkeypatch):
    def interrupt(file):
        monkeypatch.undo()
        raise KeyboardInterrupt

    with PhhLog(log := tmp_path / "log.phhs") as writer:
        writer.add(format_phh(HAND))
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        learn(store, distinct_hands([log]))
    assert [stored.profile.hands for stored in store.profiles()] == [1, 1, 1]
