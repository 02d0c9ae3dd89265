"""Preflop for weak players, who know which hands they like and nothing about position."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from railbird.bots import sizing
from railbird.bots.decision import Facts, Mix, always
from railbird.bots.parameters import Parameters
from railbird.bots.policy import Policy, Settings
from railbird.bots.preflop.parameters import PreflopHabits
from railbird.bots.preflop.ranking import hand_rank
from railbird.bots.preflop.situation import Situation
from railbird.bots.spot import Spot
from railbird.cards.variant import VARIANTS


@mypyc_attr(allow_interpreted_subclasses=True)
class PreflopHabit(Policy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (PreflopHabits,)
    games: ClassVar[tuple[str, ...]] = tuple(VARIANTS)

    def __init__(self, settings: Settings) -> None:
        self.habits = settings.of(PreflopHabits)

    def mix(self, spot: Spot) -> Mix:
        view, habits = spot.view, self.habits
        situation = Situation(view)
        rank = hand_rank(view)
        price = max(view.legal.to_call / situation.blind, habits.ordinary_price)
        playing = max(0.03, habits.play_width * (habits.ordinary_price / price) ** 0.75)
        raising = habits.raise_width / 3**situation.raises
        facts: Facts = {"rank": rank, "raise_width": raising, "call_width": playing}
        if rank <= raising and sizing.can_raise(view):
            action = sizing.raise_to(view, habits.open_size * situation.raised_to)
            return always(action, "raise", "a top {rank:.0%} hand is worth a raise", facts)
        if rank <= playing:
            why = "a top {rank:.0%} hand, and it plays {call_width:.0%} at this price"
            return always(view.legal.check_or_call(), "call", why, facts)
        why = "a top {rank:.0%} hand, and it plays only {call_width:.0%} at this price"
        return always(view.legal.check_or_fold(), "give_up", why, facts)
