import json
import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from railbird.cards.card import parse_cards
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity import exact, jobs
from railbird.equity.equity import equity, showdown_shares
from railbird.equity.evaluate import rank_batch
from railbird.errors import UsageError

CASES = Path(__file__).parents[1] / "cases"


def cases(name):
    listed = json.loads((CASES / name).read_text())
    return pytest.mark.parametrize("case", listed, ids=lambda case: " ".join(case["hands"]))


@cases("equity.json")
def test_exact_and_sampled_equity_match_the_cases(case):
    asked = {"hands_or_ranges": case["hands"], "board": case["board"], "game": case["game"]}
    counted = equity(**asked, workers=1)
    assert counted.exact
    assert counted.equity == pytest.approx(case["equity"], abs=1e-6)
    sampled = equity(**asked, trials=50_000, workers=1)
    assert not sampled.exact
    for share, error, truth in zip(sampled.equity, sampled.stderr, case["equity"], strict=True):
        assert share == pytest.approx(truth, abs=4 * error + 1e-6)


@cases("equity-errors.json")
@pytest.mark.parametrize("method", [[], ["--exact"], ["--trials", 1000]])
def test_impossible_requests_are_refused(case, method, cli):
    run = cli("equity", *case["hands"], "--board", case["board"], "--game", case["game"], *method)
    assert (run.status, run.out) == (2, "")
    assert run.err.strip()


@pytest.mark.parametrize("variant", [HOLDEM, OMAHA, SHORT_DECK])
@pytest.mark.parametrize("board_size", [0, 3, 4, 5])
def test_known_hands_match_a_count_of_every_runout(variant, board_size):
    shuffler = random.Random(board_size)
    for players in (2, 3, 4):
        cards = shuffler.sample(variant.deck, len(variant.deck))
        holes = [[cards.pop() for _ in range(variant.hole_cards)] for _ in range(players)]
        board = [cards.pop() for _ in range(board_size)]
        dead, unseen = (cards[20:], cards[:20]) if not board else ((), cards)
        boards = np.array([(*board, *rest) for rest in combinations(unseen, 5 - board_size)])
        rows = [np.hstack([np.tile(hole, (len(boards), 1)), boards]) for hole in holes]
        ranks = np.array([rank_batch(hands, variant) for hands in rows])
        wins = ranks == ranks.max(axis=0)
        expected = (wins / wins.sum(axis=0)).mean(axis=1)
        assert showdown_shares(holes, board, variant, dead) == pytest.approx(expected, abs=1e-12)
        sampled = showdown_shares(holes, board, variant, dead, runouts=40_000, seed=players)
        assert sampled == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("hands", "board", "game"),
    [
        (["TT+,AQs+:0.3", "88+:0.7,KQ,AhJh"], "Qh7h2c", "holdem"),
        (["99+,A5s", "JTs:0.1,AK"], "Qh7h2h", "holdem"),
        (["QQ+,JTs", "AKs,99:0.5"], "", "shortdeck"),
    ],
)
def test_both_exact_methods_and_their_shortcuts_agree(hands, board, game, monkeypatch):
    def counted(**costs):
        for name, cost in costs.items():
            monkeypatch.setattr(exact, name, cost)
        return equity(hands, board, game=game, exact=True, workers=1).equity

    every_deal = counted(_NOT_WORTH_PLANNING=1e9)
    assert counted(_NOT_WORTH_PLANNING=0, _SWEEP_COST=1.0) == pytest.approx(every_deal, abs=1e-7)
    by_runouts = counted(_SWEEP_COST=5e-8, _DEAL_COST={0: 1.0, 3: 1.0})
    assert by_runouts == pytest.approx(every_deal, abs=1e-7)


# The second set of ranges fits together too seldom for whole deals to be redrawn.
@pytest.mark.parametrize(
    "hands",
    [
        ["AA:0.1,76s", "AA,KK:0.3", "AK,random:0.01"],
        ["AA,KK,QQ:0.5", "AA,KK,QQ", "AKs,KK,QQ", "AA,AQs", "AK", "KK,QQ,AQs"],
    ],
)
def test_samples_are_unbiased_and_their_error_is_honest(hands):
    truth = equity(hands, "Jd8c3h2s9h", exact=True, workers=1).equity[0]
    runs = [equity(hands, "Jd8c3h2s9h", trials=4000, seed=seed) for seed in range(60)]
    scores = [(run.equity[0] - truth) / run.stderr[0] for run in runs]
    assert abs(np.mean(scores)) < 0.45
    assert 0.7 < np.std(scores) < 1.3


