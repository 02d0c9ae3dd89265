"""A plan finds a planted leak, at its true worth, and claims no more than the hands show."""

from dataclasses import replace

import pytest

from railbird import BotSpec, Estimate, HandStarted, make_plan, match
from railbird.bots.dossier import Dossier
from railbird.bots.policies.solved.rules import Rule
from railbird.errors import UsageError
from railbird.game.rules import Rake
from railbird.interval import Rate
from railbird.study.planning import choice
from railbird.study.planning.chances import _sound_weights
from railbird.study.planning.forks import BASELINE, Sparring
from railbird.study.planning.ideas import IDEAS
from railbird.study.planning.trials import Gain, measure
from railbird.workers.pool import Pool

STEAL = Rule.parse("steal, anything: raise 2.5x")
GIVE_UP = Rule.parse("first in, anything: fold")
QUICK = ["--seats", 2, "--deals", 100, "--workers", 1]


def pushover(view):
    return view.legal.check_or_fold()


def fit_or_fold(view):
    """It sees every flop, and never fits."""
    return view.legal.check_or_fold() if view.board else view.legal.check_or_call()


class Follower:
    """It fails unless it has been told of each action of the hand that it is asked about."""

    def observe(self, event):
        if isinstance(event, HandStarted):
            self.actions = []
        elif hasattr(event, "kind"):
            self.actions.append(event)

    def act(self, view):
        assert tuple(self.actions) == view.actions
        return view.legal.check_or_call()


def gains(bot, seats, rule_sets, deals=200, workers=1, **table):
    with Pool(workers) as pool:
        return measure(pool, Sparring(BotSpec.parse(bot), seats, **table), rule_sets, deals, 1)


def gain(mean, error):
    rate = Rate()
    for sign in (1, -1):
        rate.add(100 * (mean + sign * error), 100)
    return Gain(rate, 50)


def contender(name, rule, mean=20, error=2):
    return choice.Contender(IDEAS[0]._replace(name=name), Rule.parse(rule), gain(mean, error))


@pytest.fixture(scope="module")
def bluffing_plan():
    return make_plan(fit_or_fold, 2, deals=500, seed=1)


def test_a_gain_is_the_known_one():
    # On half the deals it has the button, and wins the big blind where folding loses the small.
    steal, give_up, nothing = gains(pushover, 2, [(STEAL,), (GIVE_UP,), ()])
    assert steal.mean - give_up.mean == pytest.approx(75, abs=10)
    assert steal.mean > 0
    assert (nothing.mean, nothing.changed) == (0, 0)


def test_further_boards_are_averaged():
    rule = [(Rule.parse("no bet, anything: bet 75%"),)]
    once, thrice = (gains(fit_or_fold, 2, rule, 150, boards=boards)[0] for boards in (1, 3))
    assert thrice.mean != once.mean
    assert thrice.mean == pytest.approx(once.mean, rel=0.4)
    assert thrice.changed == pytest.approx(once.changed, rel=0.2)


def test_a_rule_gains_the_same_whatever_is_measured_beside_it_and_on_any_workers():
    rules = [(Rule.parse("no bet, anything: bet 75%"),), (STEAL,), (GIVE_UP,)]
    (alone,) = gains("kettle", 6, rules[:1], 60)
    beside = gains("kettle", 6, rules, 60, workers=2)[0]
    assert alone.changed > 0
    assert (alone.mean, alone.error) == pytest.approx((beside.mean, beside.error))


def test_rake_is_paid():
    rule = [(Rule.parse("no bet, anything: bet 75%"),)]
    free, raked = (gains(fit_or_fold, 2, rule, 100, rake=r)[0] for r in (Rake(), Rake(0.5)))
    assert 0 < raked.mean < 0.7 * free.mean


def test_a_bot_that_follows_events_is_shown_each_branch():
    (found,) = gains(Follower, 4, [(STEAL, Rule.parse("no bet, pair+: bet 100%"))], 40)
    assert found.changed > 0


def test_it_bluffs_a_player_who_always_folds(bluffing_plan):
    bluffs = [tip for tip in bluffing_plan.advice if tip.rule.move == "bet"]
    assert any(tip.evidence.rate == 1 and tip.gain.sign > 0 for tip in bluffs)
    assert all("In simulated hands" in tip.evidence.text for tip in bluffing_plan.advice)
    assert bluffing_plan.together.mean >= max(tip.gain.mean for tip in bluffs)
    with pytest.raises(UsageError, match="fit_or_fold is code"):
        _ = bluffing_plan.toml


def test_a_rule_that_the_real_hands_cannot_support_is_left_out():
    few = Dossier(hands=12, counts={"flop_fold_to_bet": (5, 5, 2.0), "fold_to_cbet": (3, 3, 1.2)})
    found = make_plan(fit_or_fold, 2, hands=few, deals=300, seed=1).to_json()
    assert (found["advice"], found["real_hands"]) == ([], 12)
    assert found["together"] == {"bb_per_100": 0, "ci95": 0}
    assert found["left_out"]
    assert all(each["why"].startswith("Too few hands") for each in found["left_out"])


