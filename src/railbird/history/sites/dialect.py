"""A room's text format as tables of patterns, and the one loop that reads by them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final

from railbird.history.faults import HistoryError
from railbird.history.limits import MAX_SITE_LINE
from railbird.history.sites.amounts import MONEY, parse_money
from railbird.history.sites.card_names import split_cards
from railbird.history.sites.transcript import Transcript, Verb

Meaning = Verb | Callable[..., None]
"""A move to add, or a function of the transcript. Either is given the pattern's groups."""

AMOUNT: Final = rf"(?P<amount>{MONEY})"
CARDS: Final = r"\[(?P<cards>[^\]]*)\]"
BOARD: Final = r"(?P<cards>\[.*\])"
NAME: Final = r"(?P<name>.{0,100})"
NUMBER: Final = r"(?P<number>\d{1,9})"

_AFTER_NAME: Final = re.compile(r': |" | said, | ')
_SPACES: Final = re.compile("[ \u00a0]+")
_LONGEST_NEW_NAME: Final = 60
_SIDE_DEAL: Final = re.compile(
    r"\b(?:cash(?:e[sd])?[ -]?outs?|insur[ae]\w*|bount(?:y|ies))\b", re.I
)
_SUM: Final = re.compile(r"(?<![\w.,-])-?\d[\d.,]*+(?![%-])")
"""Neither a percentage nor the name of the 7-2 bounty."""
_GROUPS: Final[dict[str, Callable[[str], object]]] = {
    "amount": parse_money,
    "small": parse_money,
    "big": parse_money,
    "cards": split_cards,
    "number": int,
    "size": int,
}


class Lines:
    """Patterns for whole lines, each with its meaning. The first that matches counts.

    Groups named `amount`, `small`, `big`, `cards`, `number` and `size` arrive parsed.
    """

    def __init__(self, *rules: tuple[str, Meaning]) -> None:
        self.rules: Final = rules
        self._patterns: list[tuple[re.Pattern[str], Meaning]] = []
        self.parse: Final = lru_cache(maxsize=2048)(self._parse)

    def _parse(self, text: str) -> tuple[Meaning, dict[str, Any]] | None:
        if not self._patterns:  # Compiled on first use, so that other formats start quickly.
            self._patterns = [(re.compile(pattern), meaning) for pattern, meaning in self.rules]
        for pattern, meaning in self._patterns:
            if match := pattern.fullmatch(text):
                groups = match.groupdict().items()
                return meaning, {
                    key: _GROUPS.get(key, str)(value) for key, value in groups if value is not None
                }
        # Only now, because a name may hold two spaces.
        tidy = _SPACES.sub(" ", text)
        return None if tidy == text else self._parse(tidy)


@dataclass(frozen=True)
class Dialect:
    """How one room writes a hand. Lines that no pattern knows are chat, and are passed over."""

    header: str
    """A pattern for the start of a hand, with the group `id`."""
    begin: Callable[[re.Match[str]], Transcript]
    """Makes the transcript from the header's match."""
    player_lines: Lines
    """What may follow a seated player's name."""
    table_lines: Lines
    summary_lines: Lines | None = None
    """These replace `table_lines` once the summary has started."""
    prepare: Callable[[list[str]], Iterable[tuple[int, str]]] = enumerate
    """Mends a hand's lines, and gives each with its index among the original ones."""
    finish: Callable[[Transcript], None] | None = None
    chat: tuple[str, ...] = (": ", " said", " says")
    """What comes between a player's name and words that they typed."""

    def read(self, transcript: Transcript, lines: list[str], numbers: Sequence[int]) -> None:
        """Add to the transcript what these lines say; `numbers` are their places in the file."""
        names: list[str] = []
        try:
            for index, line in self.prepare(lines):
                if len(names) != len(transcript.seats):
                    names = sorted(transcript.seats, key=len, reverse=True)
                if line and len(line) <= MAX_SITE_LINE:
                    transcript.line = numbers[index]
                    self._read_line(transcript, line.strip(), names)
        except HistoryError as fault:
            fault.line = fault.line or transcript.line
            raise
        if self.finish is not None:
            self.finish(transcript)

    def _read_line(self, transcript: Transcript, line: str, names: list[str]) -> None:
        # Names may hold anything, so they are looked up, not matched.
        for name in names:
            if line.startswith(name) and (found := self.player_lines.parse(line[len(name) :])):
                _note(transcript, found[0], {"name": name, **found[1]})
                return
        rules = (transcript.in_summary and self.summary_lines) or self.table_lines
        if found := rules.parse(line):
            _note(transcript, *found)
        elif not transcript.in_summary and (cut := self._end_of_new_name(line)):
            self._read_line(transcript, line, [line[:cut]])
        elif _SIDE_DEAL.search(line) and self._is_payment(line, names):
            transcript.unread_payment = transcript.unread_payment or (transcript.line, line)

    def _is_payment(self, line: str, names: list[str]) -> bool:
        """Nothing else checks money beside the pot, so to pass it over would give a wrong net."""
        rests = [line[len(name) :] for name in names if line.startswith(name)]
        if not rests or rests[0][:1].isalnum() or any([r.startswith(self.chat) for r in rests]):
            return False
        words = rests[0]
        for name in names:  # Somebody may be called "Bounty 7".
            words = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "", words)
        return bool(_SIDE_DEAL.search(words) and _SUM.search(words))

    def _end_of_new_name(self, line: str) -> int:
        """Somebody who has just joined may play without being listed among the seats."""
        for gap in _AFTER_NAME.finditer(line, 1, _LONGEST_NEW_NAME):
            if self.player_lines.parse(line[gap.start() :]):
                return gap.start()
            if gap[0] != " ":
                break  # What follows is chat.
        return 0


def _note(transcript: Transcript, meaning: Meaning, groups: dict[str, Any]) -> None:
    if isinstance(meaning, Verb):
        transcript.add(meaning, **groups)
    else:
        meaning(transcript, **groups)
