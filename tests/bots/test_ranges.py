"""g5 knows its own range, keeps it balanced, and leans on a read only when it is clear."""

import random

import numpy as np
import pytest

from railbird.arena.table import Table
from railbird.bots.spec import BotSpec
from railbird.cards.card import DECK
from railbird.cards.holdings import HOLDINGS
from railbird.game.dealer import deal_from
from railbird.game.rules import Setup
from storytelling import chance, mix_of, spot

OPENED = "BTN raises 2.5, BB calls"
RIVER = f"{OPENED} / Kh7c2d: BB checks, BTN checks / 4s: BB checks, BTN checks / 9d:"


def every_holding(view):
    holes = [(DECK[high], DECK[low]) for high, low in HOLDINGS.tolist()]
    return [hole for hole in holes if not set(hole) & set(view.board)]


def reach(bot, holes, steps):
    """Each holding's chance of playing these (story, verb) steps, asked one hand at a time."""
    weights = np.ones(len(holes))
    for story, verb in steps:
        view = spot("AsAd", story, seats=2)
        weights *= [chance(bot.mix(view.holding(hole)), verb) for hole in holes]
    return weights


@pytest.mark.parametrize("size", [0.5, 1, 3])
def test_no_bluff_pays_against_its_true_range(size):
    bot = BotSpec.parse("g5@stranger_doubt=0.5,defence=1").create()
    view = spot("AsAd", f"{RIVER} BB bets {5 * size}", seats=2)
    holes = every_holding(view)
    flop, turn = f"{OPENED} / Kh7c2d: BB checks", "BTN checks / 4s: BB checks"
    ours = reach(bot, holes, [("", "bet"), (flop, "check"), (f"{flop}, {turn}", "check")])
    folds = [chance(bot.mix(view.holding(hole)), "fold") for hole in holes]
    assert np.average(folds, weights=ours) == pytest.approx(size / (1 + size), abs=0.06)


def test_river_bluffs_stand_in_proportion_to_value_bets():
    bot = BotSpec.parse("g5@bluff_lean=0,river_bluffs=1,river_size=1,sticky_size=0").create()
    view = spot("AsAd", f"{RIVER} BB checks", seats=2)
    holes = every_holding(view)
    flop, turn = f"{OPENED} / Kh7c2d: BB checks", "BTN checks / 4s: BB checks"
    ours = reach(bot, holes, [("", "bet"), (flop, "check"), (f"{flop}, {turn}", "check")])
    mixes = [bot.mix(view.holding(hole)) for hole in holes]
    bets = ours * [chance(mix, "bet") for mix in mixes]
    bluffs = bets[[mix.facts["hs"] < 0.4 for mix in mixes]]
    assert bluffs.sum() / bets.sum() == pytest.approx(1 / 3, abs=0.08)


def test_the_size_never_depends_on_the_cards():
    bot, view = BotSpec.parse("g5").create(), spot("AsAd", f"{OPENED} / Kh7h2d: BB checks")
    mixes = [bot.mix(view.holding(hole)) for hole in every_holding(view)]
    assert len({action.to for mix in mixes for action in mix.chances if action.to}) == 1


def test_memory_of_the_hand_changes_no_decision():
    """A fresh bot, asked only about the last spot, rebuilds the same range and the same mix."""
    names, rng, asked = ["a", "b", "c"], random.Random(3), []
    table = Table([BotSpec.parse("g5@adaptive_mode=false")] * 3, names, range(3))
    table.witness = lambda _, view, answer: asked.append((view, answer.mix))
    for number in range(150):
        setup = Setup.standard(names, [10_000] * 3)
        table.play(setup, deal_from(tuple(rng.sample(DECK, 52)), 3, setup.variant), number)
    assert sum(len(view.board) == 5 for view, _ in asked) > 30
    for view, mix in asked:
        assert mix_of("g5@adaptive_mode=false", view).chances == mix


@pytest.mark.parametrize(
    ("hole", "story", "verb"),
    [
        ("AsAd", "CO shoves, to BB", "call"),
        ("7s2d", "CO shoves, to BB", "fold"),
        ("KsKd", "CO raises 2.5, to BTN", "raise"),
        ("9s9c", f"{RIVER} BB shoves", "call"),
        ("Js3s", f"{RIVER} BB bets 5", "fold"),
        ("9s9c", f"{RIVER} BB bets 3", "raise"),
        ("9s9c", f"{RIVER} BB checks", "bet"),
        ("Ah5h", f"{OPENED} / Qh9h2c: BB bets 2", "not fold"),
        # It never limps, so this hand was somebody else's.
        ("KsKd", "BTN calls, BB checks / Kh7c2d: BB bets 1", "not fold"),
    ],
)
def test_plain_spots(hole, story, verb):
    mix = mix_of("g5", spot(hole, story))
    assert (chance(mix, "fold") == 0) if verb == "not fold" else (chance(mix, verb) > 0.95)
