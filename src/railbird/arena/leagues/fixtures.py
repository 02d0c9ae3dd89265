"""Who sits with whom in each round. Nothing here depends on results, or on the bots' order.

A pair's rounds are the start of one endless list, so that more hands only add to them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import combinations, count, cycle, islice
from typing import Final

from railbird.arena.leagues.entries import LeagueEntry
from railbird.arena.leagues.terms import LeagueTerms
from railbird.arena.units import CASH
from railbird.errors import UsageError

OPENING_SITTINGS: Final = (5, 10, 25, 50, 100)
"""Sittings grow, so that a short league has enough rounds for an interval."""
ROUNDS_OF_EACH: Final = 8
MOST_HANDS: Final = 10_000_000
MOST_ROUNDS: Final = 30_000
MOST_ROUNDS_IN_ALL: Final = 1_000_000
"""Over all pairs. Every one is drawn before play, and kept in memory."""

Pair = tuple[int, int]
"""Indexes of two entries, the lower first."""
Deck = tuple[int, int]
"""A stage of the league and a table's number in it, which decide the deals."""


@dataclass(frozen=True)
class Fixture:
    """One sitting, in which every bot plays every seat's cards."""

    seated: tuple[int, ...]
    """For each seat, the index of its entry."""
    deck: Deck
    hands: int
    """Rotations included."""


def draw_fixtures(
    entries: Sequence[LeagueEntry], terms: LeagueTerms, hands: int
) -> dict[Pair, list[Fixture]]:
    """Each pair's rounds, if it plays all of `hands`. At larger tables pairs share them."""
    fixtures: dict[Pair, list[Fixture]] = {p: [] for p in combinations(range(len(entries)), 2)}
    stages = list(_stages(terms, hands))
    if (rounds := len(fixtures) * sum(map(len, stages))) > MOST_ROUNDS_IN_ALL:
        raise UsageError(
            f"that makes {rounds:,} rounds over all pairs, and the limit is "
            f"{MOST_ROUNDS_IN_ALL:,}: take fewer bots or hands, or set a longer --sitting"
        )
    for stage, sizes in enumerate(stages):
        waiting = dict.fromkeys(fixtures, 0)
        for number in count():
            # Heads-up all pairs get the same cards, which cancels luck between rows as well.
            tables = [*fixtures] if terms.heads_up else [_by_lot(entries, terms, (stage, number))]
            for seated in tables:
                for pair in waiting.keys() & combinations(seated, 2):
                    fixtures[pair].append(Fixture(seated, (stage, number), sizes[waiting[pair]]))
                    waiting[pair] += 1
                    if waiting[pair] == len(sizes):
                        del waiting[pair]
            if not waiting:
                break
    return fixtures


def _stages(terms: LeagueTerms, hands: int) -> Iterator[list[int]]:
    """The hands in each of a pair's rounds, grouped by the length of their sittings."""
    if not 1 <= hands <= MOST_HANDS:
        raise UsageError(f"the number of hands cannot be {hands}: it takes 1 to {MOST_HANDS:,}")
    deals = max(1, hands // terms.seats)
    lengths = [terms.sitting] if terms.sitting else [*OPENING_SITTINGS, CASH.shortest_sitting]
    if deals > MOST_ROUNDS * lengths[-1]:
        raise UsageError(f"a pair plays at most {MOST_ROUNDS:,} rounds: set a longer --sitting")
    for length in lengths:
        taken = deals if length == lengths[-1] else min(deals, ROUNDS_OF_EACH * length)
        if taken:
            yield [terms.seats * min(length, taken - first) for first in range(0, taken, length)]
        deals -= taken


def _by_lot(entries: Sequence[LeagueEntry], terms: LeagueTerms, deck: Deck) -> tuple[int, ...]:
    """Each bot draws its own lot, so the tables that a newcomer misses stay as they were."""

    def lot(index: int) -> bytes:
        return blake2b(ascii((terms.seed, deck, entries[index].ticket)).encode()).digest()

    return tuple(sorted(islice(cycle(sorted(range(len(entries)), key=lot)), terms.seats)))
