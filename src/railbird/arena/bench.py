"""A fixed run of hands: how fast it goes, and a digest of every decision in it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from inspect import isfunction
from typing import Final

from railbird.arena.duplicate import Lineup, Rotations, seat_bots
from railbird.arena.schedule import sittings
from railbird.arena.seeds import users_code
from railbird.arena.stakes import Stakes
from railbird.bots.spec import BotLike
from railbird.cards.variant import HOLDEM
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
    bots: Sequence[BotLike] = DEFAULT_TABLE,
    hands: int = 12_000,
    seed: int = 0,
    progress: Callable[[int], None] | None = None,
    clock: float | None = None,
) -> Bench:
    """Play the hands of a `match`, on one core."""
    lineup = Lineup(seat_bots(bots, HOLDEM, clock), Stakes())
    digest, decisions, seconds = blake2b(digest_size=8), 0, 0.0
    with users_code(seed):
        for sitting in sittings(hands, len(lineup.specs)):
            started = time.perf_counter()
            rotations = Rotations.of_sitting(lineup, seed, sitting.index)
            for _, hand in rotations.cash_hands(sitting.hands, sitting.first_deal):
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
