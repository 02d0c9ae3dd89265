"""What a release has stored opens in every later one. Never edit a file here: add a version.

The values that a preset supplies may be retuned, so only what a file itself holds is asserted.
"""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from railbird import Solution, match, solve
from railbird.arena.comparing.field import find_field
from railbird.arena.leagues.results_file import read_results
from railbird.arena.structure import find_structure
from railbird.bots.files import load_preset
from railbird.bots.personas.mood import Mood
from railbird.bots.policies.solved.rules import read_rules
from railbird.bots.spec import BotSpec
from railbird.errors import RailbirdError
from railbird.game.tournament import Level, Structure
from railbird.history.sources import read_bytes
from railbird.store.library.library import Library
from railbird.store.profile_file import decode_profile, encode_profile
from railbird.store.profiles import ProfileStore
from railbird.store.uploads import Uploads
from railbird.study.drilling.progress import answer_spot
from railbird.study.drilling.terms import DrillTerms
from railbird.tuning.sweeping.study import load_study

STAKES = "cash_nl_50_100"
CHUMP = f"profiles/{STAKES}/player_chump.json"


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("v1"), tmp_path / "v1"))


def edit(file, old, new):
    text = Path(file).read_text("utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new, 1), "utf-8")


def holds(found, stored):
    """Every stored value is there. A later version may add keys."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


@pytest.mark.parametrize("name", ["habit", "tree", "formula", "ranges", "persona", "clone"])
def test_a_bot_keeps_every_value_and_plays(name):
    file = Path(f"bots/{name}.toml")
    stored, bot = tomllib.loads(file.read_text("utf-8")), BotSpec.parse(file)
    assert stored.pop("format") == 1
    for key in ("description", "preflop", "postflop"):
        assert getattr(bot.config, key) == stored.pop(key)
    assert len(stored) > 10 and holds(bot.values, stored)
    assert match([bot, "chump"], hands=4, workers=1).hands == 4


def test_a_bot_that_extends_a_preset_follows_it():
    values = BotSpec.parse("bots/extending.toml").values
    assert values == load_preset("g48").values | {"bet_base": 0.25}


def test_a_bot_keeps_its_charts_and_clones():
    bot = BotSpec.parse("bots/solved.toml")
    stored = tomllib.loads(Path("bots/solved.toml").read_text("utf-8"))
    assert bot.values["charts"] == stored["charts"]
    assert tomllib.loads(bot.config.to_toml())["clones"].keys() == {"Zoë", "*"}
    assert match([bot, "chump"], hands=4, workers=1).hands == 4


def test_a_bot_keeps_its_rules_and_evidence():
    bot = BotSpec.parse("bots/planned.toml")
    rules = [str(rule) for rule in read_rules(bot.values["rules"])]
    assert rules == ["turn barrel heads-up, no pair: bet 75%", "vs open, premium+: raise 3.5x"]
    stored = tomllib.loads(Path("bots/observed.toml").read_text("utf-8"))["evidence"]
    assert BotSpec.parse("bots/observed.toml").config.evidence.model_dump(mode="json") == stored


def test_a_programs_file(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda program: program)
    bot = BotSpec.parse("bots/program.toml")
    assert (bot.name, bot.clock, bot.code.gives_mixes) == ("program", 2.5, True)
    assert (bot.code.words, Path(bot.code.folder).name) == (("node", "my bot.mjs"), "bots")


def test_the_parameters_of_a_users_code():
    assert BotSpec.parse("bots/tuned_code.toml").values == {"lowest_rank": 7}


def test_a_field():
    field = find_field("field.toml")
    assert [bot.name for bot in field.opponents] == ["clone", "g48@bet_base=0.3", "chump", "clone"]
    assert (field.stakes.stack, field.stakes.ante, field.stakes.button_blind) == (40, 0.5, True)
    assert (field.weight, field.description) == (2, "A short, heavy table.")


def test_a_sit_and_go_structure():
    levels, text = (Level(10, 20), Level(25, 50, 5)), "Four players, two paid."
    whole = Structure("structure", 4, 800, levels, (70, 30), 8, 50, "big_blind_ante", text)
    assert find_structure("structure.toml") == whole


def test_profiles():
    store = ProfileStore("profiles", pytest.fail)
    player, table = store.player(STAKES, "chump"), store.table(STAKES, "sitting 1 rotation 1")
    assert (player.hands, player.tally.pairs()["wtsd"], sum(player.showdowns)) == (6, (3, 5), 3)
    assert (table.hands, table.tally.hands, table.tally.pairs()["vpip"]) == (2, 6, (1, 5))
    files = list(Path("profiles").rglob("*.json"))
    assert len(files) == 2
    for data in map(Path.read_bytes, files):
        assert holds(json.loads(encode_profile(decode_profile(data))), json.loads(data))


def test_a_profile_still_knows_the_hands_that_it_holds(cli):
    before = Path(CHUMP).read_bytes()
    assert cli("learn", "hands.phhs", "--profiles", "profiles", "--json").json["hands"] == 6
    assert Path(CHUMP).read_bytes() == before


def test_a_mood():
    text = Path("mood.json").read_text("utf-8")
    mood = Mood.from_json(text)
    assert mood.label == "steaming" and holds(mood.to_json(), json.loads(text))


def test_a_study():
    stored = json.loads(Path("study.json").read_bytes())
    assert holds(load_study("study.json").model_dump(mode="json"), stored)


def test_a_finished_study_is_shown_though_its_bot_has_changed(cli):
    edit("study.json", load_study("study.json").fingerprint, "0" * 16)
    found = cli("sweep", "--study", "study.json", "--report", "report.html", "--json").json
    assert found["winner"] == {"bet_base": 0.46255, "ehs_calls": True}
    assert (found["trials_done"], found["gain_bb_per_100"]) == (3, pytest.approx(6.3586471))
    assert BotSpec.parse("study.toml").values["bet_base"] == 0.46255
    assert "ehs_calls" in Path("report.html").read_text("utf-8")
    assert "another sweep" in cli("sweep", "--study", "study.json", "--trials", 4).err


def test_a_league_keeps_its_rounds_and_takes_more(cli):
    before, (terms, rounds) = Path("league.jsonl").read_bytes(), read_results(Path("league.jsonl"))
    heading, *lines = map(json.loads, before.splitlines())
    assert holds(vars(terms), heading["terms"]) and len(rounds) == 6
    assert holds([one.model_dump(mode="json") for one in rounds], lines)
    call = "league chump gen2 --hands 10 --stack 40 --seed 7 --reruns 2 --results league.jsonl"
    assert cli(*call.split(), "--workers", 1, "--json").json["new_hands"] == 10
    assert Path("league.jsonl").read_bytes().startswith(before)


def test_hand_logs(cli):
    hands = cli("replay", "hands.phhs", "sit_and_go.phhs", "--to", "again.phhs", "--json").json
    assert [hand["pot"] for hand in hands["hands"]] == [100, 200, 1400, 500, 903, 550, 240]
    assert hands["hands"][2]["finishing_stacks"] == [10750, 9900, 9350]
    (hand,) = read_bytes(Path("sit_and_go.phhs").read_bytes(), "file")
    assert (hand.stakes, hand.table) == ("sng_3max", "tournament 1")
    stored, again = (
        tomllib.loads(Path(f).read_text("utf-8")) for f in ("hands.phhs", "again.phhs")
    )
    assert holds(again, stored)


def test_a_prediction_log_keeps_its_keys():
    """Only users' programs read these logs, so it is today's lines that must match the old."""

    def shapes(file):
        lines = [json.loads(line) for line in Path(file).read_text("utf-8").splitlines()]
        assert {line["version"] for line in lines} == {1}
        found = {(line["event"], key, type(line[key])) for line in lines for key in line}
        reads = [read for line in lines for read in line.get("opponents", ())]
        assert {len(read["range"]) for read in reads} == {169}
        return found | {("read", key, type(read[key])) for read in reads for key in read}

    match(["bots/tree.toml", "chump", "chump"], hands=30, predictions="today.jsonl")
    assert shapes("predictions.jsonl") <= shapes("today.jsonl")


def test_an_upload_and_its_index():
    (file,) = Uploads(Path.cwd()).files_of("sng_3max", "flock")
    assert [hand.pot for hand in read_bytes(file.read_bytes(), "file")] == [240]


@pytest.mark.parametrize(
    ("name", "ev", "against_lock"), [("seat", 213.44, 309.89), ("node", 32.373, 35.658)]
)
def test_a_solution_keeps_its_values_and_goes_on(name, ev, against_lock):
    solution = Solution.load(f"solutions/{name}.npz")
    found = solution.ev[0], solution.exploit.outcome.ev
    assert found == pytest.approx((ev, against_lock), rel=1e-4)
    assert solve(solution, target=0.05).exploitability_percent <= 0.05


def test_a_solution_keeps_a_fold_that_came_before_the_next_card():
    solution = Solution.load("solutions/late_fold.npz")
    assert solution.subgame.names == ["BB", "BTN"]
    assert solution.ev == pytest.approx((300, 0), abs=2)


@pytest.mark.parametrize(
    ("file", "key", "call"),
    [
        ("bots/clone.toml", "format = ", "bots bots/clone.toml"),
        ("bots/clone.toml", "format = ", "clone chump hands.phhs --out bots/clone.toml"),
        ("bots/tuned_code.toml", "format = ", "bots bots/tuned_code.toml"),
        ("field.toml", "format = ", "compare chump flock --field field.toml"),
        ("structure.toml", "format = ", "match chump flock --sng structure.toml"),
        ("study.json", '"format":', "sweep --study study.json"),
        ("league.jsonl", '"format":', "league chump flock --results league.jsonl"),
        (CHUMP, '"version": ', "learn hands.phhs --profiles profiles"),
        ("hands.phhs", "_railbird = ", "replay hands.phhs"),
    ],
)
def test_a_newer_file_is_refused_and_left_alone(file, key, call, cli):
    edit(file, f"{key}1", f"{key}2")
    before, run = Path(file).read_bytes(), cli(*call.split())
    assert run.status and Path(file).name in run.err
    assert any(cause in run.err for cause in ("format 2", "version 2", "newer Railbird"))
    assert Path(file).read_bytes() == before


def test_a_library(cli):
    def ask(*call):
        return cli(*call, "--library", "hands.sqlite", "--json").json

    with Library("hands.sqlite") as library:
        assert [hand.status for hand in library.hands()] == ["ok"] * 16
        assert library.add([Path(__file__).parents[1] / "cases/reported"]) == 0
    found = ask("results", "brisk_otter")
    assert (found["net"], found["rake"], round(found["all_in_net"], 2)) == (9.4, 1.62, 9.74)
    [report] = ask("report", "petrel.k")["reports"]
    assert (report["stats"]["three_bet"], report["stats"]["won_at_showdown"]) == ([1, 1], [0, 1])
    wanted = "--cards KK --seat BTN --line rc --pot 3bet --since 2025-02-03 --until 2025-02-03"
    assert [hand["player"] for hand in ask("hands", *wanted.split())["hands"]] == ["brisk_otter"]


def test_a_drill_keeps_its_progress_and_its_waiting_spot():
    file = shutil.copy(Path(__file__).with_name("v2") / "drills.sqlite", ".")
    with Library(file) as library:
        drills = library.drills
        [kept] = drills.drills()
        terms = DrillTerms(**kept.terms)
        assert (terms.player, terms.opponent, terms.rake.cap_bb) == ("Zoë", "kettle", 3)
        assert drills.start(terms.identity, kept.terms, capacity=1) == kept.id
        [spot] = drills.waiting(kept.id)
        assert spot.question["hand"]["players"][0]["hole"] == "AdJs"
        grade = answer_spot(drills, kept.id, spot.id, 0, capacity=10)
    assert grade["options"][0]["cost_bb"] == 1.281
    kinds = [(kind["title"], kind["latest"]) for kind in grade["drill"]["kinds"]]
    assert kinds == [("Calling too much", [False, True, False]), ("Steal with good hands.", [True])]


def test_a_newer_mood_is_refused():
    edit("mood.json", '"format": 1', '"format": 2')
    with pytest.raises(RailbirdError, match="format 2"):
        Mood.from_json(Path("mood.json").read_bytes())
