"""Drills as the library keeps them: their terms, the spots that are dealt, and the answers."""

import json
import sqlite3
from time import time
from typing import Final, NamedTuple

from railbird.errors import Conflict, NotFound
from railbird.game.wire import Json
from railbird.store.library.database import Database
from railbird.text import counted

SPOTS_WAITING: Final = 3
"""The one in play and two more, so that one long search keeps nobody waiting."""
_SPOTS_KEPT: Final = 20
"""Of those answered, so that an answer which is sent again still gets its grade."""


class KeptDrill(NamedTuple):
    id: int
    terms: Json
    dry: dict[str, int]
    """By kind: how many searches in a row have found no spot of it."""
    used: int
    """When it was last started or answered, in seconds since 1970."""


class KeptSpot(NamedTuple):
    id: int
    kind: str
    question: Json
    solution: Json


class KeptAnswer(NamedTuple):
    spot: int
    kind: str
    time: int
    choice: int
    cost: float
    """In big blinds."""
    missed: bool


class SavedDrills:
    """Each call is one transaction. Numbers are never used twice, so a late call finds nothing."""

    def __init__(self, database: Database) -> None:
        self._database: Final = database

    def start(self, identity: str, terms: Json, capacity: int) -> int:
        """The drill of this identity, new or not. It takes these terms, and keeps its answers."""
        with self._database.writing() as db:
            row = (json.dumps(terms), int(time()), identity)
            query = "UPDATE drills SET terms = ?, used = ?, dry = '{}' WHERE identity = ?"
            if not db.execute(query, row).rowcount:
                if db.execute("SELECT count(*) FROM drills").fetchone()[0] >= capacity:
                    raise Conflict(f"the library keeps {counted(capacity, 'drill')}: delete one")
                query = "INSERT INTO drills (terms, used, identity, dry) VALUES (?, ?, ?, '{}')"
                db.execute(query, row)
            [id] = db.execute("SELECT id FROM drills WHERE identity = ?", (identity,)).fetchone()
        return int(id)

    def drills(self) -> list[KeptDrill]:
        """The latest used first."""
        with self._database.reading() as db:
            ids = db.execute("SELECT id FROM drills ORDER BY used DESC, id DESC").fetchall()
            return [self.drill(id) for [id] in ids]

    def drill(self, id: int) -> KeptDrill:
        with self._database.reading() as db:
            row = db.execute("SELECT terms, dry, used FROM drills WHERE id = ?", (id,)).fetchone()
        if row is None:
            raise NotFound(f"the library has no drill {id}")
        return KeptDrill(id, json.loads(row[0]), json.loads(row[1]), row[2])

    def waiting(self, drill: int) -> list[KeptSpot]:
        """The spots that have no answer yet, oldest first."""
        with self._database.reading() as db:
            self.drill(drill)
            return _spots(db, f"drill = :drill AND NOT {_ANSWERED}", drill=drill)

    def spot(self, drill: int, id: int) -> KeptSpot:
        with self._database.reading() as db:
            self.drill(drill)
            found = _spots(db, "drill = :drill AND id = :id", drill=drill, id=id)
        if not found:
            raise NotFound(f"drill {drill} has no spot {id}")
        return found[0]

    def add_spot(self, drill: int, kind: str, question: Json, solution: Json) -> None:
        """It is dropped if enough are waiting, as when two servers have dealt at once."""
        with self._database.writing() as db:
            self._count_search(db, drill, kind, found=True)
            if len(self.waiting(drill)) < SPOTS_WAITING:
                row = (drill, kind, json.dumps(question), json.dumps(solution))
                db.execute("INSERT INTO drill_spots VALUES (NULL, ?, ?, ?, ?)", row)

    def add_dry_search(self, drill: int, kind: str) -> None:
        with self._database.writing() as db:
            self._count_search(db, drill, kind, found=False)

    def add_answer(self, drill: int, answer: KeptAnswer, capacity: int) -> KeptAnswer:
        """The answer that counts, which is a spot's first. Beyond `capacity` the oldest go."""
        with self._database.writing() as db:
            self.spot(drill, answer.spot)
            query = "INSERT OR IGNORE INTO drill_answers VALUES (?, ?, ?, ?, ?, ?, ?)"
            db.execute(query, (drill, *answer))
            db.execute("UPDATE drills SET used = ? WHERE id = ?", (answer.time, drill))
            query = f"{_ANSWERS} AND spot = ?"
            first = _answer(*db.execute(query, (drill, answer.spot)).fetchone())
            # Spots go first and no later than their answers, or they would be waiting again.
            for table, column, kept in (
                ("drill_spots", "id", min(_SPOTS_KEPT, capacity)),
                ("drill_answers", "spot", capacity),
            ):
                query = f"DELETE FROM {table} WHERE drill = :drill AND {column} <= ({_NEWEST_GONE})"
                db.execute(query, {"drill": drill, "kept": kept})
        return first

    def answers(self, drill: int) -> list[KeptAnswer]:
        """Oldest first."""
        with self._database.reading() as db:
            return [_answer(*row) for row in db.execute(f"{_ANSWERS} ORDER BY spot", (drill,))]

    def delete(self, id: int) -> None:
        with self._database.writing() as db:
            self.drill(id)
            db.execute("DELETE FROM drills WHERE id = ?", (id,))
            db.execute("DELETE FROM drill_spots WHERE drill = ?", (id,))
            db.execute("DELETE FROM drill_answers WHERE drill = ?", (id,))

    def clear(self) -> int:
        """Delete every drill. Returns how many."""
        with self._database.writing() as db:
            db.execute("DELETE FROM drill_spots")
            db.execute("DELETE FROM drill_answers")
            return db.execute("DELETE FROM drills").rowcount

    def _count_search(self, db: sqlite3.Connection, drill: int, kind: str, found: bool) -> None:
        dry = self.drill(drill).dry
        dry[kind] = 0 if found else dry.get(kind, 0) + 1
        db.execute("UPDATE drills SET dry = ? WHERE id = ?", (json.dumps(dry), drill))


_ANSWERS: Final = "SELECT spot, kind, time, choice, cost, missed FROM drill_answers WHERE drill = ?"
_ANSWERED: Final = "EXISTS (SELECT 1 FROM drill_answers WHERE drill = :drill AND spot = id)"
_NEWEST_GONE: Final = (
    "SELECT spot FROM drill_answers WHERE drill = :drill ORDER BY spot DESC LIMIT 1 OFFSET :kept"
)


def _spots(db: sqlite3.Connection, condition: str, **values: int) -> list[KeptSpot]:
    query = f"SELECT id, kind, question, solution FROM drill_spots WHERE {condition} ORDER BY id"
    return [
        KeptSpot(id, kind, json.loads(question), json.loads(solution))
        for id, kind, question, solution in db.execute(query, values)
    ]


def _answer(spot: int, kind: str, time: int, choice: int, cost: float, missed: int) -> KeptAnswer:
    return KeptAnswer(spot, kind, time, choice, cost, bool(missed))