@pytest.mark.parametrize(
    ("hands", "board", "game"),
    [
        (["AsKs", "2c2d"], "", "holdem"),
        (["random", "As2c"], "Ah2d7c", "holdem"),
        (["AA:0.1,76s,22", "AA,KK:0.3,A2s"], "Jd8c3h2s", "holdem"),
        (["random", "random"], "AsKsQsJs2c", "holdem"),
        (["6c6d,AKs", "random"], "Ah7d9c", "shortdeck"),
        (["AsAh,7c2d:0.02", "AsKs,QcQd:0.02"], "Jd8c3h", "holdem"),
    ],
)
@pytest.mark.parametrize("trials", [5003, 40_003], ids=["few", "many"])
def test_heads_up_samples_are_unbiased_and_independent(hands, board, game, trials):
    truth = equity(hands, board, game=game, exact=True, workers=1).equity[0]
    runs = [equity(hands, board, game=game, trials=trials, seed=seed) for seed in range(200)]
    scores = [(run.equity[0] - truth) / run.stderr[0] for run in runs]
    assert abs(np.mean(scores)) < 0.25
    assert 0.85 < np.std(scores) < 1.15
    assert all(sum(run.equity) == pytest.approx(1) for run in runs)


@pytest.mark.parametrize(
    ("hand", "game"), [("random", "holdem"), ("25%", "holdem"), ("40%", "omaha")]
)
def test_ten_equal_players_share_equally(hand, game):
    result = equity([hand] * 10, game=game, trials=20_000)
    assert result.equity == pytest.approx([0.1] * 10, abs=4 * max(result.stderr))


@pytest.mark.parametrize(
    ("hands", "board", "game", "trials", "released"),
    [
        (["AhKh", "random"], "Qh7h2c", "holdem", 300, 220 / 300),
        (["AK,QQ+", "15%"], "", "holdem", 30_000, 0.68365),
        (["AhKh", "random"], "", "shortdeck", 300, 0.615),
        (["AhKhQdJd", "random"], "", "omaha", 300, 0.64),
    ],
)
def test_a_bots_seeded_sample_is_what_the_first_release_gave(hands, board, game, trials, released):
    result = equity(hands, board, game=game, trials=trials, seed=1)
    assert result.equity[0] == pytest.approx(released, abs=1e-12)


def test_workers_do_not_change_a_result_and_seeds_do():
    def run(**options):
        return equity(["AhKh", "10%", "5%"], "Qh7h2c", **options).equity

    assert run(trials=200_000, workers=1) == run(trials=200_000, workers=3)
    assert run(trials=200_000, workers=1) != run(trials=200_000, workers=1, seed=1)
    assert run(exact=True, workers=1) == run(exact=True, workers=3)


def test_long_work_reports_progress_and_stops_when_interrupted():
    steps = []
    equity(["AA", "KK"], trials=200_000, progress=steps.append)
    assert sum(steps) == 100

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        equity(["AA", "KK"], trials=jobs.MAX_TRIALS, workers=2, progress=interrupt)


def test_hands_may_be_cards_ranges_or_weights():
    queens = Range.parse("QQ+")
    expected = equity(["AhKh", "QQ+"], "Qh7h2c").equity
    for theirs in (queens, queens.weights * 1e-30):
        assert equity([parse_cards("AhKh"), theirs], parse_cards("Qh7h2c")).equity == expected


@pytest.mark.parametrize(
    ("hands", "options", "cause"),
    [
        (["AA"], {}, "2 to 10"),
        (["AA", "KK"], {"board": "Qh7h"}, "3, 4 or 5 cards"),
        (["AhKh", "QQ"], {"board": "Ah7h2c"}, r"the board and player 1 \(AhKh\)"),
        (["AA", "KK"], {"exact": True, "trials": 10}, "not both"),
        (["AA", "KK"], {"trials": 0}, "trials must"),
        (["random"] * 4, {"exact": True}, "too many deals"),
        (["TT+,AK"] * 10, {"board": "AhKhQh"}, "cannot be dealt together"),
        (["AAxx", "random"], {"game": "omaha"}, "such as 15%"),
    ],
)
def test_errors_name_their_cause(hands, options, cause):
    with pytest.raises(UsageError, match=cause):
        equity(hands, **options)


def test_the_command_prints_a_table_or_json(cli):
    assert "46.21%" in cli("equity", "AhKh", "QsQd").out
    answer = cli("equity", "AhKh", "15%", "--board", "Qh7h2c", "--trials", 1000, "--json").json
    assert answer.keys() >= {"equity", "stderr", "exact", "seconds"}
    assert not answer["exact"]
    assert sum(answer["equity"]) == pytest.approx(1)
