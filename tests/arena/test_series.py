import tomllib

import pytest

from railbird import Action
from railbird.arena.comparing.compare import compare
from railbird.arena.match import series
from railbird.arena.structure import find_structure, structure_files
from railbird.bots.parameters import ConfigError
from railbird.errors import Interrupted

QUICK = """format = 1
seats = 4
stack = 300
payouts = [70, 30]
hands_per_level = 3
levels = [[10, 20], [25, 50, 5]]
"""


@pytest.fixture
def quick(tmp_path):
    (tmp_path / "quick.toml").write_text(QUICK)
    return tmp_path / "quick.toml"


@pytest.mark.parametrize("name", structure_files())
def test_a_shipped_structure_plays_and_its_prizes_add_up(name):
    result = series(["gen3", "flock"], name, 1, workers=1)
    assert len(result.players) == find_structure(name).seats
    assert sum(player.roi_percent for player in result.players) == pytest.approx(0)


@pytest.mark.parametrize("game", ["holdem", "omaha", "shortdeck"])
def test_a_log_replays_and_is_learnt_under_the_tournaments_key(game, quick, cli, tmp_path):
    log, profiles = tmp_path / "log.phhs", tmp_path / "profiles"
    call = ["match", "g48", "kettle", "--sng", quick, "--tournaments", 12, "--game", game]
    found = cli(*call, "--workers", 1, "--log", log, "--json").json
    assert [sum(player["places"]) for player in found["players"]] == [12] * 4
    replayed = cli("replay", log, "--json").json["hands"]
    assert [hand["status"] for hand in replayed] == ["ok"] * found["hands"]
    assert tomllib.loads(log.read_text())["1"]["_payouts"] == [280, 120]
    assert cli("learn", log, "--profiles", profiles).status == 0
    [key] = [path.name for path in profiles.iterdir() if path.name.startswith(("sng", "cash"))]
    assert key.startswith("sng_") and key.endswith("4max")
    again = cli(*call, "--workers", 1, "--profiles", profiles, "--json").json
    assert again["players"] != found["players"]


def test_the_result_does_not_depend_on_the_workers(quick):
    one, two = (series(["gen3", "kettle"], quick, 26, 3, workers=n).players for n in (1, 2))
    assert one == two


def test_a_users_bot_sees_the_prizes_still_to_be_won(quick):
    seen = set()

    def watcher(view):
        seen.add(view.payouts)
        return Action.call()

    series([watcher, "flock"], "sng_9max", 3)
    assert (450, 270, 180) in seen <= {(450, 270, 180), (450, 270)}


def test_ctrl_c_keeps_the_finished_tournaments(quick):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        series(["gen3", "flock"], quick, 1000, workers=1, progress=interrupt)
    assert stopped.value.result.tournaments == 12


def test_compare_reports_the_return_per_tournament(quick, cli, tmp_path):
    call = ["compare", "gen3", "gen3@sng_push_shift=-3,sng_call_shift=3", "--sng", quick]
    found = cli(*call, "--tournaments", 120, "--workers", 1, "--json").json
    assert (found["verdict"], found["tournaments"]) == ("a", 120)
    assert found["rate_a"]["mean"] == pytest.approx(-found["rate_b"]["mean"], abs=1)
    stages = found["breakdown"]["stage"].values()
    assert sum(part["mean"] for part in stages) == pytest.approx(found["difference_roi_percent"])


def test_the_raw_return_is_the_prize_less_the_buy_in(quick):
    result = compare("gen3", "gen3", sng=quick, tournaments=1, field="flocks", workers=1)
    assert round(result.curve[-1].raw_a, 6) in (-100, 20, 180)
    assert result.difference_bb_per_100 == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("match g48 nit --sng sng_9mx", "Did you mean 'sng_9max'"),
        ("match g48 nit nit --sng sng_heads_up", "seats 2 bots, not 3"),
        ("match g48 nit --sng sng_9max --hands 5", "--tournaments"),
        ("match g48 nit --sng sng_9max --rake 0.1", "--rake is for cash games"),
        ("compare g48 nit --tournaments 5", "--sng"),
        ("compare g48 nit --sng sng_9max --seats 10", "2 to 9"),
        ("sweep g48 -p call_base --sng sng_9max --stack 5", "--stack is for cash games"),
    ],
)
def test_a_wrong_call_is_named(call, cause, cli):
    run = cli(*call.split())
    assert run.status == 2 and cause in run.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "format 2"),
        ("seats = 4", "seats = 10", "2 to 9"),
        ("seats = 4", "seat = 4", "Did you mean 'seats'"),
        ("stack = 300", "", "stack: Field required"),
        ("70, 30", "30, 70", "largest down"),
        ("70, 30", "0.7, 0.3", "add up to 1%"),
        ("[25, 50, 5]", "[25]", "levels, entry 2"),
        ("[25, 50, 5]", "[5, 10]", "level 2: the big blind falls"),
        ("[10, 20]", "[0, 20]", "level 1: the small blind"),
    ],
)
def test_a_faulty_structure_is_named(old, new, cause, quick):
    quick.write_text(QUICK.replace(old, new))
    with pytest.raises(ConfigError, match=cause) as fault:
        find_structure(quick)
    assert "quick.toml" in str(fault.value)


def test_a_name_from_the_network_opens_no_file(quick):
    with pytest.raises(ConfigError, match="unknown"):
        find_structure(quick, files=False)
