import random

import pytest

from railbird.cards import HOLDEM, parse_cards
from railbird.game import Action, Hand, Setup, advance, rebuild, turns
from railbird.game.dealer import deal_from


def random_hand(seed):
    """A finished hand, and the view before each of its actions."""
    rng, views = random.Random(seed), []
    deal = deal_from(tuple(rng.sample(HOLDEM.deck, 52)), 4, HOLDEM)
    hand = Hand(Setup.standard("abcd", [rng.randint(150, 3000) for _ in range(4)]), deal.holes)
    while hand.result is None:
        views.append(hand.view())
        options = [
            Action.fold(),
            *[Action.call()] * 4,
            hand.legal.raise_near(hand.pot * rng.random()),
        ]
        hand.apply(rng.choice(options))
        advance(hand, deal.board)
    return hand, views


@pytest.mark.parametrize("seed", range(30))
def test_every_moment_of_a_hand_comes_back(seed):
    hand, views = random_hand(seed)
    assert list(turns(hand)) == list(zip(views, hand.actions, strict=True))
    for index, view in enumerate(views):
        assert rebuild(hand, index, holes=hand.holes).view() == view
        assert rebuild(view).view() == view.holding(())
    assert rebuild(hand, holes=hand.holes).settle().stacks == hand.result.stacks


@pytest.mark.parametrize("seed", range(30))
def test_an_imagined_action_is_the_one_that_the_rules_record(seed):
    hand, views = random_hand(seed)
    for view, acted, answer in zip(views, hand.actions, [*views[1:], None], strict=True):
        assert view.preview(acted.action) == acted
        if acted.kind == "raise" and answer:
            real = answer.preview(Action.call())
            imagined = acted.called_by(answer.seat, answer.me.stack, answer.me.bet)
            assert imagined.replace(could_raise=real.could_raise) == real
            assert imagined.could_raise or not real.could_raise


def test_a_fork_takes_other_cards_and_leaves_the_hand_alone():
    hand = Hand(Setup.standard("ab", [500, 500]), [(), ()])
    hand.apply(Action.call())
    hand.apply(Action.check())
    hand.deal(parse_cards("2c3c4c"))
    fork = rebuild(hand, board=parse_cards("AhKhQh"), number=7)
    fork.apply(Action.raise_to(100))
    assert (fork.board, fork.pot, fork.number) == (parse_cards("AhKhQh"), 300, 7)
    assert (hand.board, hand.pot) == (parse_cards("2c3c4c"), 200)
