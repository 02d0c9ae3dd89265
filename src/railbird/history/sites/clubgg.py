"""ClubGG: GGPoker's format, with no rake printed, and each street printed once for each board."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Final

from railbird.history.faults import HistoryError
from railbird.history.sites.ggpoker import GGPOKER
from railbird.history.sites.pokerstars import begin
from railbird.history.sites.rooms import CLUBGG_NUMBER
from railbird.history.sites.transcript import Transcript

_STREET: Final = re.compile(r"\*\*\* (FLOP|TURN|RIVER) ")
_SPELT_OUT: Final = re.compile(r"hold.?em|omaha|short ?deck|pot.?limit", re.IGNORECASE)
"""Release 0.1.0 read such games, as those of a site "Poker", and they keep that identity."""


def _begin(header: re.Match[str]) -> Transcript:
    transcript = begin(header, "Poker" if _SPELT_OUT.search(header.string) else "ClubGG")
    # Who has checked may raise an all-in of less than a full bet.
    transcript.rules = replace(transcript.rules, short_raises=True)
    return transcript


def _once_each(lines: list[str]) -> Iterator[tuple[int, str]]:
    """A street's second copy gives the second board, and repeats the betting."""
    starts = [index for index, line in enumerate(lines) if line.startswith("***")]
    betting: dict[str, list[str]] = {}
    for start, end in pairwise([0, *starts, len(lines)]):
        street = _STREET.match(lines[start]) if start < end else None
        body = [line.strip() for line in lines[start + 1 : end] if ": shows" not in line]
        if street is None or street[1] not in betting:
            yield from enumerate(lines[start:end], start)
            betting |= {street[1]: body} if street else {}
        else:
            yield start, lines[start].replace("***", "*** SECOND", 1)
            if any(body) and body != betting[street[1]]:
                raise HistoryError(f"the two boards' {street[1].lower()}s differ in their betting")


def _finish(transcript: Transcript) -> None:
    transcript.require_summary()
    transcript.fees = transcript.fees or None


CLUBGG: Final = replace(
    GGPOKER,
    header=rf"Poker Hand #(?P<id>{CLUBGG_NUMBER}):",
    begin=_begin,
    prepare=_once_each,
    finish=_finish,
)
