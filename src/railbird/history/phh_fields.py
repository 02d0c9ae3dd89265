"""The TOML of one PHH hand, read quickly where it is laid out as programs write it."""

import re
import tomllib
from decimal import Decimal
from functools import lru_cache
from typing import Any, Final

from railbird.history.faults import HistoryError

_KEY: Final = re.compile(r"[A-Za-z0-9_-]+")
_INTEGERS: Final = re.compile(r"\[(?:0|[1-9][0-9]{0,17})(?:, (?:0|[1-9][0-9]{0,17}))*\]")
_DECIMAL: Final = r"(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,18})?"
_NUMBERS: Final = re.compile(rf"\[{_DECIMAL}(?:, {_DECIMAL})*\]")
_NUMBER: Final = re.compile(_DECIMAL)
_PLACE: Final = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_SHORT_LINE: Final = 120


def parse_fields(lines: list[str], first_line: int) -> dict[str, Any]:
    """The keys and values of these lines. Do not change the values: hands share them."""
    fields: dict[str, Any] = {}
    for line in lines:
        if not line:
            continue
        field = _repeated_field(line) if len(line) < _SHORT_LINE else _field(line)
        if field is None or field[0] in fields:
            return _parse_toml(lines, first_line)
        fields[field[0]] = field[1]
    return fields


def _field(line: str) -> tuple[str, Any] | None:
    """A line that is one whole field. `tomllib` would take most of a replay's time on these."""
    key, _, value = line.partition(" = ")
    if not _KEY.fullmatch(key):
        return None
    if value.startswith("['") and value.endswith("']"):
        strings = value[2:-2].split("', '")
        if value.count("'") == 2 * len(strings):
            return key, strings
    if _INTEGERS.fullmatch(value):
        return key, list(map(int, value[1:-1].split(", ")))
    if _NUMBERS.fullmatch(value):
        return key, list(map(_number, value[1:-1].split(", ")))
    if _NUMBER.fullmatch(value):
        return key, _number(value)
    try:
        return key, _parse_toml([line], 0)[key]
    except HistoryError:
        return None


_repeated_field: Final = lru_cache(maxsize=2048)(_field)


def _number(text: str) -> int | Decimal:
    return Decimal(text) if "." in text else int(text)


def _parse_toml(lines: list[str], first_line: int) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(lines), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        place = _PLACE.search(str(error))
        line = first_line + (int(place[1]) if place and place[1] else len(lines)) - 1
        cause = _PLACE.sub("", str(error))[:100] if place else "a value is too large or too deep"
        raise HistoryError(f"not valid TOML: {cause}", line) from None
