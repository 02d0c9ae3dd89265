"""Gen 5 postflop: a balanced plan for the whole range, bent as far as the read is beyond doubt."""

from functools import lru_cache
from typing import ClassVar, Final

import numpy as np

from railbird.bots import sizing
from railbird.bots.adaptation import clamp
from railbird.bots.decision import Mix
from railbird.bots.parameters import Parameters
from railbird.bots.policy import Policy, Settings
from railbird.bots.postflop.formula import FormulaPolicy
from railbird.bots.postflop.formula_parameters import Corrections, Formula, OpenQuestions
from railbird.bots.ranges import balance
from railbird.bots.ranges.parameters import Doubt, PostflopRange
from railbird.bots.ranges.plan import Notebook, Plan, last_turn, normalised, ramp
from railbird.bots.ranges.preflop import PreflopRanges
from railbird.bots.spot import Spot
from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_COMBOS, CLASS_OF, Weights, holding_index
from railbird.cards.variant import Variant
from railbird.equity.board import (
    BACKDOOR_FLUSH,
    BACKDOOR_STRAIGHT,
    FLUSH_DRAW,
    GUTSHOT,
    NUT_FLUSH_DRAW,
    OPEN_ENDED,
    OVERCARDS,
    holding_draws,
    holding_strengths,
    strengths_against,
)
from railbird.game.action import FLOP, PREFLOP, RIVER, TURN
from railbird.game.rewind import view_before
from railbird.game.view import View
from railbird.opponents.reader import live_holdings
from railbird.opponents.tendencies import DEFAULT_TENDENCIES

# By street.
_CARDS_TO_COME: Final = (0.0, 1.85, 1.0, 0.0)
_STREETS_LEFT: Final = (0.0, 1.0, 0.6, 0.0)

_PLAIN_OUTS: Final = 2.5
"""What any hand has: a pair or a kicker that may turn out good."""
_OUTDRAWN: Final = 0.14
_STRONG_DRAW: Final = 6.5
_ONE_COMBO: Final = (1 / CLASS_COMBOS).astype(np.float32)


def _draw_outs(flags: int) -> float:
    """Outs beyond the plain ones, discounted for those that make a second-best hand."""
    outs = 6.0 if flags & OPEN_ENDED else 2.8 if flags & GUTSHOT else 0.0
    if flags & FLUSH_DRAW:
        return 0.8 * outs + (8.0 if flags & NUT_FLUSH_DRAW else 7.0)
    outs += 0.9 if flags & BACKDOOR_FLUSH else 0.0
    outs += 0.5 if flags & BACKDOOR_STRAIGHT and outs < 2 else 0.0
    return outs + (1.2 if flags & OVERCARDS else 0.0)


_OUTS_OF_FLAGS: Final = np.array([_draw_outs(flags) for flags in range(256)], dtype=np.float32)


@lru_cache(maxsize=256)
def _outs(board: Cards, variant: Variant) -> Weights:
    return _OUTS_OF_FLAGS.take(holding_draws(board, variant))


