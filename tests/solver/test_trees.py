"""The bets that a tree offers, its size, and what it refuses."""

import pytest

from railbird import solve
from railbird.cards.holdings import SAME_SUITS
from railbird.errors import UsageError
from railbird.solver.footprint import Footprint
from railbird.solver.strategies import Aim, Basis, StrategyPair
from railbird.solver.tree import GameTree
from solver.spots import RIVER, STORY, TO_THE_RIVER, TURN, solved


def totals(line="", spot=RIVER, **changes):
    return [a.to for a in solved(spot, iterations=1, **changes).node(line).actions if a.to]


def test_sizes_round_halves_up_and_keep_between_the_least_raise_and_all_in():
    assert totals(pot=1050, bet="33%,29%,1%,500%,a") == [11, 305, 347, 4000]
    assert totals("bet 500", raise_="1.2x,2.501x,50%,20x") == [1000, 1251, 1500, 4000]
    assert totals("bet 500, raise 1500") == [4000]
    assert totals("bet 500, raise 1500, all-in") == []


def test_raises_go_on_to_all_in_unless_they_are_limited():
    line = "bet 10, raise 20, raise 40, raise 80"
    assert totals(line, bet="1%", raise_="2x") == [160]
    assert totals(line, bet="1%", raise_="2x", max_raises=3) == []


def test_sizes_by_player_and_street():
    bet = "50%; river: 100%; OOP river: none; ip turn: 25 %, 0.5%"
    assert totals(spot=TURN, bet=bet) == [300]
    assert totals("x", TURN, bet=bet) == [3, 150]
    assert totals("x, x, 2h", TURN, bet=bet) == []
    assert totals("x, x, 2h, x", TURN, bet=bet) == [600]


def test_the_shorter_stack_is_all_that_is_played_for():
    assert totals(stack=[4000, 700]) == [500, 700]
    game = solved(RIVER, stack=[700, 4000], iterations=1)
    assert game.node("bet 500").labels == ["fold", "call", "all-in 700"]
    assert game.node("bet 500, all-in, call").pot == 2400


def test_a_bet_that_was_made_is_in_the_tree_in_place_of_one_much_the_same():
    game = solve(TO_THE_RIVER + ": BB bets 8, BTN raises 50", bet="33%,75%", iterations=1)
    assert game.played == ["bet 800", "raise 5000"]
    assert [action.to for action in game.node().actions] == [0, 380, 800]
    assert [action.to for action in game.node("check").actions] == [0, 380, 863]
    assert [action.to for action in game.node("bet 800").actions] == [0, 0, 2400, 5000, 9450]


@pytest.mark.parametrize(
    "line", ["cc, cbr 500", "x, b500", "checks / bets 50%", "CHECK, bet to 500"]
)
def test_a_line_is_read_as_players_write_it(line):
    assert solved(RIVER, iterations=1).node(line).line == ("check", "bet 500")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "check, bet 123",
            "after check: 'bet 123' is not one action here. Choose from: check, bet",
        ),
        ("call", "'call' is not one action here"),
        ("x, x, bet", "a card is due"),
        ("x, x, Ts", "Ts cannot come"),
        ("bet, fold, 2h", "the hand is over"),
    ],
)
def test_a_wrong_line(line, message):
    with pytest.raises(UsageError, match=message):
        solved(TURN, iterations=1).node(line)


@pytest.mark.parametrize("board", ["Ts8s5s", "Ts8s5d", "TsTd5h2c"])
def test_the_footprint_is_known_beforehand(board):
    play = solved(TURN, board=board, iterations=1).play
    taken = sum(c.nbytes for c in play.cells) + play.scales.nbytes + play.tree.kernel.bytes
    assert Footprint(play.tree.betting, play.tree.symmetries).bytes() == pytest.approx(
        taken, rel=0.1
    )


