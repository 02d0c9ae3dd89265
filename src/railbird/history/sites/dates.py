"""When a hand was dealt, as card rooms print it."""

import re
from datetime import datetime
from typing import Final

_CLOCK: Final = r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?))?(?: (?P<half>[AP]M)\b)?"
_ZONE: Final = r"(?: \(?(?P<zone>[A-Z]{2,5}(?:[+-]\d\d?(?::?\d\d)?)?|[+-]\d\d(?::?\d\d)?)(?!\w))?"
_MONTHS: Final = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_LAYOUTS: Final = (
    rf"(?P<year>\d{{4}})[/.-](?P<month>\d\d?)[/.-](?P<day>\d\d?)(?: - | +|T){_CLOCK}{_ZONE}",
    rf"(?P<month>[A-Z][a-z]{{2}})[a-z]* (?P<day>\d\d?),? {_CLOCK}{_ZONE} +(?P<year>\d{{4}})",
    rf"(?P<day>\d\d)[ .-](?P<month>\d\d|[A-Za-z]{{3}})[ .-](?P<year>\d{{4}}) {_CLOCK}{_ZONE}",
)
"""01/02/2024 is not among them: it may be either month."""


def find_time(text: str) -> tuple[datetime | None, str]:
    """The first date in the text, and its zone. One that cannot be read costs only itself."""
    for layout in _LAYOUTS:
        if found := re.search(layout, text):
            try:
                return _time(found), found["zone"] or ""
            except ValueError:
                break
    return None, ""


def _time(found: re.Match[str]) -> datetime:
    month, hour = found["month"], int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "PM" else 0)
    return datetime(
        int(found["year"]),
        int(month) if month.isdecimal() else _MONTHS.index(month.lower()) + 1,
        int(found["day"]),
        hour,
        int(found["minute"]),
        int(found["second"] or 0),
    )
