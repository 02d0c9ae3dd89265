from dataclasses import replace

import pytest

from railbird.game.rules import HouseRules, Rake
from railbird.history.raking import RakeTally, with_rake
from railbird.history.replayed import Replayed
from railbird.history.sources import distinct_hands
from railbird.history.story import read_story, story_table


def played(bet, rake, *, flop=True):
    """Its record gives the rake that was taken, but not the rule."""
    line = f"BTN raises 2, BB calls / Kh7c2d: BB bets {bet}, BTN calls / 9s: BB bets 1, BTN folds"
    hand = read_story(
        line if flop else "BTN raises 4, BB raises 9, BTN folds", story_table([200] * 2)
    )
    hand.settle(rake=rake.taken_from(hand.pot, flop))
    return Replayed("", 0, hand=hand)


@pytest.mark.parametrize(
    "rake", [Rake(), Rake(0.05), Rake(0.05, 300), Rake(0.1, 150, no_flop_no_drop=False)]
)
def test_the_rule_is_found_from_what_was_taken(rake):
    tally = RakeTally()
    for bet in (1, 2, 4, 8, 16, 50, 100, 150):
        tally.add(played(bet, rake))
    tally.add(played(0, rake, flop=False))
    assert tally.rake(100) == rake
    assert tally.rake(4) == replace(rake, cap=rake.cap and rake.cap // 25)


def test_the_first_hand_knows_the_rake_of_those_after_it():
    hands = [played(0, Rake(0.05), flop=False), played(8, Rake(0.05))]
    assert list(with_rake(hands)) == [(hand, Rake(0.05)) for hand in hands]


def test_a_stated_rule_is_kept():
    stated = Rake(0.03, 70)
    hand = read_story("BTN folds", story_table([100] * 2, rules=HouseRules(rake=stated)))
    assert [rake for _, rake in with_rake([Replayed("", 0, hand=hand)])] == [stated]


def test_a_real_rooms_rake_and_jackpot_drop(shared_hands):
    tally = RakeTally()
    for hand in distinct_hands([shared_hands / "online/ggpoker_rush/layorx_session_06.txt"]):
        tally.add(hand)
    rake = tally.rake(100)
    assert 0.045 <= rake.share <= 0.065 and 400 <= rake.cap <= 475
