"""A match of sit-and-gos: every bot plays every seat's cards, and gets its return."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, redirect_stdout
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any, Final

from railbird.arena.duplicate import Lineup, counts_since
from railbird.arena.interval import Estimate, Rate
from railbird.arena.match import default_workers, log_path, seat_bots, stored_profiles
from railbird.arena.measure import SIT_AND_GO
from railbird.arena.pool import Pool
from railbird.arena.schedule import Sitting, sittings
from railbird.arena.seeds import Stream, derive_seed, seeded_globals, stream_rng
from railbird.arena.sit_and_go import play_out
from railbird.arena.stakes import Stakes
from railbird.arena.structure import find_structure
from railbird.arena.table import Table
from railbird.bots.spec import distinct_names
from railbird.cards.variant import Variant, find_variant
from railbird.errors import Interrupted, UsageError
from railbird.game.tournament import Finish, Structure, Tournament
from railbird.history.phh_writer import PhhLog, format_phh
from railbird.history.replayed import stakes_key
from railbird.opponents.observer import Observer
from railbird.opponents.stats import Tally
from railbird.text import printable

_TOURNAMENTS_PER_TASK: Final = 12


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
class _Played:
    """One tournament. Lists by bot are in the lineup's order."""

    finishes: list[Finish]
    hands: int
    tallies: list[Tally]
    forgiven: list[int]
    log: list[str] = field(default_factory=list)


def series(
    bots: Sequence[object],
    sng: str | Path | Structure = "sng_9max",
    tournaments: int = SIT_AND_GO.usual_length,
    seed: int = 0,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    game: str | Variant = "holdem",
    log: str | Path | None = None,
    profiles: str | Path | None = None,
    forgive: bool = False,
    progress: Callable[[int], None] | None = None,
) -> SeriesResult:
    """Play sit-and-gos, each with fresh bots. Too few bots for the table are repeated in order."""
    structure, variant = find_structure(sng), find_variant(game)
    specs, seats = seat_bots(bots, variant), structure.seats
    if len(specs) > seats:
        raise UsageError(f"{structure.name} seats {seats} bots, not {len(specs)}")
    specs = list(islice(cycle(specs), seats))
    names = tuple(distinct_names(specs))
    key = stakes_key(Tournament(structure, names, variant).setup(), tournament=True)
    known = stored_profiles(profiles, key, names)
    lineup = Lineup(tuple(specs), names, Stakes(variant), seed, forgive, log is not None, known)
    schedule = sittings(tournaments, seats, _TOURNAMENTS_PER_TASK // seats, SIT_AND_GO)
    scoreboard = _Scoreboard(names, structure)
    with Pool(default_workers(specs, workers), scheduler) as pool, ExitStack() as files:
        history = None if log is None else files.enter_context(PhhLog(log_path(log)))
        try:
            for played in pool.map(partial(_play_sitting, lineup, structure), schedule):
                for first in range(0, len(played), seats):
                    scoreboard.add(played[first : first + seats])
                if history is not None:
                    for text in [text for one in played for text in one.log]:
                        history.add(text)
                if progress is not None:
                    progress(len(played))
        except KeyboardInterrupt:
            raise Interrupted(scoreboard.result(interrupted=True)) from None
        return scoreboard.result()


def _play_sitting(lineup: Lineup, structure: Structure, sitting: Sitting) -> list[_Played]:
    first = sitting.first_deal * structure.seats
    with seeded_globals(lineup.seed), redirect_stdout(sys.stderr):
        return [_play(lineup, structure, first + index) for index in range(sitting.hands)]


def _play(lineup: Lineup, structure: Structure, index: int) -> _Played:
    names, seats = lineup.names, structure.seats
    deal, rotation = divmod(index, seats)
    seed = derive_seed(lineup.seed, Stream.ROUND, deal)
    order = stream_rng(seed, Stream.SEATING).permutation(seats).tolist()
    seated = [names[order[(seat + rotation) % seats]] for seat in range(seats)]
    tournament = Tournament(structure, seated, lineup.stakes.variant)
    observer = Observer(players=deepcopy(dict(lineup.profiles)))
    before = [deepcopy(observer.tally(name)) for name in names]
    seeds = [derive_seed(seed, Stream.BOT, rotation, place) for place in range(seats)]
    table = Table(lineup.specs, names, seeds, observer, lineup.forgive)
    log, fields = [], tournament.phh_fields
    for hand in play_out(tournament, table, seed, derive_seed(seed, Stream.USER_CODE, rotation)):
        if lineup.log:
            log.append(
                format_phh(hand, table=f"tournament {index + 1}", hand=hand.number, **fields)
            )
            fields = tournament.phh_fields
    return _Played(
        sorted(tournament.finishes, key=lambda finish: names.index(finish.name)),
        tournament.hands,
        [counts_since(observer.tally(n), then) for n, then in zip(names, before, strict=True)],
        [table.chairs[name].forgiven for name in names],
        log,
    )


class _Scoreboard:
    def __init__(self, names: Sequence[str], structure: Structure) -> None:
        self.names, self.structure = names, structure
        self.rates = [Rate() for _ in names]
        self.tallies = [Tally() for _ in names]
        self.places = [[0] * len(names) for _ in names]
        self.cashes, self.forgiven = [0] * len(names), [0] * len(names)
        self.hands = 0
        self.started = time.perf_counter()

    def add(self, rotations: list[_Played]) -> None:
        """The tournaments of one deal, which together are one sample."""
        self.hands += sum([played.hands for played in rotations])
        for bot, rate in enumerate(self.rates):
            prizes = sum([played.finishes[bot].prize for played in rotations])
            rate.add(100 * (prizes / self.structure.buy_in - len(rotations)), len(rotations))
            for played in rotations:
                self.places[bot][played.finishes[bot].place - 1] += 1
                self.cashes[bot] += played.finishes[bot].prize > 0
                self.tallies[bot] += played.tallies[bot]
                self.forgiven[bot] += played.forgiven[bot]

    def result(self, interrupted: bool = False) -> SeriesResult:
        count = self.rates[0].hands
        players = [
            Entrant(
                name,
                self.rates[bot].mean,
                self.rates[bot].ci95,
                self.cashes[bot] / max(1, count),
                self.places[bot],
                self.tallies[bot].rates(),
                self.forgiven[bot],
            )
            for bot, name in enumerate(self.names)
        ]
        seconds = time.perf_counter() - self.started
        return SeriesResult(self.structure.name, count, self.hands, seconds, players, interrupted)
