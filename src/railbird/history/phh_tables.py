"""A PHH file as one TOML table for each hand, so that a broken one costs only itself."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, Final

import toml_rs

from railbird.history.faults import HistoryError
from railbird.history.limits import MAX_HAND_LINES
from railbird.history.lines import Block, split_blocks

Fields = dict[str, Any]

_SAFE_DEPTH: Final = 200
_TABLE: Final = re.compile(r"""[ \t]*\[[ \t]*(?:([\w.-]+)|"(.*)"|'(.*)')[ \t]*\][ \t]*(?:#.*)?$""")
_REQUIRED: Final = ("variant", "starting_stacks", "blinds_or_straddles", "actions")
_FIELD: Final = re.compile(rf"""\s*["']?({"|".join(_REQUIRED)})["']?\s*=""")
_DATE_FIELD: Final = re.compile(r"^(\s*(?:time|day|month|year)\s*=)\s*([\w :./+-]{1,40}).*")
_OPEN_STRING: Final = re.compile(r"""[^#'"]*(?:'''|\"\"\")""")


def is_phh(line: str) -> bool:
    return _FIELD.match(line) is not None


def hand_tables(lines: Iterable[str]) -> Iterator[tuple[str | None, Block]]:
    """Each hand's lines, from its header on, and its name: None for a hand with no header."""
    tables = _tables(lines)
    lone = next(tables)
    if lone.fault or any(map(is_phh, lone.lines)):
        yield None, lone
    for table in tables:
        header = _TABLE.match(table.lines[0]) if table.lines else None
        name = (header[1] or header[2] or header[3] or "") if header else ""
        if table.fault or name.isdecimal() or _is_hand(name, table.lines):
            yield name, table


def parse_fields(lines: list[str], first_line: int) -> Fields:
    text = "\n".join(lines)
    # toml_rs is ten times as fast, but deep nesting crashes it.
    is_shallow = text.count("[") + text.count("{") <= _SAFE_DEPTH
    try:
        return (toml_rs.loads if is_shallow else tomllib.loads)(text, parse_float=Decimal)
    except toml_rs.TOMLDecodeError as error:
        cause = str(error).rpartition("\n")[2]
        fault = HistoryError(f"not valid TOML: {cause}", first_line + error.lineno - 1)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        fault = HistoryError(f"not valid TOML: {error}")
    except (ValueError, ArithmeticError):
        fault = HistoryError("not valid TOML: a value is out of range")
    # `month = 07` is not TOML, but a date is not worth the hand.
    quoted = [_DATE_FIELD.sub(lambda field: f"{field[1]} '{field[2].strip()}'", x) for x in lines]
    if quoted == lines:
        raise fault
    return parse_fields(quoted, first_line)


def _tables(lines: Iterable[str]) -> Iterator[Block]:
    """What precedes the first header, then each table. Within a value, `[1]` is no header."""
    blocks = split_blocks(lines, _looks_like_header)
    table = next(blocks)
    in_string = _ends_in_string(table.lines, False)
    for block in blocks:
        if len(table.lines) < MAX_HAND_LINES and _continues(table, block, in_string):
            table = Block(table.line, table.lines + block.lines, table.fault or block.fault)
        else:
            yield table
            table, in_string = block, False
        in_string = _ends_in_string(block.lines, in_string)
    yield table


def _looks_like_header(line: str) -> object:
    return line[0] in "[ \t" and len(line) < 300 and _TABLE.match(line)


def _continues(table: Block, block: Block, in_string: bool) -> bool:
    if in_string:  # If the same field comes again, the string was cut short and a hand follows.
        return not ((fields := _required_in(block.lines)) and fields & _required_in(table.lines))
    for line in block.lines[1:]:
        if (start := line.lstrip()[:1]) not in ("", "#"):
            return start in ",]"  # What follows an item of an array, and never a header.
    return False


def _ends_in_string(lines: list[str], starts_in_string: bool) -> bool:
    text = "\n".join(lines)
    marks = text.count("'''") + text.count('"""')
    if not marks or not (starts_in_string or any(map(_OPEN_STRING.match, lines))):
        return starts_in_string
    return starts_in_string != bool(marks % 2)


def _required_in(lines: list[str]) -> set[str]:
    return {field[1] for field in map(_FIELD.match, lines) if field}


def _is_hand(name: str, lines: list[str]) -> bool:
    """Tables such as `[_meta]` and `[1.notes]` hold their author's own fields."""
    fields = _required_in(lines)
    return len(fields) > 2 if name.rpartition(".")[2].startswith("_") else bool(fields)
