"""A match's results, and the running totals that they come from."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from railbird.arena.duplicate import Lineup
from railbird.arena.stakes import BIG_BLIND
from railbird.arena.table import Table
from railbird.game.tournament import Finish
from railbird.interval import Estimate, Rate
from railbird.opponents.profile import Profile
from railbird.opponents.stats import Tally
from railbird.text import counted, printable


@dataclass(frozen=True)
class Standing:
    name: str
    bb_per_100: float
    ci95: float | None
    """Half the width of the 95% interval; None when only one deal was played."""
    stats: dict[str, float | None]
    forgiven: int


@dataclass(frozen=True)
class MatchResult:
    hands: int
    seconds: float
    players: list[Standing]
    interrupted: bool = False

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        width = max(len(player.name) for player in self.players)
        rows = [
            f"{printable(player.name):<{width}}  {player.bb_per_100:+8.1f}"
            + ("" if player.ci95 is None else f" ± {player.ci95:.1f}")
            + (f"  (forgiven {player.forgiven:,} times)" if player.forgiven else "")
            for player in self.players
        ]
        return "\n".join([f"{counted(self.hands, 'hand')}; bb/100 with 95% intervals", *rows])


@dataclass(frozen=True)
class Entrant:
    name: str
    roi_percent: float
    """Prizes less buy-ins, as a percentage of the buy-ins."""
    ci95: float | None
    in_the_money: float
    places: list[int]
    """How often it came first, second, and so on. Players who tie have the higher place."""
    stats: dict[str, float | None]
    forgiven: int


@dataclass(frozen=True)
class SeriesResult:
    structure: str
    tournaments: int
    hands: int
    seconds: float
    players: list[Entrant]
    interrupted: bool = False

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        width = max(len(player.name) for player in self.players)
        rows = [f"{p.name:<{width}}  {Estimate(p.roi_percent, p.ci95)}" for p in self.players]
        head = f"{self.tournaments:,} tournaments ({self.structure}); % ROI with 95% intervals"
        return "\n".join(map(printable, [head, *rows]))


@dataclass
class _Totals:
    """One bot's."""

    rate: Rate = field(default_factory=Rate)
    tally: Tally = field(default_factory=Tally)
    places: Counter[int] = field(default_factory=Counter)
    cashes: int = 0
    forgiven: int = 0


class Scoreboard:
    """A worker fills one for each sitting, and the match adds them up."""

    def __init__(self, lineup: Lineup) -> None:
        self.bots = {name: _Totals() for name in lineup.names}
        self.plays = self.hands = 0
        self.structure = lineup.structure

    def add_block(self, won: dict[str, int], plays: int) -> None:
        """One sample for the intervals: each bot's chips, or its prizes less its buy-ins."""
        self.plays += plays
        unit = self.structure.buy_in if self.structure else BIG_BLIND
        for name, totals in self.bots.items():
            totals.rate.add(100 * won[name] / unit, plays)

    def add_finish(self, finish: Finish) -> None:
        self.bots[finish.name].places[finish.place] += 1
        self.bots[finish.name].cashes += finish.prize > 0

    def add_table(self, table: Table, lineup: Lineup) -> None:
        for name, totals in self.bots.items():
            # Stored profiles bring their own counts, which are no part of this match.
            totals.tally += table.observer.tally(name) - lineup.profiles.get(name, Profile()).tally
            totals.forgiven += table.chairs[name].forgiven

    def absorb(self, other: "Scoreboard") -> None:
        self.plays += other.plays
        self.hands += other.hands
        for name, totals in self.bots.items():
            for part, amount in vars(other.bots[name]).items():
                setattr(totals, part, getattr(totals, part) + amount)

    def match_result(self, seconds: float, interrupted: bool) -> MatchResult:
        players = [
            Standing(name, bot.rate.mean, bot.rate.ci95, bot.tally.rates(), bot.forgiven)
            for name, bot in self.bots.items()
        ]
        return MatchResult(self.hands, seconds, players, interrupted)

    def series_result(self, seconds: float, interrupted: bool) -> SeriesResult:
        assert self.structure is not None
        players = [
            Entrant(
                name,
                bot.rate.mean,
                bot.rate.ci95,
                bot.cashes / max(1, self.plays),
                [bot.places[place + 1] for place in range(len(self.bots))],
                bot.tally.rates(),
                bot.forgiven,
            )
            for name, bot in self.bots.items()
        ]
        name = self.structure.name
        return SeriesResult(name, self.plays, self.hands, seconds, players, interrupted)
