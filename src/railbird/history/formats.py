"""Recognising a file's format from its text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Final

from railbird.history.phh_reader import is_phh, read_phh
from railbird.history.replayed import Replayed
from railbird.history.sites.ohh import is_ohh, read_ohh
from railbird.history.sites.pokernow import is_pokernow, read_pokernow
from railbird.history.sites.site_text import read_site_text, starts_hand

Reader = Callable[[Iterable[str], str], Iterator[Replayed]]

FORMAT_NAMES: Final = (
    "PHH, PokerStars, GGPoker, Winamax, 888poker, PartyPoker, PokerNow CSV or Open Hand History"
)

_FORMATS: Final[tuple[tuple[Callable[[str], bool], Reader], ...]] = (
    (is_phh, read_phh),
    (is_ohh, read_ohh),
    (is_pokernow, read_pokernow),
    (starts_hand, read_site_text),
)
_HEAD_SIZE: Final = 200_000
"""How many characters may come before the first hand, as a mail's header does."""


def read_text(lines: Iterator[str], file: str) -> Iterator[Replayed]:
    """Replay the hands in these lines; there are none if no format is recognised."""
    head: list[str] = []
    size = 0
    for line in lines:
        head.append(line)
        for recognises, read in _FORMATS:
            if recognises(line):
                return read(chain(head, lines), file)
        size += len(line) + 1
        if size > _HEAD_SIZE:
            break
    return iter(())
