"""Recognising a file's format from its text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Final

from railbird.history.faults import HistoryError
from railbird.history.limits import MAX_HEAD
from railbird.history.phh_reader import read_phh
from railbird.history.phh_tables import is_phh
from railbird.history.replayed import Replayed
from railbird.history.sites.ipoker import is_ipoker, read_ipoker
from railbird.history.sites.ohh import is_ohh, read_ohh
from railbird.history.sites.pokernow import read_pokernow
from railbird.history.sites.pokernow_log import is_pokernow
from railbird.history.sites.site_text import read_site_text, starts_hand

Reader = Callable[[Iterable[str], str], Iterator[Replayed]]

FORMAT_NAMES: Final = (
    "PHH, PokerStars, GGPoker, ClubGG, Winamax, 888poker, PartyPoker, WPN, Ignition, iPoker, "
    "CoinPoker, PokerNow CSV or Open Hand History"
)

_FORMATS: Final[tuple[tuple[Callable[[str], bool], Reader], ...]] = (
    (is_phh, read_phh),
    (is_ohh, read_ohh),
    (is_pokernow, read_pokernow),
    (is_ipoker, read_ipoker),
    (starts_hand, read_site_text),
)
_SEARCHED: Final = 10 * MAX_HEAD
"""How far to look for a hand, to tell a history with too long a head from any other large file."""


def read_text(lines: Iterator[str], file: str) -> Iterator[Replayed]:
    """Replay the hands in these lines; there are none if no format is recognised."""
    head: list[str] = []
    size = 0
    for number, line in enumerate(lines, 1):
        head.append(line)
        for recognises, read in _FORMATS:
            if recognises(line):
                if size <= MAX_HEAD:
                    return read(chain(head, lines), file)
                cause = f"more than {MAX_HEAD:,} characters come above the first hand: remove them"
                return iter([Replayed(file, number).refuse(HistoryError(cause))])
        size += len(line) + 1
        if size > _SEARCHED:
            break
    return iter(())
