"""A configured bot: a preflop policy, a postflop policy and an opponent model."""

from typing import Final

from railbird.bots.decision import Decision, Mix
from railbird.bots.policy import Policy, Settings
from railbird.bots.spot import Reading, Spot
from railbird.game.action import PREFLOP
from railbird.game.event import Event, HandEnded
from railbird.game.view import View
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer

_MASK: Final = (1 << 64) - 1


class Strategy:
    """Given no observer, it keeps its own and learns from the events that it is shown."""

    def __init__(
        self,
        preflop: Policy,
        postflop: Policy,
        settings: Settings,
        seed: int,
        observer: Observer | None = None,
        name: str = "",
    ) -> None:
        reading = settings.of(Reading)
        self.preflop: Final = preflop
        self.postflop: Final = postflop
        self.seed = seed
        self.name: Final = name  # At the table, where it knows it.
        self._own_observer: Final = observer is None
        self.observer: Final = Observer(LIVE_HALF_LIFE) if observer is None else observer
        self.model: Final = OpponentModel(
            self.observer,
            ranges=reading.ranges,
            adaptive=reading.adaptive_mode,
            frac=reading.strong_hands_fraction,
            looseness=reading.range_looseness,
            floor=reading.range_floor,
        )

    def mix(self, view: View) -> Mix:
        """What it would do here. Asking changes nothing."""
        spot = Spot(view, self.model)
        mix = (self.preflop if view.street is PREFLOP else self.postflop).mix(spot)
        mix.facts["tier"] = spot.tier
        return mix

    def act(self, view: View) -> Decision:
        mix = self.mix(view)
        return Decision(mix.pick(self._roll(view) if len(mix.choices) > 1 else 0.0), mix)

    def observe(self, event: Event) -> None:
        if self._own_observer and isinstance(event, HandEnded):
            self.observer.record(event)

    def _roll(self, view: View) -> float:
        """A uniform number for this turn of this hand (SplitMix64 of a counter).

        A stream would drift as soon as two bots played one hand differently; a counter keeps
        them on the same numbers for the rest of a comparison.
        """
        turn = view.number * 1024 + len(view.actions) + 1
        bits = (self.seed * 0xD1342543DE82EF95 + turn * 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return ((bits ^ (bits >> 31)) >> 11) / 9007199254740992.0
