"""How a number of hands is cut into sittings. It never depends on the number of workers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Final

from railbird.arena.seeds import Stream, derive_seed
from railbird.arena.units import CASH, Units
from railbird.errors import UsageError
from railbird.game.hand import Hand

ENOUGH_SAMPLES: Final = 24
FEWEST_ROUNDS: Final = 12

Dealt = tuple[int, int, Hand]
"""A hand, after its deal's count in the sitting and its rotation."""


@dataclass(frozen=True)
class Sitting:
    """A run of deals that every rotation plays, each with fresh bots."""

    index: int
    hands: int
    """Rotations included. The last deal of a match may be played in only some of them."""
    first_deal: int
    blocks: int
    """How many samples it gives the interval: more than one only when sittings are few."""

    def in_blocks(self, hands: Iterable[Dealt], rotations: int) -> Iterator[Iterator[Dealt]]:
        """Its hands in runs of consecutive deals. Take each run whole before the next."""
        deals = ceil(self.hands / rotations)
        blocks = min(self.blocks, deals)
        return (block for _, block in groupby(hands, lambda dealt: dealt[0] * blocks // deals))


def sittings(
    hands: int, rotations: int, length: int | None = None, units: Units = CASH
) -> Iterator[Sitting]:
    """Sittings that add up to exactly `hands`. `length` is the most hands that a bot plays."""
    deals = ceil(hands / rotations)
    length = _sitting_length(hands, rotations, length, 1, units)
    blocks = ceil(ENOUGH_SAMPLES / ceil(deals / length))
    return (
        Sitting(index, min(length * rotations, hands - first * rotations), first, blocks)
        for index, first in enumerate(range(0, deals, length))
    )


@dataclass(frozen=True)
class Round:
    """One sample of a verdict. It has its own cards and fresh bots, so rounds are independent."""

    seed: int
    hands: int
    """In each contest, rotations included."""
    sitting: int
    """The most hands that a bot plays."""


def rounds(
    hands: int,
    rotations: int,
    seed: int,
    length: int | None = None,
    units: Units = CASH,
    runs: int = 1,
) -> Iterator[Round]:
    """Rounds that add up to exactly `hands`: one sitting each, at a table of `rotations`.

    Where several `runs` are pooled, each needs fewer rounds, and so has longer sittings.
    """
    length = _sitting_length(hands, rotations, length, ceil(FEWEST_ROUNDS / runs), units)
    size = length * rotations
    return (
        Round(derive_seed(seed, Stream.ROUND, index), min(size, hands - first), length)
        for index, first in enumerate(range(0, hands, size))
    )


def _sitting_length(
    hands: int, rotations: int, length: int | None, fewest: int, units: Units
) -> int:
    if hands < 1:
        raise UsageError(f"the number of {units.plays} cannot be {hands}: it takes 1 or more")
    if length is not None and length < 1:
        raise UsageError(f"a sitting cannot be {length} hands long: it takes 1 or more")
    deals = ceil(hands / rotations)
    enough = min(ENOUGH_SAMPLES, deals // units.shortest_sitting)
    count = max(ceil(deals / units.longest_sitting), enough)
    return length or ceil(deals / max(count, fewest))
