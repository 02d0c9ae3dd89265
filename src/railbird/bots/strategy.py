"""A configured bot: a policy, its picture of the opponents, and its random numbers."""

from typing import Any, ClassVar, Final, SupportsInt

from railbird.bots.decision import Decision, Mix
from railbird.bots.personas.traits import Manner
from railbird.bots.policies.policy import Policy
from railbird.bots.policies.spot import Spot
from railbird.bots.reading import Reading
from railbird.bots.roll import draw
from railbird.game.event import Event, HandEnded
from railbird.game.view import View
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer


class Strategy:
    """Given no observer, it keeps its own and learns from the events that it is shown."""

    acts_by_drawing: ClassVar[bool] = True

    def __init__(
        self, policy: Policy, seed: SupportsInt, observer: Observer | None = None, name: str = ""
    ) -> None:
        reading = policy.settings.of(Reading)
        self.policy: Final = policy
        self.seed = int(seed)
        self.name = name  # At the table, where it knows it.
        self._own_observer = observer is None
        self.observer: Final = Observer(LIVE_HALF_LIFE) if observer is None else observer
        self.model: Final = OpponentModel(
            self.observer,
            ranges=reading.ranges,
            adaptive=reading.adaptive_mode,
            frac=reading.strong_hands_fraction,
            looseness=reading.range_looseness,
            floor=reading.range_floor,
        )
        self.effort_share = 1.0  # A busy host lowers it, and a bot that searches then does less.
        self.mood: Any = None  # As `feel`: for callers that treat every preset as a persona.

    @property
    def manner(self) -> Manner:
        """Behind its cues. Only a persona has one of its own."""
        settings = self.policy.settings
        return settings.of(Manner) if Manner in settings.groups else Manner()

    def spot(self, view: View) -> Spot:
        return Spot(view, self.model)

    def mix_for(self, view: View) -> Mix:
        """What it would do here. Asking changes nothing."""
        spot = self.spot(view)
        spot.effort_share = self.effort_share
        mix = self.policy.mix(spot)
        mix.facts["tier"] = spot.tier
        mix.view, mix.ranges = view, self.model.ranges
        return mix

    def act(self, view: View) -> Decision:
        return draw(self.mix_for(view), self.seed, view)

    def observe(self, event: Event) -> None:
        if isinstance(event, HandEnded):
            self.policy.end_hand()
            if self._own_observer:
                self.observer.record(event)

    def mix(self, view: View) -> Mix:
        """The released name of `mix_for`."""
        return self.mix_for(view)

    def feel(self, won_bb: float) -> None:
        """Only a `Persona` does."""

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"_own_observer": self._own_observer, "mood": self.mood}
        state["effort_share"] = self.effort_share
        return type(self), (self.policy, self.seed, self.observer, self.name), state
