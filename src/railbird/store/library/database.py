"""The library's file: its schema, its version and its transactions."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import Final

from railbird.errors import RailbirdError

VERSION: Final = 2
"""Raise it, and migrate, when the schema, the index's columns or `TRACKER` change."""
WAIT_SECONDS: Final = 120
_MOMENT_MILLISECONDS: Final = 1000
_APPLICATION: Final = int.from_bytes(b"Rail")
_SCHEMA: Final = """
CREATE TABLE hands (id INTEGER PRIMARY KEY AUTOINCREMENT, identity BLOB UNIQUE, detail, phh);
CREATE TABLE sealed (holder, hand, seat, cards, PRIMARY KEY (holder, hand, seat)) WITHOUT ROWID;
CREATE INDEX sealed_by_hand ON sealed (hand);
CREATE TABLE sources (id INTEGER PRIMARY KEY AUTOINCREMENT, kind, key, name, mark,
    UNIQUE (kind, key));
CREATE TABLE held (source, hand, PRIMARY KEY (source, hand)) WITHOUT ROWID;
CREATE TABLE people (id INTEGER PRIMARY KEY, name, room COLLATE NOCASE, UNIQUE (name, room));
CREATE TABLE games (id INTEGER PRIMARY KEY, room COLLATE NOCASE, stakes, currency, event,
    UNIQUE (room, stakes, currency, event));
CREATE TABLE plays (id INTEGER PRIMARY KEY, play UNIQUE);
CREATE TABLE blocks (block, name, data, UNIQUE (block, name));
CREATE TABLE tables (id TEXT PRIMARY KEY, dealer, state);
CREATE TABLE replays (table_id, number, summary, record, UNIQUE (table_id, number))
"""
"""Of version 1. A new file goes through the migrations too, so all files come out alike."""
_MIGRATIONS: Final = {
    1: """
CREATE TABLE drills (id INTEGER PRIMARY KEY AUTOINCREMENT, identity UNIQUE, terms, dry, used);
CREATE TABLE drill_spots (id INTEGER PRIMARY KEY AUTOINCREMENT, drill, kind, question, solution);
CREATE INDEX spots_by_drill ON drill_spots (drill);
CREATE TABLE drill_answers (drill, spot, kind, time, choice, cost, missed,
    PRIMARY KEY (drill, spot)) WITHOUT ROWID
"""
}
"""From each version to the next."""


class LibraryError(RailbirdError):
    """The file cannot be used just now, or at all. Nothing in it has changed."""


class Database:
    """One connection, for one thread at a time. Any number of them may share the file."""

    def __init__(self, path: Path, on_wait: Callable[[], None] = lambda: None) -> None:
        self.path: Final = path
        self._on_wait: Final = on_wait
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._named_errors():
            self._db: Final = sqlite3.connect(
                path, WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._check()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """What is read inside belongs together. Writers wait meanwhile, so keep it short."""
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, whatever kills the process."""
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if self._db.in_transaction:
            yield self._db
            return
        with self._named_errors(), self._db:
            self._begin(begin)
            yield self._db

    def _begin(self, begin: str) -> None:
        """It waits a moment at a time, because SQLite's own wait is deaf to Ctrl-C."""
        deadline, waited = monotonic() + WAIT_SECONDS, False
        self._db.execute(f"PRAGMA busy_timeout = {_MOMENT_MILLISECONDS}")
        while True:
            try:
                self._db.execute(begin)
                self._db.execute("PRAGMA schema_version")  # A reader gets its lock by reading.
                break
            except sqlite3.OperationalError as error:
                self._db.rollback()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or monotonic() > deadline:
                    raise
                if not waited:
                    self._on_wait()
                waited = True
        self._db.execute(f"PRAGMA busy_timeout = {round(1000 * WAIT_SECONDS)}")

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError:  # SQLite's complaint quotes a garbled schema.
            raise LibraryError(f"the library {self.path} is damaged") from None
        except sqlite3.DatabaseError as error:
            raise LibraryError(f"the library {self.path} cannot be used: {error}") from None

    def _check(self) -> None:
        with self._named_errors():
            # What a user deletes is overwritten, and its space goes back to the disk.
            self._db.execute("PRAGMA secure_delete = ON")
            if not self.path.stat().st_size:
                self._db.execute("PRAGMA auto_vacuum = FULL")
        if self._is_blank():
            with self.writing() as db:
                if self._is_blank():  # Another process may have been first.
                    for statement in _SCHEMA.split(";"):
                        db.execute(statement)
                    db.execute(f"PRAGMA application_id = {_APPLICATION}")
                    db.execute("PRAGMA user_version = 1")
                    self._migrate()
        with self.reading() as db:
            if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                raise LibraryError(f"{self.path} is another program's database, not a library")
            version = self._version()
            # An import touches the identities at random, and a million of them take 25 MB.
            db.execute("PRAGMA cache_size = -32000")
        # The hands of an older file can be read as they are, so a read-only copy still opens.
        if version < VERSION and all(os.access(p, os.W_OK) for p in (self.path, self.path.parent)):
            self._migrate()

    def _version(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version != VERSION and version not in _MIGRATIONS:
            raise LibraryError(f"{self.path} has version {version}: a newer Railbird wrote it")
        return version

    def _migrate(self) -> None:
        with self.writing() as db:
            for version in range(self._version(), VERSION):  # Another process may have been first.
                for statement in _MIGRATIONS[version].split(";"):
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {version + 1}")

    def _is_blank(self) -> bool:
        with self.reading() as db:
            return not db.execute("SELECT 1 FROM sqlite_master").fetchone()
