"""Adding hands to the library, in batches that are written whole or not at all."""

import os
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, Final, Literal, NamedTuple

import numpy as np

from railbird.cards.card import format_cards
from railbird.history.replayed import Replayed
from railbird.history.sources import UNREADABLE_FILE, Ignored, Progress, list_files, read_files
from railbird.store.library.blocks import (
    ANONYMOUS,
    HAND_ROW,
    SEAT_ROW,
    append_hands,
    remove_hands,
    unpacked,
)
from railbird.store.library.database import Database
from railbird.store.library.entry import Entry, completed, entries_of, reopened, storable
from railbird.version import __version__

BATCH: Final = 4096
OWNER: Final = "owner"
"""The holder that stands for whoever opens the file itself. No secret's digest spells it."""

_NAMED_BY: Final = {
    "people": ("name", "room"),
    "games": ("room", "stakes", "currency", "event"),
    "plays": ("play",),
    "sources": ("kind", "key"),
}
_SET_ASIDE: Final = "set aside"
_ENTERED_TOGETHER: Final = 64
_IDS_KEPT: Final = 200_000
_MOST_PARAMETERS: Final = 999  # In one statement, before SQLite 3.32.


class HandSource(NamedTuple):
    """Where hands came from."""

    kind: Literal["file", "upload", "table"]
    key: bytes
    name: str

    @staticmethod
    def of_file(path: Path) -> "HandSource":
        whole = path.resolve()
        return HandSource("file", os.fsencode(whole), str(whole))

    @staticmethod
    def of_upload(file: Path, name: str = "") -> "HandSource":
        """`name` is what its owner called it."""
        return HandSource("upload", file.name.encode(), name)

    @staticmethod
    def of_table(id: str, name: str) -> "HandSource":
        return HandSource("table", id.encode(), name)


_Seal = tuple[str, int, str]
"""A holder, a seat and its cards."""


