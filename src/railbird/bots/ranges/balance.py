"""The frequencies that leave an opponent nothing to gain, and how far a read may move them."""

from typing import Final

import numpy as np

from railbird.bots.adaptation import clamp
from railbird.bots.ranges.parameters import Doubt
from railbird.bots.ranges.plan import Plan, ramp
from railbird.bots.spot import Spot
from railbird.cards.holdings import Weights
from railbird.game.action import RAISE
from railbird.game.event import Acted
from railbird.game.view import View

_EDGE: Final = 0.008
"""The width, in equity, over which calls turn into folds."""
_MOST_BLUFFS: Final = 0.9
_BIG_POT_BB: Final = 40


def doubt_about(spot: Spot, seat: int, by: Doubt) -> float:
    known = spot.tendencies(seat).hands
    fade = by.doubt_hands / (by.doubt_hands + known)
    return by.least_doubt + (by.stranger_doubt - by.least_doubt) * fade


def last_raise(view: View) -> Acted:
    return next(acted for acted in reversed(view.actions) if acted.kind is RAISE)


def minimum_defence(view: View, kept: float, forgone: float) -> float:
    """The share of our range that must play on for a bluff to gain nothing.

    A called bluff still has equity `kept`, and betting gave up `forgone` of the pot. The duty is
    shared between all who had to answer the bet.
    """
    bet, to_call = last_raise(view), view.legal.to_call
    risked = max(1, bet.paid - max(0, bet.to - view.me.bet - to_call))
    loss = risked - kept * (bet.pot + risked + to_call)
    folds = 1 - clamp(bet.pot * (1 - forgone) / max(bet.pot + loss, 1), 0.005, 0.97)
    return 1 - float(folds ** (1 / max(1, bet.in_hand - 1)))


def cuts(ours: Weights, scores: Weights, shares: list[float]) -> list[float]:
    """For each share, the score that this much of our range reaches."""
    order = scores.argsort()[::-1]
    places = ours.take(order).cumsum().searchsorted(shares).tolist()
    return [float(scores[order[min(place, len(order) - 1)]]) for place in places]


def doubt_to_pay(view: View, total: int, doubt: float, by: Doubt) -> float:
    """The doubt before our bet goes to `total` on a read.

    Reads come from small pots, which are common. A player who is wild there may have it in a big
    one, and a wrong call there costs far more than a wrong fold.
    """
    added = total - view.me.bet
    price = added / (view.winnable_pot + added)
    staked = (view.setup.stacks[view.seat] - view.me.stack + added) / view.big_blind
    return doubt + by.big_bet_doubt * clamp(max(4 * price - 1, staked / _BIG_POT_BB), 0, 1)


def defend(
    plan: Plan,
    worth: Weights,
    price: float,
    balanced: float,
    least: float,
    doubts: tuple[float, float],
) -> None:
    """Play on with the best `balanced` of our range, unless the read is beyond doubt.

    Holdings fold that are short of the price by the first of `doubts`, and call that beat it by
    the second. The best `least` of the range plays on whatever the read.
    """
    at_balance, at_least = cuts(plan.ours, worth, [balanced, least])
    needed = clamp(at_balance, price - doubts[0], price + doubts[1])
    if least:
        needed = min(needed, at_least)
    plan.stays = ramp(worth, needed, _EDGE)
    plan.facts.update(needed=needed, defended=float(plan.ours.dot(plan.stays)))


def overfolds(folds: float, break_even: float, doubt: float) -> float:
    """How much more than break-even they fold, or less, beyond all doubt."""
    surplus = folds - break_even
    return surplus - clamp(surplus, -doubt, doubt)


def add_bluffs(plan: Plan, bets: Weights, urge: Weights, per_value: float, lean: float) -> None:
    """Raise with `bets` for value, and bluff in proportion, by each holding's `urge`.

    A positive `lean` adds to the chance of a bluff; a negative one takes that share of them away.
    """
    ours = plan.ours
    value = float(ours.dot(bets))
    rate = per_value * value / max(float(ours.dot(urge)), 1e-6)
    rate = rate + 2 * lean if lean > 0 else rate * max(0.0, 1 + lean)
    raises = bets + np.minimum(urge * rate, _MOST_BLUFFS)
    plan.raises = np.minimum(raises, 1, out=raises)
    if plan.stays is not None:
        plan.stays = np.maximum(plan.stays, raises)
    plan.facts.update(value_share=value, raise_share=float(ours.dot(raises)))


def explain_defence(plan: Plan, index: int) -> tuple[str, str]:
    """The branch and the reason of a holding that calls or folds."""
    price = "{equity:.0%} equity is worth {worth:.0%} of the pot, at odds of {pot_odds:.0%}"
    pays = plan.by_holding["worth"][index] >= plan.facts["pot_odds"]
    if plan.stays is not None and plan.stays[index] < 0.5:
        enough = "; that is close, and better hands already defend {defended:.0%} of our range"
        return "fold", price + (enough if pays else "")
    if pays:
        return "call", price
    return "defend", price + "; we still defend {defended:.0%} of our range, or any bluff would pay"
