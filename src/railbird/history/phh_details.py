"""The PHH fields that say where, when and for what money a hand was played."""

import re
from datetime import date, datetime, time
from typing import Any, Final

from railbird.history.faults import HistoryError, excerpt
from railbird.history.money import currency_code
from railbird.history.replayed import Replayed
from railbird.history.sites.rooms import name_site

_PLAIN_NUMBER: Final = re.compile(r"0|[1-9][0-9]{0,17}")


def details_of(replayed: Replayed) -> dict[str, object]:
    """The fields that `read_details` takes back. Those that are None are not to be written."""
    zone, number = replayed.time_zone, replayed.id
    fields: dict[str, object] = {
        "venue": replayed.site or None,
        "event": replayed.event or None,
        "table": replayed.table or None,
        "seat_count": replayed.table_size,
        "currency": replayed.currency or None,
        "_printed_venue": replayed.printed_site or None,
        "_tournament": replayed.tournament or None,
    }
    if replayed.aliased:
        fields["_anonymous"] = [seat + 1 for seat in sorted(replayed.aliased)]
    if replayed.numbered:
        fields["hand"] = int(number) if _PLAIN_NUMBER.fullmatch(number) else number
    if (dealt := replayed.time) is not None:
        fields.update(time=dealt.time(), day=dealt.day, month=dealt.month, year=dealt.year)
    if zone:  # PHH's `time_zone` is a name in the IANA database.
        fields["time_zone" if "/" in zone or zone == "UTC" else "time_zone_abbreviation"] = zone
    return fields


def read_details(fields: dict[str, Any], replayed: Replayed) -> None:
    replayed.numbered = "hand" in fields
    if replayed.numbered:
        replayed.id = str(fields["hand"])
    name_site(replayed, str(fields.get("venue", "")))
    replayed.printed_site = str(fields.get("_printed_venue", replayed.printed_site))
    replayed.event = str(fields.get("event", ""))
    replayed.table = str(fields.get("table", ""))
    replayed.tournament = (
        fields.get("_tournament", "level" in fields or "_payouts" in fields) is True
    )
    if type(size := fields.get("seat_count")) is int and 0 < size < 100:
        replayed.table_size = size
    if (seats := fields.get("_anonymous")) is not None:
        if not isinstance(seats, list):
            raise HistoryError(f"_anonymous is {excerpt(seats)}, not a list")
        replayed.aliased = frozenset([seat - 1 for seat in seats if type(seat) is int])
    replayed.time = _time(fields)
    replayed.time_zone = str(fields.get("time_zone") or fields.get("time_zone_abbreviation") or "")
    if not replayed.tournament:
        replayed.currency = currency_code(fields.get("currency") or fields.get("currency_symbol"))


def _time(fields: dict[str, Any]) -> datetime | None:
    """None without a whole date that exists, and midnight where only the hour is missing."""
    clock = fields.get("time")
    if isinstance(clock, datetime):
        return clock.replace(tzinfo=None)
    if "day" not in fields:
        return None
    try:
        day = date(int(fields["year"]), int(fields["month"]), int(fields["day"]))
    except (KeyError, TypeError, ValueError, ArithmeticError):
        return None
    try:
        clock = clock if isinstance(clock, time) else time.fromisoformat(str(clock))
    except ValueError:
        clock = time()
    return datetime.combine(day, clock, None)
