"""A damaged spec or stored file is either usable, or refused in a short message."""

import json
import shutil
import tomllib
from pathlib import Path
from random import Random

import pytest
import tomli_w

from mangling import PIECES, VALUES, mangled_keys, mangled_text
from railbird import match, win_rate
from railbird.arena.comparing.field import find_field
from railbird.arena.match import series
from railbird.arena.structure import find_structure
from railbird.bots.personas.mood import LABELS, Mood
from railbird.bots.spec import BotSpec
from railbird.errors import RailbirdError
from railbird.store.profile_file import decode_profile, encode_profile
from railbird.tuning.sweeping.space import Axis, resolve_axes
from railbird.tuning.sweeping.spec import Plan, SweepSpec
from railbird.tuning.sweeping.study import load_study, save_study
from railbird.tuning.sweeping.summary import summary


@pytest.fixture(autouse=True)
def among_stored_files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).parent / "stored" / "v1", tmp_path / "v1"))


def accepted(load, inputs):
    """What loads. Some inputs must, and some must not."""
    found, refusals = [], 0
    for one in inputs:
        try:
            found.append(load(one))
        except RailbirdError as error:
            refusals += 1
            assert 10 < len(str(error)) < 1000, str(error)[:200]
    assert found and refusals
    return found


def texts(seeds, count):
    rng = Random(0)
    return [mangled_text(rng, rng.choice(seeds), [*PIECES, "\udcff"]) for _ in range(count)]


def files(name, count):
    """The file, damaged afresh for each step: in its text, or in one value."""
    rng, path = Random(0), Path(name)
    text, is_json = path.read_text("utf-8"), path.suffix == ".json"
    keys, dumps = (
        (json.loads(text), json.dumps) if is_json else (tomllib.loads(text), tomli_w.dumps)
    )
    values = [*VALUES, None, "\udcff"] if is_json else VALUES
    for step in range(count):
        damaged = dumps(mangled_keys(rng, keys, values)) if step % 3 else mangled_text(rng, text)
        path.unlink()  # Some file systems flush a file that is overwritten.
        path.write_text(damaged, "utf-8")
        yield path


def play(bot):
    assert match([bot, "chump"], hands=2, workers=1).hands == 2


def test_bot_specs():
    seeds = ["g48@bet_base=0.25,lookahead=1", "nit@preference=flush_freak,skill=0.45"]
    seeds += ["bots/extending.toml@trap_gate=0.95", "bots/shover.py:shover@lowest_rank=11"]
    for bot in accepted(BotSpec.parse, texts(seeds, 1000))[:10]:
        play(bot)


@pytest.mark.parametrize("name", ["extending", "tuned_code", "formula", "clone"])
def test_bot_files(name):
    for bot in accepted(BotSpec.parse, files(f"bots/{name}.toml", 120))[:5]:
        play(bot)


def test_fields():
    names = texts(["mixed@seats=3,stack=20.5,weight=2", "field.toml@ante=1.25"], 150)
    for inputs in (names, files("field.toml", 150)):
        for field in accepted(find_field, inputs)[:3]:
            assert 2 <= field.seats <= 10
            win_rate("chump", 1, field=field, workers=1)


def test_structures():
    structures = accepted(find_structure, files("structure.toml", 300))
    assert all(sum(one.prizes) == one.seats * one.buy_in for one in structures)
    for structure in structures[:4]:
        assert series(["bots/shover.py:shover", "chump"], structure, 1, workers=1).tournaments


def test_sweep_axes():
    bot = BotSpec.parse("g48")
    seeds = ["bet_base=0.25:0.75:4", "call_base=0.15:0.5", "lookahead=0,1,2", "bet_*"]
    for axes in accepted(lambda text: resolve_axes([Axis.parse(text)], bot), texts(seeds, 500)):
        for axis in axes:
            assert len(axis.points()) > 1
            for point in axis.points():
                assert bot.overridden({axis.name: point}).values[axis.name] == point


def test_sweep_specs():
    rng, keys = Random(0), json.loads(Path("study.json").read_bytes())["spec"]
    specs = [mangled_keys(rng, keys) for _ in range(300)]
    for plan in accepted(lambda spec: Plan.of(SweepSpec.parse(spec), files=False), specs):
        assert plan.trials >= 1 and plan.fingerprint


def test_studies():
    for study in accepted(load_study, files("study.json", 200))[:40]:
        json.dumps(summary(study), allow_nan=False)
        save_study(study, Path("again.json"))
        assert load_study("again.json") == study


@pytest.mark.parametrize("number", ["NaN", "1e999"])
def test_a_study_holds_only_finite_numbers(number):
    path = Path("study.json")
    path.write_text(path.read_text("utf-8").replace("16.455119406591795", number, 1), "utf-8")
    with pytest.raises(RailbirdError, match=f"holds the number {number}"):
        load_study(path)


def test_profiles():
    damaged = files("profiles/cash_nl_50_100/player_chump.json", 400)
    for stored in accepted(lambda path: decode_profile(path.read_bytes()), damaged):
        assert decode_profile(encode_profile(stored)) == stored


def test_moods():
    moods = accepted(lambda path: Mood.from_json(path.read_bytes()), files("mood.json", 200))
    assert all(mood.label in LABELS for mood in moods)
