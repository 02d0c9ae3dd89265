"""A match: bots play duplicate hands, and each gets a win rate with its interval."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from railbird.arena.duplicate import Lineup, SittingResult, play_sitting
from railbird.arena.interval import Rate
from railbird.arena.pool import Pool
from railbird.arena.schedule import sittings
from railbird.arena.stakes import BIG_BLIND, Stakes
from railbird.bots.code import Source
from railbird.bots.spec import BotSpec, distinct_names
from railbird.cards.variant import Variant, find_variant
from railbird.errors import Interrupted, UsageError
from railbird.game.rules import MAX_SEATS, MIN_SEATS
from railbird.history.phh_writer import PhhLog
from railbird.history.replayed import stakes_key
from railbird.opponents.profile import Profile
from railbird.opponents.stats import Tally
from railbird.text import printable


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
        return "\n".join([f"{self.hands:,} hands; bb/100 with 95% intervals", *rows])


class _Scoreboard:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.rates = [Rate() for _ in names]
        self.tallies = [Tally() for _ in names]
        self.forgiven = [0] * len(names)
        self.started = time.perf_counter()

    def add(self, sitting: SittingResult) -> None:
        for place, rate in enumerate(self.rates):
            for hands, won in zip(sitting.hands, sitting.won, strict=True):
                rate.add(100 * won[place] / BIG_BLIND, hands)
            self.tallies[place] += sitting.tallies[place]
            self.forgiven[place] += sitting.forgiven[place]

    def result(self, interrupted: bool = False) -> MatchResult:
        seconds = time.perf_counter() - self.started
        rows = zip(self.names, self.rates, self.tallies, self.forgiven, strict=True)
        players = [
            Standing(name, rate.mean, rate.ci95, tally.rates(), forgiven)
            for name, rate, tally, forgiven in rows
        ]
        return MatchResult(self.rates[0].hands, seconds, players, interrupted)


def seat_bots(bots: Sequence[object], variant: Variant) -> list[BotSpec]:
    """The specs for one table, once it is clear that they can all play."""
    if isinstance(bots, str):
        raise UsageError(f"give a list of bots, not the one string {bots!r}")
    if not MIN_SEATS <= len(bots) <= MAX_SEATS:
        raise UsageError(f"a table takes {MIN_SEATS} to {MAX_SEATS} bots, not {len(bots)}")
    specs = [BotSpec.parse(bot) for bot in bots]
    for spec in specs:
        spec.check_game(variant)
    return specs


def default_workers(specs: Sequence[BotSpec], workers: int | None) -> int | None:
    """Bots given as objects stay in this process, where a debugger or a closure reaches them."""
    live = any(spec.code is not None and not isinstance(spec.code, Source) for spec in specs)
    return 1 if workers is None and live else workers


def match(
    bots: Sequence[object],
    hands: int = 10_000,
    seed: int = 0,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    game: str | Variant = "holdem",
    stack: float = 100,
    ante: float = 0,
    straddle: bool = False,
    button_blind: bool = False,
    rake: float = 0,
    rake_cap: float | None = None,
    sitting: int | None = None,
    log: str | Path | None = None,
    profiles: str | Path | None = None,
    predictions: str | Path | None = None,
    forgive: bool = False,
    progress: Callable[[int], None] | None = None,
) -> MatchResult:
    """Play `hands` hands, rotations included, between 2 to 10 bots.

    A bot is a preset's name, a file, a function or a class. `stack`, `ante` and `rake_cap` are in
    big blinds. Every table starts from the stored `profiles`, if given, and never changes them.
    `predictions` is a JSON Lines file for the bots' reads. `progress` is called with each number
    of hands finished. `scheduler` is the address of a Dask cluster to play on.
    """
    stakes = Stakes(find_variant(game), stack, ante, straddle, rake, rake_cap, button_blind)
    specs = seat_bots(bots, stakes.variant)
    names = tuple(distinct_names(specs))
    known = stored_profiles(profiles, stakes_key(stakes.setup(names)), names)
    lineup = Lineup(tuple(specs), names, stakes, seed, forgive, log is not None, known)
    schedule = sittings(hands, len(specs), sitting)
    scoreboard = _Scoreboard(names)
    # Reads are far larger than hands, so they go straight to their file, from this process.
    workers = default_workers(specs, workers) if predictions is None else 1
    if predictions is not None and scheduler is not None:
        raise UsageError("predictions are logged on this machine: leave out the scheduler")
    with Pool(workers, scheduler) as pool, ExitStack() as files:
        history = None if log is None else files.enter_context(PhhLog(log_path(log)))
        reads = None
        if predictions is not None:
            reads = files.enter_context(Path(predictions).open("w", encoding="utf-8")).write
        try:
            for played in pool.map(partial(play_sitting, lineup, write_read=reads), schedule):
                scoreboard.add(played)
                if history is not None:
                    for text in played.log:
                        history.add(text)
                if progress is not None:
                    progress(sum(played.hands))
        except KeyboardInterrupt:
            raise Interrupted(scoreboard.result(interrupted=True)) from None
        return scoreboard.result()


def stored_profiles(
    folder: str | Path | None, key: str, names: Sequence[str]
) -> dict[str, Profile]:
    if folder is None:
        return {}
    if not Path(folder).is_dir():
        raise UsageError(f"{folder}: there is no such folder of profiles")
    from railbird.opponents.store import ProfileStore

    store = ProfileStore(Path(folder))
    return {name: store.player(key, name) for name in names}


def log_path(log: str | Path) -> Path:
    path = Path(log)
    if path.suffix.lower() != ".phhs":
        raise UsageError(f"{path}: a log of many hands must be named *.phhs")
    return path
