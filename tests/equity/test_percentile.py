import json
import random
from pathlib import Path

import numpy as np
import pytest

from railbird.cards.card import parse_cards
from railbird.cards.holdings import live_mask
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity.equity import equity
from railbird.equity.percentile import percentile, random_equity
from railbird.equity.potential import hand_metrics
from railbird.errors import UsageError

REFERENCE = json.loads((Path(__file__).parents[1] / "cases" / "reference.json").read_text())
BOARD_SIZES = {"flop": 3, "turn": 4, "river": 5}


def test_percentiles_match_the_reference():
    for case in REFERENCE["percentile"]:
        found = percentile(case["equity"], BOARD_SIZES[case["street"]], case["players"])
        assert found == pytest.approx(case["phi"], abs=case["tolerance"]), case


@pytest.mark.parametrize(("variant", "deals"), [(HOLDEM, 2000), (SHORT_DECK, 2000), (OMAHA, 400)])
@pytest.mark.parametrize(("size", "players"), [(3, 2), (3, 6), (4, 3), (5, 2), (5, 4)])
def test_random_deals_score_uniformly(variant, deals, size, players):
    shuffler, scores = random.Random(size * players), []
    for _ in range(deals):
        cards = shuffler.sample(variant.deck, variant.hole_cards + size)
        share = random_equity(cards[size:], cards[:size], players, variant)
        scores.append(percentile(share, size, players, variant))
    # Hopeless hands all have an equity of 0, and so share one score at the bottom.
    levels = np.arange(0.4 if size == 5 and players > 2 else 0.1, 1, 0.1)
    below = [np.mean(np.array(scores) < level) for level in levels]
    assert below == pytest.approx(levels, abs=1.95 / deals**0.5)
    assert np.mean(scores) == pytest.approx(0.5, abs=1 / deals**0.5)


@pytest.mark.parametrize("variant", [HOLDEM, SHORT_DECK])
def test_equity_against_one_random_hand_is_exact(variant):
    shuffler = random.Random(4)
    for deck in [variant.deck, variant.deck[::2], variant.deck[::4], variant.deck[-12:]] * 75:
        cards = shuffler.sample(deck, shuffler.randint(5, 7))
        exact = hand_metrics(cards[:2], cards[2:], [live_mask()], 2, variant).ehs
        assert random_equity(cards[:2], cards[2:], 2, variant) == pytest.approx(exact, abs=1e-9)


@pytest.mark.parametrize(
    ("hole", "board", "players"),
    [
        ("KsKd", "Ah7c2d9s4h", 9),
        ("AhTh", "Qh7h2c", 6),
        ("2c2d", "AsKsQhJdTc", 10),
        ("Ac3d", "AsKsKh8d", 4),
        ("7h6h", "", 5),
    ],
)
def test_equity_against_many_is_close_to_sampling(hole, board, players):
    sampled = equity([hole, *["random"] * (players - 1)], board, trials=100_000, workers=1)
    found = random_equity(parse_cards(hole), parse_cards(board), players)
    assert found == pytest.approx(sampled.equity[0], abs=0.008)


def test_omaha_gives_one_answer_for_one_deal():
    hole, board = parse_cards("AhKhQd9c"), parse_cards("Qh7h2c")
    assert random_equity(hole, board, 3, OMAHA) == random_equity(hole[::-1], board[::-1], 3, OMAHA)


def test_the_ends_of_the_scale_and_tables_that_do_not_exist():
    assert percentile(0, 3, 2) == 0
    assert percentile(1, 3, 2) > 0.99
    for size, players in [(2, 2), (3, 1), (3, 11)]:
        with pytest.raises(UsageError):
            percentile(0.5, size, players)
