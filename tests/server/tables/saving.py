"""Servers that stop and start again on one data folder, and what lies in its library."""

import sqlite3
from contextlib import closing

from railbird.store.folders import LIBRARY_FILE


def sql(folder, query, *values):
    with closing(sqlite3.connect(folder / LIBRARY_FILE, 30, isolation_level=None)) as db:
        return db.execute(query, values).fetchall()


def said(caplog):
    return [record.getMessage() for record in caplog.records if record.name == "railbird"]


def fold(guest, hand):
    guest.act(hand, "fold")


def lasting(table):
    """A table message, without what depends on who is connected and on the profiles."""
    passing = ("connected", "hands", "style", "stats")
    chairs = [c and {k: v for k, v in c.items() if k not in passing} for c in table["chairs"]]
    return table | {"chairs": chairs, "dealing": None}
