"""g6 leaves solved play as far as the evidence goes, or as far as a clone says."""

import pickle
from pathlib import Path

import numpy as np
import pytest

from railbird.arena.table import Table
from railbird.bots.parameters import ConfigError
from railbird.bots.spec import BotSpec
from railbird.cards.variant import HOLDEM
from railbird.game.dealer import shuffled_deals
from railbird.game.rules import Setup
from railbird.opponents.observer import Observer
from storytelling import chance, mix_of, spot

RIVER = "BTN raises 2.5, BB calls / Kh7c2d: BB checks, BTN checks / 4s: BB checks, BTN checks / 9d:"
HEADS_UP = {"seats": 2, "names": {"BB": "Ann"}}
NEVER_FOLDS = 'extends = "chump"\ncall_hs = 0'
BOTH = pytest.mark.parametrize("effort", [0, 50])


def watched(bot, hands):
    observer, names = Observer(), ["Ann", "Bo"]
    table = Table([BotSpec.parse(bot), BotSpec.parse("g48")], names, [0, 1], observer)
    deals = shuffled_deals(np.random.default_rng(1), 2, HOLDEM)
    for number in range(hands):
        table.play(
            Setup.standard(names[:: 1 - 2 * (number % 2)], [10_000] * 2), next(deals), number
        )
    return observer


def bluffs(bot, observer=None):
    views = [spot(hole, f"{RIVER} BB checks", **HEADS_UP) for hole in ("6s5s", "8s6d", "Ts6s")]
    return np.mean([chance(mix_of(bot, view, observer), "bet") for view in views])


@BOTH
def test_it_stops_bluffing_a_player_who_never_folds(effort):
    bot = f"g6@effort={effort}"
    assert bluffs(bot) > 0.4
    assert bluffs(bot, watched("chump@call_hs=0", 200)) < 0.1


@BOTH
def test_two_hands_are_no_evidence(effort):
    bot = f"g6@effort={effort}"
    assert bluffs(bot, watched("chump@call_hs=0", 2)) == pytest.approx(bluffs(bot), abs=0.15)


@BOTH
def test_a_habit_of_small_bets_does_not_make_a_large_one_a_bluff(effort):
    bot, observer = f"g6@effort={effort}", watched("blocking_bets", 200)
    story = "BTN raises 2.5, BB calls / Kh7c2d: BB bets 4, BTN calls / 4s: BB bets 11"
    assert chance(mix_of(bot, spot("8s8d", story, **HEADS_UP), observer), "fold") > 0.9


def test_heads_up_it_leans_less_on_a_player_who_overbets():
    holes = ("Ks5d", "9s6d", "Qs8s", "As9d", "5s5d", "Js4d")
    views = [spot(hole, "BTN raises 2.5", seats=2, names={"BTN": "Ann"}) for hole in holes]

    def leant(bot, rival):
        observer = watched(rival, 200)
        return sum(mix_of(bot, view, observer).facts["leant"] for view in views)

    assert leant("g6", "firecracker") < leant("g6@wary_trust=1", "firecracker")
    assert leant("g6", "barnacle") == leant("g6@wary_trust=1", "barnacle")


def test_it_calls_a_shover_down_lighter():
    view = spot("AsTd", "BTN raises 100", seats=2, names={"BTN": "Ann"})
    assert chance(mix_of("g6", view), "call") == 0
    assert chance(mix_of("g6", view, watched("always_shove", 40)), "call") == 1


@BOTH
def test_a_clone_is_its_model_of_that_player_alone(effort, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ann.toml").write_text(NEVER_FOLDS)
    bot = f"g6@effort={effort}"
    assert bluffs(f"{bot},clones.Ann=ann.toml") < 0.1
    assert bluffs(f"{bot},clones.*=ann.toml") < 0.1
    assert bluffs(f"{bot},clones.Bo=ann.toml") == bluffs(bot)


def test_clones_are_kept_in_files_and_copies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bots").mkdir()
    Path("bots/ann.toml").write_text(NEVER_FOLDS)
    Path("bots/mine.toml").write_text('extends = "g6"\n[clones]\n"Ann" = "ann.toml"')
    spec = BotSpec.parse("bots/mine.toml")
    Path("whole.toml").write_text(spec.config.to_toml())
    for bot in ("g6@clones.Ann=bots/ann.toml", "whole.toml", pickle.loads(pickle.dumps(spec))):
        assert bluffs(bot) == bluffs(spec) < 0.1


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("g5@clones.Ann=chump", "only the solved policy"),
        ("g6@clones.Ann=chunp", "chump"),
        ("g6@clones.Ann=lost.toml", "lost.toml"),
    ],
)
def test_a_clone_that_cannot_be_used_is_named(bot, cause):
    with pytest.raises(ConfigError, match=cause):
        BotSpec.parse(bot)


def test_a_request_cannot_name_a_file_as_a_clone(tmp_path):
    (tmp_path / "ann.toml").write_text('extends = "chump"')
    with pytest.raises(ConfigError):
        BotSpec.preset(f"g6@clones.Ann={tmp_path / 'ann.toml'}")
