import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from railbird.cards.card import Card, parse_cards
from railbird.cards.holdings import HOLDINGS, hand_class, holding_index, live_mask
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity import board as boards
from railbird.equity.board import (
    BACKDOOR_FLUSH,
    BACKDOOR_STRAIGHT,
    FLUSH_DRAW,
    GUTSHOT,
    NUT_FLUSH_DRAW,
    OPEN_ENDED,
    OVERCARDS,
)
from railbird.equity.equity import equity
from railbird.equity.evaluate import rank_hand
from railbird.equity.percentile import random_equity
from railbird.equity.potential import hand_metrics
from railbird.equity.preflop import class_equities, class_table, preflop_equity
from railbird.errors import UsageError

BOARDS = ["Qh7h6c", "KhJh9h", "9c9d9h9s", "AhTh8h7h", "Th9h8h7h6h", "AsAdKsKd6s"]


@pytest.mark.parametrize("variant", [HOLDEM, SHORT_DECK])
@pytest.mark.parametrize("text", BOARDS)
def test_each_array_holds_what_the_single_hand_calls_give(variant, text):
    board = parse_cards(text)
    weights = (np.random.default_rng(3).random(1326) ** 8).astype(np.float32)
    arrays = [
        boards.holding_ranks(board, variant),
        boards.holding_draws(board, variant),
        boards.holding_strengths(board, variant),
        boards.strengths_against(board, weights, variant),
        boards.equities_against(board, weights, variant),
    ]
    live = live_mask(board, variant) > 0
    assert not any(array[~live].any() for array in arrays)
    for index in random.Random(3).sample(np.flatnonzero(live).tolist(), 60):
        hole = HOLDINGS[index].tolist()
        metrics = hand_metrics(hole, board, [weights], 2, variant)
        expected = [
            rank_hand(hole, board, variant),
            boards.draws(hole, board, variant),
            hand_metrics(hole, board, [live_mask()], 0, variant).hs,
            metrics.hs,
            metrics.ehs,
        ]
        assert [array[index] for array in arrays] == pytest.approx(expected, abs=1e-6)


def test_a_holding_that_blocks_the_whole_range_gets_a_half():
    strengths = boards.strengths_against(parse_cards("Qh7h2c"), Range.parse("AsKs").weights)
    assert strengths[holding_index(*parse_cards("AsAd"))] == 0.5
    assert strengths[holding_index(*parse_cards("AcAd"))] == 1


@pytest.mark.parametrize(
    ("hole", "board", "variant", "flags"),
    [
        ("AhKh", "Qh7h2c", HOLDEM, FLUSH_DRAW | NUT_FLUSH_DRAW | OVERCARDS | BACKDOOR_STRAIGHT),
        ("Kh2d", "Ah7h8h3c", HOLDEM, FLUSH_DRAW | NUT_FLUSH_DRAW),
        ("Jh2h", "Ah7h3c8s", HOLDEM, FLUSH_DRAW),
        ("9s8d", "7s6s2c", HOLDEM, OPEN_ENDED | BACKDOOR_FLUSH | OVERCARDS),
        ("9s7d", "Jc8h5d", HOLDEM, OPEN_ENDED),
        ("As2d", "3c4hKd", HOLDEM, GUTSHOT),
        ("2c2d", "9h8h7h6h", HOLDEM, 0),
        ("5c2d", "Th9s8h7d", HOLDEM, 0),
        ("Qc2d", "Th9s8h7d", HOLDEM, GUTSHOT),
        ("Th9h", "8h7h6h", HOLDEM, OVERCARDS),
        ("AhKh", "QhJh2c3d4s", HOLDEM, 0),
        ("As9d", "6c7hKd", SHORT_DECK, GUTSHOT),
        ("Ah2c2d2s", "Qh8h7hKc", OMAHA, 0),
        ("Ah3h3c3d", "Qh8h7sKc", OMAHA, FLUSH_DRAW | NUT_FLUSH_DRAW),
        ("Tc2d2h2s", "9h8s7dKc", OMAHA, 0),
        ("Tc9d2h2s", "8h7sKd", OMAHA, OPEN_ENDED),
    ],
)
def test_draws_need_a_hole_card(hole, board, variant, flags):
    assert boards.draws(parse_cards(hole), parse_cards(board), variant) == flags


def test_a_summary_tells_made_hands_from_draws():
    flop = parse_cards("Qh7h2c")
    made, drawing = (Range.parse(text).weights for text in ("QQ+", "Jh9h,Th9h,5h4h"))
    assert boards.range_summary(flop, live_mask())[0] == pytest.approx(0.5)
    assert boards.range_summary(flop, made)[0] > 0.95
    assert boards.range_summary(flop, drawing)[1] == pytest.approx(12 / 47)
    assert boards.range_summary(parse_cards("Qh7h2c3d8s"), drawing)[1] == 0


def test_shared_arrays_cannot_be_changed_and_omaha_has_none():
    with pytest.raises(ValueError, match="read-only"):
        boards.holding_strengths(parse_cards("Qh7h2c"))[0] = 1
    with pytest.raises(UsageError, match="Omaha"):
        boards.holding_strengths(parse_cards("Qh7h2c"), OMAHA)


@pytest.mark.parametrize("variant", [HOLDEM, SHORT_DECK])
@pytest.mark.parametrize(("hole", "text"), [("AhKd", "QQ+,AKs:0.5"), ("7s6s", "JTs,77,A7o")])
def test_the_preflop_table_gives_exact_equity_with_card_removal(variant, hole, text):
    cards, theirs = parse_cards(hole), Range.parse(text, variant)
    expected = pytest.approx(equity([cards, theirs], game=variant).equity[0], abs=1e-6)
    assert preflop_equity(cards, theirs.weights, variant) == expected
    assert class_equities(theirs.weights, variant)[hand_class(*cards)] == expected


def test_the_preflop_table_shares_each_pot():
    assert class_table() + class_table().T == pytest.approx(np.ones((169, 169)), abs=1e-6)
    assert class_equities(np.zeros(1326))[0] == pytest.approx(0.85204, abs=1e-5)


def test_an_answer_never_depends_on_what_was_asked_before():
    weights = [Range.parse(text).weights for text in ("15%", "22+")]
    flops = [parse_cards(text) for text in ("Qh7h6c", "Qh7h6h")]
    asked = [
        partial(call, *arguments, variant)
        for variant in (HOLDEM, SHORT_DECK)
        for flop in flops
        for call, *arguments in [
            *[(boards.strengths_against, flop, one) for one in weights],
            (boards.equities_against, (*flop, Card("9d")), weights[0]),
            (boards.strengths_against, (*flop, Card("9d"), Card("As")), weights[0]),
            *[(random_equity, parse_cards(hole), flop, 3) for hole in ("AhKh", "AsKs")],
            (random_equity, parse_cards("AhKh"), flop, 5),
        ]
    ]

    def in_a_new_thread(ask):  # The kernel's memory is each thread's own.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(ask).result()

    fresh = [in_a_new_thread(ask) for ask in asked]
    for index in random.Random(1).choices(range(len(asked)), k=300):
        assert np.array_equal(asked[index](), fresh[index])
