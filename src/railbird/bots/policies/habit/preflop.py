"""Preflop for weak players, who know which hands they like and nothing about position."""

from typing import ClassVar

from railbird.bots.decision import Facts, Mix, surely
from railbird.bots.parameters import Parameters
from railbird.bots.policies import sizing
from railbird.bots.policies.habit.parameters import PreflopHabits
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.ranking import hand_rank
from railbird.bots.policies.situation import Situation
from railbird.bots.policies.spot import Spot
from railbird.cards.variant import VARIANTS


class PreflopHabit(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (PreflopHabits,)
    games: ClassVar[tuple[str, ...]] = tuple(VARIANTS)

    def mix(self, spot: Spot) -> Mix:
        view, habits = spot.view, self.settings.of(PreflopHabits)
        situation = Situation(view)
        rank = hand_rank(view)
        price = max(view.legal.to_call / situation.blind, habits.ordinary_price)
        playing = max(0.03, habits.play_width * (habits.ordinary_price / price) ** 0.75)
        raising = habits.raise_width / 3**situation.raises
        facts: Facts = {"rank": rank, "raise_width": raising, "call_width": playing}
        if rank <= raising and sizing.can_raise(view):
            action = sizing.raise_to(view, habits.open_size * situation.raised_to)
            return surely(action, "raise", facts)
        if rank <= playing:
            return surely(view.legal.check_or_call(), "call", facts)
        return surely(view.legal.check_or_fold(), "give_up", facts)
