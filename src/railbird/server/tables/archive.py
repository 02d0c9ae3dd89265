"""Finished hands, for replays and downloads. They lie in a temporary file, not in memory."""

import logging
import sqlite3
import zlib
from collections.abc import Iterable
from typing import Final

from pydantic_core import from_json, to_json

from railbird.cards.card import format_cards
from railbird.game.wire import Json, catch_up, hand_json, opening_of
from railbird.history.phh_writer import format_phh
from railbird.history.replayed import OWN_SITE
from railbird.server.refusals import Refusal
from railbird.server.tables.play import LiveHand
from railbird.solver.subgame import open_streets

HANDS_LISTED: Final = 100


class Archive:
    def __init__(self, hands_kept: int) -> None:
        self._hands_kept: Final = hands_kept
        # SQLite removes a database without a name, even when the process is killed.
        self._db: Final = sqlite3.connect("", isolation_level=None)
        self._db.execute("PRAGMA journal_mode = MEMORY")
        columns = "room, number, summary, record, PRIMARY KEY (room, number)"
        self._db.execute(f"CREATE TABLE hands ({columns})")

    def add(self, room: str, live: LiveHand, phh_fields: dict[str, object]) -> None:
        hand, seats = live.hand, live.seats
        state = hand_json(hand, [seat.chair for seat in seats], ())
        holes = [format_cards(hole) for hole in hand.holes]
        holders = [seat.holder for seat in seats]
        record = {
            "state": state,
            "holes": holes,
            "holders": holders,
            "profile_names": [seat.profile_name for seat in seats],
            "bots": [seat.preset for seat in seats],
            "specs": [seat.bot for seat in seats],
            "thoughts": live.thoughts,
            "phh_fields": phh_fields,
        }
        results = zip(holders, holes, state["result"]["won"], strict=True)
        summary = {
            "public": {"board": state["board"], "big_blind": hand.setup.big_blind},
            "own": {holder: {"hole": hole, "won": won} for holder, hole, won in results if holder},
        }
        packed = zlib.compress(to_json(record, inf_nan_mode="null"), 1)
        try:
            row = (room, hand.number, to_json(summary), packed)
            self._db.execute("INSERT INTO hands VALUES (?, ?, ?, ?)", row)
            self.drop(room, hand.number - self._hands_kept)
        except sqlite3.Error as error:
            logging.getLogger("railbird").warning("a hand could not be kept for replay: %s", error)

    def drop(self, room: str, up_to: int) -> None:
        self._db.execute("DELETE FROM hands WHERE room = ? AND number <= ?", (room, up_to))

    def record(self, room: str, number: int) -> bytes:
        query = "SELECT record FROM hands WHERE room = ? AND number = ?"
        row = self._db.execute(query, (room, number)).fetchone()
        if row is None:
            kept = f"a table keeps its last {self._hands_kept:,} finished hands"
            raise Refusal(404, f"there is no hand {number}: {kept}")
        packed: bytes = row[0]
        return packed

    def records(self, room: str) -> list[bytes]:
        query = "SELECT record FROM hands WHERE room = ? ORDER BY number"
        return [row[0] for row in self._db.execute(query, (room,))]

    def summaries(self, room: str, holder: str) -> list[Json]:
        """The latest hands first, each with this holder's cards and result."""
        query = "SELECT number, summary FROM hands WHERE room = ? ORDER BY number DESC LIMIT ?"
        found = []
        for number, text in self._db.execute(query, (room, HANDS_LISTED)):
            summary = from_json(text)
            own = summary["own"].get(holder, {"hole": None, "won": None})
            found.append({"number": number, **summary["public"], **own})
        return found

    def close(self) -> None:
        self._db.close()


def replay_json(packed: bytes, holder: str, table: str) -> Json:
    """The hand after each of its events, with what the house bots thought."""
    record, holes = _reopened(packed, holder)
    state, holders = record["state"], record["holders"]
    hand = opening_of(state, holes)
    chairs = [player["chair"] for player in state["players"]]
    known = range(len(chairs))
    frames = [hand_json(hand, chairs, known)]
    frames += [hand_json(hand, chairs, known) for _ in catch_up(hand, state)]
    seat = holders.index(holder) if holder in holders else None
    return {
        "seat": seat,
        "bots": record["bots"],
        "frames": frames,
        "thoughts": record["thoughts"],
        "solver": {
            "streets": [street.label for street in open_streets(hand)],
            "history": _phh(record, holes, table, hand=hand.number),
            "bots": record["specs"],
        },
    }


def history_phhs(records: Iterable[bytes], holder: str, table: str) -> str:
    """The hands as the text of a `.phhs` file."""
    sections = []
    for count, packed in enumerate(records, 1):
        sections.append(f"[{count}]\n{_phh(*_reopened(packed, holder), table)}")
    return "\n".join(sections)


def _phh(record: Json, holes: list[str | None], table: str, **fields: object) -> str:
    hand = opening_of(record["state"], holes, record["profile_names"])
    list(catch_up(hand, record["state"]))
    return format_phh(hand, venue=OWN_SITE, table=table, **record["phh_fields"] | fields)


def _reopened(packed: bytes, holder: str) -> tuple[Json, list[str | None]]:
    """A hand's record, with only the house bots' cards and this holder's own."""
    record = from_json(zlib.decompress(packed))
    owned = zip(record["holes"], record["holders"], strict=True)
    return record, [hole if owner in (None, holder) else None for hole, owner in owned]
