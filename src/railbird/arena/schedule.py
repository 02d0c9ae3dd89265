"""How a number of hands is cut into sittings. It never depends on the number of workers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Final

from railbird.arena.seeds import Stream, derive_seed
from railbird.arena.units import CASH, Units
from railbird.errors import UsageError

ENOUGH_SAMPLES: Final = 24
FEWEST_ROUNDS: Final = 12


@dataclass(frozen=True)
class Sitting:
    """A run of deals that every rotation plays, each with fresh bots."""

    index: int
    hands: int
    """Rotations included. The last deal of a match may be played in only some of them."""
    first_deal: int
    blocks: int
    """How many samples it gives the interval: more than one only when sittings are few."""

    def block_sizes(self, rotations: int) -> list[int]:
        """The hands in each of its runs of consecutive deals."""
        deals = ceil(self.hands / rotations)
        blocks = min(self.blocks, deals)
        edges = [ceil(block * deals / blocks) * rotations for block in range(blocks)]
        return [end - start for start, end in pairwise([*edges, self.hands])]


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
