"""Text files of hands, from any mix of the rooms that have a `Dialect`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final

from railbird.errors import RailbirdError
from railbird.history.faults import NotPlayed
from railbird.history.limits import MAX_SITE_LINE
from railbird.history.lines import Block, split_blocks
from railbird.history.replayed import Replayed
from railbird.history.sites.dialect import Dialect
from railbird.history.sites.ggpoker import GGPOKER
from railbird.history.sites.partypoker import PARTYPOKER
from railbird.history.sites.poker888 import POKER888
from railbird.history.sites.pokerstars import POKERSTARS
from railbird.history.sites.referee import referee
from railbird.history.sites.winamax import WINAMAX

DIALECTS: Final = (GGPOKER, POKERSTARS, WINAMAX, PARTYPOKER, POKER888)
"""A header goes to the first that matches it."""

_NOT_READ: Final = {
    "Full Tilt": r"(?:Full Tilt Poker|FullTiltPoker) Game #(?P<id>\d{1,30})",
    "Ignition": r"^(?:Ignition|Bovada|Bodog)(?:\.\w+)? Hand #(?P<id>\w{1,30})",
    "Absolute Poker": r"^Stage #(?P<id>\w{1,30}):",
}
_HINT: Final = re.compile(r"Hand|HAND|Game #|GAME #|Stage #")


def starts_hand(line: str) -> bool:
    return _find_header(line) is not None


def read_site_text(lines: Iterable[str], file: str) -> Iterator[Replayed]:
    blocks = split_blocks(lines, starts_hand)
    next(blocks)  # A mail's header, or nothing.
    for block in blocks:
        yield _replay(block, Replayed(file, block.line))


@cache
def _headers() -> list[tuple[re.Pattern[str], Dialect | str]]:
    unread = [(re.compile(header), site) for site, header in _NOT_READ.items()]
    return [*unread, *[(re.compile(dialect.header), dialect) for dialect in DIALECTS]]


def _find_header(line: str) -> tuple[re.Match[str], Dialect | str] | None:
    """A header may start in mid-line, where a client crashed, but not inside chat."""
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
    try:
        if isinstance(dialect, str):
            replayed.site = dialect
            raise NotPlayed(f"this format, {dialect}'s, is not read")
        transcript = dialect.begin(header)
        replayed.site = transcript.site
        if block.fault:
            raise block.fault
        if transcript.title:
            transcript.set_game(transcript.title)
        dialect.read(
            transcript, block.lines[1:], range(block.line + 1, block.line + len(block.lines))
        )
        referee(transcript, replayed)
    except RailbirdError as fault:
        replayed.refuse(fault)
    return replayed
