import json
import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from railbird.cards.card import parse_cards
from railbird.cards.holdings import holding_index, live_mask
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity.board import holding_ranks
from railbird.equity.equity import equity
from railbird.equity.evaluate import rank_hand
from railbird.equity.omaha import omaha_hands, omaha_percentile
from railbird.equity.potential import Metrics, hand_metrics, omaha_metrics, strength
from railbird.errors import UsageError

REFERENCE = json.loads((Path(__file__).parents[1] / "cases" / "reference.json").read_text())
HOLE, FLOP = parse_cards("AdQc"), parse_cards("3h4cJh")


def against_random(hole, board, lookahead):
    return hand_metrics(parse_cards(hole), parse_cards(board), [live_mask()], lookahead)


@pytest.mark.parametrize("case", REFERENCE["potential"], ids=lambda case: case["hole"])
@pytest.mark.parametrize("cards", [1, 2])
def test_potential_matches_the_reference(case, cards):
    found = against_random(case["hole"], case["board"], cards)
    expected = [case["hs"], case[f"ppot{cards}"], case[f"npot{cards}"]]
    assert [found.hs, found.ppot, found.npot] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(
    ("hole", "board", "nutpot", "rpot"),
    [
        ("5s5d", "Kh5c2d", 0.956, 0.004),
        ("AhTh", "Qh7h2c", 0.358, 0.037),
        ("KhTh", "Qh7h2c", 0.297, 0.108),
        ("5h4h", "Qh9h2c", 0.038, 0.410),
        ("AsKd", "Kh7c2d", 0.091, 0.005),
        ("AsKs", "QsJsTs2c2d", 0, 0),
    ],
)
def test_nut_draws_and_risky_draws_are_told_apart(hole, board, nutpot, rpot):
    found = against_random(hole, board, 2)
    assert [found.nutpot, found.rpot] == pytest.approx([nutpot, rpot], abs=5e-4)


def by_definition(hole, board, weights, cards, variant):
    def standing(shown):
        return (np.sign(rank_hand(hole, shown, variant) - holding_ranks(shown, variant)) + 1) / 2

    weights = weights.astype(float) * live_mask(hole + board, variant)
    now, sums = standing(board), np.zeros(4)
    for runout in combinations(set(variant.deck) - set(hole + board), cards):
        change = standing(board + runout) - now
        sums += [change.clip(0), (-change).clip(0), 1 - now, now] @ (weights * live_mask(runout))
    ppot, npot = sums[:2] / np.maximum(sums[2:], 1e-300)
    return [now @ weights / weights.sum(), ppot, npot]


@pytest.mark.parametrize("variant", [HOLDEM, SHORT_DECK])
def test_weighted_potential_follows_its_definition(variant):
    shuffler, generator = random.Random(2), np.random.default_rng(2)
    for deal, deck in enumerate([variant.deck, variant.deck[::2], variant.deck[-12:]] * 4):
        cards = tuple(shuffler.sample(deck, 5 + deal % 2))
        hole, board, lookahead = cards[:2], cards[2:], 2 if deal in (0, 2, 4) else 1
        weights = (generator.random(1326) ** 8).astype(np.float32)
        found = hand_metrics(hole, board, [weights], lookahead, variant)
        expected = by_definition(hole, board, weights, lookahead, variant)
        assert [found.hs, found.ppot, found.npot] == pytest.approx(expected, abs=1e-6)


def test_the_scale_of_a_range_and_its_blocked_holdings_do_not_matter():
    weights = Range.parse("20%").weights
    expected = hand_metrics(HOLE, FLOP, [weights] * 3).as_dict()
    for scale in (1e-42, 1e-20, 1e38):
        scaled = weights * np.float32(scale)
        scaled[holding_index(HOLE[0], FLOP[0])] = 3e38
        assert hand_metrics(HOLE, FLOP, [scaled] * 3).as_dict() == pytest.approx(expected, abs=1e-6)


def test_an_empty_range_is_a_random_hand_and_no_lookahead_gives_strength_alone():
    assert hand_metrics(HOLE, FLOP, [np.zeros(1326)]) == hand_metrics(HOLE, FLOP, [live_mask()])
    found = hand_metrics(HOLE, FLOP, [live_mask()], 0)
    assert found == Metrics(hs=found.hs)


