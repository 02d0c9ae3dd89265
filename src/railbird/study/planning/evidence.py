"""Counting what a player did, and whether that shows the leak which a rule would exploit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import log, sqrt
from typing import Any, Final, NamedTuple

from railbird.arena.stakes import BIG_BLIND
from railbird.bots.dossier import Dossier
from railbird.cards.variant import HOLDEM
from railbird.errors import RailbirdError, suggestion
from railbird.game.event import HandEnded
from railbird.history.raking import RakeTally
from railbird.history.replayed import Replayed
from railbird.opponents.recorded import shows_style
from railbird.study.planning.chances import chances_in
from railbird.text import counted, printable

FEWEST_CHANCES: Final = 15
_SURE: Final = 1.645
"""Standard errors: luck alone takes a sound player this far in one sample of twenty."""
_LEAST_GAP: Final = 0.25
"""In log-odds: six points, near one half. The sound rates are themselves no finer."""
_LEAST_POINTS: Final = 0.06
_NAMES_KEPT: Final = 10_000


class Sightings:
    """Hits, chances and a sound player's hits, by statistic."""

    def __init__(self) -> None:
        self.hands = 0
        self.counts: Final[dict[str, list[float]]] = {}

    def add(self, hand: HandEnded, seats: list[int]) -> None:
        self.hands += 1
        for chance in chances_in(hand, seats):
            self._count(chance.key, (chance.hit, 1, chance.sound_rate))

    def merge(self, other: "Sightings") -> None:
        self.hands += other.hands
        for key, count in other.counts.items():
            self._count(key, count)

    def dossier(self, **known: Any) -> Dossier:
        counts = {
            key: (int(hits), int(chances), round(sound, 2))
            for key, (hits, chances, sound) in sorted(self.counts.items())
        }
        return Dossier(hands=self.hands, counts=counts, **known)

    def _count(self, key: str, count: Iterable[float]) -> None:
        totals = self.counts.setdefault(key, [0, 0, 0])
        for place, more in enumerate(count):
            totals[place] += more


class Watch:
    """One pass over real hands, for a player or, with None, for the pool."""

    def __init__(self, player: str | None) -> None:
        self._player: Final = player
        self._seen: Final = Sightings()
        self._rakes: Final[dict[tuple[str, str], RakeTally]] = defaultdict(RakeTally)
        self._games: Final[Counter[tuple[str, str]]] = Counter()
        self._others: Final[set[str]] = set()
        self._met_other_game = False

    def add(self, replayed: Replayed) -> None:
        hand, people = replayed.played, replayed.people
        if hand.setup.variant.name != HOLDEM.name:
            self._met_other_game |= self._player is None or self._player in people
            return
        if hand.result is None or not shows_style(hand):
            return
        if seats := replayed.seats_of(self._player):
            game = replayed.site, replayed.stakes
            self._seen.add(hand.result, seats)
            self._rakes[game].add(replayed)
            self._games[game] += 1
        elif len(self._others) < _NAMES_KEPT:
            self._others.update(filter(None, people))

    def over(self, hands: Iterable[Replayed]) -> Iterator[Replayed]:
        """The same hands, for a caller who reads them too."""
        for replayed in hands:
            self.add(replayed)
            yield replayed

    def dossier(self) -> Dossier:
        """Its rake is that of the game which they played most."""
        player = self._player
        if not self._games:
            whose = f" of {player[:60]!r}" if player else ""
            hint = suggestion(player, self._others) if player else ""
            hint = " Plans are for no other game." if self._met_other_game else hint
            raise RailbirdError(f"there is no finished holdem hand{whose}.{hint}")
        rake = self._rakes[self._games.most_common(1)[0][0]].rake(BIG_BLIND)
        return self._seen.dossier(
            player=printable(player or ""),
            rake=rake.share,
            rake_cap=None if rake.cap is None else rake.cap / BIG_BLIND,
            no_flop_no_drop=rake.no_flop_no_drop,
        )


