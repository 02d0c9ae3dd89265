"""A fixed run of hands: how fast it goes, and a digest of every decision in it."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from hashlib import blake2b
from inspect import isfunction
from typing import Final

from railbird.arena.duplicate import Lineup, Rotations
from railbird.arena.match import seat_bots
from railbird.arena.schedule import sittings
from railbird.arena.seeds import seeded_globals
from railbird.arena.stakes import Stakes
from railbird.bots.spec import distinct_names
from railbird.equity import _kernel
from railbird.game.hand import Hand

DEFAULT_TABLE: Final = ("g48", "g47", "gen3", "tight_aggressive", "flock", "chump")


@dataclass(frozen=True)
class Bench:
    hands: int
    decisions: int
    seconds: float
    hands_per_second: float
    digest: str
    """A pure optimisation leaves it unchanged."""
    compiled: bool
    """Whether mypyc built the hot modules, as it does for a wheel."""
    instruction_set: str


def bench(
    bots: Sequence[object] = DEFAULT_TABLE,
    hands: int = 12_000,
    seed: int = 0,
    progress: Callable[[int], None] | None = None,
) -> Bench:
    """Play the hands of a `match`, on one core."""
    stakes = Stakes()
    specs = seat_bots(bots, stakes.variant)
    lineup = Lineup(tuple(specs), tuple(distinct_names(specs)), stakes, seed)
    digest, decisions, seconds = blake2b(digest_size=8), 0, 0.0
    with seeded_globals(seed), redirect_stdout(sys.stderr):
        for sitting in sittings(hands, len(specs)):
            started = time.perf_counter()
            for _, _, hand in Rotations(lineup, sitting, tallies_only=True).hands():
                seconds += time.perf_counter() - started
                decisions += len(hand.actions)
                digest.update(" ".join([f"{a.seat}{a.kind}{a.to}" for a in hand.actions]).encode())
                started = time.perf_counter()
            if progress is not None:
                progress(sitting.hands)
    compiled = not isfunction(Hand.apply)
    return Bench(
        hands, decisions, seconds, hands / seconds, digest.hexdigest(), compiled, _kernel.SIMD
    )
