"""Gen 5 postflop: a balanced strategy, bent by expected value as far as the read is trusted.

Balance alone would defend enough of our range against each size, and bluff in proportion to our
value bets. Expected value alone would do whatever the read says pays. Their log-odds are added.
"""

from math import log
from typing import ClassVar, Final

from railbird.bots import sizing
from railbird.bots.adaptation import Opposition, clamp
from railbird.bots.decision import Choices, Facts, Mix
from railbird.bots.outlook import Answers, logistic, logit
from railbird.bots.parameters import Parameters
from railbird.bots.policy import Policy, Settings
from railbird.bots.postflop.balance import (
    AIR_STRENGTH,
    VALUE_STRENGTH,
    place_in_range,
    value_per_air,
)
from railbird.bots.postflop.expected_value_parameters import ExpectedValue
from railbird.bots.postflop.line import has_initiative
from railbird.bots.postflop.metrics import read_metrics
from railbird.bots.reading import Trust
from railbird.bots.spot import Spot
from railbird.cards.holdings import Weights
from railbird.equity.potential import Metrics, hand_metrics
from railbird.game.action import FLOP, RIVER, TURN, Action
from railbird.game.view import View
from railbird.opponents.tendencies import DEFAULT_TENDENCIES

_SECOND_CARD: Final = 1.75
"""Potential to the river over potential for one card, on the flop."""
_STRONG_DRAW: Final = 0.17
_STREETS_LEFT: Final = (0.0, 1.0, 0.6, 0.0)


