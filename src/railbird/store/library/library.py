"""The library as its users meet it: add hands, get them back, and delete them."""

import os
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Final

import numpy as np

from railbird.cards.card import parse_cards
from railbird.errors import NotFound, RailbirdError, UsageError
from railbird.history.replayed import LIBRARY, Replayed
from railbird.history.sources import Progress, read_hands
from railbird.store.folders import default_library
from railbird.store.library.blocks import Column, remove_hands
from railbird.store.library.damage import SYMPTOMS, is_damaged
from railbird.store.library.database import Database, LibraryError
from railbird.store.library.drills import SavedDrills
from railbird.store.library.entry import reopened
from railbird.store.library.filter import Filter
from railbird.store.library.intake import OWNER, HandSource, Intake
from railbird.store.library.scan import Scan
from railbird.store.uploads import Uploads

EVERYTHING: Final = Filter.of()


class Library:
    """A file that any number of processes may share. Each thread opens it for itself.

    `holders` are the digests of the table secrets whose cards may be seen. `on_wait` is called
    when another process keeps the file busy.
    """

    def __init__(
        self,
        path: Path | str | None = None,
        holders: Collection[str] = (OWNER,),
        on_wait: Callable[[], None] = lambda: None,
    ) -> None:
        self.path: Final = default_library() if path is None else Path(path)
        if self.path.is_dir():
            raise UsageError(f"{self.path} is a folder, and a library is one file")
        self.database: Final = Database(self.path, on_wait)
        self.drills: Final = SavedDrills(self.database)
        self._holders: Final = holders
        self._uploads: Final = Uploads.beside(self.path)

    def __enter__(self) -> "Library":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        """Damage can break any reader in any way, so a failure that nobody foresaw is examined."""
        with closing(self):
            if isinstance(error, SYMPTOMS) and not isinstance(error, RailbirdError):
                with self.database.reading() as db:
                    if is_damaged(db):
                        raise LibraryError(
                            f"the library {self.path} is damaged: restore a copy, or move it "
                            "aside and import the hands again"
                        ) from error

    def close(self) -> None:
        self.database.close()

    def intake(self) -> Intake:
        return Intake(self.database)

    def add(self, paths: Iterable[Path | str] | Path | str) -> int:
        """Import files and folders, and say how many hands were new. Bad hands are passed over."""
        with self.intake() as intake:
            for _ in intake.read(map(Path, [paths] if isinstance(paths, Path | str) else paths)):
                pass
        return intake.new

    def unread_uploads(self) -> list[Path]:
        """Those that a release without a library kept, or whose import was killed."""
        intake, files = self.intake(), self._uploads.files() if self._uploads else []
        return [file for file in files if not intake.has_read(file, HandSource.of_upload(file))]

    def add_uploads(self, files: Iterable[Path], progress: Progress | None = None) -> int:
        """`add`, for `unread_uploads`. The files stay as they are."""
        with self.intake() as intake:
            for file in filter(Path.exists, files):
                for _ in intake.add_file(
                    file, HandSource.of_upload(file), read_hands([file], progress)
                ):
                    pass
        return intake.new

    @contextmanager
    def scan(self) -> Iterator[Scan]:
        with self.database.reading() as db:
            yield Scan(db, self._holders)

    def hand(self, id: int) -> Replayed:
        """By its number in the library, which is also its `line`."""
        with self.database.reading() as db:
            query = "SELECT phh FROM hands WHERE id = ?"
            row = db.execute(query, (id,)).fetchone() if 0 < id < 2**63 else None
            if row is None:
                raise NotFound(f"the library has no hand {id}")
            sealed = db.execute("SELECT * FROM sealed WHERE hand = ?", (id,)).fetchall()
        replayed = reopened(row[0])
        if replayed.status != "ok":
            raise LibraryError(
                f"hand {id} of {self.path} is damaged, so delete it: {replayed.reason}"
            )
        replayed.file, replayed.line = LIBRARY, id
        if not replayed.numbered:
            replayed.id = str(id)
        for holder, _, seat, cards in sealed:
            if holder in self._holders:
                replayed.played.holes[seat] = parse_cards(cards)
        return replayed

    def ids(self, wanted: Filter = EVERYTHING) -> list[int]:
        """The numbers of the hands, oldest first."""
        ids, times = [np.zeros(0, int)], [np.zeros(0, int)]
        with self.scan() as scan:
            for block, mask in scan.matches(wanted):
                found = block.any_seat(mask)
                ids.append(block.stored("hand")[found])
                times.append(block.stored("time")[found])
        numbers = np.concatenate(ids)
        ordered: list[int] = numbers[np.lexsort((numbers, np.concatenate(times)))].tolist()
        return ordered

    def hands(self, ids: Iterable[int] | None = None) -> Iterator[Replayed]:
        """One at a time, so that others may write meanwhile. By default all, oldest first."""
        for id in self.ids() if ids is None else ids:
            try:
                yield self.hand(id)
            except NotFound:
                continue  # It has just been deleted.

    def sources(self) -> list[dict[str, Any]]:
        """The files, uploads and tables that hands came from, the latest first."""
        counted = (
            "SELECT id, kind, coalesce(name, CAST(key AS TEXT)),"
            " (SELECT count(*) FROM held WHERE source = id) FROM sources"
        )
        with self.database.reading() as db:
            rows = db.execute(f"{counted} ORDER BY id DESC").fetchall()
        keys = ("id", "kind", "name", "hands")
        return [dict(zip(keys, row, strict=True)) for row in rows if row[-1]]

    def sources_under(self, path: Path) -> list[int]:
        """The imported files that are this one, or lie in this folder. They need not exist now."""
        with self.database.reading() as db:
            rows = db.execute("SELECT id, key FROM sources WHERE kind = 'file'").fetchall()
        whole = path.resolve()
        return [id for id, key in rows if Path(os.fsdecode(key)).is_relative_to(whole)]

    def delete(self, ids: Iterable[int]) -> int:
        """Delete these hands, and the kept uploads that hold any of them. Returns how many."""
        with self.database.writing() as db:
            return self._delete(db, np.unique(np.fromiter(ids, int)), [])

    def clear(self) -> int:
        """Delete every hand, drill and kept upload. Returns how many hands."""
        with self.database.writing():
            self.drills.clear()
            return self._delete_with_uploads("SELECT id FROM sources")

    def delete_uploads(self) -> int:
        """Delete every kept upload, and the hands that came only from uploads."""
        return self._delete_with_uploads("SELECT id FROM sources WHERE kind = 'upload'")

    def _delete_with_uploads(self, sources: str) -> int:
        with self.database.writing() as db:
            deleted = self.delete_sources([id for [id] in db.execute(sources)])
            if self._uploads:
                self._uploads.clear()
        return deleted

    def delete_sources(self, sources: Iterable[int]) -> int:
        """Delete the hands that came from these sources and from no other. Returns how many."""
        with self.database.writing() as db:
            ids, query = list(sources), "SELECT hand FROM held WHERE source = ?"
            theirs = [hand for id in ids for [hand] in db.execute(query, (id,))]
            db.executemany("DELETE FROM held WHERE source = ?", zip(ids))
            others = np.fromiter((hand for [hand] in db.execute("SELECT hand FROM held")), int)
            return self._delete(db, np.setdiff1d(theirs, others), ids)

    def _delete(self, db: sqlite3.Connection, hands: Column, sources: list[int]) -> int:
        db.execute("CREATE TEMP TABLE gone (hand INTEGER PRIMARY KEY)")
        db.executemany("INSERT INTO gone VALUES (?)", zip(hands.tolist()))
        touched = db.execute("SELECT DISTINCT source FROM held WHERE +hand IN gone").fetchall()
        touched += zip(sources)
        deleted = db.execute("DELETE FROM hands WHERE id IN gone").rowcount
        db.execute("DELETE FROM sealed WHERE hand IN gone")
        db.execute("DELETE FROM held WHERE +hand IN gone")  # The + asks for one pass, not a search.
        db.execute("DROP TABLE gone")
        remove_hands(db, hands)
        self._drop_unused(db)
        for source in touched:
            query = "SELECT key FROM sources WHERE id = ? AND kind = 'upload'"
            for [key] in db.execute(query, source).fetchall():
                if self._uploads and (file := self._uploads.find(key.decode())):
                    self._uploads.delete(file)
            # Without its mark a file is read again, so that importing it brings its hands back.
            db.execute("UPDATE sources SET mark = NULL WHERE id = ?", source)
            emptied = "NOT EXISTS (SELECT 1 FROM held WHERE source = id)"
            db.execute(f"DELETE FROM sources WHERE id = ? AND {emptied}", source)
        return deleted

    def _drop_unused(self, db: sqlite3.Connection) -> None:
        """No name outlasts its last hand."""
        scan = Scan(db, ())
        used = scan.columns(EVERYTHING, "person", "game")
        for table, column, known in (
            ("people", "person", scan.people),
            ("games", "game", scan.games),
        ):
            unused = known.keys() - set(np.flatnonzero(np.bincount(used[column])).tolist())
            db.executemany(f"DELETE FROM {table} WHERE id = ?", zip(unused))
