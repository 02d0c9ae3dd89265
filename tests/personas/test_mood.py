import json
import pickle
from collections import Counter

import pytest

from railbird.arena.duplicate import Lineup, Rotations, seat_bots
from railbird.arena.stakes import Stakes
from railbird.bots.personas.mood import Mood
from railbird.bots.spec import BotSpec
from railbird.cards.card import parse_cards
from railbird.cards.variant import HOLDEM
from railbird.errors import RailbirdError
from railbird.game.action import Action
from railbird.game.dealer import advance
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from storytelling import chance, spot


def create(bot, name=""):
    return BotSpec.parse(bot).create(name=name)


def test_a_mood_rises_with_losses_and_fades_by_its_half_life():
    bot, labels = create("kettle@mood_half_life=10"), []
    for lost in (20, 40, 40, 100):
        bot.feel(-lost)
        labels.append(bot.mood.label)
    assert labels == ["calm", "annoyed", "frustrated", "steaming"]
    peak = bot.mood.level
    for _ in range(10):
        bot.feel(0)
    assert bot.mood.level == pytest.approx(peak / 2)
    bot.feel(200)
    assert (bot.mood.label, bot.mood.level < peak / 3) == ("elated", True)


def test_a_persona_feels_the_hands_that_it_watches_itself_play():
    hand = Hand(Setup.standard("ab", [10_000] * 2), [parse_cards("KsKh"), parse_cards("AsAh")])
    hand.apply(Action.raise_to(10_000))
    hand.apply(Action.call())
    advance(hand, parse_cards("2c7d9hJc3s"))
    bots = [create("kettle", name) for name in "abc"]
    for bot in bots:
        bot.observe(hand.result)
    assert [bot.mood.label for bot in bots] == ["steaming", "elated", "calm"]


@pytest.mark.parametrize(("tilt", "loosened"), [(0, False), (1, True)])
def test_a_bad_mood_changes_play_only_with_tilt(tilt, loosened):
    bot, view = create(f"tight_aggressive@tilt={tilt}"), spot("Ks8h", "to HJ")
    calm = chance(bot.mix(view), "raise")
    bot.mood = Mood(1)
    assert (chance(bot.mix(view), "raise") > calm) is loosened


def test_a_mood_survives_json_and_pickle():
    mood = Mood(0.4, 0.1)
    text = json.dumps(mood.to_json())
    copies = [Mood.from_json(saved) for saved in (text, "\ufeff" + text, text.encode("utf-16"))]
    for copy in (*copies, pickle.loads(pickle.dumps(mood))):
        assert copy.to_json() == {"format": 1, "level": 0.4, "cheer": 0.1, "label": "frustrated"}


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("{", "not JSON"),
        (b"\xff", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "an object"),
        ({}, "level cannot be None"),
        ('{"level": NaN}', "level cannot be nan"),
        ({"level": True}, "level cannot be True"),
        ({"level": 0, "cheer": 2}, "cheer cannot be 2"),
        ({"format": 2, "level": 0}, "format 2"),
    ],
    ids=range(9),
)
def test_a_bad_saved_mood_is_refused(saved, cause):
    with pytest.raises(RailbirdError, match=cause):
        Mood.from_json(saved)


def test_a_temper_flares_and_rests():
    names = ["granite", "barnacle", "wildfire", "magpie", "kettle", "firecracker"]
    rotations = Rotations(Lineup(seat_bots(names, HOLDEM), Stakes()), 11, [(0,)])
    chairs = rotations.tables[0].chairs
    labels = [[chairs[n].bot.mood.label for n in names[-2:]] for _ in rotations.cash_hands(1000)]
    for moods in map(Counter, zip(*labels, strict=True)):
        assert moods["calm"] > 400
        assert 5 < moods["steaming"] < 150