class PostflopExpectedValue(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (ExpectedValue, Trust)
    games: ClassVar[tuple[str, ...]] = ("holdem", "shortdeck")

    def __init__(self, settings: Settings) -> None:
        self.by: Final = settings.of(ExpectedValue)
        self.trust: Final = settings.of(Trust)

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        hand = read_metrics(spot, 1)
        equity = _to_the_river(view, hand)
        watched = min([spot.tendencies(seat).hands for seat in view.opponents])
        trust = self.trust.after(watched)
        to_call = view.legal.to_call
        pot = view.winnable_pot + to_call
        behind = view.effective_stack - view.me.bet - to_call
        streets = _STREETS_LEFT[view.street]
        if not to_call and not view.in_position:
            streets += self.by.check_induces
        share = self._share(view, hand, equity, behind / pot, streets)
        edge = share - view.pot_odds
        facts: Facts = {
            "hs": hand.hs,
            "ppot": hand.ppot,
            "npot": hand.npot,
            "ehs": hand.ehs,
            "equity": equity,
            "share": share,
            "pot_odds": view.pot_odds,
            "trust": trust,
        }
        stays = self._call_chance(spot, edge, trust, facts) if to_call else 1.0
        choices: Choices = []
        raises, raise_ = 0.0, Action.check()
        # A raise is worth working out only for a hand that is strong or can become so.
        if sizing.can_raise(view) and (not to_call or equity > 0.5 or hand.ppot > _STRONG_DRAW / 2):
            raise_ = sizing.pot_share(view, self._size(spot))
            raises = self._raise_chance(spot, hand, raise_, max(edge, 0) * pot, trust, facts)
        for action, chance in (
            (Action.fold(), (1 - stays) * (1 - raises)),
            (view.legal.check_or_call(), stays * (1 - raises)),
            (raise_, raises),
        ):
            if chance > 0:
                choices.append((action, chance))
        branch, why = _explain(view, hand, stays, raises, edge, facts)
        return Mix(choices, branch, why, facts)

    def _share(self, view: View, hand: Metrics, equity: float, spr: float, streets: float) -> float:
        """What the hand is worth in pots, with the betting that is still to come."""
        by = self.by
        leak = by.equity_leak + (-by.position_gain if view.in_position else by.position_gain)
        nuts = max(0.0, (equity - 0.6) / 0.4)
        to_the_nuts = hand.nutpot / (hand.nutpot + hand.rpot + 0.01)
        implied = by.implied_odds * (1 - hand.hs) * hand.ppot * to_the_nuts
        later = by.nut_gain * nuts * nuts + implied - leak * equity * (1 - equity)
        depth: float = clamp(spr / 4, 0, 1) ** 0.6
        return equity + later * streets * depth

    def _size(self, spot: Spot) -> float:
        """It depends on the spot and never on our cards, so it tells nothing about them."""
        view, by = spot.view, self.by
        if view.legal.to_call:
            size = by.raise_size
        elif view.street is FLOP:
            size = by.flop_size
        else:
            size = by.turn_size if view.street is TURN else by.river_size
        stickiness = DEFAULT_TENDENCIES.fold_to_bet / max(Opposition(spot).fold_to_bet, 0.1)
        growth: float = max(stickiness, 0.8) ** by.sticky_size
        return size * growth

    def _call_chance(self, spot: Spot, edge: float, trust: float, facts: Facts) -> float:
        view, by = spot.view, self.by
        # A bluff breaks even when everyone folds this often; those who face it share the duty.
        risked = sizing.bet_size_ratio(view)
        if view.raises > 1:
            risked = (view.me.bet + view.legal.to_call) / (
                view.winnable_pot - view.me.bet - view.legal.to_call
            )
        folds: float = (risked / (1 + risked)) ** (1 / len(view.opponents))
        facts["defence"] = defence = by.defence * (1 - folds)
        facts["place"] = place = place_in_range(spot)
        balance = log(defence / max(place, 1e-4)) / by.defence_softness
        return logistic(trust * (edge - by.call_margin) / by.call_softness + (1 - trust) * balance)

    def _raise_chance(
        self, spot: Spot, hand: Metrics, raise_: Action, passive: float, trust: float, facts: Facts
    ) -> float:
        view, by = spot.view, self.by
        answers = Answers(spot, raise_, view.opponents, lambda weights: _equity(view, weights))
        gain = (self._raise_value(view, hand, raise_, answers) - passive) / (
            view.pot + answers.cost
        )
        facts["gain"], facts["fold_equity"] = gain, answers.all_fold
        facts["equity_called"] = called = answers.equity_called
        lean = trust * gain / by.bet_softness
        if view.legal.to_call:
            chance = by.value_raise_chance if called > VALUE_STRENGTH else 0.02
            if called <= VALUE_STRENGTH and hand.ppot > _STRONG_DRAW:
                chance = by.draw_raise_chance
        elif called > VALUE_STRENGTH:
            chance = by.value_bet_chance
        elif hand.ppot > _STRONG_DRAW or called - hand.ppot < AIR_STRENGTH:
            chance = self._balanced_bluff(spot, hand, answers)
        else:
            chance = by.thin_bet_chance
        if called <= VALUE_STRENGTH:
            lean = min(lean, by.bluff_lean)
        if not view.legal.to_call and _leads_into_aggressor(view):
            lean -= by.donk_discount
        return logistic(logit(chance) + lean)

    def _balanced_bluff(self, spot: Spot, hand: Metrics, answers: Answers) -> float:
        """How often air bets if a bluff-catcher is to be indifferent. Draws go first."""
        view = spot.view
        if answers.calling_range is None:
            return 0.01
        on_river = answers.cost / (view.pot + answers.cost)
        per_value = on_river + (self.by.flop_bluffs - on_river) * _STREETS_LEFT[view.street] ** 2
        chance = per_value * self.by.value_bet_chance * value_per_air(spot, answers.calling_range)
        if view.street is not RIVER:
            chance *= 0.5 + hand.ppot / _STRONG_DRAW
        return clamp(chance / len(view.opponents) ** 2, 0.01, 0.85)

    def _raise_value(self, view: View, hand: Metrics, raise_: Action, answers: Answers) -> float:
        cost, streets = answers.cost, _STREETS_LEFT[view.street]
        pot = view.pot + cost + answers.callers_pay
        behind = view.effective_stack - raise_.to
        called = pot * self._share(view, hand, answers.equity_called, behind / pot, streets) - cost
        raised = float(-cost)
        if answers.raising_range is not None and answers.equity_called > 0.25:
            more = min(behind, 0.75 * pot)
            pot += 2 * more
            equity = _equity(view, answers.raising_range)
            share = self._share(view, hand, equity, (behind - more) / pot, streets)
            raised = max(raised, pot * share - cost - more)
        return answers.all_fold * view.pot + answers.called * called + answers.raised * raised


def _equity(view: View, weights: Weights) -> float:
    hand = hand_metrics(view.hole, view.board, [weights], 1, view.setup.variant)
    return _to_the_river(view, hand)


def _to_the_river(view: View, hand: Metrics) -> float:
    cards = _SECOND_CARD if view.street is FLOP else 1.0
    return clamp(hand.hs * (1 - cards * hand.npot) + (1 - hand.hs) * cards * hand.ppot, 0, 1)


def _leads_into_aggressor(view: View) -> bool:
    aggressor = view.aggressor
    if aggressor is None or has_initiative(view) or aggressor < view.seat:
        return False
    latest = [acted for acted in view.actions if acted.seat == aggressor][-1]
    return latest.action.to > 0 and not latest.all_in


def _explain(
    view: View, hand: Metrics, stays: float, raises: float, edge: float, facts: Facts
) -> tuple[str, str]:
    """The branch that names the likeliest action, and its reason."""
    if raises >= 0.3:
        if facts["equity_called"] > VALUE_STRENGTH:
            return "value_bet", "for value: we have {equity_called:.0%} against the hands that call"
        why = "they fold {fold_equity:.0%}, and we have {equity_called:.0%} when called"
        if hand.ppot > _STRONG_DRAW:
            return "semi_bluff", "a semi-bluff: " + why
        if facts["equity_called"] - hand.ppot < AIR_STRENGTH:
            return "bluff", "a bluff: " + why
        return "thin_bet", "a thin bet: " + why
    if not view.legal.to_call:
        if "gain" not in facts:
            return "check", "{equity:.0%} equity, and nobody left to bet into"
        return (
            "check",
            "{equity:.0%} equity, and {equity_called:.0%} if a bet is called",
        )
    price = "{equity:.0%} equity is worth {share:.0%} of the pot, at odds of {pot_odds:.0%}"
    if stays < 0.5:
        return "fold", price + ", and {place:.0%} of our range is better"
    if edge >= 0:
        return "call", price
    return "defend", "a top {place:.0%} hand of our range, and we defend {defence:.0%} at this size"
