from itertools import combinations

import pytest

from railbird.cards.card import parse_cards
from railbird.cards.holdings import (
    CLASS_COMBOS,
    CLASS_NAMES,
    CLASS_OF,
    HOLDINGS,
    hand_class,
    holding_index,
    live_mask,
)
from railbird.cards.order import class_order, class_percentile, preflop_percentile
from railbird.cards.variant import HOLDEM, SHORT_DECK


def test_every_holding_has_one_index_and_its_class():
    for low, high in combinations(range(52), 2):
        index = holding_index(low, high)
        assert index == holding_index(high, low)
        assert HOLDINGS[index].tolist() == [high, low]
        assert CLASS_OF[index] == hand_class(low, high)


@pytest.mark.parametrize(
    ("cards", "cell", "name", "combos"),
    [("AhAd", 0, "AA", 6), ("KsAs", 1, "AKs", 4), ("AcKs", 13, "AKo", 12), ("2c2s", 168, "22", 6)],
)
def test_the_grid_has_suited_hands_above_the_pairs(cards, cell, name, combos):
    assert hand_class(*parse_cards(cards)) == cell
    assert (CLASS_NAMES[cell], CLASS_COMBOS[cell]) == (name, combos)


def test_live_holdings_leave_out_seen_cards_and_short_deck_ranks():
    flop = parse_cards("Qh7h6c")
    assert live_mask(flop).sum() == 49 * 48 / 2
    assert live_mask(flop, SHORT_DECK).sum() == 33 * 32 / 2
    assert live_mask().sum() == 1326


@pytest.mark.parametrize(("variant", "classes"), [(HOLDEM, 169), (SHORT_DECK, 81)])
def test_the_order_holds_each_class_once_and_puts_suited_above_offsuit(variant, classes):
    names = [CLASS_NAMES[cell] for cell in class_order(variant)]
    assert len(set(names)) == len(names) == classes
    assert names[:3] == ["AA", "KK", "QQ"]
    assert all(names.index(name[:2] + "s") < names.index(name) for name in names if "o" in name)
    assert preflop_percentile(variant)[live_mask((), variant) > 0].mean() == pytest.approx(0.5)


def test_the_order_reads_like_an_opening_chart():
    place = dict(zip(CLASS_NAMES, class_percentile(), strict=True))
    assert max(place["22"], place["76s"], place["A2s"], place["KJo"]) < 0.3
    assert min(place["K4o"], place["Q6o"]) > 0.5
    assert place["AKo"] < place["AJs"]
    assert place["72o"] > 0.95