def test_a_tree_too_big_is_refused_with_its_size_and_what_to_drop(cli):
    run = cli("solve", STORY, "--bet", "10%,50%,150%", "--raise", "2x", "--memory", 20)
    assert run.status == 2 and not run.out
    assert (
        "of memory, and there is room for" in run.err
        and "without the 2x raise on the river" in run.err
    )
    with pytest.raises(
        UsageError, match=r"needs \d\.\d MB of memory, and there is room for 0.1 MB"
    ):
        solved(TURN, memory=1e-4)
    with pytest.raises(UsageError, match="too many lines to count, and needs over"):
        solved(RIVER, bet="1%", raise_="1.01x")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"board": "Ks9h"}, "3 to 5 cards, not 2"),
        ({"board": "KsKs4d"}, "Ks"),
        ({"game": "shortdeck"}, "4d is not in the shortdeck deck"),
        ({"game": "omaha"}, "plays holdem and shortdeck"),
        ({"oop": "KsQs"}, "leaves no hand in the oop range"),
        ({"oop": "AhAd", "ip": "AhKd"}, "cannot both be dealt"),
        ({"ip": None}, "Missing: ip"),
        ({"pot": 0}, "a pot cannot be 0"),
        ({"stack": -5}, "a stack cannot be -5"),
        ({"stack": 10.5}, "whole numbers"),
        ({"bet": "50"}, "cannot read the bet size '50'"),
        ({"bet": "2x"}, "faces no bet"),
        ({"bet": "0%"}, "adds no chips"),
        ({"raise_": "1x"}, "adds no chips"),
        ({"bet": "preflop: 50%"}, "name oop, ip, flop, turn or river"),
        ({"rake": 5}, "not a share"),
        ({"prizes": [50, 50]}, "worth nothing"),
        ({"prizes": [50, 30, 20]}, "3 payouts for 2 players"),
        ({"target": 0}, "the target cannot be 0"),
        ({"trust": 0.5}, "nothing is locked"),
        ({"lock": "kettle"}, "say which seat kettle takes"),
        ({"lock": "kettle", "seat": "ip", "trust": 2}, "trust cannot be 2"),
        ({"depth": 40}, "only a one-line spot"),
    ],
)
def test_an_impossible_spot(changes, message):
    with pytest.raises(UsageError, match=message):
        solved(RIVER, **changes)


@pytest.mark.parametrize(
    ("story", "changes", "message"),
    [
        ("BTN raises 2.5, BB calls", {}, "has no flop"),
        ("CO calls, BTN calls, BB checks / Kh9c4d", {}, "3 players see the flop"),
        ("BTN shoves, BB calls / Kh9c4d", {}, "all-in before the flop"),
        (STORY, {"street": "river"}, "does not reach the river"),
        ([STORY], {}, "not a list"),
        (STORY, {"pot": 100}, "already gives the pot"),
        ("MP raises 2.5", {}, "no 'mp': it has SB, BB, UTG"),
        ("BTN raises", {}, "give its size"),
        ("BTN rasies 3", {}, "Did you mean 'raises'"),
        ("BTN raises 1.5", {}, "between 2 and 100 big blinds"),
        ("BTN raises 3, CO calls", {}, "CO has folded"),
        (
            "BTN raises 3, BB calls / Kh9c4d: BTN bets 2",
            {},
            "'BTN bets 2' in the spot: BB is to act",
        ),
        (STORY + " / Ah", {}, "Ah is dealt twice"),
    ],
)
def test_an_impossible_story(story, changes, message):
    with pytest.raises(UsageError, match=message):
        solve(story, **changes)


def test_a_sketch_of_the_rivers_gives_nearly_the_same_value():
    spot = {**TURN, "board": "Ts8s5d2c", "oop": "22+,A2s+,KTo+,76s", "ip": "55+,K9s+,ATo+,97s"}
    betting = solved(spot, iterations=1).play.tree.betting

    def value(sketched):
        tree = GameTree(betting, [SAME_SUITS], sketched=sketched)
        pair = StrategyPair.fresh(tree, 1)
        pair.iterate(150)
        values = pair.values(tree.root, 0, Aim.AVERAGE, [Basis.AVERAGE], tree.reach[1][None])
        return sum(tree.kernel.cells), values @ tree.reach[0] / betting.subgame.deals

    (cells, whole), (fewer, sketch) = value(False), value(True)
    assert fewer < cells / 3
    assert sketch == pytest.approx(whole, rel=0.02)
