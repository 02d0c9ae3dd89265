"""The index: the seats of many hands at once, a column to a blob.

A report on a million hands is then a few NumPy passes over the columns that it needs, whatever it
filters by, and an import keeps no tree in order.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]

# Each column's type, as `struct` and NumPy both spell it. An entry packs these two rows itself.
HAND_ROW: Final = {
    "time": "q",  # Seconds since 1970, on the record's clock.
    "players": "B",
    "pot_kind": "B",
    "pot": "f",  # In big blinds. Other amounts are in the hand's own units.
    "big_blind": "d",
    "board": "Q",  # A bit for each card.
    "number": "Q",
}
SEAT_ROW: Final = {
    "position": "B",
    "flags": "B",
    "hole": "Q",
    "net": "d",  # NaN where the record leaves the result open.
    "expected": "d",
    "rake": "d",
    "contributed": "d",
}
HAND_COLUMNS: Final = HAND_ROW | {"hand": "I", "game": "I"}
SEAT_COLUMNS: Final = SEAT_ROW | {"person": "I", "play": "I"}
ANONYMOUS: Final = 0
"""The `person` of a seat whose name stands for nobody."""

_TYPES: Final = {name: f"<{kind}" for name, kind in (HAND_COLUMNS | SEAT_COLUMNS).items()}
_SMALL_BLOCK: Final = 1024
"""Hands. Each addition rewrites the last block, until that has as many."""


class IndexBlock:
    """`block[name]` has a value for each seat, and is read when it is first asked for."""

    def __init__(self, db: sqlite3.Connection, number: int) -> None:
        self.number: Final = number
        self._db: Final = db
        self._read: Final[dict[str, Column]] = {}

    def stored(self, name: str) -> Column:
        """A hand's column has a value for each hand here."""
        if name not in self._read:
            query = "SELECT data FROM blocks WHERE block = ? AND name = ?"
            [data] = self._db.execute(query, (self.number, name)).fetchone()
            self._read[name] = np.frombuffer(data, _TYPES[name])
        return self._read[name]

    def __getitem__(self, name: str) -> Column:
        if name == "seat":
            return np.arange(len(self.stored("flags"))) - self.by_seat(self._first_seats())
        return self.by_seat(self.stored(name)) if name in HAND_COLUMNS else self.stored(name)

    def by_seat(self, by_hand: Column) -> Column:
        return np.repeat(by_hand, self.stored("players"))

    def any_seat(self, by_seat: Column) -> Column:
        """For each hand, whether any of its seats is true."""
        found: Column = np.logical_or.reduceat(by_seat, self._first_seats())
        return found

    def _first_seats(self) -> Column:
        players = self.stored("players").astype(np.intp)
        return np.cumsum(players) - players


def every_block(db: sqlite3.Connection) -> Iterator[IndexBlock]:
    numbers = db.execute("SELECT DISTINCT block FROM blocks ORDER BY block").fetchall()
    return (IndexBlock(db, number) for [number] in numbers)


def unpacked(row: Mapping[str, str], packed: list[bytes]) -> dict[str, Column]:
    rows = np.frombuffer(b"".join(packed), [(name, _TYPES[name]) for name in row])
    return {name: rows[name] for name in row}


def append_hands(db: sqlite3.Connection, columns: Mapping[str, Any]) -> None:
    added = {name: np.array(columns[name], kind) for name, kind in _TYPES.items()}
    [last] = db.execute("SELECT max(block) FROM blocks").fetchone()
    if last and len((tail := IndexBlock(db, last)).stored("players")) < _SMALL_BLOCK:
        _write(db, last, {name: np.append(tail.stored(name), added[name]) for name in added})
    else:
        _write(db, (last or 0) + 1, added)


def remove_hands(db: sqlite3.Connection, hands: Column) -> None:
    if not len(hands):
        return
    for block in every_block(db):
        kept = ~is_among(block.stored("hand"), hands)
        if not kept.any():
            db.execute("DELETE FROM blocks WHERE block = ?", (block.number,))
        elif not kept.all():
            masks = dict.fromkeys(HAND_COLUMNS, kept) | dict.fromkeys(
                SEAT_COLUMNS, block.by_seat(kept)
            )
            _write(db, block.number, {name: block.stored(name)[masks[name]] for name in masks})


def is_among(values: Column, ordered: Column) -> Column:
    """`np.isin`, without sorting again for each block."""
    if len(ordered) < 2:
        return values == ordered[0] if len(ordered) else np.zeros(len(values), bool)
    found: Column = ordered[np.searchsorted(ordered[:-1], values)] == values
    return found


def _write(db: sqlite3.Connection, number: int, columns: Mapping[str, Column]) -> None:
    rows = [
        (number, name, column.astype(_TYPES[name]).tobytes()) for name, column in columns.items()
    ]
    db.executemany("INSERT OR REPLACE INTO blocks VALUES (?, ?, ?)", rows)
