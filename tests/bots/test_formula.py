"""The formula's arithmetic, and each branch, correction and switch as behaviour."""

import pytest

from railbird.bots.files import load_preset
from railbird.bots.policies.formula.parameters import Corrections, Formula, OpenQuestions
from railbird.bots.policies.formula.policy import draw_score, value_score
from railbird.bots.spec import BotSpec
from railbird.equity.potential import Metrics
from storytelling import chance, mix_of, spot

OPENED = "BTN raises 2.5, BB calls"
CHECKED = "BB checks, BTN checks"
DRAFT = "g48_draft@ranges=random"


@pytest.mark.parametrize(
    ("hs", "ppot", "npot", "nutpot", "rpot", "value", "draw"),
    [
        (0.70, 0.05, 0.05, 0.02, 0.01, 0.684, 0.0125),
        (0.93, 0.02, 0.02, 0.95, 0.00, 0.941, 0.010),
        (0.35, 0.35, 0.10, 0.35, 0.00, 0.401, 0.170),
        (0.35, 0.35, 0.10, 0.20, 0.15, 0.372, 0.097),
        (0.60, 0.08, 0.25, 0.05, 0.10, 0.531, 0.0125),
        (0.08, 0.03, 0.05, 0.01, 0.01, 0.081, 0.005),
    ],
)
def test_scores(hs, ppot, npot, nutpot, rpot, value, draw):
    hand = Metrics(hs=hs, ppot=ppot, npot=npot, nutpot=nutpot, rpot=rpot, ehs=0.0)
    assert value_score(hand, Formula()) == pytest.approx(value, abs=6e-4)
    assert draw_score(hand, Formula()) == pytest.approx(draw, abs=6e-4)


def test_the_draft_is_the_defaults():
    settings = load_preset("g48_draft").settings
    assert all(settings.of(group) == group() for group in (Formula, Corrections, OpenQuestions))


@pytest.mark.parametrize(
    ("later", "overrides", "threshold"),
    [
        ("BB checks", "", 0.15),
        (f"{CHECKED} / 9s: BB checks", "", 0.23),
        (f"{CHECKED} / 9s: BB checks", ",street_exponent=1", 0.31),
        (f"{CHECKED} / 9s: {CHECKED} / 4d: BB checks", "", 0.47),
    ],
)
def test_street_gradient(later, overrides, threshold):
    mix = mix_of(DRAFT + overrides, spot("7s6s", f"{OPENED} / Kh7c2d: {later}"))
    assert mix.facts["bet_thresh"] == pytest.approx(threshold)


def test_bets_grow_with_the_value_score():
    def bet(hole):
        mix = mix_of(DRAFT, spot(hole, f"{OPENED} / Kh7c2d: BB checks"))
        size = 0.5 + (mix.facts["value_score"] - 0.15) * 0.5
        assert mix.choices[-1][0].to == round(size * 550)
        return size

    assert bet("Qs4s") < bet("7s6s") < bet("AsKd")


def test_raises_grow_with_the_score():
    mix = mix_of(DRAFT, spot("AsKd", f"{OPENED} / Kh7c2d: BB bets 3"))
    size = 0.75 + mix.facts["combined"] - 0.8
    assert mix.chances == {mix.choices[0][0]: 1}
    assert mix.choices[0][0].to == round(300 + size * 1150)


def test_trap_probability():
    mix = mix_of(DRAFT, spot("7s7d", f"{OPENED} / Kh7c2d: {CHECKED} / Js:"))
    expected = (mix.facts["value_score"] - 0.85) * mix.facts["opp_aggression"] * 0.75
    assert chance(mix, "check") == pytest.approx(expected)


def test_a_pure_bluff_has_its_own_size():
    mix = mix_of(DRAFT + ",fold_freq_mult=1", spot("4s3d", f"{OPENED} / KhQc8d: BB checks"))
    assert (mix.branch, mix.choices[0][0].to) == ("bluff", 220)


@pytest.mark.parametrize(
    ("base", "change", "hole", "story", "before", "after"),
    [
        ("", "trap_last_to_act=false", "7s7d", "Kh7c2d: BB checks", "trap", "value_bet"),
        ("", "pot_odds_cap_players=3", "QsJs", "Kh7c2d: BB bets 3", "call", "fold"),
        (
            "pot_odds_cap_players=3",
            "draw_ppot=0.15",
            "5h4h",
            "Qh9h2c: BB bets 2",
            "fold",
            "call_on_odds",
        ),
        (
            "pot_odds_cap_players=3",
            "ehs_calls=true",
            "Js4s",
            "Kh7c2d: BB bets 1",
            "fold",
            "call_on_odds",
        ),
        (
            "pot_odds_cap_players=3,raise_at_least_call=true",
            "ehs_call_above=1",
            "7s7d",
            "Kh7c2d: BB bets 30",
            "fold",
            "call_on_odds",
        ),
        (
            "pot_odds_cap_players=3",
            "raise_at_least_call=true",
            "Ks6s",
            "Kh7c2d: BB bets 30",
            "raise",
            "fold",
        ),
        ("raise_base=1.2", "raise_ceiling=0.96", "KsKd", "Kh7c2d: BB bets 3", "call", "raise"),
        (
            "bet_base=0.5",
            "fold_equity_weight=1",
            "Qs4s",
            "Kh7c2d: BB checks",
            "check",
            "continuation_bet",
        ),
        (
            "bet_base=0.6,ppot_weight=0",
            "ppot_weight=0.5",
            "Ah5h",
            "Qh9h2c: BB checks",
            "check",
            "semi_bluff",
        ),
    ],
)
def test_a_parameter_changes_the_branch(base, change, hole, story, before, after):

    view = spot(hole, f"{OPENED} / {story}")
    bot = BotSpec.parse(f"{DRAFT},{base}".rstrip(","))
    assert mix_of(bot, view).branch == before
    assert mix_of(bot.overridden(dict([change.split("=")])), view).branch == after


def test_multiway_adjustment():
    view = spot(
        "AsKd", "CO raises 2.5, BTN calls, SB calls, BB calls / Kh7c2d: SB checks, BB checks"
    )
    assert mix_of(DRAFT, view).facts["bet_thresh"] == pytest.approx(0.15)
    adjusted = mix_of(DRAFT + ",multiway_adjustment=true", view)
    assert adjusted.facts["bet_thresh"] == pytest.approx(0.15 * 1.2)


def test_short_stack_adjustment():
    view = spot("AsKd", f"{OPENED} / Kh7c2d: BB checks", stack=10)
    adjusted = mix_of(DRAFT + ",short_stack_adjustment=true", view)
    assert adjusted.facts["bet_thresh"] == pytest.approx(0.15 / 2)


def test_aggression_penalty_waits_for_a_raise():
    def threshold(penalty, story):
        view = spot("AsKd", f"{OPENED} / Kh7c2d: {story}")
        facts = mix_of(f"{DRAFT},aggression_penalty={penalty}", view).facts
        return facts["raise_thresh"], facts["npot"]

    raised = "BB checks, BTN bets 3, BB raises 10"
    assert threshold("formula", "BB bets 3")[0] == pytest.approx(0.8)
    assert threshold("none", raised)[0] == pytest.approx(0.8)
    assert threshold("steps", raised)[0] == pytest.approx(0.92)
    penalised, npot = threshold("formula", raised)
    assert penalised == pytest.approx(0.8 + 0.08 * 1.5 * (1 + npot * 0.5))
