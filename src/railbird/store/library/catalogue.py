"""The people, games and plays that the index refers to by number."""

import re
import sqlite3
from decimal import Decimal
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np

from railbird.errors import NotFound, suggestion
from railbird.history.sites.rooms import room_name
from railbird.opponents.tracker import WIDTH
from railbird.store.library.blocks import Column

_BLINDS: Final = re.compile(r"\D?(\d{0,18}\.?\d{1,8}) ?/ ?\D?(\d{0,18}\.?\d{1,8})")


class Game(NamedTuple):
    room: str
    stakes: str
    currency: str
    event: str
    """Which tournament; empty for cash."""


class Person(NamedTuple):
    """One name at two rooms is two people."""

    name: str
    room: str


class Catalogue:
    """It holds for one transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db: Final = db

    @cached_property
    def games(self) -> dict[int, Game]:
        return {id: Game(*game) for id, *game in self._db.execute("SELECT * FROM games")}

    @cached_property
    def people(self) -> dict[int, Person]:
        return {id: Person(*who) for id, *who in self._db.execute("SELECT * FROM people")}

    @cached_property
    def lines(self) -> dict[int, str]:
        return {id: line.decode() for id, (line, _, _) in self._plays.items()}

    @cached_property
    def counts(self) -> Column:
        """Row `play` holds that play's counts for `TRACKER`."""
        places = [counted for _, _, counted in self._plays.values()]
        counts = np.zeros((max(self._plays, default=0) + 1, WIDTH))
        rows = np.repeat(np.fromiter(self._plays, np.intp), list(map(len, places)))
        np.add.at(counts, (rows, np.frombuffer(b"".join(places), np.uint8)), 1)
        return counts

    @cached_property
    def _plays(self) -> dict[int, tuple[bytes, bytes, bytes]]:
        return {id: play.partition(b" ") for id, play in self._db.execute("SELECT * FROM plays")}

    def called(self, name: str) -> dict[int, Person]:
        rows = self._db.execute("SELECT * FROM people WHERE name = ?", (name,))
        return {id: Person(*who) for id, *who in rows}

    def named(self, name: str, field: str = "player") -> dict[int, Person]:
        """At each room those of exactly this name; failing that in another case, or with an ID."""
        wanted, exact = name.casefold(), self.called(name)
        settled = {person.room.casefold() for person in exact.values()}
        found = exact | {
            id: person
            for id, person in self.people.items()
            if (spelled := person.name.casefold()).startswith(wanted)
            and (spelled == wanted or spelled.startswith(f"{wanted} @ "))
            and person.room.casefold() not in settled
        }
        if not found:
            alike = {person.name for person in self.people.values()}
            if len(alike) > 1000:  # Comparing them all takes seconds.
                alike = {one for one in alike if one[:1].casefold() == wanted[:1]}
            hint = suggestion(name, alike)
            raise NotFound(f"the library has no player {name[:60]!r}.{hint}", field=field)
        return found

    def games_with(self, field: str, text: str) -> set[int]:
        """The games with this room, stakes or currency."""
        values = {id: getattr(game, field) or "none" for id, game in self.games.items()}
        if field == "stakes" and (blinds := _BLINDS.fullmatch(text)):
            ending = "".join([f"_{Decimal(blind).normalize():f}" for blind in blinds.groups()])
            found = {id for id, stakes in values.items() if stakes.endswith(ending)}
        else:
            meant = {text.casefold(), room_name(text).casefold()}
            found = {id for id, value in values.items() if value.casefold() in meant}
        if not found:
            hint = suggestion(text, set(values.values()))
            raise NotFound(f"no hand in the library has {text[:60]!r}.{hint}", field=field)
        return found
