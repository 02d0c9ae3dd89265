import random
from dataclasses import replace
from itertools import combinations, pairwise
from math import comb

import numpy as np
import pokerkit
import pytest

from railbird.cards.card import format_cards, parse_cards
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity import _kernel
from railbird.equity.evaluate import Category, category, describe, rank_batch, rank_hand
from railbird.errors import CardError

TRIPS_HIGH = replace(SHORT_DECK, trips_beat_straight=True)


def rank(hole, board, variant=HOLDEM):
    return rank_hand(parse_cards(hole), parse_cards(board), variant)


def test_all_seven_card_hands_fall_into_the_known_categories():
    # In this order, the hands within the lowest n cards come first.
    hands = np.zeros((comb(50, 5), 7), dtype=np.uint8)
    hands[0, :5] = range(5)
    for size in range(1, 6):
        smaller = hands[: comb(50, size - 1), : size - 1].copy()
        for top in range(size - 1, 50):
            block = hands[comb(top, size) : comb(top + 1, size)]
            block[:, : size - 1], block[:, size - 1] = smaller[: len(block)], top
    counts = np.zeros(9 * _kernel.TIER, dtype=np.int64)
    for sixth in range(5, 51):
        block = hands[: comb(sixth, 5)]
        block[:, 5] = sixth
        for seventh in range(sixth + 1, 52):
            block[:, 6] = seventh
            counts += np.bincount(rank_batch(block), minlength=len(counts))
    assert counts.sum() == 133_784_560
    assert np.count_nonzero(counts) == 4824
    assert counts.reshape(9, -1).sum(axis=1).tolist() == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584),
    ]


def test_all_short_deck_five_card_hands_fall_into_the_known_categories():
    ranks = rank_batch(np.array(list(combinations(range(16, 52), 5)), np.uint8), SHORT_DECK)
    counts = np.bincount(ranks // _kernel.TIER).tolist()
    assert counts == [122_400, 193_536, 36_288, 16_128, 6120, 1728, 480, 288, 24]


@pytest.mark.parametrize(
    ("variant", "peer"),
    [
        (HOLDEM, pokerkit.StandardHighHand),
        (OMAHA, pokerkit.OmahaHoldemHand),
        (SHORT_DECK, pokerkit.ShortDeckHoldemHand),
    ],
)
def test_rankings_agree_with_pokerkit(variant, peer):
    shuffler, ranked = random.Random(1), []
    # Narrow decks bring out the rare categories.
    decks = [variant.deck, variant.deck[-16:], variant.deck[::2], variant.deck[::4]]
    for deal in range(800):
        deck = decks[deal % 4]
        cards = shuffler.sample(deck, variant.hole_cards + shuffler.randint(3, 5))
        hole, board = cards[: variant.hole_cards], cards[variant.hole_cards :]
        ours = rank_hand(hole, board, variant)
        assert rank_batch([cards], variant).tolist() == [ours]
        ranked.append((ours, peer.from_game(format_cards(hole), format_cards(board))))
    ranked.sort(key=lambda pair: pair[0])
    assert {category(ours, variant) for ours, _ in ranked} == set(Category)
    for (ours, theirs), (our_next, their_next) in pairwise(ranked):
        assert theirs == their_next if ours == our_next else theirs < their_next


def test_short_deck_has_its_own_order():
    flush, full_house = rank("Ah7h", "KhKs9h6h", SHORT_DECK), rank("KdKc", "Kh9s9h", SHORT_DECK)
    assert flush > full_house
    assert describe(flush, SHORT_DECK) == "flush, ace high"
    assert category(full_house, SHORT_DECK) is Category.FULL_HOUSE
    both = ("As9d", "6c7h8d9s9h")
    assert describe(rank(*both, SHORT_DECK), SHORT_DECK) == "straight, nine high"
    assert describe(rank(*both, TRIPS_HIGH), TRIPS_HIGH) == "three of a kind, nines"


@pytest.mark.parametrize(
    ("hole", "board", "called"),
    [
        ("7c2d", "5h4s3c", "seven high"),
        ("6c6d", "AhKsQc", "a pair of sixes"),
        ("Kc5d", "Kh5s2c2dAh", "two pair, kings and fives"),
        ("QcQd", "QhAsKc", "three of a kind, queens"),
        ("Ac2d", "3h4s5c", "straight, five high"),
        ("Jh2h", "9h7h3hAs", "flush, jack high"),
        ("9c9d", "9hAsAcKdKh", "full house, nines full of aces"),
        ("2c2d", "2h2sAc", "four of a kind, twos"),
        ("5h6h", "7h8h9hAh", "straight flush, nine high"),
        ("AsKs", "QsJsTs", "royal flush"),
    ],
)
def test_hands_are_called_as_a_dealer_would(hole, board, called):
    assert describe(rank(hole, board)) == called


@pytest.mark.parametrize(
    ("hole", "board", "variant", "cause"),
    [
        ((0, 0), (4, 8, 12), HOLDEM, "2c appears twice"),
        ((0, 52), (4, 8, 12), HOLDEM, "52 is not a card"),
        ((0, -1), (4, 8, 12), HOLDEM, "-1 is not a card"),
        ("AhKh", (4, 8, 12), HOLDEM, "'A' is not a card"),
        ((0, 1), (4, 8), HOLDEM, "3 to 5 cards"),
        ((0, 1), (4, 8, 12), OMAHA, "has 4 cards"),
        ((0, 50), (40, 41, 42), SHORT_DECK, "2c is not in this deck"),
    ],
)
def test_bad_cards_are_refused(hole, board, variant, cause):
    with pytest.raises(CardError, match=cause):
        rank_hand(hole, board, variant)


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int32, np.int64])
@pytest.mark.parametrize("bad", [0, 52, -1, 127])
@pytest.mark.parametrize("variant", [HOLDEM, OMAHA])
def test_a_batch_names_its_bad_row(dtype, bad, variant):
    with pytest.raises(CardError, match="row 1 "):
        rank_batch(np.array([range(7), [0, bad, 2, 3, 4, 5, 6]]).astype(dtype), variant)


@pytest.mark.parametrize("cards", [np.arange(7), np.ones((2, 7)), [range(4)], [range(8)]])
def test_a_batch_needs_rows_of_integers(cards):
    with pytest.raises(CardError):
        rank_batch(cards)