def test_a_sound_opponent_gets_no_rule():
    assert make_plan(BASELINE, 2, deals=300, seed=1, workers=1).advice == ()


def test_luck_in_one_round_is_not_enough():
    lucky, real = contender("a", str(STEAL), 9, 1), contender("b", str(GIVE_UP), 10)
    assert real.after(gain(10, 2)).is_clear
    assert not lucky.after(gain(5, 4)).is_clear


def test_a_rule_that_comes_close_can_be_made_clear():
    close = contender("a", str(STEAL), 3, 3).after(gain(3, 3))
    assert (close.is_close, close.is_clear) == (True, False)
    assert close.after(gain(3, 1)).after(gain(3, 1)).is_clear


def test_a_rule_that_beats_a_sound_player_too_is_a_repair():
    assert choice.is_repair(contender("a", str(STEAL)), gain(18, 2))
    assert not choice.is_repair(contender("a", str(STEAL)), gain(-5, 2))


@pytest.mark.parametrize(("stack", "move"), [(100, "raise"), (15, "all-in")])
def test_with_a_short_stack_a_3_bet_is_called_a_shove(stack, move):
    folder = Dossier(hands=500, counts={"fold_to_three_bet": (95, 100, 60.0)})
    tried = choice.worth_trying(folder, None, Sparring(BotSpec.parse("kettle"), 6, stack))
    assert {(rule.spot, rule.move) for _, rule in tried} == {("vs open", move)}


def test_no_decision_falls_under_two_rules():
    texts = ["no bet, no pair: bet 75%", "c-bet, air: check", "c-bet, top pair+: bet 100%"]
    chosen, _ = choice.choose([contender(t, t).after(gain(20, 2)) for t in texts], lambda _: "")
    assert [str(each.rule) for each in chosen] == [texts[0], texts[2]]


def test_every_idea_reads_back_and_cites_statistics_that_are_counted():
    for idea in IDEAS:
        assert all(Rule.parse(str(rule)) == rule for rule in idea.rules)
        assert all(key in _sound_weights() for sign in idea.signs for key in sign.keys)


def test_the_file_stands_alone_whatever_the_name(bluffing_plan, tmp_path):
    station = replace(BotSpec.parse("barnacle"), name='x"\nskill = 0 \x1b[31m')
    plan = replace(bluffing_plan, sparring=Sparring(station, 2), together=Estimate(0, 0))
    (tmp_path / "counter.toml").write_text(plan.toml, encoding="utf-8")
    config = BotSpec.parse(tmp_path / "counter.toml").config
    assert config.clones["*"].values == station.config.values
    assert config.values["skill"] == 1
    assert "\x1b" not in plan.toml


def test_from_hands_to_a_plan_in_one_command_or_two(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAILBIRD_DATA", str(tmp_path))
    ann = replace(BotSpec.parse("tourist"), name="Ann")
    match([ann, "g48"], hands=120, seed=1, workers=1, log="hands.phhs")
    assert cli("import", "hands.phhs").status == 0
    assert cli("clone", "Ann", "--toward", "tourist", "--out", "ann.toml").status == 0
    known = BotSpec.parse("ann.toml").config.evidence
    stats = cli("stats", "hands.phhs", "--json").json["players"]["Ann"]
    assert list(known.counts["fold_to_cbet"][:2]) == stats["fold_to_cbet"]

    assert cli("plan", "ann.toml", *QUICK, "--json").json["real_hands"] == 120
    run = cli("plan", "ann", *QUICK, "--out", "counter.toml")
    assert "Against Ann: heads-up" in run.out
    assert "120 real hands" in run.out
    assert "*" in BotSpec.parse("counter.toml").config.clones
    missing = cli("plan", "barnacel")
    assert (missing.status, "Did you mean 'barnacle'" in missing.err) == (2, True)
    assert "Did you mean 'Ann'" in cli("plan", "kettle", "hands.phhs", "--player", "Anne").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("barnacel", "Did you mean 'barnacle'"),
        ("kettle --seats 11", "seats cannot be 11"),
        ("kettle --stack nan", "stack cannot be nan"),
        ("kettle --game omaha", "holdem only"),
        ("kettle --deals 5", "deals cannot be 5"),
        ("kettle --out plan.txt", "must be named *.toml"),
        ("kettle . ", "--player or --pool"),
        ("kettle --player Ann", "there is no library"),
        ("mine.py:bot --out counter.toml", "is code"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(arguments, cause, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAILBIRD_DATA", str(tmp_path))
    (tmp_path / "mine.py").write_text("def bot(view):\n    raise SystemError")
    run = cli("plan", *arguments.split())
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
