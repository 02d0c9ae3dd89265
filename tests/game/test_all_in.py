from itertools import combinations

import numpy as np
import pytest

from railbird.cards.card import DECK, parse_cards
from railbird.game.all_in import expected_payouts
from railbird.game.rules import HouseRules
from railbird.history.story import read_story, story_table

THREE_WAY = (
    "SB has AhKh, BB has 7s7d, BTN has QsQd, BTN calls, SB calls, BB checks"
    " / Qh7h2c: SB shoves, BB shoves, BTN calls"
)


def played(story, stacks=(10, 30, 50), rake=0, **table):
    hand = read_story(story, story_table(stacks, **table))
    hand.settle(rake=rake)
    return hand


def test_it_is_the_mean_over_all_runouts_of_what_side_pots_and_rake_leave():
    unseen = set(DECK) - set(parse_cards("AhKh7s7dQsQdQh7h2c"))
    payouts = [
        played(f"{THREE_WAY} / {turn} / {river}", rake=70).payouts(70)
        for turn, river in combinations(unseen, 2)
    ]
    hand = played(f"{THREE_WAY} / 3h / 4c", rake=70)
    assert expected_payouts(hand) == pytest.approx(np.mean(payouts, axis=0), abs=0.5)


def test_each_of_two_boards_is_worth_half():
    story = "BB has AsAd, BTN has KsKd, BTN calls, BB checks / Ah7c2d: BB checks, BTN checks"
    hand = read_story(
        story + " / 9s: BB shoves, BTN calls / 3d",
        story_table((10, 10), rules=HouseRules(double_board=True)),
    )
    hand.rerun(parse_cards("Kh8c4d5hJc"))
    hand.settle()
    # The kings are dead on the first board, and lose the second to one ace in 40 cards.
    assert expected_payouts(hand) == pytest.approx([1000 + 1000 / 40, 1000 * 39 / 40])


@pytest.mark.parametrize(
    "story",
    [
        "BB has AsAd, BTN shoves, BB calls / Kh7c2d / 9s / 3d",
        "BB has AsAd, BTN has KsKd, BTN shoves, BB folds",
        "BB has AsAd, BTN has KsKd, BTN calls, BB checks / Kh7c2d: BB checks, BTN checks"
        " / 9s: BB checks, BTN checks / 3d: BB shoves, BTN calls",
    ],
)
def test_there_is_none_without_known_hands_and_cards_to_come(story):
    assert expected_payouts(played(story, (10, 10))) is None
