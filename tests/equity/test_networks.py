"""The kernel's share of g6: a layer, a spot's traits, and a hand's equity against each other."""

import numpy as np
import pytest

from railbird import equity
from railbird.bots.policies.solved.traits import layer
from railbird.cards.card import parse_cards
from railbird.cards.holdings import holding_index, live_mask
from railbird.equity import _kernel
from railbird.equity.board import holding_equities, holding_strengths
from railbird.errors import UsageError

BOARD = parse_cards("Kh9h4d")


@pytest.mark.parametrize("outputs", [16, 64, 144])
def test_a_layer_is_a_product_of_matrices(outputs):
    random = np.random.default_rng(0)
    given, weights = (random.normal(size=s).astype(np.float32) for s in ((5, 37), (37, outputs)))
    given[given < 0] = 0
    product = given @ weights + weights[0]
    assert layer(given, weights, weights[0], rectified=False) == pytest.approx(product, abs=1e-4)
    assert layer(given, weights, weights[0]) == pytest.approx(product.clip(0), abs=1e-4)


@pytest.mark.parametrize("shape", [(3, 16), (4, 15), (4, 32)])
def test_a_layer_that_does_not_fit_is_refused(shape):
    with pytest.raises(UsageError, match="does not fit"):
        layer(np.ones((1, 4), np.float32), np.ones(shape, np.float32), np.ones(16, np.float32))


@pytest.mark.parametrize("board", ["Kh9h4d", "Kh9h4d4c", "Kh9h4d4c2h"])
@pytest.mark.parametrize("theirs", ["KsQs", "JhTh", "AsQd"])
def test_equity_against_each_holding(board, theirs):
    found = holding_equities(parse_cards("AhQh"), parse_cards(board))
    error = 0.03 if len(board) == 6 else 1e-4  # From the flop it takes some of the runouts.
    exact = equity(["AhQh", theirs], board).equity[0]
    assert found[holding_index(*parse_cards(theirs))] == pytest.approx(exact, abs=error)


def traits(holdings, board=BOARD, ours=None):
    spot = np.empty(_kernel.SPOT_TRAITS, np.float32)
    hands = np.empty((len(holdings), _kernel.HAND_TRAITS), np.float32)
    live = live_mask(BOARD)
    weights = live if ours is None else ours
    plain = holding_strengths(BOARD)
    _kernel.spot_traits(board, plain, weights, live, np.array(holdings), spot, hands)
    return spot, hands


def test_hands_that_differ_only_in_idle_suits_have_the_same_traits():
    holes = [holding_index(*parse_cards(hole)) for hole in ("AsQs", "AcQc", "AhQh")]
    spades, clubs, hearts = traits(holes)[1]
    assert spades == pytest.approx(clubs, abs=1e-5)
    assert abs(spades - hearts).max() > 0.5


def test_traits_are_finite_for_any_holding_and_an_empty_range():
    for each in traits(range(1326), ours=np.zeros(1326, np.float32)):
        assert np.isfinite(each).all()


@pytest.mark.parametrize(
    ("holding", "board"), [(-1, BOARD), (1326, BOARD), (0, BOARD[:2]), (0, (*BOARD, BOARD[0]))]
)
def test_traits_of_what_cannot_be_are_refused(holding, board):
    with pytest.raises(UsageError):
        traits([holding], board)
