"""Gen 5 preflop: opens by the score, and answers a raise with a plan for its whole range."""

from typing import ClassVar, Final

import numpy as np

from railbird.bots import sizing
from railbird.bots.adaptation import clamp
from railbird.bots.decision import Mix, always
from railbird.bots.parameters import Parameters
from railbird.bots.policy import Settings
from railbird.bots.preflop.parameters import Score, Widths
from railbird.bots.preflop.score import ScorePolicy
from railbird.bots.preflop.situation import Situation
from railbird.bots.ranges import balance
from railbird.bots.ranges.parameters import Doubt, PreflopRange
from railbird.bots.ranges.plan import Notebook, Plan, last_turn, normalised, ramp
from railbird.bots.spot import Spot
from railbird.cards.holdings import CLASS_COMBOS, CLASS_COUNT, CLASS_OF, Weights, hand_class
from railbird.cards.order import class_percentile
from railbird.cards.variant import HOLDEM
from railbird.equity.preflop import class_equities
from railbird.game.action import Action
from railbird.game.rewind import view_before
from railbird.game.view import View
from railbird.opponents.ranges import top_range
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, at_seats

_COMMITTED: Final = 0.36
_SHOVE_EQUITY: Final = 0.32
"""What a bluff keeps when its shove is called."""
_ONE_OF_EACH_CLASS: Final = np.unique(CLASS_OF, return_index=True)[1]
_COMBOS: Final = CLASS_COMBOS.astype(np.float32)


