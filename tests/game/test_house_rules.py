from dataclasses import replace

import pytest

from railbird.cards.card import parse_cards
from railbird.errors import RuleError
from railbird.game.action import Action
from railbird.game.dealer import advance
from railbird.game.hand import Hand
from railbird.game.rules import HouseRules, Rake, Setup

BOARD = parse_cards("2c7d9sJh3c")


def table(
    holes=("AhAs", "KhKs", "QhQs"), stacks=(100, 100, 100), dead_money=0, straddle=0, **rules
):
    rules = HouseRules(**rules)
    setup = Setup.standard(["Ann", "Bo", "Cy"], stacks, 1, 2, straddle=straddle, rules=rules)
    return Hand(replace(setup, dead_money=dead_money), [parse_cards(hole) for hole in holes])


def all_in(hand):
    """Cy shoves, the others call, and the board comes, with nothing shown or settled."""
    hand.apply(Action.raise_to(hand.legal.max_to))
    hand.apply(Action.call())
    hand.apply(Action.call())
    for cards in (BOARD[:3], BOARD[3:4], BOARD[4:]):
        hand.deal(cards)
    return hand


def test_a_short_raise_passes_only_where_the_house_allows_it():
    with pytest.raises(RuleError, match="raise to 3 is illegal: minimum 4, maximum 100"):
        table().apply(Action.raise_to(3))
    hand = table(short_raises=True)
    assert hand.legal.min_to == 4
    assert hand.apply(Action.raise_to(3)).to == 3
    for to in (3, 101):
        with pytest.raises(RuleError):
            hand.apply(Action.raise_to(to))


@pytest.mark.parametrize(("full", "min_to"), [(False, 6), (True, 8)])
def test_the_minimum_raise_over_a_straddle(full, min_to):
    assert table(straddle=4, full_straddle=full).legal.min_to == min_to


def test_chips_above_the_cap_stay_out_of_play():
    assert all_in(table(cap=30)).settle().stacks == (160, 70, 70)


def test_dead_money_joins_the_main_pot():
    hand = all_in(table(stacks=(10, 100, 100), dead_money=50))
    assert hand.settle().stacks == (80, 180, 0)


def test_each_run_of_the_board_wins_its_share():
    hand = all_in(table(stacks=(11, 11, 11)))
    with pytest.raises(RuleError, match="Ah is dealt twice"):
        hand.rerun(parse_cards("Ah4d5s8hTc"))
    hand.rerun(parse_cards("Kc4d5s8hTc"))
    assert hand.settle().stacks == (17, 16, 0)


def test_a_fold_out_of_turn_keeps_the_turn_where_it_was():
    hand = table(folds_out_of_turn=True)
    hand.fold_out_of_turn(1)
    assert hand.actor == 2
    hand.apply(Action.raise_to(6))
    hand.fold_out_of_turn(2)
    assert hand.settle().stacks == (104, 98, 98)


def test_payouts_decide_a_showdown_of_unknown_cards():
    assert all_in(table(holes=("AhAs", "KhKs", ""))).settle().stacks is None
    result = all_in(table(holes=("AhAs", "KhKs", ""))).settle([0, 0, 295])
    assert (result.stacks, result.rake) == ((0, 0, 295), 5)


@pytest.mark.parametrize("payouts", [[0, 300, 0], [301, 0, 0], [200, 0, 200], [301, 0, -1], [300]])
def test_payouts_cannot_go_against_known_cards_or_the_pot(payouts):
    hand = all_in(table(holes=("AhAs", "KhKs", "")))
    with pytest.raises(RuleError):
        hand.settle(payouts)
    assert hand.result is None


def test_a_muck_forfeits_the_best_hand():
    hand = all_in(table())
    hand.muck(0)
    assert hand.settle().stacks == (0, 300, 0)


@pytest.mark.parametrize(("rake", "taken"), [(Rake(0.05), 15), (Rake(0.05, 4), 4), (Rake(), 0)])
def test_rake_is_a_capped_share(rake, taken):
    assert all_in(table(rake=rake)).settle().stacks == (300 - taken, 0, 0)


def test_no_flop_no_drop():
    hand = table(rake=Rake(0.5))
    for action in (Action.raise_to(6), Action.fold(), Action.fold()):
        hand.apply(action)
    advance(hand, BOARD)
    assert (hand.result.pot, hand.result.rake) == (5, 0)


@pytest.mark.parametrize(
    ("blinds", "opener", "names"),
    [
        ((1, 2, 0, 0), 2, "SB BB CO BTN"),
        ((2, 2, 0, 0), 2, "SB BB CO BTN"),
        ((0, 2, 0, 0), 2, "SB BB CO BTN"),
        ((0, 2, 0, 2), 2, "SB BB CO BTN"),
        ((2, 2, 4, 0), 3, "SB BB CO BTN"),
        ((1, 2, 0, 4), 0, "SB BB CO BTN"),
        ((4, 2, 0, 0), 1, "SB BB CO BTN"),
        ((1, 4, 0, 0), 2, "SB BB CO BTN"),
        ((2, 0, 0, 0), 1, "BB UTG CO BTN"),
        ((2, 2, 0, 0), 1, "BB UTG CO BTN"),
        ((2, 4, 0, 0), 2, "BB UTG CO BTN"),
        ((2, 4, 8, 0), 3, "BB UTG CO BTN"),
        ((2, 0, 0, 2), 1, "BB UTG CO BTN"),
        ((2, 0, 0, 4), 0, "BB UTG CO BTN"),
        ((0, 0, 0, 2), 0, "UTG HJ CO BTN"),
        ((4, 0, 0, 2), 1, "UTG HJ CO BTN"),
        ((4, 8, 0, 2), 2, "UTG HJ CO BTN"),
        ((0, 0, 4, 2), 3, "UTG HJ CO BTN"),
        ((0, 2, 0, 2), 0, "UTG HJ CO BTN"),
    ],
)
def test_seats_are_named_from_the_big_blind_whoever_posts_or_straddles(blinds, opener, names):
    setup = Setup(tuple("ABCD"), (100,) * 4, blinds, (0,) * 4, 2, opener)
    assert [setup.position(seat) for seat in range(4)] == names.split()


@pytest.mark.parametrize("opener", range(4))
def test_a_bomb_pot_has_the_ordinary_seats(opener):
    rules = HouseRules(bomb_pot=True)
    setup = Setup(tuple("ABCD"), (100,) * 4, (0,) * 4, (5,) * 4, 2, opener, rules=rules)
    assert [setup.position(seat) for seat in range(4)] == ["SB", "BB", "CO", "BTN"]
