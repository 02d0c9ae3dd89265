"""Live hands in the library, and play beside a library that cannot take them."""

import errno
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from railbird.cards.card import format_cards
from railbird.history.phh_writer import format_replayed
from railbird.history.sources import read_bytes
from railbird.server.tables import archive, lobby
from railbird.server.tables.seats import holder_of
from railbird.store.folders import LIBRARY_FILE
from railbird.store.library.database import Database
from railbird.store.library.filter import Filter
from railbird.store.library.library import Library
from server.tables.guests import play_hand
from server.tables.saving import fold, said, sql
from server.tables.test_secrecy import cards_in
from server.waiting import until


@pytest.fixture
def path(tmp_path):
    return tmp_path / LIBRARY_FILE


def filed(path):
    with Library(path) as library:
        return list(library.hands())


def pair_at(table):
    return [table.guest("Ann"), table.guest("Bo")]


def test_hands_are_filed_as_their_download_has_them(boot, open_table, path, tmp_path):
    server, downloads = boot(save_seconds=60), []
    for options in (
        {"chairs": 3, "bots": ["chump", "kettle@skill=0.4"], "name": "Den"},
        {"chairs": 5, "bots": ["chump"], "game": "shortdeck", "ante": 1, "button_blind": True},
        {"chairs": 2, "bots": ["chump"], "game": "omaha", "tournament": "sng_heads_up"},
        {"chairs": 2, "bots": ["chump"], "game": "omaha", "tournament": "sng_heads_up"},
    ):
        guest = open_table(server, **options).guest("nit")
        guest.turn()
        guest.send("leave")
        guest.next("hand", lambda hand: hand["result"])
        downloads.append(tmp_path / f"{len(downloads)}.phhs")
        downloads[-1].write_text(guest.get("/hands").text)

    with Library(path) as library:
        assert library.add(downloads) == 0
    cash, short, *sngs = hands = filed(path)
    for hand, file in zip(hands, downloads, strict=True):
        [downloaded] = read_bytes(file.read_bytes(), file.name)
        assert format_replayed(downloaded) == format_replayed(hand)
        assert (hand.site, hand.time_zone) == ("Railbird", "UTC")
        assert abs(datetime.now(UTC) - hand.time.replace(tzinfo=UTC)) < timedelta(minutes=5)
    assert set(cash.people) == {"nit (guest)", "chump", None}
    assert (cash.table, cash.stakes, cash.tournament) == ("Den", "cash_nl_5_10", False)
    assert (short.stakes, short.table_size) == ("cash_sd_1_10", 5)
    assert {(hand.tournament, hand.stakes) for hand in sngs} == {(True, "sng_plo_2max")}
    assert len({hand.event for hand in sngs}) == 2


def test_a_guests_unshown_cards_open_only_to_that_guest(boot, open_table, path, tmp_path, cli):
    server = boot(save_seconds=60)
    table = open_table(server, chairs=3, bots=["chump"], tournament="sng_6max")
    ann, bo = pair_at(table)

    def fold_to_a_bet(guest, hand):
        guest.act(hand, "fold" if hand["legal"]["to_call"] or guest is ann else "call")

    ended = [play_hand([ann, bo], fold_to_a_bet) for _ in range(3)]
    cash = open_table(server, chairs=3)
    away, alone = cash.guest("Bo"), cash.guest()
    away.send("away", away=True)
    away.next("table", lambda table: table["chairs"][0]["away"])
    alone.sit("Ann")
    cash.host().send("add_bot", bot="chump")
    alone.turn()
    alone.send("leave")  # Bo sat this hand out, and must not see her cards either.
    ended.append(alone.next("hand", lambda hand: hand["result"]))
    for guest in (ann, alone):
        (tmp_path / "own.phhs").write_text(guest.get("/hands").text)
        assert cli("import", tmp_path / "own.phhs", "--library", path).status == 0
    server.stop()

    def run(*arguments):
        done = cli("hands", "--library", path, *arguments)
        assert done.status == 0, done.err
        return done.out

    run("--to", tmp_path / "all.phhs")
    written = list(read_bytes((tmp_path / "all.phhs").read_bytes(), "all.phhs"))
    assert len(written) == len(ended)
    for id, hand in enumerate(ended, 1):
        hole = hand["players"][hand["seat"]]["hole"]
        hers = Filter.of(player="Ann", cards=hole)
        for holders in ([holder_of(bo.secret), holder_of(away.secret)], ()):
            with Library(path, holders) as library:
                assert not cards_in(hole) & cards_in(format_replayed(library.hand(id)))
                assert not library.ids(hers)
        with Library(path, [holder_of(ann.secret), holder_of(alone.secret)]) as library:
            assert format_cards(library.hand(id).played.holes[hand["seat"]]) == hole
            assert id in library.ids(hers)
        printed = run(id) + run(id, "--json") + format_replayed(written[id - 1])
        assert not cards_in(hole) & cards_in(printed)
        assert not json.loads(run("--player", "Ann", "--cards", hole, "--json"))["hands"]
    assert not any(h["cards"] for h in json.loads(run("--player", "Ann", "--json"))["hands"])
    assert not any(guest.secret.encode() in path.read_bytes() for guest in (ann, bo, table))


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_play_goes_on_while_an_import_holds_the_library(
    boot, open_table, path, caplog, monkeypatch, lock
):
    monkeypatch.setattr(archive, "BUSY_SECONDS", 0.1)
    Database(path).close()
    server = boot()
    with closing(sqlite3.connect(path, isolation_level=None)) as importer:
        importer.execute(f"BEGIN {lock}")
        guests = pair_at(open_table(server, chairs=2))
        until(lambda: said(caplog))
        for number in (1, 2, 3):
            play_hand(guests, fold)
            assert guests[0].get(f"/hands/{number}").status_code == 200
        assert said(caplog) == [f"the tables play on unsaved: the library {path} is busy"]
    server.stop()
    assert len(filed(path)) == 3