def dossier_of(hands: Iterable[Replayed], player: str | None) -> Dossier:
    watch = Watch(player)
    for replayed in hands:
        watch.add(replayed)
    return watch.dossier()


class Sign(NamedTuple):
    """What would show a leak: these statistics, added up, above or below a sound player's."""

    keys: tuple[str, ...]
    above: bool
    words: str
    """To follow `they`."""


@dataclass(frozen=True)
class Testimony:
    """A sign, as some hands bear it out."""

    sign: Sign
    hits: int
    chances: int
    sound_hits: float
    is_real: bool

    @staticmethod
    def of(sign: Sign, dossier: Dossier, is_real: bool) -> "Testimony":
        counts = [dossier.counts.get(key, (0, 0, 0.0)) for key in sign.keys]
        hits, chances, sound = (sum(column) for column in zip(*counts, strict=True))
        return Testimony(sign, hits, chances, sound, is_real)

    @property
    def rate(self) -> float:
        return self.hits / max(1, self.chances)

    @property
    def sound_rate(self) -> float:
        return self.sound_hits / max(1, self.chances)

    @property
    def sureness(self) -> float:
        """Standard errors from a sound player, in the sign's direction."""
        gap = (self.hits - self.sound_hits) * (1 if self.sign.above else -1)
        # Half a hit is taken off, or two rare events would pass for a habit.
        gap = max(0, gap - 0.5) if gap > 0 else gap
        return gap / sqrt(self.sound_hits * (1 - self.sound_rate) + 0.5)

    @property
    def is_wide(self) -> bool:
        theirs, sound = (
            log((hits + 0.5) / (self.chances - hits + 0.5)) for hits in (self.hits, self.sound_hits)
        )
        return (theirs - sound) * (1 if self.sign.above else -1) >= _LEAST_GAP

    @property
    def is_marked(self) -> bool:
        """85% beside 89% is wide in log-odds, but nobody would call it a leak."""
        gap = abs(self.rate - self.sound_rate)
        return self.is_wide and (self.sound_rate < 0.5 or gap >= _LEAST_POINTS)

    @property
    def holds(self) -> bool:
        return self.chances >= FEWEST_CHANCES and self.is_marked and self.sureness >= _SURE

    @property
    def claim(self) -> str:
        if not self.hits:
            return f"they never {self.sign.words}"
        only = "" if self.sign.above else "only "
        return f"they {self.sign.words} {only}{_percent(self.rate)} of the time"

    @property
    def text(self) -> str:
        source = "real" if self.is_real else "simulated"
        return (
            f"In {source} hands they {self.sign.words}: {self.hits:,} of {self.chances:,} "
            f"chances ({_percent(self.rate)}). A sound player: {_percent(self.sound_rate)}."
        )

    @property
    def doubt(self) -> str:
        """Why it does not hold."""
        if self.chances < FEWEST_CHANCES:
            chances = counted(self.chances, "chance") if self.chances else "no chances"
            return f"Too few hands: they had {chances} to {self.sign.words}."
        return (
            f"{'That could be luck' if self.is_marked else 'They show no such leak'}. {self.text}"
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "statistics": list(self.sign.keys),
            "hits": self.hits,
            "chances": self.chances,
            "rate": self.rate,
            "sound_rate": self.sound_rate,
            "is_real": self.is_real,
        }


def testimony_for(signs: Iterable[Sign], dossier: Dossier, is_real: bool) -> Testimony:
    """`signs` run from narrow to broad. A broad one serves only if the narrow ones lean its way."""
    found = [Testimony.of(sign, dossier, is_real) for sign in signs]
    for each in found:
        if each.holds or (each.chances >= FEWEST_CHANCES and not each.is_wide):
            return each
    return next((each for each in found if each.chances >= FEWEST_CHANCES), found[-1])


def _percent(share: float) -> str:
    return f"{share:.{1 if 0 < share < 0.0295 else 0}%}"
