"""What Python gives for nothing, and a module that mypyc has compiled must ask for."""

import copy
import inspect
import os
import pickle
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from pydantic import BaseModel

from railbird import Action, Decision
from railbird.bots.decision import always
from railbird.bots.policies.formula.policy import FormulaPolicy
from railbird.bots.spec import BotSpec
from railbird.cards.card import parse_cards
from railbird.cards.variant import HOLDEM
from railbird.errors import RuleError
from railbird.game.dealer import advance, shuffled_deals
from railbird.game.hand import Hand
from railbird.game.rules import HouseRules, Rake, Setup

ROOT = Path(__file__).parents[1]
HOLES = [parse_cards("AhKd"), parse_cards("2c3c")]

every_copy = pytest.mark.parametrize(
    "copied",
    [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))],
    ids=["deepcopy", "pickle"],
)


def play(bot, seed):
    """Forty hands against itself, and every action in them."""
    setup = Setup.standard("ab", [3000, 3000])
    deals = shuffled_deals(np.random.default_rng(seed), 2, HOLDEM)
    actions = []
    for number in range(40):
        deal = next(deals)
        hand = Hand(setup, deal.holes, number)
        while hand.result is None:
            actions.append(hand.apply(bot.act(hand.view()).action))
            advance(hand, deal.board)
        bot.observe(hand.result)
    return actions


def test_no_hot_module_defines_an_exception_or_a_pydantic_model():
    """mypyc lays an exception's `__dict__` over its weak references, which crashes Python."""
    lines = (ROOT / "packaging/hot_modules.txt").read_text(encoding="utf-8").splitlines()
    names = [f"railbird.{line.replace('/', '.')}" for line in lines if not line.startswith("#")]
    names.remove("railbird.bots.personas.values")  # The build writes that module anew.
    classes = [
        found
        for name in names
        for _, found in inspect.getmembers(import_module(name), inspect.isclass)
        if found.__module__ == name
    ]
    assert Hand in classes
    assert [found for found in classes if issubclass(found, BaseException | BaseModel)] == []


@every_copy
@pytest.mark.parametrize("name", ["g48", "best", "kettle"])
def test_a_copy_of_a_bot_plays_on_as_the_bot_does(name, copied):
    bot = BotSpec.parse(name).create(7)
    play(bot, 1)
    twin = copied(bot)
    assert play(twin, 2) == play(bot, 2)
    assert twin.observer.players == bot.observer.players
    assert repr(twin.mood) == repr(bot.mood)


@every_copy
def test_a_copy_of_a_hand_goes_its_own_way(copied):
    rules = HouseRules(rake=Rake(0.05, 300))
    hand = Hand(Setup.standard("ab", [1000, 1000], rules=rules), HOLES)
    twin = copied(hand)
    assert twin.view() == hand.view()
    twin.apply(Action.raise_to(300))
    assert (hand.pot, twin.pot) == (150, 400)


@every_copy
@pytest.mark.parametrize("mix", [None, {Action.call(): np.float32(0.25), Action.fold(): 0.75}])
def test_a_decision_can_be_copied(mix, copied):
    decision = Decision(Action.call(), mix, "a {fair} price", {"odds": 0.2})
    twin = copied(decision)
    assert (twin.reason, twin.facts) == ("a {fair} price", {"odds": 0.2})
    assert (twin.has_mix, twin.mix) == (mix is not None, mix or {Action.call(): 1})


def test_numpy_numbers_and_lists_are_taken():
    setup = Setup.standard("ab", np.array([900, 1000]), np.int64(5), 10.0, ante=np.int8(1))
    view = Hand(setup, [list(hole) for hole in HOLES]).view()
    assert view == Hand(Setup.standard("ab", [900, 1000], 5, 10, ante=1), HOLES).view()
    numpy_seeded, plain = (BotSpec.parse("nit").create(seed) for seed in (np.int64(3), 3))
    assert play(numpy_seeded, 1) == play(plain, 1)
    with pytest.raises(RuleError, match=r"a blind of 0\.5 is illegal"):
        Setup.standard("ab", [100, 100], 0.5, 1)


def test_a_policy_can_be_subclassed():
    class Timid(FormulaPolicy):
        def mix(self, spot):
            return always(spot.view.legal.check_or_fold(), "timid", "never bets", {})

    actions = play(BotSpec.parse("g48").overridden({"postflop": Timid}).create(), 1)
    assert {acted.kind for acted in actions if acted.street} == {"check"}


def test_values_can_be_freed_from_deep_in_a_tree():
    script = """from railbird import Action
tree = []
for chips in range(500):
    tree = [tree, Action.raise_to(chips)]
del tree"""
    environment = {**os.environ, "PYTHONMALLOC": "debug"}
    assert subprocess.run([sys.executable, "-c", script], env=environment).returncode == 0
