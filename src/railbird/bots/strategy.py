"""A configured bot: a preflop policy, a postflop policy and an opponent model."""

from typing import Any, Final, SupportsInt

from railbird.bots.decision import Decision, Mix
from railbird.bots.personas.mood import Mood
from railbird.bots.personas.traits import Temper
from railbird.bots.policy import Policy, Settings
from railbird.bots.reading import Reading
from railbird.bots.roll import roll
from railbird.bots.sng.play import TournamentPlay
from railbird.bots.spot import Spot
from railbird.game.action import PREFLOP
from railbird.game.event import Event, HandEnded
from railbird.game.view import View
from railbird.opponents.model import OpponentModel
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer


class Strategy:
    """Given no observer, it keeps its own and learns from the events that it is shown."""

    def __init__(
        self,
        preflop: Policy,
        postflop: Policy,
        settings: Settings,
        seed: SupportsInt,
        observer: Observer | None = None,
        name: str = "",
    ) -> None:
        reading = settings.of(Reading)
        self.preflop: Final = preflop
        self.postflop: Final = postflop
        postflop.follow(preflop)
        self.seed = int(seed)
        self.name: Final = name  # At the table, where it knows it.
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
        has_temper = Temper in settings.groups
        temper = settings.of(Temper) if has_temper else Temper()
        self.mood: Mood | None = Mood() if has_temper else None  # Only personas have one.
        self._temper: Final[float] = temper.temper
        self._fade: Final[float] = 0.5 ** (1 / temper.mood_half_life)
        self._seated_as = name
        self._settings: Final = settings
        self._tournament: TournamentPlay | None = None  # Made when a hand has payouts.

    def mix(self, view: View) -> Mix:
        """What it would do here. Asking changes nothing."""
        spot = Spot(view, self.model, 0.0 if self.mood is None else self.mood.level)
        mix = (self.preflop if view.street is PREFLOP else self.postflop).mix(spot)
        if view.setup.payouts:
            if self._tournament is None:
                self._tournament = TournamentPlay(self._settings)
            mix = self._tournament.mix(spot, mix)
        mix.facts["tier"] = spot.tier
        return mix

    def act(self, view: View) -> Decision:
        if self.mood is not None:
            self._seated_as = view.setup.names[view.seat]
        mix = self.mix(view)
        turn = view.number * 1024 + len(view.actions) + 1
        return Decision(mix.pick(roll(self.seed, turn) if len(mix.choices) > 1 else 0.0), mix)

    def observe(self, event: Event) -> None:
        if not isinstance(event, HandEnded):
            return
        self.preflop.end_hand()
        self.postflop.end_hand()
        if self._own_observer:
            self.observer.record(event)
        if self.mood is not None and self._seated_as in event.setup.names:
            self.feel(event.won(event.setup.names.index(self._seated_as)) / event.setup.big_blind)

    def feel(self, won_bb: float) -> None:
        """Move a persona's mood by one hand's net result. `observe` does so by itself."""
        if self.mood is not None:
            self.mood.record(won_bb, self._temper, self._fade)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy gets fresh policies, which hold nothing that cannot be worked out again."""
        parts = (type(self.preflop), type(self.postflop), self._settings)
        state = (self._own_observer, self.mood, self._seated_as)
        return assemble, (*parts, self.seed, self.observer, self.name), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._own_observer, self.mood, self._seated_as = state


def assemble(
    preflop: type[Policy],
    postflop: type[Policy],
    settings: Settings,
    seed: SupportsInt,
    observer: Observer | None,
    name: str,
) -> Strategy:
    return Strategy(preflop(settings), postflop(settings), settings, seed, observer, name)
