import random
import time
from dataclasses import replace

import pytest

from railbird import Action, HandEnded, compare
from railbird.arena import units
from railbird.arena.comparing.field import find_field
from railbird.arena.comparing.matchup import RoundResult, in_field
from railbird.arena.comparing.totals import Totals
from railbird.bots.spec import BotSpec
from railbird.errors import BotError

QUICK = ["--field", "chumps@seats=2", "--hands", 600, "--reruns", 0, "--workers", 1]


@pytest.mark.parametrize(
    ("a", "b", "margin", "status", "words"),
    [
        ("gen3", "flock", 10, 0, "gen3 is better. Passed: the difference is above 10 bb/100."),
        ("gen3", "flock", 5000, 3, "gen3 is better. Failed: the difference is not above 5000"),
        ("flock", "gen3", -2, 3, "gen3 is better. Failed: the difference is not above -2"),
        ("gen3", "gen3@call_base=0.5", -25, 3, "not shown to be above -25 bb/100. About"),
        ("gen3", "cash_nl", -0.001, 0, "Identical: the two never acted differently. Passed"),
        ("gen3", "cash_nl", 0, 3, "Identical: the two never acted differently. Failed"),
    ],
)
def test_the_status_says_whether_the_claim_is_shown(a, b, margin, status, words, cli):
    run = cli("compare", a, b, "--require", margin, *QUICK)
    assert run.status == status and words in run.out


def test_a_failed_gate_still_gives_its_json_and_report(cli, tmp_path):
    page = tmp_path / "verdict.html"
    run = cli("compare", "flock", "gen3", "--require", -2, *QUICK, "--json", "--report", page)
    assert (run.status, run.json["passed"], run.json["margin"]) == (3, False, -2)
    assert not run.json["identical"] and "Failed" in page.read_text("utf-8")


def test_without_a_margin_any_verdict_is_a_success(cli):
    run = cli("compare", "flock", "gen3", *QUICK, "--json")
    assert (run.status, run.json["verdict"], run.json["passed"]) == (0, "b", None)


class Whimsical:
    mood = 0.5

    def observe(self, event):
        if isinstance(event, HandEnded):
            self.mood = random.random()

    def act(self, view):
        return Action.call() if random.random() < self.mood else view.legal.raise_near(view.pot)


@pytest.mark.parametrize(
    ("bot", "table"),
    [
        ("kettle", {"hands": 2}),
        ("g48", {"hands": 60, "field": "g45s"}),
        ("kettle", {"sng": "sng_heads_up", "tournaments": 4}),
        (Whimsical, {"hands": 100, "vs": ["chump"]}),
    ],
)
def test_a_bot_is_identical_with_itself(bot, table):
    result = compare(bot, bot, require=-1e-6, workers=1, **table)
    assert result.identical and result.passed and result.verdict == "undecided"


@pytest.mark.parametrize("table", [{"hands": 40}, {"sng": "sng_heads_up", "tournaments": 4}])
def test_bots_that_differ_are_not(table):
    assert not compare("kettle", "nit", workers=1, **table).identical


def test_bots_that_win_the_same_in_different_ways_are_not_identical():
    def opens(size):
        return lambda view: Action.fold() if view.actions else Action.raise_to(size)

    result = compare(opens(200), opens(300), 48)
    assert result.lead == 0 and not result.identical


def rounds_until_clear(leads, margin, parted):
    totals = Totals([in_field([BotSpec.parse("nit")], find_field("mixed"))], "AB", True, margin)
    while not totals.is_clear:
        for lead in leads:
            totals.add([RoundResult(100, [100.0 * lead, 0.0], [0.0, 0.0], parted=parted)])
    return totals.result(0)


def test_until_waits_for_the_margin_and_not_for_zero():
    level, ahead = rounds_until_clear([3, -3], -2, 30), rounds_until_clear([8, 2], 7, 30)
    assert (level.passed, level.verdict) == (True, "undecided")
    assert (ahead.passed, ahead.verdict, ahead.rounds) == (False, "a", level.rounds)


def test_until_gives_a_rare_fault_time_to_show():
    """Three lost stacks in 15,000 hands come to 2 bb/100."""
    for parted in (0, 60):
        level = rounds_until_clear([0], -2, parted)
        assert (level.passed, level.hands, level.caution) == (True, 15_100, "")
    assert rounds_until_clear([0], None, 0).hands == units.CASH.usual_length
    assert rounds_until_clear([40], -2, 60).hands == 800


def test_a_pass_on_few_hands_says_what_it_may_have_missed():
    result = compare("nit", "nit", 100, require=-2, workers=1)
    assert result.passed and "could still cost 300.0 bb/100" in result.to_json()["caution"]
    assert replace(result, interrupted=True).passed is False


@pytest.mark.parametrize(("bias", "warned"), [(5, False), (60, True)])
def test_luck_that_does_not_average_out_is_pointed_out(bias, warned):
    totals = Totals([in_field([BotSpec.parse("nit")], find_field("mixed"))], "AB")
    for luck in [30, -30] * 6:
        totals.add([RoundResult(1000, [0.0, 0.0], [1000.0 * (bias + luck), 0.0], parted=60)])
    assert ("may be remembering" in totals.result(0).caution) == warned


def test_the_clock_runs_for_a_field_too():
    def sleeper(view):
        time.sleep(60)

    with pytest.raises(BotError, match="sleeper ran out of time"):
        compare("nit", "chump", 10, vs=[sleeper], clock=0.1)
    made = replace(find_field("mixed"), opponents=(BotSpec.parse(sleeper),))
    with pytest.raises(BotError, match="sleeper ran out of time"):
        compare("nit", "chump", 10, field=made, clock=0.1)