class PreflopRanges(ScorePolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Score, Widths, PreflopRange, Doubt)

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.by: Final = settings.of(PreflopRange)
        self.doubt: Final = settings.of(Doubt)
        self.notebook: Final = Notebook()
        by = self.by
        row, column = np.divmod(np.arange(CLASS_COUNT), 13)
        unpaired = by.realised_connected * np.maximum(0, 4 - abs(row - column)) / 3
        unpaired += by.realised_suited * (row < column)
        self._shape: Final = np.where(row == column, by.realised_pair, unpaired).astype(np.float32)
        self._holdem_ranks: Final = np.array(self._ranks, dtype=np.float32)

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        if len(view.hole) > 2:
            return super().mix(spot)
        self.notebook.open(view, spot.model.table_tendencies())
        if not view.raises or not view.legal.to_call:
            return super().mix(spot)
        rank, widest = self.rank(view), _widest(spot)
        if rank > widest:
            why = "a top {rank:.0%} hand, and nothing past {call_width:.0%} plays against this"
            return always(Action.fold(), "fold", why, {"rank": rank, "call_width": widest})
        plan, cell = self._plan(spot), hand_class(view.hole[0], view.hole[1])
        choices, facts = plan.choices(view, cell), plan.facts_of(cell)
        facts["rank"] = rank
        branch, why = _explain(plan, cell)
        return Mix(choices, branch, why, facts)

    def our_range(self, spot: Spot) -> Weights:
        """By class: what we hold here, given how we have played before the flop."""
        view = spot.view
        index = last_turn(view)
        if index < 0:
            return normalised(_COMBOS * (class_percentile(view.setup.variant) < 1))
        before = self.notebook.view_at(view, index) or view_before(view, index)
        self.notebook.open(before, spot.model.table_tendencies())
        weights = self._plan(Spot(before, spot.model)).after(view.actions[index])
        if weights is None:  # Somebody else played this hand so far.
            weights = np.bincount(CLASS_OF, spot.range_of(view.seat)).astype(np.float32)
        return normalised(weights)

    def _plan(self, spot: Spot) -> Plan:
        view = spot.view
        plan = self.notebook.plan(view)
        if plan is None:
            plan = Plan(self.our_range(spot))
            situation = Situation(view)
            if not situation.raises:
                self._open(spot, situation, plan)
            elif view.legal.to_call:
                self._answer(spot, situation, plan)
            self.notebook.keep(view, plan)
        return plan

    def _class_ranks(self, view: View) -> Weights:
        variant = view.setup.variant
        return self._holdem_ranks if variant.name == HOLDEM.name else class_percentile(variant)

    def _open(self, spot: Spot, situation: Situation, plan: Plan) -> None:
        ranks = self._class_ranks(spot.view)
        raising, playing = self.unraised_widths(spot, situation)
        plan.raises = (ranks <= raising).astype(np.float32)
        plan.stays = (ranks <= playing).astype(np.float32)

    def _answer(self, spot: Spot, situation: Situation, plan: Plan) -> None:
        view, by = spot.view, self.by
        to_call, players, raiser = view.legal.to_call, view.players, situation.raiser
        # Those who matched the raise; the others will get a turn after us.
        rivals = [seat for seat in view.opponents if players[seat].bet >= situation.raised_to]
        rivals = rivals or view.opponents
        waiting = len(view.opponents) - len(rivals)
        doubt = balance.doubt_about(spot, raiser, self.doubt)
        committed = view.me.bet + to_call >= _COMMITTED * view.effective_stack
        for_the_stack = committed or not players[raiser].stack
        ranges = [spot.range_of(seat) for seat in rivals]
        if for_the_stack and raiser in rivals:
            ranges[rivals.index(raiser)] = self._stack_off_range(spot, situation)
        equities = [self._equities(view, weights) for weights in ranges]
        equity = equities[0]
        for other in equities[1:]:
            equity = 1 / (1 / equity + 1 / other - 1)  # Odds against add up, before the flop.

        pot = view.winnable_pot + to_call
        behind = max([min(players[seat].stack, view.me.stack - to_call) for seat in rivals])
        if committed:  # What is still behind goes in later, so the price is that of the stack.
            price, depth = (to_call + behind) / (pot + 2 * behind), 0.0
        else:
            price, depth = view.pot_odds, clamp(behind / pot / 8, 0, 1) ** 0.35
        position = by.realised_position if view.seat > max(rivals) else -by.realised_position
        realised = self._shape + by.realised_strength * np.maximum(equities[0] - 0.45, 0)
        realised += by.realised_base + position - 1
        worth = equity * (1 + realised * depth) * (1 - by.squeeze_risk * waiting)
        worth *= self._class_ranks(view) <= _widest(spot)
        plan.by_holding.update(equity=equity, worth=worth)
        plan.facts["pot_odds"] = price

        kept = _SHOVE_EQUITY if for_the_stack else by.preflop_bluff_equity
        balanced = balance.minimum_defence(view, kept, 0.0)
        if len(view.opponents) == 1 and (situation.our_raise or len(players) == 2):
            least = balanced * self._least_defence(spot, situation)
            # Equities lie closer together before the flop.
            doubts = doubt / 2, balance.doubt_to_pay(view, view.me.bet + to_call, doubt, self.doubt) / 2
        else:
            # Nobody can take on a whole table with any two cards.
            least, doubts = 0.0, (0.0, 0.0)
        balance.defend(plan, worth, price, balanced, least, doubts)
        if sizing.can_raise(view):
            plan.raise_ = self.reraise(view, situation)
            if committed:
                plan.raises = plan.value = plan.stays
            else:
                gain = np.maximum(worth - price, 0) * pot
                self._reraise(spot, situation, plan, rivals, gain)

    def _least_defence(self, spot: Spot, situation: Situation) -> float:
        raiser, usual = spot.tendencies(situation.raiser), DEFAULT_TENDENCIES
        if situation.raises == 1:
            boldness = raiser.pfr / usual.pfr
        else:
            boldness = raiser.three_bet / at_seats(usual.three_bet, len(spot.view.players))
        return float(self.doubt.least_defence * min(1.0, boldness) ** self.doubt.passive_relief)

    def _reraise(
        self, spot: Spot, situation: Situation, plan: Plan, rivals: list[int], call_gain: Weights
    ) -> None:
        view, by = spot.view, self.by
        to_call, cost = view.legal.to_call, plan.raise_.to - view.me.bet
        size = (cost - to_call) / (view.pot + to_call)
        waiting = len(view.opponents) - len(rivals)
        folds, going_on = 1.0, []
        for seat in rivals:
            weights = spot.range_of(seat)
            stays = weights
            if view.players[seat].stack:
                stays = weights * (1 - spot.model.responses(view, seat, size)[0])
            share = float(stays.sum()) / float(weights.sum())
            folds *= 1 - share
            going_on.append(normalised(stays) * share)
        called = self._equities(view, sum(going_on[1:], going_on[0]))
        folds *= 1 - by.squeeze_risk * waiting
        doubt = balance.doubt_about(spot, situation.raiser, self.doubt)
        plan.by_holding["equity_called"] = called
        plan.facts["fold_equity"] = folds
        eligible = plan.by_holding["worth"] > 0
        if plan.raise_.to >= view.effective_stack:
            folds = max(0.0, folds - doubt)
            total = view.pot + 2 * cost - to_call
            gain = folds * view.pot + (1 - folds) * (called * total - cost) - call_gain
            value = ramp(gain, by.shove_margin * view.pot, 0.1 * view.pot) * eligible
            # Deep, a shove on a read is held to a sound share of our range unless it is clear.
            (sound,) = balance.cuts(plan.ours, called, [by.shove_share * (view.pot / cost) ** 0.8])
            plan.value = value * ramp(called, min(sound, 0.5 + self.doubt.big_bet_doubt / 2), 0.01)
            balance.add_bluffs(plan, plan.value, plan.value, 0.0, 0.0)
            return
        needed = by.three_bet_equity if situation.raises == 1 else by.four_bet_equity
        # Wider than this, a re-raise builds a pot that it cannot defend against the next raise.
        share = by.three_bet_width if situation.raises == 1 else by.four_bet_width
        (sound,) = balance.cuts(plan.ours, called, [share * 2.5 * (1 - cost / (view.pot + cost))])
        needed = clamp(sound, needed, needed + self.doubt.big_bet_doubt / 2)
        plan.value = value = ramp(called, needed, 0.03) * eligible
        # The best bluffs give up the least: they are the hands at the edge of a call.
        distance = np.abs(plan.by_holding["worth"] - plan.facts["needed"])
        urge = np.maximum(1 - distance * 16, 0) * (1 - value) * (0.3 + 5 * self._shape)
        surplus = balance.overfolds(folds, cost / (view.pot + cost) * 0.85, doubt)
        balance.add_bluffs(plan, value, urge, by.preflop_bluffs, by.preflop_lean * surplus)

    def _stack_off_range(self, spot: Spot, situation: Situation) -> Weights:
        """Shoves are too rare to read well, so a sound player's range always has a say."""
        view, raiser = spot.view, situation.raiser
        width = round(self._sound_width(view, situation), 2)
        sound = normalised(top_range(width, width / 2, 0.003, view.setup.variant))
        trust = 0.8 if spot.tendencies(raiser).tier == "player" else 0.35
        return trust * normalised(spot.range_of(raiser)) + (1 - trust) * sound

    def _equities(self, view: View, weights: Weights) -> Weights:
        return np.maximum(class_equities(weights, view.setup.variant), 0.01)


def _widest(spot: Spot) -> float:
    """A bound on the hands that could play on, so that most folds need no plan."""
    view = spot.view
    if view.me.bet >= view.big_blind or view.pot_odds < 0.3:
        return 1.0
    raiser = spot.tendencies(balance.last_raise(view).seat)
    if view.raises > 1:
        return 0.03 + raiser.three_bet
    return 0.1 + at_seats(raiser.pfr, len(view.players))


def _explain(plan: Plan, cell: int) -> tuple[str, str]:
    if plan.raises is not None and plan.value is not None and plan.raises[cell] >= 0.3:
        if "equity_called" not in plan.by_holding:
            return "reshove", "for the stack: {equity:.0%} equity, and {needed:.0%} is enough"
        why = "they fold {fold_equity:.0%}, and we have {equity_called:.0%} when called"
        if plan.value[cell] >= 0.3:
            return "reraise", "a re-raise for value: " + why
        return "bluff", "a bluff from the edge of our range: " + why
    return balance.explain_defence(plan, cell)
