from dataclasses import replace

import pytest

from railbird.bots.personas.chart import bot_chart
from railbird.bots.personas.mood import Mood
from railbird.bots.personas.preference import example_of
from railbird.bots.personas.traits import PREFERENCES
from railbird.bots.spec import BotSpec
from railbird.cards.holdings import CLASS_COMBOS
from railbird.game.hand import Hand
from railbird.game.rules import HouseRules, Rake, Setup
from storytelling import chance, mix_of, spot

# Shares of all hands that open, play at all, re-raise an open, and go on against a 3-bet.
STYLES = {
    "nit": (0.05, 0.05, 0.05, 0.05),
    "three_bettor": (0.10, 0.10, 0.10, 0.10),
    "loose_three_bettor": (0.15, 0.15, 0.15, 0.15),
    "tight_aggressive": (0.20, 0.20, 0.05, 0.10),
    "tight_passive": (0.20, 0.20, 0.02, 0.07),
    "loose_aggressive": (0.50, 0.50, 0.07, 0.15),
    "loose_passive": (0.50, 0.50, 0.02, 0.07),
    "limper": (0.20, 0.60, 0.02, 0.07),
    "limp_caller": (0.10, 0.60, 0.02, 0.60),
    "trap_limper": (0.18, 0.60, 0.03, 0.10),
}


def totals(bot, **where):
    return bot_chart(BotSpec.parse(bot).config, bot, **where).totals


def width(bot, view, verb="play"):
    """The share of all hands that take this action, or with `play` that do not fold."""
    player = BotSpec.parse(bot).create()
    mixes = [player.mix(view.holding(example_of(cell))) for cell in range(169)]
    shares = [1 - chance(mix, "fold") if verb == "play" else chance(mix, verb) for mix in mixes]
    return CLASS_COMBOS @ shares / 1326


def shoves(bot, view, mood=0.0):
    player = BotSpec.parse(bot).create()
    player.mood = Mood(mood)
    return sum(
        p for action, p in player.mix(view).chances.items() if action.to == view.legal.max_to
    )


@pytest.mark.parametrize("style", STYLES)
def test_every_style_keeps_its_row_with_every_preference(style):
    opens, plays, reraises, defends = STYLES[style]
    for taste in PREFERENCES:
        first_in = totals(f"{style}@mixing=0,position=0,preference={taste}", position="UTG")
        assert first_in["raise"] == pytest.approx(opens, abs=0.01), taste
        assert 1 - first_in["fold"] == pytest.approx(plays, abs=0.01), taste
    bot = f"{style}@mixing=0,position=0"
    raised = totals(bot, facing="open")
    assert raised["raise"] == pytest.approx(reraises, abs=0.01)
    assert 1 - raised["fold"] == pytest.approx(plays, abs=0.01)
    assert 1 - totals(bot, facing="3bet")["fold"] == pytest.approx(defends, abs=0.01)


def test_a_trap_limper_limps_aces_and_raises_the_next_best():
    assert chance(mix_of("trap_limper", spot("AsAh", "to CO")), "call") == 1
    assert chance(mix_of("trap_limper", spot("8s8h", "to CO")), "raise") > 0.95
    raised = spot("AsAh", "UTG calls, BTN raises 4, to UTG")
    assert chance(mix_of("trap_limper@trap_spring=1", raised), "raise") == 1


def test_only_the_edges_of_a_range_are_mixed():
    def mixed(bot):
        cells = bot_chart(BotSpec.parse(bot).config, bot).cells
        return [place for place, cell in enumerate(cells) if 0 < cell.shares["raise"] < 1]

    assert mixed("tight_aggressive@mixing=0") == []
    assert 10 < min(mixed("tight_aggressive")) < max(mixed("tight_aggressive")) < 90


@pytest.mark.parametrize(
    ("trait", "values", "story", "verb"),
    [
        ("position", (0, 1), "to BTN", "raise"),
        ("position", (1, 0), "to UTG", "raise"),
        ("raiser_respect", (2, 0), "UTG raises 3, to BTN", "play"),
        ("blind_defence", (0, 2), "BTN raises 3, to BB", "play"),
        ("blind_overcall", (-1, 0), "CO raises 3, BTN calls, to BB", "play"),
        ("small_blind_limp", (0, 2), "to SB", "call"),
        ("multiway", (-1, 0.5), "UTG calls, HJ calls, to CO", "raise"),
        ("crowd_appeal", (0, 1), "UTG calls, HJ calls, to CO", "play"),
        ("steal_bluff", (0, 0.5), "to BTN", "raise"),
        ("reraise_bluff", (0, 0.5), "CO raises 3, to BTN", "raise"),
        ("limp_call", (0, 1), "UTG calls, BTN raises 3, to UTG", "play"),
        ("cheap_call", (0, 1), "CO raises 2, to BTN", "play"),
    ],
)
def test_a_trait_moves_its_range(trait, values, story, verb):
    view = spot("AsKs", story)
    less, more = [width(f"tight_aggressive@{trait}={value}", view, verb) for value in values]
    assert more > less + 0.03