def test_effective_strength_to_the_river_is_equity():
    found = strength("9c9d", "Th8h2c", ["7h6h,KTs+:0.4"])
    assert found.exact
    assert found.ehs == pytest.approx(equity(["9c9d", "7h6h,KTs+:0.4"], "Th8h2c").equity[0])
    assert found.equity == found.ehs


@pytest.mark.parametrize(("hole", "board"), [("AhTh", "Qh7h2c"), ("KsQd", "Kh9c4d8s")])
def test_combined_passes_stay_near_sampled_whole_deals(hole, board):
    ranges = ["25%", "40%", "random"]
    sampled = strength(hole, board, ranges, lookahead=1, trials=100_000, workers=1)
    weights = [Range.parse(text).weights for text in ranges]
    combined = hand_metrics(parse_cards(hole), parse_cards(board), weights)
    assert not sampled.exact
    for key, value in combined.as_dict().items():
        assert value == pytest.approx(getattr(sampled, key), abs=0.02)


@pytest.mark.parametrize(
    ("ranges", "lookahead", "cause"),
    [
        ([], 1, "opponents"),
        ([np.ones(169)], 1, "1326"),
        ([None], 1, "1326"),
        ([np.full(1326, np.nan)], 1, "finite"),
        ([np.ones(1326)], 3, "lookahead"),
    ],
)
def test_bad_ranges_are_refused(ranges, lookahead, cause):
    with pytest.raises(UsageError, match=cause):
        hand_metrics(HOLE, FLOP, ranges, lookahead)


def test_omaha_metrics_match_a_count_of_every_hand():
    hole, board = parse_cards("AhKhQd9c"), parse_cards("Qh7h2c8s")
    theirs = [hand for hand in omaha_hands(0, 0.1).tolist() if not {*hand} & {*hole, *board}]
    ours = rank_hand(hole, board, OMAHA)
    hs = np.mean([(np.sign(ours - rank_hand(hand, board, OMAHA)) + 1) / 2 for hand in theirs])
    found = omaha_metrics(hole, board, [0.1], seed=1, trials=50_000)
    assert found.hs == pytest.approx(hs, abs=0.01)
    assert found.ehs == pytest.approx(equity([hole, "10%"], board, game=OMAHA).equity[0], abs=0.01)
    assert omaha_metrics(hole, board, [0.1], seed=1) == omaha_metrics(hole, board, [0.1], seed=1)


def test_omaha_draws_need_two_cards_and_a_full_table_can_be_dealt():
    flop = parse_cards("Qh7h2c")
    nut, middle, lowest, none = (
        omaha_metrics(parse_cards(hole), flop, [0.02] * 9)
        for hole in ("AhThJd9c", "Th8hJd9c", "4h3hJd9c", "AhTsJd9c")
    )
    assert nut.nutpot > 2 * middle.nutpot > 0
    assert lowest.nutpot == none.nutpot == 0  # Every other flush beats the four-high one.
    assert lowest.rpot > middle.rpot > nut.rpot


def test_omaha_hands_are_ordered_whatever_their_suits():
    def place(cards):
        return omaha_percentile(parse_cards(cards))

    assert place("AhAsKhKs") == place("KcAdKdAc") < 0.001
    assert place("AhAsKhKs") < place("JhTh9s8s") < place("JhTc9s8d") < place("Kh7c3s2d")
    assert place("2c2d2h2s") > 0.999
    assert len(np.unique(omaha_hands(0, 1).view(np.uint32))) == 270_725


def test_the_command_explains_each_number(cli):
    answer = cli("strength", "AdQc", "--board", "3h4cJh", "--json").json
    assert answer.keys() >= {*Metrics(0).as_dict(), "equity", "percentile"}
    assert answer["ppot"] == pytest.approx(0.20832, abs=1e-5)
    shown = cli("strength", "AdQc", "--board", "3h4cJh", "--lookahead", 1, "--vs", "KK").out
    assert "ace high" in shown
    assert "ahead on the turn" in shown
    assert cli("strength", "AdQc", "--board", "Ad4cJh").status == 2
    assert cli("strength", "AdQc", "--board", "").status == 2
