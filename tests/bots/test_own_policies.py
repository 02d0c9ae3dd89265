"""Users' policies, and one policy standing in for another."""

from pathlib import Path

import pytest

from railbird import Action, BotSpec, Decider, Mix, Policy, match
from railbird.bots.parameters import ConfigError
from railbird.errors import BotError, UsageError
from railbird.store.saved_bots import SavedBots, read_bots

POLICY = """
from railbird import Mix, Parameters, Policy, parameter

class Stabbing(Parameters):
    \"""Postflop: stabs.\"""
    stab: float = parameter(0.5, 0, 1, "How often it bets.")

class Stabber(Policy):
    groups = (Stabbing,)

    def mix(self, spot):
        legal, stab = spot.view.legal, self.settings.of(Stabbing).stab
        return Mix([(legal.check_or_fold(), 1 - stab), (legal.raise_near(0), stab)], why="a stab")
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    Path("mine/stabs.py").write_text(POLICY)
    Path("mine/bot.toml").write_text('extends = "gen3"\npostflop = "stabs.py:Stabber"\nstab = 0')


def test_a_file_names_one_and_its_parameters_work_as_ours_do():
    bots = ["mine/bot.toml", "mine/bot.toml@stab=1", "chump"]
    here, there = (match(bots, 90, sitting=10, workers=n).players for n in (1, 2))
    assert here == there and here[0].stats["cbet"] == 0 and here[1].stats["cbet"] == 1
    with pytest.raises(ConfigError, match="stab cannot be '2': it takes 0 to 1"):
        BotSpec.parse("mine/bot.toml@stab=2")


def test_it_is_swept_and_the_winner_finds_it(cli):
    sweep = ("sweep", "mine/bot.toml", "-p", "stab", "--vs", "flock", "--trials", 2, "--hands", 24)
    assert not cli(*sweep, "--study", "study.json").status
    assert 'postflop = "mine/stabs.py:Stabber"' in Path("study.toml").read_text()
    assert "stab" in BotSpec.parse("study.toml").values
    Path("mine/stabs.py").write_text(POLICY + "# changed")
    assert "another sweep" in cli(*sweep, "--study", "study.json").err


def test_no_request_and_no_served_file_can_name_one():
    Path("mine/stabs.py").write_text("open('ran', 'w')\n" + POLICY)
    request = {
        "big_blind": 2,
        "button": 0,
        "seat": 0,
        "hole": "AhKh",
        "players": [{"stack": 9}] * 2,
    }
    with pytest.raises(UsageError, match="unknown postflop policy"):
        Decider().decide({**request, "bot": "gen3@postflop=mine/stabs.py:Stabber"})
    with pytest.raises(UsageError, match="name no code"):
        read_bots([Path("mine/bot.toml")])
    assert not SavedBots(Path("mine"), 9, {}).saved
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("stabs.py:Stabbing", "not a subclass"),
        ("stabs.py:Stab", "Did you mean"),
        ("no.py:X", "No such"),
    ],
)
def test_a_wrong_one_is_refused_by_name(name, cause):
    Path("mine/bot.toml").write_text(f'postflop = "{name}"')
    with pytest.raises(ConfigError, match=cause):
        BotSpec.parse("mine/bot.toml")


def test_a_stand_in_plays_the_other_games_by_its_own_parameters():
    formula = BotSpec.parse("g48").config.policies[1]

    class HoldemOnly(Policy):
        stand_in = formula

    spec = BotSpec.parse("g48").overridden({"postflop": HoldemOnly})
    own, preset = (match([bot, "chump"], 20, game="omaha", workers=1) for bot in (spec, "g48"))
    assert own.players == preset.players


def test_what_only_omaha_reads_is_marked(cli):
    config = BotSpec.parse("best").config
    omaha = [group for group, games in config.groups.items() if games == ["omaha"]]
    assert sum(len(group.model_fields) for group in omaha) == 50
    assert cli("bots", "best").out.count("# Only in omaha. ") == len(omaha)


def test_chances_that_do_not_add_up_are_refused():
    class Short(Policy):
        def mix(self, spot):
            return Mix([(spot.view.legal.check_or_fold(), 0.3), (Action.call(), 0.1)])

    with pytest.raises(BotError, match="add up to 1"):
        match([BotSpec.parse("flock").overridden({"postflop": Short}), "flock"], 20, workers=1)
