"""A match: bots play duplicate hands or sit-and-gos, and each gets its rate with an interval."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Final

from railbird.arena.duplicate import Lineup, seat_bots
from railbird.arena.run import Playing, Progress, pool_for, run
from railbird.arena.schedule import Sitting, sittings
from railbird.arena.scoreboard import MatchResult, Scoreboard, SeriesResult, Standing as Standing
from railbird.arena.sitting import play_sitting
from railbird.arena.stakes import Stakes
from railbird.arena.structure import find_structure
from railbird.arena.units import SIT_AND_GO
from railbird.bots.spec import BotLike
from railbird.cards.variant import Variant, find_variant
from railbird.errors import UsageError
from railbird.game.tournament import Structure
from railbird.history.phh_log import PhhLog
from railbird.history.replayed import stakes_key
from railbird.opponents.predictions import LOG_OPENING
from railbird.outputs import check_output, starts_with, writing
from railbird.workers.pool import Pool

_TOURNAMENTS_PER_TASK: Final = 12


def match(
    bots: Sequence[BotLike],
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
    clock: float | None = None,
    progress: Progress | None = None,
) -> MatchResult:
    """Play `hands` hands, rotations included, between 2 to 10 bots.

    A bot is a preset's name, a file, a program, a function or a class.
    `stack`, `ante` and `rake_cap` are in big blinds.
    Every table starts from the stored `profiles`, if given, and never changes them.
    `predictions` is a JSON Lines file for the bots' reads. `progress` is called with each number
    of hands finished. `scheduler` is the address of a Dask cluster to play on.
    `clock` is the seconds that a user's bot has for a turn: by default 10 for a program, and no
    limit for Python.
    """
    stakes = Stakes(find_variant(game), stack, ante, straddle, rake, rake_cap, button_blind)
    lineup = _with_profiles(
        Lineup(seat_bots(bots, stakes.variant, clock), stakes, None, forgive), profiles
    )
    schedule = sittings(hands, len(lineup.specs), sitting)
    if predictions is not None and scheduler is not None:
        raise UsageError("predictions are logged on this machine: leave out the scheduler")
    # Reads are far larger than hands, so they go straight to their file, from this process.
    pool = pool_for(lineup.specs, workers if predictions is None else 1, scheduler)
    board = Scoreboard(lineup)
    playing = _play(pool, lineup, seed, schedule, board, log, predictions)
    return run(pool, playing, board.match_result, progress)


def series(
    bots: Sequence[BotLike],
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
    clock: float | None = None,
    progress: Progress | None = None,
) -> SeriesResult:
    """Play sit-and-gos, each with fresh bots. Too few bots for the table are repeated in order."""
    structure, variant = find_structure(sng), find_variant(game)
    specs, seats = seat_bots(bots, variant, clock), structure.seats
    if len(specs) > seats:
        raise UsageError(f"{structure.name} seats {seats} bots, not {len(specs)}")
    specs = tuple(islice(cycle(specs), seats))
    lineup = _with_profiles(Lineup(specs, Stakes(variant), structure, forgive), profiles)
    schedule = sittings(tournaments, seats, _TOURNAMENTS_PER_TASK // seats, SIT_AND_GO)
    pool, board = pool_for(specs, workers, scheduler), Scoreboard(lineup)
    return run(pool, _play(pool, lineup, seed, schedule, board, log), board.series_result, progress)


def _play(
    pool: Pool,
    lineup: Lineup,
    seed: int,
    schedule: Iterable[Sitting],
    board: Scoreboard,
    log: str | Path | None,
    predictions: str | Path | None = None,
) -> Playing:
    if log is not None:
        check_output(Path(log), "a log of many hands", ".phhs")
    if predictions is not None:
        check_output(Path(predictions), "a log of reads")
    with ExitStack() as files:
        history = None if log is None else files.enter_context(PhhLog(Path(log)))
        write_read = None
        if predictions is not None:
            write_read = files.enter_context(
                writing(Path(predictions), starts_with(LOG_OPENING), log=True)
            )
        work = partial(play_sitting, lineup, seed, log=log is not None, write_read=write_read)
        for played, texts in pool.map(work, schedule):
            board.absorb(played)
            if history is not None:
                for text in texts:
                    history.add(text)
            yield played.plays


def _with_profiles(lineup: Lineup, folder: str | Path | None) -> Lineup:
    key = stakes_key(lineup.stakes.setup(lineup.names), tournament=lineup.structure is not None)
    if folder is None:
        return lineup
    if not Path(folder).is_dir():
        raise UsageError(f"{folder}: there is no such folder of profiles")
    from railbird.store.profiles import ProfileStore

    store = ProfileStore(folder)
    return replace(lineup, profiles={name: store.player(key, name) for name in lineup.names})
