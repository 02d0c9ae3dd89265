"""Text files of hands, from any mix of the rooms that have a `Dialect`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise
from typing import Final

from railbird.errors import RailbirdError
from railbird.history.faults import HistoryError, NotPlayed
from railbird.history.limits import MAX_SITE_LINE
from railbird.history.lines import Block, split_blocks
from railbird.history.replayed import Replayed
from railbird.history.sites.clubgg import CLUBGG
from railbird.history.sites.coinpoker import COINPOKER
from railbird.history.sites.dialect import Dialect
from railbird.history.sites.ggpoker import GGPOKER
from railbird.history.sites.ignition import IGNITION_TEXT
from railbird.history.sites.ipoker_text import IPOKER_TEXT
from railbird.history.sites.partypoker import PARTYPOKER
from railbird.history.sites.poker888 import POKER888
from railbird.history.sites.pokerstars import POKERSTARS
from railbird.history.sites.referee import referee
from railbird.history.sites.rooms import name_site
from railbird.history.sites.seating import find_bomb_pot
from railbird.history.sites.winamax import WINAMAX
from railbird.history.sites.wpn import OLD_WPN, WPN

DIALECTS: Final = (
    COINPOKER,
    CLUBGG,
    GGPOKER,
    IGNITION_TEXT,
    POKERSTARS,
    WPN,
    OLD_WPN,
    WINAMAX,
    PARTYPOKER,
    POKER888,
    IPOKER_TEXT,
)
"""A header goes to the first that matches it."""

_NOT_READ: Final = {
    "Full Tilt": r"(?:Full Tilt Poker|FullTiltPoker) Game #(?P<id>\d{1,30})",
    "Everest": r"^EverestPoker Game #(?P<id>\d{1,30})",
    "Absolute Poker": r"^Stage #(?P<id>\w{1,30}):",
}
_HINT: Final = re.compile(r"Hand|HAND|Game #|GAME #|Stage #|Game started")
_DEALS: Final = ("*** HOLE CARDS ***", "*** PRE-FLOP ***", "** Dealing down cards **")
_PART_OF_A_HAND: Final = re.compile(r"\*{2,3} (?:HOLE|PRE-FLOP|FLOP|TURN|RIVER|SUMMARY|Dealing)")
_PREAMBLE: Final = re.compile(r"(?:#Game No ?: ?\d+|Game #\d+ starts\.)\s*$")
"""What PartyPoker and 888poker print above a header."""
_LONGEST_PREAMBLE: Final = 6


def starts_hand(line: str) -> bool:
    return _find_header(line) is not None


def read_site_text(lines: Iterable[str], file: str) -> Iterator[Replayed]:
    blocks = split_blocks(lines, starts_hand)
    before = next(blocks)  # A mail's header, or nothing.
    if any(map(_PART_OF_A_HAND.match, before.lines)):
        yield Replayed(file, 1).refuse(HistoryError("the hand is cut short: its start is missing"))
    for block, following in pairwise(chain(blocks, [None])):
        assert block is not None
        _mend_end(block, following)
        strays = _cut_off_strays(block)
        yield _replay(block, Replayed(file, block.line))
        for line in strays:
            yield Replayed(file, line).refuse(HistoryError("this hand has no header that is known"))


def _mend_end(block: Block, following: Block | None) -> None:
    """Where files were joined with no line end between them, one line belongs to two hands."""
    if following and following.lines and (found := _find_header(following.lines[0])):
        block.lines.append(found[0].string[: found[0].start()])
    for index in range(max(1, len(block.lines) - _LONGEST_PREAMBLE), len(block.lines)):
        block.lines[index] = _PREAMBLE.sub("", block.lines[index])
    if following and not block.lines[-1]:
        block.lines.pop()


def _cut_off_strays(block: Block) -> list[int]:
    """A second deal is a hand whose header is damaged. Gives the line of each such deal."""
    deals = [index for index, line in enumerate(block.lines) if line.startswith(_DEALS)]
    deals = [index for index in deals if block.lines[index] == block.lines[deals[0]]]
    if len(deals) > 1:
        gaps = [index for index in range(*deals[:2]) if not block.lines[index].strip()]
        del block.lines[gaps[-1] if gaps else deals[1] :]
    return [block.line + index for index in deals[1:]]


@cache
def _headers() -> list[tuple[re.Pattern[str], Dialect | str]]:
    unread = [(re.compile(header), site) for site, header in _NOT_READ.items()]
    return [*unread, *[(re.compile(dialect.header), dialect) for dialect in DIALECTS]]


def _find_header(line: str) -> tuple[re.Match[str], Dialect | str] | None:
    """A header may start in mid-line, where a client crashed, but not inside chat."""
    if not line.isascii():  # As a web page or a word processor leaves it.
        line = line.replace("\u00a0", " ").replace(" \u2013 ", " - ")
    if len(line) > MAX_SITE_LINE or not _HINT.search(line) or ' said, "' in line:
        return None
    for pattern, dialect in _headers():
        if header := pattern.search(line.strip()):
            return header, dialect
    return None


def _replay(block: Block, replayed: Replayed) -> Replayed:
    found = _find_header(block.lines[0])
    assert found is not None
    header, dialect = found
    replayed.id = header["id"]
    if isinstance(dialect, str):
        replayed.site = dialect
        return replayed.refuse(NotPlayed(f"this format, {dialect}'s, is not read"))
    transcript = None
    try:
        transcript = dialect.begin(header)
        transcript.file = replayed.file
        name_site(replayed, transcript.site)
        if block.fault:
            raise block.fault
        if transcript.title:
            transcript.set_game(transcript.title)
        dialect.read(
            transcript, block.lines[1:], range(block.line + 1, block.line + len(block.lines))
        )
        find_bomb_pot(transcript)
        referee(transcript, replayed)
    except RailbirdError as fault:
        replayed.refuse(fault)
    if transcript is not None:
        replayed.id = transcript.id  # It may come below the header.
    return replayed