class Intake:
    """Leaving its `with` block saves what is waiting, after Ctrl-C too."""

    def __init__(self, database: Database) -> None:
        self.new = 0
        self.repeats = 0
        self.completed = 0
        """Repeats that added something, such as another player's cards."""
        self.unchanged_files = 0
        self._database: Final = database
        self._fresh: list[tuple[Replayed, HandSource, Sequence[_Seal]]] = []
        self._waiting: list[tuple[Entry, HandSource, Sequence[_Seal]]] = []
        self._marks: dict[HandSource, str] = {}
        self._ids: dict[str, dict[tuple[Any, ...], int]] = defaultdict(dict)
        self._seen_changes: object = None

    def add(
        self,
        hand: Replayed,
        source: HandSource,
        guests: Mapping[int, str] | None = None,
        in_company: bool = False,
    ) -> None:
        """Cards that `guests` did not show open only to the holder named for that seat.

        A lone guest's open to the file's owner too, unless another guest sat the hand out.
        """
        sealed: list[_Seal] = []
        if guests:
            owner = [OWNER] * (len(guests) == 1 and not in_company)
            public, result = hand.played.fork(), hand.played.result
            for seat, holder in guests.items():
                cards = format_cards(public.holes[seat])
                sealed += [(one, seat, cards) for one in (holder, *owner)]
                public.holes[seat] = result.shown[seat] if result else ()
            hand = replace(hand, hand=public)
        self._fresh.append((hand, source, sealed or ()))
        if len(self._waiting) + len(self._fresh) >= BATCH:
            self.save()
        elif len(self._fresh) >= _ENTERED_TOGETHER:
            self._enter()

    def read(
        self,
        paths: Iterable[Path],
        progress: Progress = lambda _: None,
        on_ignored: Ignored = lambda _: None,
        again: bool = False,
    ) -> Iterator[Replayed]:
        """Add and yield the hands of the files that are new or changed; `again`, of them all."""
        for path, named in list_files(paths):
            source = HandSource.of_file(path)
            if not again and self.has_read(path, source):
                self.unchanged_files += 1
                progress(path.stat().st_size)
            else:
                yield from self.add_file(
                    path, source, read_files([(path, named)], progress, on_ignored)
                )

    def add_file(
        self, path: Path, source: HandSource, hands: Iterable[Replayed]
    ) -> Iterator[Replayed]:
        """Add and yield a file's hands. Once they have all come, the file counts as read."""
        mark, statuses = _mark(path), set()
        for hand in hands:
            statuses.add(hand.status)
            if hand.status == "ok":
                self.add(hand, source)
            elif hand.reason.startswith(UNREADABLE_FILE):
                mark = ""  # The disk may give the rest next time.
            yield hand
        if mark and statuses - {"error"}:
            # A later release may read what this one cannot.
            self._marks[source] = mark if statuses == {"ok"} else f"{mark} {__version__}"

    def set_aside(self, source: HandSource) -> None:
        """Its owner has stopped its import, so it counts as read until it is added again."""
        self._marks.setdefault(source, _SET_ASIDE)

    def has_read(self, path: Path, source: HandSource) -> bool:
        mark, query = _mark(path), "SELECT mark FROM sources WHERE kind = ? AND key = ?"
        with self._database.reading() as db:
            [stored] = db.execute(query, source[:2]).fetchone() or [None]
        return stored in (mark, f"{mark} {__version__}", _SET_ASIDE)

    def save(self) -> None:
        """After an error, such as a full disk, the hands go on waiting."""
        self._enter()
        if not self._waiting and not self._marks:
            return
        seen_changes, self._seen_changes = self._seen_changes, None
        with self._database.writing() as db:
            # The ids hold unless the last save failed or somebody else has written since.
            others = db.execute("PRAGMA data_version").fetchone()
            if seen_changes != (others, db.total_changes) or self._remembers_too_many():
                self._ids.clear()
            new, completions = self._write(db)
            for source, mark in self._marks.items():
                query = "UPDATE sources SET mark = ? WHERE id = ?"
                db.execute(query, (mark, self._source_id(db, source)))
            changes = others, db.total_changes
        self.new += new
        self.repeats += len(self._waiting) - new
        self.completed += completions
        self._waiting, self._marks, self._seen_changes = [], {}, changes

    def __enter__(self) -> "Intake":
        return self

    def __exit__(self, *_: object) -> None:
        self.save()

    def _enter(self) -> None:
        entries = entries_of([hand for hand, _, _ in self._fresh])
        self._waiting += [
            (entry, *rest[1:]) for entry, rest in zip(entries, self._fresh, strict=True)
        ]
        self._fresh = []

    def _remembers_too_many(self) -> bool:
        return sum(map(len, self._ids.values())) > _IDS_KEPT

    def _write(self, db: sqlite3.Connection) -> tuple[int, int]:
        """Returns how many hands were new, and how many were completed."""
        known = _known(db, [entry.identity for entry, _, _ in self._waiting])
        [last] = db.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = 'hands'").fetchone()
        filed: dict[int, Entry] = {}
        again, seals = [], []
        for entry, _, sealed in self._waiting:
            if entry.identity not in known:
                id = (last or 0) + len(filed) + 1
                filed[id], known[entry.identity] = entry, (id, entry.detail)
            elif sealed or entry.detail & ~known[entry.identity][1]:
                # A guest's download may come first, and the table's record then takes its place.
                again.append((known[entry.identity][0], entry, bool(sealed)))
            seals += [(holder, known[entry.identity][0], *held) for holder, *held in sealed]
        records = [(id, entry.identity, entry.detail, entry.phh) for id, entry in filed.items()]
        db.executemany("INSERT INTO hands VALUES (?, ?, ?, ?)", records)
        db.executemany("INSERT OR IGNORE INTO sealed VALUES (?, ?, ?, ?)", seals)
        for source, group in groupby(self._waiting, key=lambda waiting: waiting[1]):
            source_id = self._source_id(db, source)
            held = [(source_id, known[entry.identity][0]) for entry, _, _ in group]
            db.executemany("INSERT OR IGNORE INTO held VALUES (?, ?)", held)
        improved = {}
        for id, entry, is_sealed in again:
            if better := entry if is_sealed else _complete(db, id, entry):
                improved[id] = better
                query = "UPDATE hands SET detail = ?, phh = ? WHERE id = ?"
                db.execute(query, (better.detail | entry.detail, better.phh, id))
        remove_hands(db, np.sort(list(improved)))
        if filed or improved:
            append_hands(db, self._columns(db, filed | improved))
        return len(filed), len(improved)

    def _columns(self, db: sqlite3.Connection, filed: dict[int, Entry]) -> dict[str, Any]:
        entries, people = filed.values(), self._ids["people"]
        plays = [play for entry in entries for play in entry.plays]
        play_ids = {play: self._id(db, "plays", (play,)) for play in dict.fromkeys(plays)}
        return {
            **unpacked(HAND_ROW, [entry.hand for entry in entries]),
            **unpacked(SEAT_ROW, [entry.seats for entry in entries]),
            "hand": list(filed),
            "game": [self._id(db, "games", entry.game) for entry in entries],
            "play": list(map(play_ids.get, plays)),
            "person": [
                people.get(key := (name, room)) or self._id(db, "people", key)
                if name is not None
                else ANONYMOUS
                for entry in entries
                for room in entry.game[:1]
                for name in entry.people
            ],
        }

    def _source_id(self, db: sqlite3.Connection, source: HandSource) -> int:
        id = self._id(db, "sources", source[:2])
        if source.name:
            db.execute("UPDATE sources SET name = ? WHERE id = ?", (storable(source.name), id))
        return id

    def _id(self, db: sqlite3.Connection, table: str, key: tuple[Any, ...]) -> int:
        """Of the row with these values, which is added if there is none."""
        ids = self._ids[table]
        if key not in ids:
            names = _NAMED_BY[table]
            columns, values = ", ".join(names), ", ".join("?" * len(names))
            found = db.execute(f"SELECT id FROM {table} WHERE ({columns}) = ({values})", key)
            add = f"INSERT INTO {table} ({columns}) VALUES ({values})"
            [ids[key]] = found.fetchone() or [db.execute(add, key).lastrowid]
        return ids[key]


def _known(db: sqlite3.Connection, identities: list[bytes]) -> dict[bytes, tuple[int, int]]:
    """The number and detail of those that the library holds."""
    known: dict[bytes, tuple[int, int]] = {}
    for start in range(0, len(identities), _MOST_PARAMETERS):
        some = identities[start : start + _MOST_PARAMETERS]
        marks = ",".join("?" * len(some))
        query = f"SELECT identity, id, detail FROM hands WHERE identity IN ({marks})"
        known |= {identity: (id, detail) for identity, id, detail in db.execute(query, some)}
    return known


def _complete(db: sqlite3.Connection, id: int, entry: Entry) -> Entry | None:
    """A guest's own download must not lay their cards open to the others."""
    if db.execute("SELECT 1 FROM sealed WHERE hand = ?", (id,)).fetchone():
        return None
    [phh] = db.execute("SELECT phh FROM hands WHERE id = ?", (id,)).fetchone()
    [fuller] = entries_of([completed(reopened(phh), reopened(entry.phh))])
    return fuller if fuller.phh != phh and reopened(fuller.phh).status == "ok" else None


def _mark(path: Path) -> str:
    """What changes when a file does. Empty for a pipe, which is new each time."""
    if not path.is_file():
        return ""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns}"
