"""The adaptive bots, after watching an opponent, against the same bots that have not."""

import random
from functools import cache

import numpy as np
import pytest

from railbird.arena.stakes import Stakes
from railbird.arena.table import Table
from railbird.bots.spec import BotSpec
from railbird.cards.card import DECK
from railbird.cards.variant import HOLDEM
from railbird.game.dealer import shuffled_deals
from railbird.opponents.observer import Observer
from storytelling import chance, spot

NAMES = ["hero", "villain", "a", "b", "c", "d"]
BOARDS = ["Kh7c2d 9s 4d", "Qs8s3h 5d Jc", "Th6d2c Ks 3s", "Ac9d4h 7h Qd"]
CHECKED = "BB checks, BTN checks"


def watch(villain, observer, hands=600, hero="gen3"):
    """Seat the villain's style in five chairs, and return every action of the hero."""
    table = Table([BotSpec.parse(b) for b in [hero] + [villain] * 5], NAMES, range(6), observer)
    deals = shuffled_deals(np.random.default_rng(1), 6, HOLDEM)
    setups = [Stakes().setup(NAMES[turn:] + NAMES[:turn]) for turn in range(6)]
    return [table.play(setups[n % 6], next(deals), n).actions for n in range(hands)]


@cache
def having_watched(*villains):
    observer = Observer()
    for villain in villains:
        watch(villain, observer)
    return observer


def river_mixes(bot, observer, last_step):
    """The bot on the button with a sample of holdings, on rivers that were checked down."""
    strategy, rng = BotSpec.parse(bot).create(0, observer), random.Random(1)
    for board in BOARDS:
        flop, turn, river = board.split()
        story = f"BTN raises 2.5, BB calls / {flop}: {CHECKED} / {turn}: {CHECKED} / {river}: "
        view = spot("3c3d", story + last_step, names={"BB": "villain", "BTN": "hero"})
        deck = [card for card in DECK if card not in view.board]
        for _ in range(150):
            yield strategy.mix(view.holding(tuple(rng.sample(deck, 2))))


def habits(bot, observer):
    first_in = list(river_mixes(bot, observer, "BB checks"))
    return {
        "value": sum(chance(mix, "bet") for mix in first_in if mix.branch == "value_bet"),
        "bluff": sum(chance(mix, "bet") for mix in first_in if mix.facts["hs"] < 0.35),
        "call": sum(1 - chance(mix, "fold") for mix in river_mixes(bot, observer, "BB bets 3")),
    }


def test_against_a_chump_it_bets_thinner_and_bluffs_less():
    stranger, chump = habits("g48", Observer()), habits("g48", having_watched("chump"))
    assert chump["value"] > stranger["value"]
    assert chump["bluff"] == 0 < stranger["bluff"]


@pytest.mark.parametrize("bot", ["g48", "g45", "g4_adaptive"])
def test_a_flock_is_bluffed_more_and_called_lighter_than_a_chump(bot):
    stranger = habits(bot, Observer())
    chump, flock = habits(bot, having_watched("chump")), habits(bot, having_watched("flock"))
    assert flock["bluff"] > stranger["bluff"] >= chump["bluff"] == 0
    assert flock["call"] > max(stranger["call"], chump["call"])


def test_it_follows_a_change_of_style():
    assert habits("g48", having_watched("chump", "flock"))["bluff"] > 0
    assert habits("g48", having_watched("flock", "chump"))["bluff"] == 0


def test_a_loose_table_narrows_steals_and_widens_calls():
    def facts(story, observer):
        return BotSpec.parse("g4_adaptive").create(0, observer).mix(spot("Ks9d", story)).facts

    loose, unknown = having_watched("chump"), Observer()
    assert facts("to BTN", loose)["raise_width"] == pytest.approx(0.43 / 1.4)
    raised = "CO raises 2.5, to BTN"
    assert facts(raised, loose)["call_width"] == pytest.approx(
        facts(raised, unknown)["call_width"] * 1.4
    )
    assert (facts(raised, loose)["tier"], facts(raised, unknown)["tier"]) == ("table", "defaults")


def test_without_adaptive_mode_it_is_gen3():
    def actions(hero):
        return watch("flock", Observer(), 400, hero)

    assert actions("g4_adaptive@adaptive_mode=false") == actions("gen3") != actions("g4_adaptive")
