"""The open live tables: their states and replays, saved together with the hands that they deal."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Final, Literal, NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from railbird.history.replayed import Replayed
from railbird.store.library.database import Database
from railbird.store.library.intake import HandSource, Intake

Part = Literal["summary", "record"]


class Replay(NamedTuple):
    table: str
    number: int
    summary: bytes
    record: bytes


class Dealt(NamedTuple):
    """A live hand, for the library."""

    table: str
    hand: Replayed
    guests: Mapping[int, str]
    """The holder of each guest's seat."""
    in_company: bool
    """The table had several guests, even if only one was dealt in."""


class SavedTables:
    """One server's tables. Any thread may read `replays`; the rest is for one at a time.

    Each table has a dealer's number, and only the server that holds that number's lock runs it.
    The system frees a lock when its process dies, and taking one writes nothing to the library.
    """

    def __init__(self, path: Path, hands_kept: int) -> None:
        self._path: Final = path
        self._hands_kept: Final = hands_kept
        self._locks: Final[dict[int, BaseFileLock]] = {}

    def claim(self) -> dict[str, bytes | None]:
        """Every table's state, or None where another server runs it. The rest are now ours."""
        if not self._path.exists():
            return {}
        with self._reading() as db:
            for dealer in _dealers(db):
                self._lock(dealer)
        # Read afresh: a server that has just let go may have saved once more.
        with self._reading() as db:
            rows = db.execute("SELECT id, dealer, CAST(state AS BLOB) FROM tables").fetchall()
        return {id: state or b"" if dealer in self._locks else None for id, dealer, state in rows}

    def save(
        self,
        states: Mapping[str, bytes],
        replays: Collection[Replay],
        hands: Iterable[Dealt],
        closed: Collection[str],
    ) -> None:
        """All or nothing, so that stacks, replays and the library always agree."""
        with closing(Database(self._path)) as database, database.writing() as db:
            dealer = min(self._locks) if self._locks else self._new_dealer(db)
            rows = [(id, dealer, state) for id, state in states.items()]
            db.executemany("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", rows)
            db.executemany("INSERT OR REPLACE INTO replays VALUES (?, ?, ?, ?)", replays)
            too_old = {replay.table: replay.number - self._hands_kept for replay in replays}
            query = "DELETE FROM replays WHERE table_id = ? AND number <= ?"
            db.executemany(query, too_old.items())
            db.executemany("DELETE FROM tables WHERE id = ?", zip(closed))
            db.executemany("DELETE FROM replays WHERE table_id = ?", zip(closed))
            intake = Intake(database)
            for table, hand, guests, in_company in hands:
                intake.add(hand, HandSource.of_table(table, hand.table), guests, in_company)
            intake.save()

    def replays(self, table: str, numbers: range, part: Part) -> dict[int, bytes]:
        query = f"SELECT number, {part} FROM replays WHERE table_id = ? AND number BETWEEN ? AND ?"
        with self._reading() as db:
            return dict(db.execute(query, (table, numbers.start, numbers.stop - 1)))

    def release(self) -> None:
        while self._locks:
            self._locks.popitem()[1].release()

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        """The file is opened for each use, because it may be mended or replaced in between."""
        with closing(Database(self._path)) as database, database.reading() as db:
            yield db

    def _new_dealer(self, db: sqlite3.Connection) -> int:
        """Not the number of a server that is restarting, and will want its tables back."""
        taken = _dealers(db)
        return next(dealer for dealer in count() if dealer not in taken and self._lock(dealer))

    def _lock(self, dealer: int) -> bool:
        if dealer not in self._locks:
            file = self._path.with_name(f".{self._path.name}.dealer{dealer}.lock")
            lock = FileLock(file, timeout=0, thread_local=False)
            try:
                lock.acquire()
            except Timeout:
                return False
            self._locks[dealer] = lock
        return True


def _dealers(db: sqlite3.Connection) -> set[int]:
    return {dealer for [dealer] in db.execute("SELECT dealer FROM tables")}
