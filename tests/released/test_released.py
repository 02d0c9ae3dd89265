"""A program that was written against release 0.1.0 keeps working. Never edit its files here."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from importlib.resources import files

import pytest

from railbird import match
from railbird.bots.spec import BotSpec
from railbird.cards.card import parse_cards
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.store.saved_bots import SavedBots, read_bots
from released.surface import FOLDER, arguments, find, flags, members, routes

SURFACE = json.loads((FOLDER / "surface.json").read_bytes())


def accepts(function, released):
    """Every call that the released arguments allowed is still allowed."""
    now = arguments(function)
    placed = [name for name in released if not name.startswith("*")]
    assert [name.rstrip("=") for name in now[: len(placed)]] == [n.rstrip("=") for n in placed]
    assert {name.strip("*=") for name in released} <= {name.strip("*=") for name in now}
    required = [
        {name.lstrip("*") for name in names if "=" not in name} for names in (now, released)
    ]
    assert required[0] <= required[1]


@pytest.mark.parametrize("name", SURFACE["names"])
def test_a_name_is_found_where_it_was(name):
    found = find(name)
    if inspect.isfunction(found):  # A compiled one may not show its arguments.
        accepts(found, SURFACE["functions"].get(name, arguments(found)))
    assert callable(found) or name not in SURFACE["functions"]


@pytest.mark.parametrize("name", SURFACE["classes"])
def test_a_class_keeps_its_members(name):
    kind = find(name)
    now = members(kind)
    for member, released in SURFACE["classes"][name].items():
        assert member in now
        if released is not None and now[member] is not None:
            accepts(getattr(kind, member), released)


@pytest.mark.parametrize("command", SURFACE["flags"])
def test_a_command_keeps_its_flags(command):
    assert set(SURFACE["flags"][command]) <= set(flags(command))


def test_the_server_keeps_its_routes():
    now = routes()
    assert [r for r, names in SURFACE["routes"].items() if not set(names) <= set(now[r])] == []


@pytest.mark.parametrize("program", sorted(FOLDER.glob("programs/*.py")), ids=lambda p: p.name)
def test_a_program_of_the_released_manual_runs(program, tmp_path):
    run = subprocess.run([sys.executable, program], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_any_preset_can_be_asked_for_its_mix_and_its_mood():
    view = Hand(Setup.standard("ab", [1000, 1000]), [(), parse_cards("AhAd")]).view()
    bot = BotSpec.parse("best").create()
    bot.feel(-100)
    assert bot.mood is None and bot.mix(view).chances == bot.act(view).mix


def test_a_users_bot_may_use_any_name_for_its_own_ends():
    class Own:
        model = seed = "its own"

        def mix(self, choices):
            return choices[0]

        def act(self, view):
            return self.mix([view.legal.check_or_call()])

    assert match([Own, "chump"], 10).hands == 10


def test_every_moved_module_loads_and_no_other_is_invented():
    rows = (files("railbird") / "released.txt").read_text("utf-8").splitlines()[1:]
    for old in [row.split()[0] for row in rows if "*" not in row]:
        import_module(f"railbird.{old}")
    assert find("railbird.bots.ranges.postflop:PostflopRanges").games == ("holdem", "shortdeck")
    for name in ("railbird.nothing", "railbird.tuning.nothing"):
        with pytest.raises(ModuleNotFoundError):
            import_module(name)


@pytest.mark.parametrize("first", ["railbird.equity.equity", "railbird.arena.compare", "railbird"])
def test_modules_and_functions_of_one_name_are_both_found(first):
    program = f"""
import {first}
from railbird import compare, equity, match, sweep
import railbird.equity.equity, railbird.arena.match, railbird.tuning.sweep
from railbird.tuning import spec, study, sweep as module
assert equity(["AhKh", "QsQd"], "2c3c4c5c").equity[0] > 0
assert railbird.equity.equity.equity is not railbird.equity is equity
assert (module.sweep, railbird.arena.match.match) == (sweep, match) and spec.Plan and study.Study
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_a_bot_that_was_saved_under_a_later_presets_name_is_still_the_users(tmp_path):
    (tmp_path / "solid.toml").write_text('extends = "kettle"')
    for saved in (
        SavedBots(tmp_path, 9, {}),
        SavedBots(tmp_path / "none", 9, read_bots([tmp_path / "solid.toml"])),
    ):
        assert saved.find("solid").config.preflop == "persona"
