"""Each action of a mix has its own reason, and every claim in it is true."""

import os
import pickle
import random

import pytest

from claims import faults
from railbird import Action, Decision, Mix, Policy
from railbird.arena.table import Table
from railbird.bots.files import load_preset, preset_files
from railbird.bots.personas.preference import example_of
from railbird.bots.spec import BotSpec
from railbird.cards.variant import VARIANTS
from railbird.game.dealer import deal_from
from railbird.game.rules import HouseRules, Rake, Setup
from storytelling import mix_of, spot

TABLES = int(os.environ.get("RAILBIRD_REASON_TABLES", "8"))
"""For each game and format. Raise it for a longer search."""
FAMILIES = ["g6", "g5", "g48", "g47", "gen2", "gen3", "flock", "chump", "kettle", "firecracker"]


def random_decisions(game, prizes, tables):
    """Half of the seats go to the families of policy, and half to any preset."""
    variant, rng = VARIANTS[game], random.Random(f"{game} {prizes}")
    presets = [name for name in preset_files() if game in load_preset(name).games]
    families = [name for name in FAMILIES if name in presets]
    for _ in range(tables):
        seats = rng.choice([2, 3, 4, 6, 6, 8])
        names = [f"{rng.choice(rng.choice([presets, families]))} {seat}" for seat in range(seats)]
        specs = [BotSpec.parse(name.split()[0]) for name in names]
        table, seen = Table(specs, names, [rng.randrange(10**9) for _ in names]), []
        table.witness = lambda _, view, decision, seen=seen: seen.append((view, decision))
        for number in range(25):
            depths = [4, 10, 20, 40] if prizes else [15, 40, 100, 100, 250]
            setup = Setup.standard(
                rng.sample(names, seats),
                [rng.randint(60, 100) * rng.choice(depths) for _ in names],
                ante=rng.choice([0, 0, 10]),
                variant=variant,
                payouts=(50, 30, 20)[: seats - 1] if prizes else (),
                rules=HouseRules(rake=Rake(0 if prizes else rng.choice([0, 0.05]), 1000)),
            )
            deck = tuple(rng.sample(variant.deck, len(variant.deck)))
            table.play(setup, deal_from(deck, seats, variant), number)
        for view, decision in seen:
            yield view, decision, table.chairs[view.me.name].bot.model.ranges


@pytest.mark.parametrize("prizes", [False, True], ids=["cash", "sit-and-go"])
@pytest.mark.parametrize("game", VARIANTS)
def test_every_claim_agrees_with_the_facts(game, prizes):
    found, checked = [], 0
    for view, decision, ranges in random_decisions(game, prizes, TABLES):
        assert decision.reasons.keys() == decision.mix.keys()
        assert decision.reason == decision.reasons[decision.action]
        checked += len(decision.mix)
        found += [(view.hole, view.board, fault) for fault in faults(view, decision, ranges)]
    assert not found[:10]
    assert checked > 100 * TABLES


@pytest.mark.parametrize(
    "lie",
    [
        "top pair, good kicker: calls, getting 3 to 1",
        "second pair: calls, getting 3 to 1",
        "top pair with a gutshot: calls, getting 3 to 1",
        "top pair, weak kicker: folds",
        "top pair, weak kicker: calls, getting 4 to 1",
        "top pair, weak kicker: calls for value",
        "top pair, weak kicker: calls to draw",
        "top pair, weak kicker: calls, as nothing beats it yet",
        "top pair, weak kicker: calls with about 99% equity, needing 25%",
        "top pair, weak kicker: calls, as score 0.44 is enough",
    ],
)
def test_the_checker_catches_a_lie(lie):
    view = spot("Ks4d", "BTN raises 2.75, BB calls / Kh9c2d: BB checks, BTN bets 3")
    decision = BotSpec.parse("best").create(0).act(view)
    truth = "top pair, weak kicker: calls, getting 3 to 1"
    assert not list(faults(view, decision, "actions", {Action.call(): truth}))
    assert list(faults(view, decision, "actions", {Action.call(): lie}))


def test_a_tilted_shove_does_not_explain_the_actions_beside_it():
    bot, beside = BotSpec.parse("kettle").create(0), []
    bot.mood.level = 1.0
    view = spot("AhAd", "UTG raises 3, to BTN", stack=40)
    for cell in range(169):
        reasons = bot.mix_for(view.holding(example_of(cell))).reasons
        if "tilt" in reasons.pop(Action.raise_to(4000), ""):
            beside += reasons.values()
    assert beside and not [reason for reason in beside if "tilt" in reason or "all-in" in reason]


def test_a_check_is_not_explained_by_the_bet_beside_it():
    mix = mix_of("g5", spot("9s9d", "BTN raises 2.5, BB calls / Kh9c2d:"))
    check, bet = mix.reasons.values()
    assert check == "a set: checks, slow-playing it"
    assert bet.startswith("a set: bets") and "for value" in bet


def test_calling_a_shove_is_not_for_position_or_a_flop():
    view = spot("AhJh", "UTG shoves, to BTN", stack=[100, 100, 10, 100, 100, 100])
    reason = mix_of("barnacle", view).reasons[Action.call()]
    assert reason == "ace-jack suited: calls the shove, liking it enough at 1.1 to 1"


def test_a_read_in_a_crowd_says_that_it_is_against_everybody():
    story = "BTN raises 2.5, SB calls, BB calls / Kh9c2d: SB checks, BB checks"
    assert "ahead of them all about" in mix_of("g48", spot("KsJd", story)).reason


def test_a_full_house_is_no_bluff_whatever_the_branch():
    view = spot("8c2d", "BTN raises 2.5, BB calls / JcJd8h: BB checks, BTN checks / 8s: BB bets 4")
    mix = mix_of("best", view)
    mix.choices, mix.branch, mix.facts["hs"] = [(Action.raise_to(1200), 1.0)], "bluff", 0.2
    assert mix.reason.startswith("a full house, eights full: raises") and "bluff" not in mix.reason


def test_a_reason_outlives_its_hand_and_its_process_and_changes_nothing():
    bot, view = BotSpec.parse("best").create(0), spot("Ah5h", "BTN raises 2.5, BB calls / Kh9h2c:")
    decision = bot.act(view)
    copy, before = pickle.loads(pickle.dumps(decision)), pickle.dumps(bot)
    assert copy.reasons == decision.reasons and copy.reason.startswith("the nut flush draw: ")
    assert pickle.dumps(bot) == before and copy.facts == decision.facts


def test_a_user_gives_one_reason_or_one_for_each_action():
    fold, call = Action.fold(), Action.call()
    chances = {fold: 0.75, call: 0.25}
    assert Decision(call, chances, "a {hunch}").reasons == {fold: "a {hunch}", call: "a {hunch}"}
    assert Decision(call, chances, {fold: "no", Action.check(): "{yes}"}).reason == "{yes}"
    mix = Mix(list(chances.items()), "guess", {call: "at {odds:.0%}"}, {"odds": 0.25})
    assert mix.reasons == {fold: "", call: "at 25%"}
    assert Decision(call).reason == ""


class Silent(Policy):
    def mix(self, spot):
        return Mix([(spot.view.legal.check_or_call(), 1.0)], "call", facts={"score": "high"})


def test_no_motive_is_made_up_for_a_users_policy():
    bot = BotSpec.parse("g48").overridden({"postflop": Silent}).create(0)
    assert bot.act(spot("Ah5h", "BTN raises 2.5, BB calls / Kh9h2c:")).reason == ""
    assert bot.act(spot("AhAd", "to BTN")).reason
