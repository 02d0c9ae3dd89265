import pytest

from opponents.scripted import NAMES, erratic, maniac, nit, play, sitting, station, watch
from railbird.history.phh_log import PhhLog
from railbird.history.phh_writer import format_phh
from railbird.store.ledger import Ledger
from railbird.store.profiles import ProfileStore

STAKES = "cash_nl_1_2"


def logged(path, hands):
    with PhhLog(path) as log:
        for hand in hands:
            log.add(format_phh(hand, hand=hand.number, table="main"))
    return path


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    hands = sitting({"Ann": nit, "Bo": maniac, "Cy": station}, 120)
    return logged(tmp_path_factory.mktemp("hands") / "game.phhs", hands)


@pytest.fixture
def folder(cli, history, tmp_path):
    assert cli("learn", history, "--profiles", tmp_path, "--json").json["new_hands"] == 120
    return tmp_path


def test_stats_count_a_repeated_hand_once(cli, history):
    players = cli("stats", history, history, "--json").json["players"]
    assert (players["Bo"]["hands"], players["Cy"]["pfr"]) == (120, [0, 120])
    assert "0 of 3" in cli("stats", history, "--min-hands", 121).out


def test_profiles_learnt_from_a_log_equal_the_observers(cli, tmp_path):
    hands = list(sitting({name: erratic(seed) for seed, name in enumerate(NAMES)}, 150))
    cli("learn", logged(tmp_path / "log.phhs", hands), "--profiles", tmp_path, "--half-life", 30)
    held, learnt = watch(hands), ProfileStore(tmp_path).observer(STAKES, "main", NAMES)
    profiles = [learnt.table, *learnt.players.values()]
    assert learnt.table.accuracy.reads == sum(one.accuracy.reads for one in profiles[1:]) > 20
    for profile in profiles:
        profile.accuracy = held.table.accuracy  # An observer alone checks no read.
    assert (learnt.players, learnt.table) == (held.players, held.table)


def test_learning_twice_changes_nothing(cli, history, folder):
    before = {file: file.read_bytes() for file in folder.rglob("*.json")}
    report = cli("learn", history, "--profiles", folder, "--json").json
    assert (report["hands"], report["new_hands"], report["players_updated"]) == (120, 0, 0)
    assert {file: file.read_bytes() for file in folder.rglob("*.json")} == before


def test_anonymous_players_get_no_profile(cli, tmp_path):
    log = logged(tmp_path / "log.phhs", [play("6 f f", ("Hero", "Player1", "Player2"))])
    cli("learn", log, "--profiles", tmp_path)
    assert [stored.key.name for stored in ProfileStore(tmp_path).profiles()] == ["Hero", "main"]
    assert list(cli("stats", log, "--json").json["players"]) == ["Hero"]
    assert len(cli("stats", log, "--anonymous", "--json").json["players"]) == 3


def test_the_list_and_the_detail(cli, folder):
    assert "calling station" in cli("profiles", "--profiles", folder).out
    assert "main" in cli("profiles", "--tables", "--profiles", folder).out
    ann, bo = (cli("profiles", name, "--profiles", folder).out for name in ("Ann", "Bo"))
    assert "AKs" in ann and "J6o" not in ann and "J6o" in bo
    (row,) = cli("profiles", "Ann", "--profiles", folder, "--json").json["profiles"]
    assert (row["hands"], row["type"], row["tier"], len(row["range"])) == (
        120,
        "nit",
        "player",
        169,
    )


def test_deleting(cli, folder):
    assert cli("profiles", "--delete", "--profiles", folder).status == 2
    assert cli("profiles", "Bo", "--delete", "--profiles", folder).status == 0
    left = cli("profiles", "--profiles", folder, "--json").json["profiles"]
    assert [row["name"] for row in left] == ["Ann", "Cy"]


def test_hands_are_new_again_to_a_deleted_player(cli, history, folder):
    cli("profiles", "Bo", "--delete", "--profiles", folder)
    report = cli("learn", history, "--profiles", folder, "--json").json
    assert (report["new_hands"], report["players_updated"]) == (120, 1)


def test_stakes_are_listed_by_size(cli, tmp_path):
    blinds = ["0.02_0.05", "0.05_0.1", "0.1_0.25", "1_2", "5_10", "10_20", "100_200"]
    order = [*[f"cash_nl_{pair}" for pair in blinds], "cash_plo_1_2", "sng_2max", "sng_10max"]
    ledger = Ledger(ProfileStore(tmp_path))
    for stakes in order:
        ledger.add(play("f", ("Ann", "Bo")).result, stakes, "main")
    ledger.save()
    rows = cli("profiles", "Ann", "--profiles", tmp_path, "--json").json["profiles"]
    assert [row["stakes"] for row in rows] == order


def test_wrong_calls_name_their_cause(cli, history, folder):
    for arguments, cause in [
        (["profiles", "Zed", "--profiles", folder], "no player 'Zed'"),
        (["profiles", "ann", "--profiles", folder], "Did you mean 'Ann'?"),
        (["profiles", "--stakes", "cash_nl_1_3", "--profiles", folder], STAKES),
        (["profiles", "--profiles", folder / "absent"], "no such folder"),
        (["learn", history, "--profiles", history], "need a folder"),
        (["learn", history, "--profiles", folder, "--half-life", 0], "half-life"),
        (["reads", history, "--bot", "opponents.scripted:nit"], "no ranges"),
    ]:
        run = cli(*arguments)
        assert run.status == 2 and cause in run.err


def test_learning_says_when_a_newer_file_was_left_alone(cli, history, folder):
    (folder / STAKES / "player_Bo.json").write_text('{"version": 7}')
    run = cli("learn", history, "--profiles", folder)
    assert run.status == 1 and "version 7" in run.err


def test_names_print_as_plain_text(cli, tmp_path):
    name = "[red]\x1b[2J:smile:"
    log = logged(tmp_path / "log.phhs", [play("6 c  c c c c c c", (name, "Bo"))])
    cli("learn", log, "--profiles", tmp_path)
    listing = ["profiles", "--profiles", tmp_path]
    for arguments in (["stats", log], ["reads", log], listing, [*listing, name]):
        assert "[red]\\x1b[2J:smile:" in cli(*arguments).out


def test_reads_score_each_player_who_acted_on_the_flop(cli, tmp_path):
    hands = [play("6 c f f f c  c 9 f c  c 20 f"), play("200 f f f f c"), play("6 f f f f f")]
    log = logged(tmp_path / "log.phhs", hands)
    assert set(cli("reads", log, "--json").json["players"]) == {"Bo", "Cy", "Di"}
    blind = cli("reads", log, "--bot", "g48@ranges=random", "--json").json
    assert (blind["reads"], blind["bits_gained"]) == (3, pytest.approx(0, abs=1e-9))


def test_reads_on_held_out_real_hands(cli, shared_hands):
    folder = shared_hands / "pluribus"
    files = [*folder.glob("*[369].phhs"), *folder.glob("*[369]b.phhs")]
    score = cli("reads", *sorted(files), "--bot", "g48", "--json").json
    assert score["reads"] > 1000 and score["bits_gained"] >= 1.5
    assert score["in_range_rate"] == pytest.approx(0.9, abs=0.06)
