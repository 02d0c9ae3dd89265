"""One pass over the index, for the seats that a filter lets through."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import date, datetime, time
from functools import cached_property
from typing import Final

import numpy as np

from railbird.cards.card import parse_cards
from railbird.game.rules import MAX_SEATS
from railbird.history.replayed import HERO
from railbird.opponents.tracker import POSITIONS, POTS, TRACKER
from railbird.store.library.blocks import Column, IndexBlock, every_block, is_among
from railbird.store.library.catalogue import Catalogue
from railbird.store.library.entry import (
    ALL_IN,
    SHOWDOWN,
    UNDATED,
    card_mask,
    number_code,
    seconds_of,
)
from railbird.store.library.filter import Filter, board_cards, held_cards, line_pattern, table_sizes

_Test = Callable[[IndexBlock], Column]
_ROUNDING: Final = 1e-6


class Scan(Catalogue):
    """The library as `holders` may see it. It holds for one transaction."""

    def __init__(self, db: sqlite3.Connection, holders: Collection[str]) -> None:
        super().__init__(db)
        self._holders: Final = holders

    def matches(self, wanted: Filter) -> Iterator[tuple[IndexBlock, Column]]:
        """Each block that holds any of the seats, with a mask of them."""
        tests = [*self._of_seats(wanted), *self._of_hands(wanted)]
        for block in every_block(self._db):
            mask = np.ones(int(block.stored("players").sum()), bool)
            for test in tests:
                mask &= test(block)
                if not mask.any():
                    break
            else:
                yield block, mask

    def columns(self, wanted: Filter, *names: str) -> dict[str, Column]:
        """These columns of all the seats, in the order in which their hands were filed."""
        parts: dict[str, list[Column]] = {name: [] for name in names}
        for block, mask in self.matches(wanted):
            seats = slice(None) if mask.all() else np.flatnonzero(mask)
            for name, found in parts.items():
                found.append(block[name][seats])
        return {name: np.concatenate(parts.pop(name) or [np.zeros(0, int)]) for name in names}

    def _of_seats(self, wanted: Filter) -> Iterator[_Test]:
        if wanted.player is not None:
            yield _one_of("person", self.named(wanted.player))
        if wanted.hero is not None:
            is_hero = _one_of("person", self.called(HERO))
            yield lambda block: is_hero(block) == wanted.hero
        if wanted.seat:
            yield _one_of("position", map(POSITIONS.index, wanted.seat.split(",")))
        if wanted.line:
            pattern = line_pattern(wanted.line)
            yield _one_of("play", [id for id, line in self.lines.items() if pattern.match(line)])
        for offset, keys in enumerate((wanted.did, wanted.could)):
            for key in keys.split(",") if keys else ():
                counts = self.counts[:, 2 * TRACKER.index(key) + offset]
                yield _one_of("play", np.flatnonzero(counts).tolist())
        for flag, is_set in ((SHOWDOWN, wanted.showdown), (ALL_IN, wanted.all_in)):
            if is_set is not None:
                yield _flagged(flag, is_set)
        if wanted.result:
            yield lambda block: block["net"] > 0 if wanted.result == "won" else block["net"] < 0
        if (least := wanted.min_result) is not None:
            yield lambda block: abs(block["net"]) >= (abs(least) - _ROUNDING) * block["big_blind"]
        if wanted.cards:
            held = held_cards(wanted.cards)
            if isinstance(held, int):
                yield lambda block: _has_all(self._holes(block), held)
            else:
                yield lambda block: is_among(self._holes(block), held)

    def _of_hands(self, wanted: Filter) -> Iterator[_Test]:
        for field in ("room", "stakes", "currency"):
            if text := getattr(wanted, field):
                yield _one_of("game", self.games_with(field, text))
        if wanted.kind:
            cash = wanted.kind == "cash"
            yield _one_of(
                "game", [id for id, game in self.games.items() if cash != bool(game.event)]
            )
        if wanted.players:
            yield _between("players", *table_sizes(wanted.players))
        if wanted.pot:
            yield _one_of("pot_kind", map(POTS.index, wanted.pot.split(",")))
        if wanted.min_pot is not None:
            yield _between("pot", wanted.min_pot * (1 - _ROUNDING), np.inf)
        if wanted.max_pot is not None:
            yield _between("pot", 0, wanted.max_pot * (1 + _ROUNDING))
        if wanted.since or wanted.until:
            first = seconds_of(datetime.combine(wanted.since or date.min, time.min))
            last = seconds_of(datetime.combine(wanted.until or date.max, time.max))
            yield _between("time", max(first, UNDATED + 1), last)
        if wanted.board:
            board = board_cards(wanted.board)
            yield lambda block: _has_all(block["board"], board)
        if wanted.against is not None:
            is_theirs = _one_of("person", self.named(wanted.against, "against"))
            yield lambda block: block.by_seat(block.any_seat(theirs := is_theirs(block))) & ~theirs
        if wanted.number:
            yield _one_of("number", [number_code(wanted.number.strip("# "))])
        if wanted.source:
            held_by = self._db.execute("SELECT hand FROM held WHERE source = ?", (wanted.source,))
            yield _one_of("hand", [hand for [hand] in held_by])

    def _holes(self, block: IndexBlock) -> Column:
        places, holes = self._unsealed
        if not len(places):
            return block["hole"]
        seats = block["hand"].astype(np.int64) * MAX_SEATS + block["seat"]
        at = np.searchsorted(places[:-1], seats)
        return np.where(places[at] == seats, holes[at], block["hole"])

    @cached_property
    def _unsealed(self) -> tuple[Column, Column]:
        query = "SELECT hand, seat, cards FROM sealed WHERE holder = ?"
        found = sorted(
            (hand * MAX_SEATS + seat, card_mask(parse_cards(cards)))
            for holder in self._holders
            for hand, seat, cards in self._db.execute(query, (holder,))
        )
        return np.array([at for at, _ in found]), np.array([hole for _, hole in found], np.uint64)


def _one_of(name: str, values: Iterable[int]) -> _Test:
    listed = list(values)
    if len(listed) == 1:
        return lambda block: block[name] == listed[0]
    table = np.zeros(max(listed, default=0) + 2, bool)  # Its end stands for all that lie beyond.
    table[listed] = True
    return lambda block: table.take(block[name], mode="clip")


def _between(name: str, least: float, most: float) -> _Test:
    return lambda block: block.by_seat((least <= block.stored(name)) & (block.stored(name) <= most))


def _flagged(flag: int, is_set: bool) -> _Test:
    return lambda block: (block["flags"] & flag > 0) == is_set


def _has_all(masks: Column, cards: int) -> Column:
    found: Column = masks & np.uint64(cards) == cards
    return found
