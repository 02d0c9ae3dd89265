import json
import random
import re
from dataclasses import replace
from math import sqrt

import numpy as np
import pytest

from railbird import Action
from railbird.arena.comparing.compare import compare, win_rate
from railbird.arena.comparing.control_variates import board_luck, mix_luck, prize_luck
from railbird.arena.comparing.field import field_files, find_field
from railbird.arena.comparing.matchup import RoundResult, in_field
from railbird.arena.comparing.report import write_report
from railbird.arena.comparing.totals import Totals
from railbird.bots.decision import Decision
from railbird.bots.parameters import ConfigError
from railbird.bots.spec import BotSpec
from railbird.cards.card import DECK, parse_cards
from railbird.errors import Interrupted
from railbird.game.dealer import advance
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.interval import Rate

HOLES = [parse_cards(hole) for hole in ("AhKh", "QsQd", "9c8c")]
FLOP = parse_cards("Qh7h6c")
UNSEEN = [card for card in DECK if card not in (*FLOP, *[c for hole in HOLES for c in hole])]


def timeless(result):
    return replace(result, seconds=0)


def played(board, setup):
    """Three hands whose later bets depend on the cards that come."""
    hand = Hand(setup, HOLES)
    while hand.result is None:
        likes = len(hand.board) > 3 and (hand.board[-1] + hand.actor) % 3
        if len(hand.board) > 3 and not likes:
            hand.apply(hand.legal.check_or_fold())
        else:
            bets = likes and not hand.legal.to_call
            hand.apply(hand.legal.raise_near(hand.board[-1] * 20) if bets else Action.call())
        advance(hand, board)
    return hand


@pytest.mark.parametrize("in_prizes", [False, True])
def test_over_every_turn_and_river_the_luck_adds_up_to_nothing(in_prizes):
    setup = Setup.standard("ABC", [900, 600, 1500], payouts=(70, 30))

    def luck(hand):
        return prize_luck(hand, 0) if in_prizes else board_luck(hand, [0])[0]

    flop_only = Hand(setup, HOLES)
    for action in [Action.call()] * 3 + [Action.raise_to(100), Action.fold(), Action.fold()]:
        flop_only.apply(action)
        advance(flop_only, FLOP)
    lucks = [luck(played((*FLOP, t, r), setup)) for t in UNSEEN for r in UNSEEN if t != r]
    assert np.mean(lucks) == pytest.approx(luck(flop_only), abs=1e-3)
    assert np.std(lucks) > abs(np.mean(lucks)) / 2


def test_an_all_in_is_scored_at_its_expected_value():
    for board in ("2c3d7s8sJc", "Ac3d7s8sJc"):
        hand = Hand(Setup.standard("AB", [1000, 1000]), HOLES[:2])
        hand.apply(Action.raise_to(1000))
        hand.apply(Action.call())
        advance(hand, parse_cards(board))
        assert hand.result.won(0) - board_luck(hand, [0])[0] == pytest.approx(-75.7, abs=0.5)


def test_the_luck_of_a_mix_adds_up_to_nothing():
    hand = Hand(Setup.standard("AB", [1000, 1000]), HOLES[:2])
    mix = {Action.fold(): 0.2, Action.call(): 0.3, Action.raise_to(300): 0.5}
    holes = tuple(hand.holes)
    lucks = [mix_luck(hand.view(), Decision(a, mix), holes, 0) for a in mix]
    assert np.dot(lucks, list(mix.values())) == pytest.approx(0, abs=1e-9) and all(lucks)


def test_the_mix_of_a_bot_that_draws_for_itself_is_not_trusted():
    def boaster(view):
        return Decision(Action.call(), {Action.call(): 0.1, Action.fold(): 0.9})

    honest, lying = (compare(bot, "chump", 100) for bot in (lambda view: Action.call(), boaster))
    assert lying.difference == honest.difference


def test_a_users_bot_gets_the_corrections_that_need_no_mix():
    numbers = set()

    def caller(view):
        numbers.add(view.number)
        return Action.call() if random.random() < 0.9 else view.legal.check_or_fold()

    result = compare(caller, "gen3", 240, vs=["chump"])
    assert result.reruns == 0 and max(numbers) == 10
    assert result.ci95 != result.raw_difference.ci95
    assert compare(caller, caller, 240, vs=["chump"]).difference.mean == 0


@pytest.mark.parametrize("table", [{"field": "mixed"}, {}, {"seats": 6}])
def test_equal_bots_differ_only_when_their_random_numbers_do(table):
    assert compare("kettle", "kettle", 120, workers=1, **table).difference.mean == pytest.approx(0)
    assert compare("kettle", "kettle", 120, workers=1, independent=True, **table).ci95 > 0


def test_the_verdict_and_where_the_difference_arises(cli):
    call = ["--field", "chumps@seats=3", "--hands", 600, "--reruns", 1, "--workers", 1, "--json"]
    found = cli("compare", "flock", "gen3", *call).json
    assert (found["verdict"], found["hands"]) == ("b", 600)
    assert found["variance_reduction"] > 1 and found["more_hands"] is None
    for kind in ("position", "street", "opponent"):
        total = sum(part["mean"] for part in found["breakdown"][kind].values())
        assert total == pytest.approx(found["difference_bb_per_100"])


def test_a_win_rate_is_that_of_a_comparison_in_which_nothing_parts():
    table = {"hands": 120, "field": "chumps@seats=3", "workers": 1}
    alone, compared = win_rate("flock", **table), compare("flock", "flock", **table).rate_a
    assert (alone.mean, alone.ci95) == pytest.approx((compared.mean, compared.ci95))


