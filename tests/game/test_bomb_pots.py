import random
from dataclasses import replace

import pytest

from railbird.cards.card import parse_cards
from railbird.errors import RuleError
from railbird.game.action import FLOP, Action
from railbird.game.hand import NOBODY, Hand
from railbird.game.rewind import rebuild, turns
from railbird.game.rules import HouseRules, Setup
from random_play import play, random_setup

FIRST, SECOND = parse_cards("2c7d9cJd3h"), parse_cards("Ad8h4c4d5s")


def bomb_pot(stacks=(100, 100, 100), holes=("AsKs", "QhQd", "Th6s"), **rules):
    setup = Setup(
        ("Ann", "Bo", "Cy"),
        stacks,
        (0,) * 3,
        (15,) * 3,
        2,
        0,
        rules=HouseRules(bomb_pot=True, **rules),
    )
    return Hand(setup, [parse_cards(hole) for hole in holes])


def checked_down(hand):
    while not hand.can_settle:
        if hand.actor == NOBODY:
            hand.deal(FIRST[len(hand.board) :][: hand.cards_due])
        else:
            hand.apply(Action.check())
    return hand


def test_the_betting_starts_on_the_flop_left_of_the_button():
    hand = bomb_pot()
    assert (hand.actor, hand.pot, hand.cards_due) == (NOBODY, 45, 3)
    with pytest.raises(RuleError, match="the board is due"):
        hand.apply(Action.check())
    hand.deal(FIRST[:3])
    assert (hand.actor, hand.street, hand.legal.to_call, hand.legal.min_to) == (0, FLOP, 0, 2)
    assert [hand.setup.position(seat) for seat in range(3)] == ["SB", "BB", "BTN"]


def test_a_short_stack_wins_only_its_share():
    assert checked_down(bomb_pot((100, 10, 100))).settle().stacks == (95, 30, 85)


@pytest.mark.parametrize(
    ("stacks", "finishing"), [((100, 100, 100), (107, 108, 85)), ((10, 100, 100), (15, 110, 85))]
)
def test_each_board_takes_half_of_each_pot_and_the_first_the_odd_chip(stacks, finishing):
    hand = checked_down(bomb_pot(stacks, double_board=True))
    hand.rerun(SECOND)
    assert hand.settle().stacks == finishing


def test_only_a_double_board_may_differ_in_cards_that_were_bet_on():
    with pytest.raises(RuleError, match="not another runout"):
        checked_down(bomb_pot()).rerun(SECOND)
    with pytest.raises(RuleError, match="dealt twice"):
        checked_down(bomb_pot(double_board=True)).rerun(parse_cards("Ad8h4c4d2c"))


def test_random_bomb_pots_keep_their_chips_and_can_be_rewound():
    rng = random.Random(8)
    for _ in range(200):
        setup = random_setup(rng)
        seats, views = len(setup.names), []
        setup = replace(
            setup,
            blinds=(0,) * seats,
            antes=(3 * setup.big_blind,) * seats,
            rules=replace(setup.rules, bomb_pot=True),
        )
        hand = play(rng, setup, lambda hand, views=views: views.append(hand.view()))
        assert sum(hand.result.stacks) + hand.result.rake == sum(setup.stacks)
        assert all(view.street >= FLOP for view in views)
        assert list(turns(hand)) == list(zip(views, hand.actions, strict=True))
        for index, view in enumerate(views[:2]):
            assert rebuild(hand, index, holes=hand.holes).view() == view
