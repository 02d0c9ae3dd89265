"""The corrected reward has less variance, and favours no policy."""

from functools import partial
from itertools import permutations

import numpy as np
import pytest

from railbird import Action, parse_cards
from railbird.arena.comparing import control_variates
from railbird.cards.variant import SHORT_DECK
from railbird.game.dealer import Deal
from rl_play import (
    ALL_IN,
    CALL,
    FOLD,
    OVERBET,
    THIRD,
    caller,
    deal_only,
    make,
    play_hand,
    play_hands,
    wander,
)

HOLES = [parse_cards("AhKh"), parse_cards("9s9d")]
FLOP = parse_cards("Qh7h6c")


@pytest.fixture(autouse=True)
def exact_equities(monkeypatch):
    """Sampled ones are right only on average, which the tests of reruns hold them to."""
    monkeypatch.setattr(control_variates, "_RUNOUTS", 0)
    control_variates._shares.cache_clear()
    yield
    control_variates._shares.cache_clear()


def luck_of(steps):
    _, reward, info = steps[-1]
    return info["won"] - reward


def chases_hearts(view):
    return OVERBET if view.board[-1].suit == 2 else FOLD


def shoves_the_turn_if_low(view):
    return ALL_IN if view.street == 2 and view.board[-1].rank < 8 else THIRD


def test_over_every_turn_and_river_no_policy_gains_or_loses(monkeypatch):
    """All play alike to the flop, so the luck that came before is the same for each."""

    class StabsAtHighCards:
        def mix_for(self, view):
            bets = view.street > 1 and view.board[-1].rank > 8 and not view.raises
            return {view.legal.raise_near(view.pot) if bets else view.legal.check_or_call(): 1}

    env = make(StabsAtHighCards, game="shortdeck", reward="corrected")
    rest = [card for card in SHORT_DECK.deck if card not in (*FLOP, *HOLES[0], *HOLES[1])]
    left = []

    def deals():
        """Each runout comes again until the learner has had it in the big blind."""
        while True:
            yield Deal(HOLES, (*FLOP, *left[-1]))

    def choose(policy, view):
        return FOLD if view.seat else policy(view) if view.board else CALL

    monkeypatch.setattr("railbird.rl.table.shuffled_deals", lambda *_: deals())
    means, env.np_random = [], np.random.default_rng(1)
    for policy in (lambda view: ALL_IN, chases_hearts, shoves_the_turn_if_low):
        left[:], lucks = permutations(rest, 2), []
        while left:
            steps = play_hand(env, partial(choose, policy))
            if steps[0][2]["view"].seat == 0:
                lucks.append(luck_of(steps))
                left.pop()
        assert np.std(lucks) > 1
        means.append(np.mean(lucks))
    assert means == pytest.approx([means[0]] * 3, abs=1e-4)


def test_an_opponents_draw_is_replaced_by_its_mean(monkeypatch):
    class Doubter:
        def mix_for(self, view):
            if view.street == 3 and view.legal.to_call:
                return {Action.fold(): 0.7, Action.call(): 0.3}
            return {view.legal.check_or_call(): 1}

    deal_only(monkeypatch, *[Deal(HOLES, (*FLOP, *parse_cards("2d3s")))] * 40)
    env, lucks = make(Doubter, reward="corrected"), {}
    for river in (CALL, OVERBET):
        for steps in play_hands(env, 40, lambda view, r=river: r if view.street == 3 else CALL):
            if steps[0][2]["view"].seat == 0:
                lucks[steps[-1][2]["won"]] = luck_of(steps)
    checked, folded, called = lucks[-1], lucks[1], lucks[-4]
    assert folded > checked > called
    assert 0.7 * folded + 0.3 * called == pytest.approx(checked)


def test_an_all_in_pays_its_equity(monkeypatch):
    deal_only(
        monkeypatch, Deal([parse_cards("AhAs"), parse_cards("KdKc")], parse_cards("Qh7h6cKs2d"))
    )
    _, reward, info = play_hand(make(caller, reward="corrected"), lambda view: ALL_IN, 1)[-1]
    assert reward == pytest.approx(-info["won"] * (2 * 0.8126 - 1), abs=0.02)


@pytest.mark.parametrize("table", [{"field": "personas@seats=3"}, {"field": "wildfire@seats=2"}])
def test_against_our_bots_the_luck_is_noise(table):
    hands = play_hands(make(**table, reward="corrected"), 500, lambda view: wander(view) or CALL)
    luck = np.array([luck_of(steps) for steps in hands])
    won = np.array([steps[-1][2]["won"] for steps in hands])
    assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
    assert np.var(won - luck) < 0.75 * np.var(won)
