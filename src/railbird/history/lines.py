"""A stream of bytes as lines of text, and lines as the blocks that hold one hand each."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Final

from railbird.history.faults import HistoryError
from railbird.history.limits import MAX_HAND_LINES, MAX_HAND_SIZE, MAX_LINE
from railbird.text import decode, encoding_of

OVERLONG: Final = "\0overlong"
"""Stands for a line past the limit. No real line equals it, since NULs are dropped."""

_OPENING: Final = 512

# What an editor makes of UTF-8 that it opens as Windows-1252 and saves as UTF-8 again.
_GARBLED: Final = [sign.encode().decode("cp1252").encode() for sign in "€£\u00a0♣♦♥♠"]
_ENCODED_TWICE: Final = re.compile(b"|".join(_GARBLED))


def read_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """The lines, without their ends, of text in UTF-8, UTF-16 or Windows-1252."""
    return chain.from_iterable(_batches(iter(chunks)))


def _batches(chunks: Iterator[bytes]) -> Iterator[list[str]]:
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    # A few whole lines, because the file may be cut or damaged further on.
    opening = head[: (head + b"\n").find(b"\n", min(len(head), _OPENING)) & ~3]
    if b"\0" in opening and (encoding := encoding_of(opening)).startswith(("utf_16", "utf_32")):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, encoding, "replace"))
    rest, overlong = b"", False
    for chunk in chunks:
        data = rest + chunk.replace(b"\0", b"")
        # A final CR may be half of a CRLF, so it waits for the next chunk.
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        rest = data[end:]
        if end:
            lines = _split(data[:end])[:-1]
            if overlong or len(lines[0]) > MAX_LINE:
                lines[0], overlong = OVERLONG, False
            yield lines
        if len(rest) > MAX_LINE:
            rest, overlong = b"", True
    if overlong:
        yield [OVERLONG]
    elif rest:
        yield _split(rest.rstrip(b"\r\x1a"))


def _split(data: bytes) -> list[str]:
    data = data.replace(codecs.BOM_UTF8, b"")  # Joined files keep their marks.
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.isascii():
        data = _ENCODED_TWICE.sub(lambda sign: sign[0].decode().encode("cp1252"), data)
    if data.isascii() or encoding_of(data) == "utf_8":
        return data.decode().split("\n")
    if data.decode(errors="ignore").isascii():  # Not one line is in UTF-8.
        return data.decode("cp1252", errors="replace").split("\n")
    # Joined files may differ in encoding too.
    return [line.decode() if line.isascii() else decode(line) for line in data.split(b"\n")]


class Block:
    """The lines of one hand. `line` is the number of the first in its file."""

    def __init__(self, line: int, lines: list[str], fault: HistoryError | None) -> None:
        self.line: Final = line
        self.lines: Final = lines
        self.fault: Final = fault  # The limit that it broke, if any.


def split_blocks(lines: Iterable[str], starts_hand: Callable[[str], object]) -> Iterator[Block]:
    """Cut before each line that starts a hand. The first block holds whatever precedes them."""
    first, size = 1, 0
    held: list[str] = []
    fault: HistoryError | None = None
    for number, line in enumerate(lines, 1):
        if line and starts_hand(line):
            yield Block(first, held, fault)
            first, size, held, fault = number, 0, [], None
        if fault is not None:
            continue
        size += len(line)
        if line is OVERLONG:
            fault = HistoryError(f"a line is longer than {MAX_LINE:,} characters", number)
        elif size > MAX_HAND_SIZE:
            fault = HistoryError(f"the hand is longer than {MAX_HAND_SIZE:,} characters")
        elif len(held) < MAX_HAND_LINES:
            held.append(line)
        elif line:
            fault = HistoryError(f"the hand is longer than {MAX_HAND_LINES:,} lines")
    yield Block(first, held, fault)