def test_antes_widen_and_rake_narrows_only_for_those_who_notice():
    plain = Setup.standard("abcdef", [10_000] * 6)
    tables = [
        replace(plain, rules=HouseRules(rake=Rake(0.1))),
        plain,
        replace(plain, antes=(20,) * 6),
    ]
    views = [Hand(setup, [()] * 6).view() for setup in tables]
    raked, usual, anted = [width("tight_aggressive", view) for view in views]
    assert raked + 0.02 < usual < anted - 0.02
    blind = "tight_aggressive@ante_awareness=0,rake_awareness=0"
    assert [width(blind, view) for view in views] == pytest.approx([usual] * 3, abs=0.001)


def test_deep_stacks_favour_suited_connectors():
    bot = "tight_aggressive@depth_awareness=1"
    shallow, deep = [mix_of(bot, spot("9s8s", "to CO", stack=stack)) for stack in (40, 300)]
    assert chance(deep, "raise") > chance(shallow, "raise") + 0.5


def test_sizes_follow_the_habits():
    bot = "tight_aggressive@open_size=2.5,limper_size=1,three_bet_size=4,four_bet_size=2.2"
    stories = ["to CO", "UTG calls, HJ calls, to CO", "HJ raises 3", "UTG raises 3, HJ raises 10"]
    sizes = [mix_of(bot, spot("AsAh", story)).pick(0.5).to for story in stories]
    assert sizes == [250, 450, 1200, 2200]


@pytest.mark.parametrize(
    ("traits", "hole", "story", "never"),
    [
        ("pair_shove=0.4", "QsQh", "to CO", ("JsJh", "to CO")),
        ("pair_shove=0.4,pair_shove_rank=3", "3s3h", "to CO", ("2s2h", "to CO")),
        ("big_card_shove=0.4", "KsQh", "HJ raises 3", ("KsJh", "HJ raises 3")),
        ("limper_shove=0.4", "KsJh", "UTG calls, HJ calls", ("KsJh", "HJ calls")),
        ("steal_shove=0.4", "As5s", "to BTN", ("As5s", "to CO")),
    ],
)
def test_sudden_all_ins_come_only_in_their_own_spots(traits, hole, story, never):
    assert shoves(f"tight_aggressive@{traits}", spot(hole, story)) == pytest.approx(0.4, abs=0.01)
    assert shoves(f"tight_aggressive@{traits}", spot(*never)) == 0
    assert shoves("tight_aggressive", spot(hole, story)) == 0


def test_short_stacks_shove_in_place_of_a_raise():
    def shoved(story, stack):
        return shoves("tight_aggressive", spot("KsKh", story, stack=stack))

    assert [shoved("to CO", 10), shoved("to CO", 25)] == [1, 0]
    assert [shoved("HJ raises 2", 25), shoved("HJ raises 2", 40)] == [1, 0]


def test_tilt_shoves_a_fair_hand():
    bot, view = "tight_aggressive@tilt_shove=0.3", spot("KsJh", "to UTG")
    assert [shoves(bot, view, mood) for mood in (0, 1)] == [0, pytest.approx(0.3, abs=0.01)]


@pytest.mark.parametrize("hole", ["7s2h", "9c5s", "Qs6h"])
def test_trash_shoves_only_a_short_stack(hole):
    bot = "firecracker@tilt_shove=0.5,steal_shove=0.5,limper_shove=0.5"
    for story in ("to BTN", "UTG calls, HJ calls", "UTG raises 4, HJ raises 16, CO raises 40"):
        assert shoves(bot, spot(hole, story), mood=1) == 0
    assert shoves(bot, spot(hole, "to BTN", stack=8), mood=1) > 0.5


@pytest.mark.parametrize("style", STYLES)
def test_nobody_calls_a_deep_shove_wide(style):
    assert width(style, spot("AsKs", "UTG shoves, to BB")) < 0.06


def test_aces_fold_only_by_an_explicit_override():
    bot = "nit@three_bet_width=0,stack_off_width=0,four_bet_width=0,mixing=2,skill=0"
    for story in ("to UTG", "UTG raises 3, HJ raises 9, CO raises 25, BTN shoves, to BB"):
        assert chance(mix_of(bot, spot("AsAh", story)), "fold") == 0
        assert chance(mix_of(f"{bot},keeps_nuts=false", spot("AsAh", story)), "fold") > 0


def test_low_skill_keeps_the_style_and_loses_the_sense_of_position():
    weak, strong = [f"tight_aggressive@skill={skill}" for skill in (0, 1)]
    assert totals(weak) == pytest.approx(totals(strong))
    assert totals(weak, position="UTG") == pytest.approx(totals(weak, position="BTN"))
    assert totals(strong, position="BTN")["raise"] > 2 * totals(strong, position="UTG")["raise"]