@pytest.mark.parametrize("fault", ["not a database", "a newer Railbird"])
def test_a_library_that_cannot_be_used_is_left_alone(
    boot, open_table, path, caplog, monkeypatch, fault
):
    monkeypatch.setattr(archive, "MAX_WAITING", 2)
    Database(path).close()
    sql(path.parent, "PRAGMA user_version = 99")
    if fault == "not a database":
        path.write_bytes(b"milk, eggs" * 500)
    before, server = path.read_bytes(), boot()
    guests = pair_at(open_table(server, chairs=2))
    for _ in range(4):
        play_hand(guests, fold)
    assert [guests[0].get(f"/hands/{n}").status_code for n in (2, 3, 4)] == [503, 200, 200]
    assert server.http.get("/v1/rooms/abc").status_code == 503
    server.stop()
    unusable, overflow = said(caplog)
    assert fault in unusable and "the oldest are being lost" in overflow
    assert server.losses == ["the library has lost at least 2 hands"]
    assert path.read_bytes() == before


def test_a_full_disk_saves_nothing_by_halves_and_all_once_there_is_room(
    boot, open_table, path, caplog, monkeypatch
):
    server = boot()
    guests = pair_at(open_table(server, chairs=2))
    until(
        lambda: path.exists() and path.stat().st_size and sql(path.parent, "SELECT * FROM tables")
    )

    def fill_up(*_):
        raise sqlite3.OperationalError("database or disk is full")

    def saved():
        [[state]] = sql(path.parent, "SELECT state FROM tables")
        replays = sql(path.parent, "SELECT number FROM replays")
        return json.loads(state)["hands"], len(replays), len(filed(path))

    with monkeypatch.context() as patch:
        patch.setattr("railbird.store.library.intake.append_hands", fill_up)
        for _ in range(2):
            play_hand(guests, fold)
            assert "[1]" in guests[0].get("/hands").text
        assert saved() == (0, 0, 0)
    until(lambda: saved() == (2, 2, 2) and len(said(caplog)) > 1)
    full, mended = said(caplog)
    assert "disk is full" in full and "saved again" in mended


def test_a_stop_does_not_wait_for_ever(boot, open_table, path, caplog, monkeypatch):
    monkeypatch.setattr(lobby, "STOP_SECONDS", 0.1)
    Database(path).close()
    server = boot()
    with closing(sqlite3.connect(path, isolation_level=None)) as importer:
        importer.execute("BEGIN IMMEDIATE")
        play_hand(pair_at(open_table(server, chairs=2)), fold)
        server.stop()
        assert server.losses == ["the library has lost at least 1 hand"]
        assert not any("lost" in line for line in said(caplog))


def test_a_stop_tells_of_the_losses_of_both_the_library_and_the_profiles(
    boot, open_table, path, monkeypatch
):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("railbird.store.profiles.write_whole", fill_up)
    path.write_bytes(b"milk, eggs" * 500)
    server = boot()
    play_hand(pair_at(open_table(server, chairs=2)), fold)
    server.stop()
    [loss] = server.losses
    assert "library has lost at least 1 hand, and the profiles have lost at least 1 hand" in loss