class PostflopRanges(FormulaPolicy):
    """Omaha has too many holdings to plan for, so there the formula plays."""

    groups: ClassVar[tuple[type[Parameters], ...]] = (
        PostflopRange,
        Doubt,
        Formula,
        Corrections,
        OpenQuestions,
    )

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.by: Final = settings.of(PostflopRange)
        self.doubt: Final = settings.of(Doubt)
        self._notebook = Notebook()
        self._preflop: PreflopRanges | None = None

    def follow(self, preflop: Policy) -> None:
        if isinstance(preflop, PreflopRanges):
            self._preflop, self._notebook = preflop, preflop.notebook

    def mix(self, spot: Spot) -> Mix:
        view = spot.view
        if len(view.hole) > 2:
            return super().mix(spot)
        for seat in view.opponents:
            spot.tendencies(seat)  # Notes the tier, even where the plan is already made.
        plan, holding = self._plan(spot), holding_index(view.hole[0], view.hole[1])
        branch, why = _explain(view, plan, holding)
        return Mix(plan.choices(view, holding), branch, why, plan.facts_of(holding))

    def _our_range(self, spot: Spot) -> Weights:
        view = spot.view
        index = last_turn(view)
        weights = None
        if index >= 0 and view.actions[index].street is not PREFLOP:
            before = self._notebook.view_at(view, index) or view_before(view, index)
            weights = self._plan(Spot(before, spot.model)).after(view.actions[index])
        elif self._preflop is not None:
            weights = (self._preflop.our_range(spot) * _ONE_COMBO).take(CLASS_OF)
        if weights is None:  # Somebody else played this hand so far.
            weights = spot.range_of(view.seat)
        return normalised(weights * live_holdings(view.board, view.setup.variant.lowest_rank))

    def _plan(self, spot: Spot) -> Plan:
        view = spot.view
        self._notebook.open(view, spot.model.table_tendencies())
        plan = self._notebook.plan(view)
        if plan is not None:
            return plan
        plan = Plan(self._our_range(spot))
        board, variant, opponents = view.board, view.setup.variant, view.opponents
        hs = strengths_against(board, spot.range_of(opponents[0]), variant)
        for seat in opponents[1:]:
            hs *= strengths_against(board, spot.range_of(seat), variant)
        plan.by_holding["hs"] = hs
        if view.street is not RIVER:
            plan.by_holding["outs"] = _outs(board, variant)
        if view.legal.to_call:
            self._defend(spot, plan, hs)
        if sizing.can_raise(view):
            self._attack(spot, plan, hs)
        self._notebook.keep(view, plan)
        return plan

    def _defend(self, spot: Spot, plan: Plan, hs: Weights) -> None:
        view, by = spot.view, self.by
        bettor = balance.last_raise(view).seat
        to_call = view.legal.to_call
        behind = view.effective_stack - view.me.bet - to_call
        depth = clamp(behind / (view.winnable_pot + to_call) / 3, 0, 1) ** 0.6
        later = _STREETS_LEFT[view.street] * depth
        cards = _CARDS_TO_COME[view.street]
        equity = worth = hs
        if cards:
            outs, per_out = plan.by_holding["outs"], (1 - hs) * (1 / _unseen(view))
            exposed = hs * (1.25 - hs)
            equity = hs - exposed * (_OUTDRAWN * cards) + per_out * (outs + _PLAIN_OUTS) * cards
            leak = by.equity_leak + (-by.position_gain if view.in_position else by.position_gain)
            worth = equity - exposed * (leak * later)
            worth += per_out * (outs * (by.implied_odds * later) - _PLAIN_OUTS * leak * later * 2)
        # Against a read of "the nuts or nothing" all bluff-catchers tie, and the better ones call.
        worth = worth + (holding_strengths(view.board, view.setup.variant) - 0.7) * 0.06
        plan.by_holding.update(equity=equity, worth=worth)
        plan.facts["pot_odds"] = view.pot_odds

        kept = by.bluff_equity * cards * (1.0 if behind else 2.0)
        balanced = by.defence * balance.minimum_defence(view, kept, kept)
        seen, usual = spot.tendencies(bettor), DEFAULT_TENDENCIES
        boldness = seen.bet / usual.bet if view.raises == 1 else seen.raise_bet / usual.raise_bet
        least = self.doubt.least_defence * min(1.0, boldness) ** self.doubt.passive_relief
        doubt = balance.doubt_about(spot, bettor, self.doubt)
        doubts = doubt, balance.doubt_to_pay(view, view.me.bet + to_call, doubt, self.doubt)
        if len(view.opponents) > 1:
            least, doubts = 0.0, (doubt / 2, doubts[1] / 2)
        balance.defend(plan, worth, view.pot_odds, balanced, balanced * least, doubts)

    def _attack(self, spot: Spot, plan: Plan, hs: Weights) -> None:
        view, by = spot.view, self.by
        opponents, to_call, street = view.opponents, view.legal.to_call, view.street
        plan.raise_ = sizing.pot_share(view, self._size(spot))
        cost = plan.raise_.to - view.me.bet
        size = (cost - to_call) / (view.pot + to_call)
        all_in = plan.raise_.to >= view.effective_stack
        folds, doubt = 1.0, 0.0
        for seat in opponents:
            folds *= spot.model.fold_chance(view, seat, size)
            doubt = max(doubt, balance.doubt_about(spot, seat, self.doubt))
        break_even = cost / (view.pot + cost)
        surplus = balance.overfolds(folds, break_even, doubt)
        plan.facts["fold_equity"] = folds

        # They fold their worst hands, so only what we beat beyond those counts when called.
        needed = (by.flop_value, by.turn_value, by.river_value)[street - 1]
        if to_call:
            needed = by.raise_value
        if all_in:
            needed = min(needed, 0.55 if to_call else 0.5)
        room = 1 - clamp(break_even + surplus if len(opponents) == 1 else folds, 0, 0.9)
        value_from = 1 - room * (1 - needed)
        if to_call:
            # A raise on a read alone is held to a sound share of our range, unless it is clear.
            (sound,) = balance.cuts(plan.ours, hs, [by.raise_share * (1 - break_even)])
            clear = 1 - (1 - value_from) * (1 - 2 * self.doubt.big_bet_doubt)
            value_from = clamp(sound, value_from, clear)
        plan.facts["value_from"] = value_from
        plan.value = value = ramp(hs, value_from, 0.16 * room)
        bets = value * (1 - self._trap_share(spot))

        urge = np.maximum(1 - hs * (1 / by.air_strength), 0)
        per_value = size / (1 + size) / len(opponents) ** 2
        if street is RIVER:
            per_value *= by.river_bluffs
        else:
            draws = plan.by_holding["outs"] * (1 / _STRONG_DRAW)
            if to_call or all_in:
                urge = np.maximum(draws - 0.3, 0) * (1 - value)
            else:
                urge = (0.5 * urge + draws) * (1 - value)
            if not all_in:
                per_value *= by.flop_bluffs if street is FLOP else by.turn_bluffs
        if to_call:
            per_value *= by.raise_bluffs
        balance.add_bluffs(plan, bets, urge, per_value, by.bluff_lean * surplus)

    def _trap_share(self, spot: Spot) -> float:
        """Value hands that hold back, so that our checks and calls are not all weak."""
        view, by = spot.view, self.by
        bets = max([spot.tendencies(seat).bet for seat in view.opponents])
        boldness = min(bets / DEFAULT_TENDENCIES.bet, 1.6)
        if view.legal.to_call:
            share = 0.0 if view.street is RIVER else by.slow_play
        elif view.in_position:
            share = 0.0 if view.street is RIVER else by.trap_last
        else:
            share = by.trap_aggressor if _aggressor_is_behind(view) else by.trap_share
        return min(0.9, share * boldness)

    def _size(self, spot: Spot) -> float:
        """It depends on the spot and never on our cards, so it tells nothing about them."""
        view, by = spot.view, self.by
        if view.legal.to_call:
            size = by.raise_size
        elif view.street is FLOP:
            size = by.flop_size
        else:
            size = by.turn_size if view.street is TURN else by.river_size
        folds = min([spot.tendencies(seat).fold_to_bet for seat in view.opponents])
        stickiness = DEFAULT_TENDENCIES.fold_to_bet / max(folds, 0.1)
        return float(size * max(stickiness, 0.8) ** by.sticky_size)


