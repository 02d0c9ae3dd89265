"""A fixed run of hands: how fast it goes, and a digest of every decision in it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Final

from railbird.arena.duplicate import Lineup, Rotations
from railbird.arena.match import seat_bots
from railbird.arena.schedule import sittings
from railbird.arena.seeds import seeded_globals
from railbird.arena.stakes import Stakes
from railbird.bots.spec import distinct_names

DEFAULT_TABLE: Final = ("g48", "g47", "gen3", "tight_aggressive", "flock", "chump")


@dataclass(frozen=True)
class Bench:
    hands: int
    decisions: int
    seconds: float
    hands_per_second: float
    digest: str
    """A pure optimisation leaves it unchanged."""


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
    with seeded_globals(seed):
        for sitting in sittings(hands, len(specs)):
            started = time.perf_counter()
            played = [hand.actions for _, _, hand in Rotations(lineup, sitting).hands()]
            seconds += time.perf_counter() - started
            for actions in played:
                decisions += len(actions)
                digest.update(" ".join([f"{a.seat}{a.kind}{a.to}" for a in actions]).encode())
            if progress is not None:
                progress(sitting.hands)
    return Bench(hands, decisions, seconds, hands / seconds, digest.hexdigest())
