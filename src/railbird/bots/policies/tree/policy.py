"""The Gen 3 decision tree: seven branches first in and five in a raised pot, tried in order."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from railbird.bots.decision import Facts, Mix, either, mixed, surely
from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.policies import sizing
from railbird.bots.policies.adaptation import Opposition
from railbird.bots.policies.line import cards_to_come, has_initiative
from railbird.bots.policies.metrics import read_metrics
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.spot import Spot
from railbird.bots.policies.tree.parameters import Tree
from railbird.equity.board import range_summary
from railbird.equity.potential import Metrics
from railbird.game.action import FLOP, TURN, Action
from railbird.game.view import View

_VOLATILE_NPOT: Final = 0.15
_NUT_DRAW_QUALITY: Final = 0.8


def aggression_steps(raises: int, npot: float) -> float:
    """How much stronger a re-raise must be: by the raises so far, and on a volatile board."""
    if raises < 2:
        return 0.0
    return 0.12 + 0.06 * (raises - 2) + (0.08 if npot >= _VOLATILE_NPOT else 0.0)


@mypyc_attr(allow_interpreted_subclasses=True)
class TreePolicy(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Tree,)
    games: ClassVar[tuple[str, ...]] = ("holdem", "shortdeck")

    def __init__(self, settings: BotSettings) -> None:
        self.tree: Final = settings.of(Tree)

    def mix(self, spot: Spot) -> Mix:
        hand, opposition = read_metrics(spot, self.tree.lookahead), Opposition(spot)
        multiplier = self.tree.fold_freq_multiplier * opposition.fold_freq_factor()
        fold_equity = opposition.all_fold_to_bet * multiplier
        facts: Facts = {
            "hs": hand.hs,
            "ppot": hand.ppot,
            "npot": hand.npot,
            "ehs": hand.ehs,
            "fold_equity": fold_equity,
        }
        if spot.view.legal.to_call:
            return self._raised_pot(spot.view, hand, opposition, fold_equity, facts)
        return self._first_in(spot, hand, opposition, fold_equity, facts)

    def _first_in(
        self, spot: Spot, hand: Metrics, opposition: Opposition, fold_equity: float, facts: Facts
    ) -> Mix:
        view, tree = spot.view, self.tree
        size = tree.bet_value_fraction * opposition.value_size_factor()
        value_bet = sizing.pot_share(view, size)
        may_check_raise = cards_to_come(view) and not view.in_position

        gate = tree.check_raise_flop if view.street is FLOP else tree.check_raise_turn
        if may_check_raise and hand.hs >= gate and hand.npot <= tree.npot_trap_ceiling:
            return mixed(either(Action.check(), value_bet, 1 - tree.cr_chance), "trap", facts)

        drawing = self._is_semi_bluff(hand)
        if (
            may_check_raise
            and view.street is FLOP
            and drawing
            and hand.ppot >= tree.raise_bluff_ppot
            and fold_equity >= tree.semi_bluff_raise_fold
            and view.opponents == [view.aggressor]
        ):
            choices = either(Action.check(), value_bet, 1 - tree.cr_chance)
            return mixed(choices, "check_raise_bluff", facts)

        if (
            view.street is FLOP
            and has_initiative(view)
            and fold_equity + tree.conti_w_draw * hand.ppot >= tree.conti_fold_thresh
        ):
            return surely(value_bet, "continuation_bet", facts)

        if drawing:
            action = sizing.pot_share(view, (size + tree.bet_bluff_fraction) / 2)
            return surely(action, "semi_bluff", facts)

        threshold = self._bet_base(view) - tree.bet_w_protection * hand.npot
        facts["bet_thresh"] = threshold
        if hand.hs >= threshold:
            return surely(value_bet, "value_bet", facts)

        bluff_range = fold_equity / (tree.bluff_factor * opposition.bluff_divisor_factor())
        facts["bluff_range"] = bluff_range
        if (
            fold_equity >= tree.bluff_success_floor
            and hand.ehs <= bluff_range
            and self._ranges_are_weak(spot, facts)
        ):
            return surely(sizing.pot_share(view, tree.bet_bluff_fraction), "bluff", facts)

        return surely(Action.check(), "check", facts)

    def _raised_pot(
        self, view: View, hand: Metrics, opposition: Opposition, fold_equity: float, facts: Facts
    ) -> Mix:
        tree = self.tree
        if sizing.can_raise(view):
            first_bet = view.raises == 1
            gate = tree.rd_flop if view.street is FLOP else tree.rd_turn
            safe = hand.npot <= tree.npot_trap_ceiling and len(view.opponents) == 1
            if first_bet and cards_to_come(view) and hand.hs >= gate and safe:
                return surely(Action.call(), "rope_a_dope", facts)

            action = sizing.pot_share(view, tree.raise_fraction)
            if (
                first_bet
                and self._is_semi_bluff(hand)
                and fold_equity >= tree.semi_bluff_raise_fold
                and sizing.bet_size_ratio(view) <= 1
            ):
                return surely(action, "semi_bluff_raise", facts)

            threshold = tree.raise_base + aggression_steps(view.raises, hand.npot)
            threshold -= tree.raise_w_draw * hand.ppot + tree.raise_w_protection * hand.npot
            facts["raise_thresh"] = threshold = min(threshold, 0.99)
            if hand.hs >= threshold:
                return surely(action, "raise", facts)

        commitment = 1 - view.me.stack / view.setup.stacks[view.seat]
        threshold = tree.call_base * opposition.call_base_factor()
        threshold += tree.call_w_pot_odds * min(sizing.bet_size_ratio(view), 2.0)
        threshold -= tree.call_w_draw * hand.ppot + tree.call_w_commitment * commitment
        # However high the base, a bet that is next to nothing gets called.
        facts["call_thresh"] = threshold = min(threshold, 3 * view.pot_odds, 0.9)
        if hand.ehs >= threshold:
            return surely(Action.call(), "call", facts)
        return surely(Action.fold(), "fold", facts)

    def _bet_base(self, view: View) -> float:
        if view.street is FLOP:
            return self.tree.bet_flop_base
        return self.tree.bet_turn_base if view.street is TURN else self.tree.bet_river_base

    def _is_semi_bluff(self, hand: Metrics) -> bool:
        to_the_nuts = hand.nutpot > _NUT_DRAW_QUALITY * (hand.nutpot + hand.rpot)
        needed = self.tree.semi_bluff_ppot * (self.tree.nut_draw_discount if to_the_nuts else 1.0)
        return hand.hs <= self.tree.semi_bluff_hs and hand.ppot > needed

    def _ranges_are_weak(self, spot: Spot, facts: Facts) -> bool:
        view = spot.view
        opp_max_hs = opp_max_ppot = 0.0
        for seat in view.opponents:
            hs, ppot = range_summary(view.board, spot.range_of(seat), view.setup.variant)
            opp_max_hs, opp_max_ppot = max(opp_max_hs, hs), max(opp_max_ppot, ppot)
        facts["opp_max_hs"], facts["opp_max_ppot"] = opp_max_hs, opp_max_ppot
        tree = self.tree
        return opp_max_hs <= tree.bluff_opp_hs_max and opp_max_ppot <= tree.bluff_opp_ppot_max