def _unseen(view: View) -> int:
    return 50 - 4 * view.setup.variant.lowest_rank - len(view.board)


def _aggressor_is_behind(view: View) -> bool:
    """The last street's raiser is yet to act, and likely to bet for us."""
    aggressor = view.aggressor
    if aggressor is None or aggressor <= view.seat:
        return False
    raised = balance.last_raise(view)
    return raised.street == view.street - 1 and not raised.all_in


def _explain(view: View, plan: Plan, holding: int) -> tuple[str, str]:
    """The branch that names the holding's part in the plan, and its reason."""
    if plan.raises is not None and plan.value is not None:
        if plan.value[holding] >= 0.5:
            why = "strength {hs:.0%} is above the {value_from:.0%} that is ahead when called"
            if plan.raises[holding] >= 0.5:
                return "value_bet", "for value: " + why
            return "trap", why + ", and mostly holds back so that they bet"
        if plan.raises[holding] >= 0.25:
            why = "they fold {fold_equity:.0%}; we bet {raise_share:.0%} of our range here, "
            why += "{value_share:.0%} for value"
            if view.street is not RIVER and plan.by_holding["outs"][holding] >= 2.5:
                return "semi_bluff", "a semi-bluff with about {outs:.0f} outs: " + why
            return "bluff", "a bluff: " + why
    if view.legal.to_call:
        return balance.explain_defence(plan, holding)
    if plan.raises is None:
        return "check", "strength {hs:.0%}, and nobody left to bet into"
    return "check", "strength {hs:.0%} is below the {value_from:.0%} that bets for value"
