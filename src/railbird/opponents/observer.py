"""The watcher of one table. It sees finished hands' public records, and nothing else."""

from typing import Any, Final

from railbird.errors import UsageError
from railbird.game.event import HandEnded
from railbird.opponents.action_model import ActionLikelihood
from railbird.opponents.profile import Profile, sightings_of
from railbird.opponents.reader import RangeReader
from railbird.opponents.stats import Tally, count_onto
from railbird.opponents.tendencies import (
    DEFAULT_TENDENCIES,
    Tendencies,
    player_tendencies,
    table_tendencies,
)

LIVE_HALF_LIFE: Final = 100.0
SIMULATION_HALF_LIFE: Final = 30.0
MAX_PLAYERS = 5_000
"""Past this many, the half that were seen longest ago are forgotten."""


def check_half_life(half_life: float) -> float:
    if not 1 <= half_life <= 1e6:
        raise UsageError(f"a half-life of {half_life} is not between 1 and 1,000,000 chances")
    return half_life


class Observer:
    """Keeps the profiles of a table and its players. One serves all of the table's bots.

    To start from stored profiles, pass them in, or `adopt` one when its player sits down.
    """

    def __init__(
        self,
        half_life: float = SIMULATION_HALF_LIFE,
        players: dict[str, Profile] | None = None,
        table: Profile | None = None,
    ) -> None:
        self.half_life: Final = check_half_life(half_life)
        self.players: dict[str, Profile] = {} if players is None else dict(players)
        self.table: Profile = Profile() if table is None else table
        self.learning = True  # Otherwise it keeps only the players' tallies, which is quicker.
        # The bots share these, so that each action is read once.
        self.reader: Final = RangeReader(ActionLikelihood(self.tendencies))
        self.default_reader: Final = RangeReader(ActionLikelihood(_default_tendencies))
        self._last_seen: dict[str, int] = {}
        self._estimates: dict[str, Tendencies] = {}
        self._table_estimate: Tendencies | None = None

    def record(self, hand: HandEnded) -> None:
        """Learn from a finished hand."""
        if not self.learning:
            tallies = [self._profile_of(name).tally for name in hand.setup.names]
            count_onto(hand, [tally.counts for tally in tallies])
            for tally in tallies:
                tally.hands += 1
            return
        sightings = sightings_of(hand)
        self.table.add_table(sightings, self.half_life)
        for seat, name in enumerate(hand.setup.names):
            self._profile_of(name).add_player(sightings[seat], self.half_life)
            self._last_seen[name] = self.table.hands
        if len(self.players) > MAX_PLAYERS:
            by_age = sorted(self.players, key=lambda name: self._last_seen.get(name, 0))
            for name in by_age[: MAX_PLAYERS // 2]:
                self.forget(name)
        self._changed()

    def adopt(self, name: str, profile: Profile) -> None:
        """Go on from this profile of a player."""
        self.players[name] = profile
        self._last_seen[name] = self.table.hands
        self._changed()

    def adopt_table(self, profile: Profile) -> None:
        """Go on from this profile of the table."""
        self.table = profile
        self._changed()

    def forget(self, name: str) -> None:
        """Drop a player's profile."""
        self.players.pop(name, None)
        self._last_seen.pop(name, None)
        self._changed()

    def tendencies(self, name: str) -> Tendencies:
        """What to expect of a player, known or not."""
        estimate = self._estimates.get(name)
        if estimate is None:
            table = self.table_tendencies()
            profile = self.players.get(name)
            if profile is None:
                return Tendencies(table.tier, 0, table.rates)
            estimate = self._estimates[name] = player_tendencies(profile, table)
        return estimate

    def table_tendencies(self) -> Tendencies:
        """What to expect of the table as a whole."""
        assert self.learning, "this observer keeps only tallies"
        if self._table_estimate is None:
            self._table_estimate = table_tendencies(self.table)
        return self._table_estimate

    def tally(self, name: str) -> Tally:
        """A copy of a player's raw counts."""
        profile = self.players.get(name)
        return Tally() if profile is None else Tally() + profile.tally

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"learning": self.learning, "_last_seen": self._last_seen}
        return Observer, (self.half_life, self.players, self.table), state

    def _profile_of(self, name: str) -> Profile:
        profile = self.players.get(name)
        if profile is None:
            profile = self.players[name] = Profile()
        return profile

    def _changed(self) -> None:
        self._estimates.clear()
        self._table_estimate = None
        self.reader.forget()


def _default_tendencies(name: str) -> Tendencies:
    return DEFAULT_TENDENCIES
