"""A PokerNow log as a whole: its CSV, the order of its lines, and what no one hand says."""

import csv
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from typing import Final

from railbird.history.faults import HistoryError
from railbird.history.limits import MAX_SITE_LINE
from railbird.history.money import Amount
from railbird.history.sites.amounts import parse_money
from railbird.history.sites.card_names import split_cards
from railbird.history.sites.utc import utc_time

START: Final = re.compile(r"-- starting hand #(?P<id>\d{1,18})")
MARKER: Final = re.compile(r"-- (starting|ending) hand #(\d{1,18})")
STACK: Final = re.compile(r'#(\d{1,2}) "(.{1,150}?)" \(([\d.,]{1,30})\)(?: \| |$)')
OWN_CARDS: Final = "Your hand is "

_COLUMNS: Final = re.compile(r"\W{0,6}(?:(?:entry|at|order)\b\W{0,6}){2}", re.IGNORECASE)
_DELIMITER: Final = re.compile("[,;\t]")
_SHOWN: Final = re.compile(r'"(.*)" shows an? (.*)\.')
_CHANGE: Final = re.compile(r"The game's (small|big) blind was changed from (\S+) to (\S+)\.")
_FULL_BLIND: Final = re.compile(r'".*" posts a (small|big) blind of (\S+)')
_ENTRANT: Final = re.compile(
    r'The player ".*" (?:is in the tournament|will start to play in this table|was moved to table)'
)
_MOST_OWNER_NAMES: Final = 1000


def is_pokernow(line: str) -> bool:
    return bool(_is_header(line) or MARKER.match(line, 1) or MARKER.match(line))


class Log:
    """The entries, oldest first. PokerNow writes the newest first."""

    def __init__(self, rows: sqlite3.Connection, lines: Iterable[str]) -> None:
        self._rows = rows
        rows.execute("CREATE TABLE log (entry TEXT, at TEXT)")
        rows.executemany("INSERT INTO log VALUES (?, ?)", _entries(lines))
        length = rows.execute("SELECT count(*) FROM log").fetchone()[0]
        self._order = "ASC"
        self.places = range(1, length + 1)
        """Each entry's line in the file."""
        if _is_newest_first(self):
            self._order, self.places = "DESC", self.places[::-1]

    def __iter__(self) -> Iterator[str]:
        query = f"SELECT entry FROM log ORDER BY rowid {self._order}"
        return (row[0] for row in self._rows.execute(query))

    def time_of(self, line: int) -> datetime | None:
        [at] = self._rows.execute("SELECT at FROM log WHERE rowid = ?", (line,)).fetchone()
        return utc_time(at)


@contextmanager
def open_log(lines: Iterable[str]) -> Iterator[Log]:
    # A nameless SQLite database spills to disk, so a log of any length can be turned round.
    with closing(sqlite3.connect("", check_same_thread=False)) as rows:
        yield Log(rows, lines)


class Overview:
    """What the log says of its game, from one pass over all of it."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.owner: Final[set[str]] = set()
        """The names of the player who shows "your hand" now and then."""
        self.blinds: Final[dict[str, Amount]] = {}
        """`small` and `big`: at first the earliest that are stated, then as `follow` finds them."""
        self.seats = 0
        self._own_cards: set[str] = set()
        self._has_entrants = self._starts_level = False
        self._big_blind: Amount = 0
        self._levels = 0
        for entry in entries:
            if entry.startswith("-- starting"):
                self._own_cards = set()
            elif entry.startswith(("Player stacks", "Players stacks")):
                if entry.count(" | ") >= self.seats:
                    self._note_stacks([stack for _, _, stack in STACK.findall(entry)])
            elif entry.startswith(OWN_CARDS):
                self._own_cards = set(split_cards(entry.removeprefix(OWN_CARDS)))
            elif " shows a" in entry:
                self._note_owner(entry)
            elif " blind " in entry and (stated := _stated_blind(entry)):
                self._note_blind(*stated)
            elif _ENTRANT.match(entry):
                self._has_entrants = True

    @property
    def is_tournament(self) -> bool:
        """One at a single table is not announced, but starts level, and its blinds keep rising."""
        return self._has_entrants or (self._starts_level and self._levels > 1)

    def follow(self, entries: Iterable[str]) -> None:
        """Keep `blinds` up to date."""
        for entry in entries:
            if " blind " in entry and (stated := _stated_blind(entry)):
                self.blinds[stated[0]] = stated[2]

    def _note_owner(self, entry: str) -> None:
        if self._own_cards and (shown := _SHOWN.fullmatch(entry)):
            is_own = not self._own_cards.isdisjoint(split_cards(shown[2]))
            if is_own and len(self.owner) < _MOST_OWNER_NAMES:
                self.owner.add(shown[1])

    def _note_stacks(self, stacks: list[str]) -> None:
        if not self.seats:
            self._starts_level = len(set(stacks)) == 1 and stacks[0].isdecimal()
        self.seats = max(self.seats, len(stacks))

    def _note_blind(self, kind: str, before: Amount, after: Amount) -> None:
        self.blinds.setdefault(kind, before)
        if kind == "big" and before == after:  # A post: the host may try out several settings.
            if self._big_blind:
                self._levels += (after > self._big_blind) - (after < self._big_blind)
            self._big_blind = after


@lru_cache(maxsize=256)
def _stated_blind(entry: str) -> tuple[str, Amount, Amount] | None:
    """Which blind an entry gives, and its size before and after. An all-in post gives none."""
    if found := _FULL_BLIND.fullmatch(entry) or _CHANGE.fullmatch(entry):
        with suppress(HistoryError):  # The hand that holds it reports it.
            return found[1], parse_money(found[2]), parse_money(found.groups()[-1])
    return None


def _entries(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each line's `entry` and `at`. No entry spans lines, so a stray quote costs only its own."""
    delimiter, entry_at, time_at = ",", 0, 1
    for line in lines:
        if _is_header(line) and (found := _DELIMITER.search(line)):
            delimiter = found[0]
            entry_at = line.lower().partition("entry")[0].count(delimiter)
            time_at = re.split(r"\bat\b", line.lower())[0].count(delimiter)
        row = next(csv.reader([line], delimiter=delimiter)) if len(line) <= MAX_SITE_LINE else []
        entry = row[entry_at].strip() if entry_at < len(row) else ""
        yield entry, row[time_at] if time_at < len(row) and entry.startswith("-- s") else ""


def _is_header(line: str) -> bool:
    return _COLUMNS.match(line) is not None and "entry" in line.lower()


def _is_newest_first(entries: Iterable[str]) -> bool:
    """True as PokerNow writes a log; a spreadsheet may have sorted it."""
    last = None
    for entry in entries:
        if marker := MARKER.match(entry):
            if marker[2] == last:
                return marker[1] == "starting"
            last = marker[2]
    return True
