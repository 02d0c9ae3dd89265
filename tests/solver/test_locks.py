"""Locked seats and nodes, and the dial."""

import numpy as np
import pytest

from railbird import Action, BotSpec, solve
from railbird.cards.holdings import HOLES
from railbird.errors import BotError, UsageError
from solver.slow_response import Slow
from solver.spots import POLAR, RIVER, STORY, TO_THE_RIVER, TURN, at, solved
from storytelling import chance, mix_of


def station(view):
    return Action.call()


def spade_lover(view):
    """It plays on only with a spade, or when the last card is a heart."""
    likes = any(card.suit == 3 for card in view.hole) or view.board[-1].suit == 2
    return Action.call() if likes else Action.fold()


def test_nobody_bluffs_a_station_and_that_has_its_price():
    exploit = solved(POLAR, lock=station, seat="ip", target=0.01).exploit
    assert exploit.node().strategy[1, [at("AhAd"), at("6h5d")]] == pytest.approx([1, 0], abs=1e-3)
    # Aces win two pots a third of the time. Equilibrium loses a pot with a bluff for every two.
    assert (exploit.outcome.ev, exploit.outcome.equilibrium_ev) == pytest.approx(
        (2000 / 3, 500), abs=2
    )
    assert (exploit.gain, exploit.risk) == pytest.approx((500 / 3, 500 / 3), abs=2)


@pytest.mark.parametrize("bot", ["kettle", "best", spade_lover])
def test_the_best_response_to_a_bot_is_the_slow_one(bot):
    game = solved(TURN, lock=bot, seat="oop", iterations=30)
    (_, _), (follows, best) = Slow(game).totals(game.exploit.node())
    outcome = game.exploit.outcome
    assert (outcome.ev, outcome.best_ev, follows) == pytest.approx((best,) * 3, abs=0.1)
    assert game.exploit.gain > 5


def test_a_bot_with_a_favourite_suit_keeps_it():
    exploit = solved(TURN, lock=spade_lover, seat="ip", iterations=2).exploit
    for river, calls in (("Kh", 1), ("Kd", 0)):
        facing = exploit.node(f"check, check, {river}, bet")
        assert facing.strategy[1, [at("QsQd"), at("QcQd")]].tolist() == [1, calls]


@pytest.mark.parametrize("bot", ["magpie", "professional", "best"])
def test_a_locked_seat_plays_as_the_bot_does_with_every_holding(bot):
    game = solve(
        STORY + " / 2h", lock=bot, bet="60%", raise_="a", iterations=2, ip="25%", oop="A9s"
    )
    for river in ("7s", "7d", "7h", "Ks", "Qh"):
        hand, node = game.subgame.start.fork(), game.exploit.node(f"x, x, {river}, bet")
        for action in (Action.check(), Action.check(), None, Action.raise_to(690)):
            hand.apply(action) if action else hand.deal(node.board[-1:])
        assert node.reach[1].any()
        for holding in np.flatnonzero(node.reach[1])[::3]:
            mix = mix_of(bot, hand.view().holding(HOLES[holding]))
            expected = [chance(mix, verb) for verb in ("fold", "call", "raise")]
            assert node.strategy[:, holding] == pytest.approx(expected, abs=1e-4)


def test_a_bet_between_two_sizes_keeps_its_mean():
    def bets(view):
        return view.legal.raise_near(600) if not view.raises else Action.fold()

    exploit = solved(RIVER, bet="50%,100%", lock=bets, seat="oop", iterations=1).exploit
    assert exploit.node().frequencies == pytest.approx([0, 0.8, 0.2])


def test_a_locked_bot_brings_its_own_range_and_sizes():
    def aces(view):
        if not view.board:
            return Action.raise_to(250) if {c.rank for c in view.hole} == {12} else Action.fold()
        return view.legal.raise_near(0.45 * view.pot) if not view.raises else Action.call()

    story = "BTN raises 2.5, BB calls / Kh9c4d: BB checks, BTN bets 45%, BB calls / 2h"
    game = solve(story + ": BB checks, BTN bets 45%, BB calls / 7s", lock=aces, seat="btn")
    assert str(game.subgame.ranges[1]) == "AA"
    node = game.exploit.node("check")
    assert node.labels[1] == "bet 895 (45%)"
    assert node.frequencies[1] == pytest.approx(1, abs=1e-3)


def test_the_dial_trades_gain_for_risk():
    game = solve(TO_THE_RIVER, lock="granite", target=0.1, workers=1)
    found = [
        (e.gain, e.risk) for e in (solve(game, trust=t / 4, target=0.1).exploit for t in range(5))
    ]
    gains, risks = np.array(found).T
    assert (gains[0], risks[0]) == pytest.approx((0, 0), abs=0.005 * 1150)
    assert (np.diff(gains) > 0).all() and (np.diff(risks) > 0).all()
    # Each is the best there is for its own weighing of the two.
    for step in (1, 2, 3):
        assert np.argmax(step / 4 * gains - (1 - step / 4) * risks) == step
    assert game.exploit.outcome.ev == pytest.approx(game.exploit.outcome.best_ev, abs=0.1)


def test_a_locked_node_is_kept_and_answered():
    game = solved(POLAR, lock_nodes="bet = fold: 70%", target=0.02)
    assert game.exploit.node("bet").frequencies == pytest.approx([0.7, 0.3], abs=1e-4)
    assert game.exploit.node().strategy[1, at("6h5d")] == pytest.approx(1, abs=0.01)
    assert game.exploit.outcome.ev == pytest.approx(1300 / 3 + 400 * 2 / 3, abs=2)
    # Half of the time it is free to make up for it, and can.
    assert solve(game, trust=0.5, target=0.02).exploit.risk == pytest.approx(0, abs=3)


def test_a_lock_by_share_takes_the_hands_that_lose_least():
    game = solved(RIVER, lock_nodes="bet 500 = raise: AA; fold: 25%")
    node = game.exploit.node("bet 500")
    assert node.strategy[2, at("AhAd")] == 1
    assert node.strategy[0] @ game.node("bet 500").weights[1] == pytest.approx(0.25, abs=1e-4)
    folds, regrets = node.strategy[0], game.node("bet 500").action_values[1:].max(axis=0)
    assert regrets[folds > 0].max() <= regrets[(folds == 0) & node.holds[1]].min()


def test_a_lock_on_one_river_leaves_its_likes_alone():
    exploit = solved(TURN, lock_nodes="x, x, Kh, bet = fold", iterations=40).exploit
    assert exploit.node("x, x, Kh, bet").strategy[0, at("QsQd")] == 1
    assert exploit.node("x, x, Kd, bet").strategy[0, at("QsQh")] < 0.1


@pytest.mark.parametrize(
    ("locks", "message"),
    [
        (["check"], "cannot read the lock"),
        (["x, x = call"], "nobody is to act"),
        (["= fold"], "'fold' is not one action"),
        (["= check: 120%"], "cannot take 120%"),
        (["= check", "check = check"], "same player's"),
    ],
)
def test_a_wrong_lock(locks, message):
    with pytest.raises(UsageError, match=message):
        solved(RIVER, lock_nodes=locks)


def test_a_bot_that_fails_is_named_with_the_cards_that_it_was_asked_about():
    with pytest.raises(BotError, match=r"asked about \w{4} on Ks9h4d2c7s, <lambda> returned 7"):
        solved(RIVER, lock=BotSpec.parse(lambda view: 7), seat="ip")
