"""Whether a library's file is still as it was written. SQLite does not check what a row holds."""

import json
import sqlite3
from typing import Final

import numpy as np

from railbird.cards.card import parse_cards
from railbird.opponents.summary import stakes_variant
from railbird.opponents.tracker import POSITIONS, POTS
from railbird.store.library.blocks import ANONYMOUS, HAND_COLUMNS, SEAT_COLUMNS, every_block
from railbird.store.library.catalogue import Catalogue

SYMPTOMS: Final = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, MemoryError)
"""What a reader may raise on meeting damage."""


def is_damaged(db: sqlite3.Connection) -> bool:
    """It reads the whole file, so ask only once something has gone wrong."""
    try:
        is_whole = db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        return not (is_whole and _rows_read(db) and _index_fits(db))
    except (sqlite3.DatabaseError, *SYMPTOMS):
        return True


def _rows_read(db: sqlite3.Connection) -> bool:
    for [cards] in db.execute("SELECT cards FROM sealed"):
        parse_cards(cards)
    for [stakes] in db.execute("SELECT stakes FROM games"):
        stakes_variant(stakes)
    for query in ("terms, dry FROM drills", "question, solution FROM drill_spots"):
        for row in db.execute(f"SELECT {query}"):
            list(map(json.loads, row))
    return not db.execute("SELECT 1 FROM hands WHERE typeof(phh) != 'text'").fetchone()


def _index_fits(db: sqlite3.Connection) -> bool:
    known = Catalogue(db)
    rows = (*known.games.values(), *known.people.values())
    if not all([isinstance(word, str) for row in rows for word in row]):
        return False
    meanings = {
        "person": [ANONYMOUS, *known.people],
        "game": list(known.games),
        "play": [play for play in known.lines if play < len(known.counts)],
        "position": range(len(POSITIONS)),
        "pot_kind": range(len(POTS)),
    }
    for block in every_block(db):
        seats = block.stored("players").sum()
        if any(len(block[name]) != seats for name in HAND_COLUMNS | SEAT_COLUMNS):
            return False
        if not all(np.isin(block.stored(name), meanings[name]).all() for name in meanings):
            return False
    return True