def test_until_stops_once_it_is_clear_whatever_the_workers():
    one, two = (
        compare("gen3", "chump", until=True, sitting=25, reruns=1, workers=n) for n in (1, 2)
    )
    assert one.verdict == "a" and one.anytime and one.hands < 5000
    assert timeless(one) == timeless(two)


def test_the_anytime_interval_survives_looks_that_break_the_plain_one():
    wrong = {"ci95": 0, "anytime95": 0}
    for draws in np.random.default_rng(0).standard_t(5, (200, 100)).tolist():
        rate, missed = Rate(), set()
        for draw in draws:
            rate.add(draw, 1)
            missed |= {k for k in wrong if abs(rate.mean) > (getattr(rate, k) or np.inf)}
        wrong = {kind: count + (kind in missed) for kind, count in wrong.items()}
    assert wrong["anytime95"] <= 10 and wrong["ci95"] > 40


def test_an_open_verdict_says_how_many_more_hands_it_needs():
    totals = Totals([in_field([BotSpec.parse("nit")], find_field("mixed"))], "AB")
    for lead in [11, -9] * 8:
        totals.add([RoundResult(100, [100.0 * lead, 0.0], [0.0, 0.0], parted=60)])
    result = totals.result(0)
    needed = 1600 * (2.8 * 10 / sqrt(15)) ** 2
    assert result.verdict == "undecided" and result.more_hands == pytest.approx(needed, rel=0.02)
    assert "83,000 more hands" in result.conclusion


def test_one_command_pools_tables_and_seeds(cli):
    tables = [f"--field={name}" for name in ("chumps", "flocks", "mixed", "gen3s")]
    call = ["compare", "g4_adaptive", "gen3", *tables, "--hands", 12, "--seeds", 3, "--workers", 1]
    found = cli(*call, "--json").json
    assert found["hands"] == 4 * 12 * 3
    assert (len(found["breakdown"]["field"]), len(found["breakdown"]["seed"])) == (4, 3)
    assert (
        "sat for only 2 hands" in cli("compare", "g48", "gen3", "--hands", 48, "--workers", 1).out
    )


def test_ctrl_c_keeps_the_finished_rounds():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        compare("gen3", "chump", 10**6, sitting=10, workers=1, progress=interrupt)
    assert (stopped.value.result.hands, stopped.value.result.verdict) == (20, "undecided")


def test_a_heads_up_meeting_is_not_split_by_position():
    assert list(compare("chump", "flock", 20, workers=1).breakdown) == ["street"]


def test_a_button_blind_has_no_blind_positions():
    result = compare("gen3", "chump", 40, seats=4, game="shortdeck", ante=1, button_blind=True)
    assert list(result.breakdown["position"]) == ["UTG", "HJ", "CO", "BTN"]


def test_the_report_is_one_file_in_which_names_stay_text(tmp_path):
    name = "</script><img src=x onerror=alert(1)>"
    result = compare(replace(BotSpec.parse("gen3"), name=name), "chump", 48, workers=1)
    write_report(result, tmp_path / "report.html")
    page, _, scripts = (tmp_path / "report.html").read_text("utf-8").partition("</main>")
    assert str(result.difference) in page and "<img" not in page and 'src="' not in page
    charts = json.loads(re.search(r">(.*?)</script>", scripts)[1])
    assert len(charts) == page.count('class="chart"') == 3
    assert charts[0]["data"][0]["y"][-1] == pytest.approx(result.rate_a.mean * 0.48)


def test_the_named_fields_seat_six():
    assert {"chumps", "flocks", "mixed", "gen3s", "g45s", "personas"} <= set(field_files())
    assert {find_field(name).seats for name in field_files()} == {6}


def test_a_users_field_finds_bots_beside_it_and_takes_overrides(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "gen3"')
    (tmp_path / "home.toml").write_text('opponents = ["mine.toml", "chump"]\nstack = 40')
    field = find_field(f"{tmp_path / 'home.toml'}@seats=4")
    assert [bot.name for bot in field.opponents] == ["mine", "chump", "mine"]
    assert field.stakes.stack == 40
    with pytest.raises(ConfigError, match="unknown field"):
        find_field(tmp_path / "home.toml", files=False)


def test_a_fields_bot_finds_its_clones_beside_the_field(tmp_path):
    (tmp_path / "ann.toml").write_text('extends = "nit"\nskill = 0.123')
    (tmp_path / "home.toml").write_text('opponents = ["g6@clones.Ann=ann.toml"]')
    (bot,) = find_field(tmp_path / "home.toml").opponents
    assert bot.config.clones["Ann"].values["skill"] == 0.123


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("--field mixd", "Did you mean 'mixed'"),
        ("--field mixed@seats=1", "seats cannot be"),
        ("--field mixed --field mixed", "named twice"),
        ("--seats 3", "cannot share 3 seats"),
        ("--button-blind", "needs an ante"),
        ("--reruns -1", "reruns cannot be"),
        ("--require nan", "margin cannot be"),
        ("--clock 0", "clock cannot be"),
        ("--report nowhere/report.html", "folder that exists"),
        ("--scheduler nonsense", "tcp://HOST:PORT"),
    ],
)
def test_a_wrong_call_is_named(call, cause, cli):
    run = cli("compare", "g48", "gen3", *call.split())
    assert run.status == 2 and cause in run.err
