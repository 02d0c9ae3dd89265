"""Postflop for weak players, who look at their own cards and not at the price."""

from typing import ClassVar

from railbird.bots.decision import Facts, Mix, either, mixed, surely
from railbird.bots.parameters import Parameters
from railbird.bots.policies import sizing
from railbird.bots.policies.habit.parameters import PostflopHabits
from railbird.bots.policies.metrics import read_metrics
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.spot import Spot
from railbird.cards.variant import VARIANTS
from railbird.equity.board import BACKDOOR_STRAIGHT, draws
from railbird.equity.evaluate import Category, category, rank_hand
from railbird.game.action import Action
from railbird.game.view import View


def _has_own_pair(view: View) -> bool:
    """A pair that uses its own cards, and that the board has not counterfeited."""
    ranks, board = [card >> 2 for card in view.hole], [card >> 2 for card in view.board]
    paired = [rank for rank in ranks if ranks.count(rank) > 1 or rank in board]
    if not paired or len(ranks) > 2:
        return bool(paired)
    variant, best = view.setup.variant, max(paired)
    ours = rank_hand(view.hole, view.board, variant)
    if len(board) == 5 and ours == rank_hand(view.board[:2], view.board[2:], variant):
        return False
    higher_pairs = {rank for rank in board if rank > best and board.count(rank) > 1}
    return len(higher_pairs) < 2 or category(ours, variant) is not Category.TWO_PAIR


class PostflopHabit(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (PostflopHabits,)
    games: ClassVar[tuple[str, ...]] = tuple(VARIANTS)

    def mix(self, spot: Spot) -> Mix:
        view, habits = spot.view, self.settings.of(PostflopHabits)
        hs = read_metrics(spot, 0).hs ** (1 / len(view.opponents))
        paired = _has_own_pair(view)
        facts: Facts = {"hs": hs}
        bet = sizing.pot_share(view, habits.bet_size)
        if not view.legal.to_call:
            if hs >= habits.bet_hs:
                return surely(bet, "value_bet", facts)
            if paired or not habits.stab_chance:
                return surely(Action.check(), "check", facts)
            choices = either(Action.check(), bet, habits.stab_chance)
            return mixed(choices, "stab", facts)

        if hs >= habits.raise_hs and sizing.can_raise(view):
            return surely(bet, "raise", facts)
        scares = len(view.board) - 3 + view.raises - 1
        needed = 1 - (1 - habits.call_hs) * (1 - habits.pressure) ** scares
        if hs >= needed or (paired and habits.calls_any_pair):
            return surely(Action.call(), "call", facts)
        if draws(view.hole, view.board, view.setup.variant) & ~BACKDOOR_STRAIGHT:
            choices = either(Action.fold(), Action.call(), habits.draw_call_chance)
            return mixed(choices, "chase", facts)
        return surely(Action.fold(), "fold", facts)
