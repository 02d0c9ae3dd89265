"""A bot with a mood."""

from typing import Final, SupportsInt

from railbird.bots.decision import Decision
from railbird.bots.personas.mood import Mood
from railbird.bots.personas.traits import Temper
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.spot import Spot
from railbird.bots.strategy import Strategy
from railbird.game.event import Event, HandEnded
from railbird.game.view import View
from railbird.opponents.observer import Observer


class Persona(Strategy):
    def __init__(
        self, policy: Policy, seed: SupportsInt, observer: Observer | None = None, name: str = ""
    ) -> None:
        super().__init__(policy, seed, observer, name)
        self.mood = Mood()
        temper = policy.settings.of(Temper)
        self._temper: Final[float] = temper.temper
        self._routine_pot: Final[float] = temper.routine_pot
        self._fade: Final[float] = temper.fade

    def spot(self, view: View) -> Spot:
        mood: Mood = self.mood
        return Spot(view, self.model, mood.level)

    def act(self, view: View) -> Decision:
        self.name = view.setup.names[view.seat]
        return super().act(view)

    def observe(self, event: Event) -> None:
        super().observe(event)
        if isinstance(event, HandEnded) and self.name in event.setup.names:
            self.feel(event.won(event.setup.names.index(self.name)) / event.setup.big_blind)

    def feel(self, won_bb: float) -> None:
        """Move its mood by one hand's net result. `observe` does so by itself."""
        mood: Mood = self.mood
        mood.record(won_bb, self._temper, self._fade, self._routine_pot)
