"""iPoker's hands as text, which trackers export."""

import re
from collections.abc import Iterator
from typing import Final

from railbird.history.money import Amount
from railbird.history.sites.amounts import BLINDS, MONEY, parse_money
from railbird.history.sites.dialect import AMOUNT, CARDS, NAME, NUMBER, Dialect, Lines
from railbird.history.sites.ipoker import SITE, post_big_blind
from railbird.history.sites.transcript import Transcript, Verb

_STAKES: Final = re.compile(rf" {BLINDS} ")
_EVENT: Final = re.compile(r", (\d{7,})")
_SUIT_FIRST: Final = re.compile(r"(?<=[\[ ])([CDHScdhs])(10|[2-9TJQKA])(?=[\] ])(?=[^\[]*\])")


def _begin(header: re.Match[str]) -> Transcript:
    title = header.string[header.end() :]
    transcript = Transcript(SITE, header["id"], title=title, in_cents=True)
    transcript.wins_include_uncalled = "Uncalled:N" in title
    transcript.set_time(title.replace("/GMT", " GMT"))
    if "Tournament" in title:
        transcript.set_tournament("")
    elif stakes := _STAKES.search(title):
        transcript.set_blinds(parse_money(stakes["small"]), parse_money(stakes["big"]))
        transcript.set_currency(stakes[0])
    return transcript


def _ranks_first(lines: list[str]) -> Iterator[tuple[int, str]]:
    return enumerate([_SUIT_FIRST.sub(r"\2\1", line) if "]" in line else line for line in lines])


def _table(transcript: Transcript, table: str) -> None:
    transcript.set_table(table.partition(" (Tournament:")[0])
    if transcript.tournament and (event := _EVENT.search(table)):
        transcript.event = event[1]


def _seat(transcript: Transcript, number: int, name: str, amount: Amount, rest: str) -> None:
    transcript.seat(number, name, amount)
    transcript.set_table(number=number if "DEALER" in rest else None)


def _total(transcript: Transcript, amount: Amount, rake: str) -> None:
    transcript.pot, transcript.fees = amount, parse_money(rake)


IPOKER_TEXT: Final = Dialect(
    header=r"(?<![A-Za-z_ ])GAME #(?P<id>\d{1,30})",
    begin=_begin,
    player_lines=Lines(
        (r": Fold", Verb.FOLD),
        (r": Check", Verb.CHECK),
        (rf": Call {AMOUNT}", Verb.CALL),
        (rf": (?:Bet|Raise|Allin) {AMOUNT}", Verb.ADD),
        (rf": Raise (?:\(NF\)|to) {AMOUNT}", Verb.RAISE_TO),
        (rf": Post Ante (?:Allin )?{AMOUNT}", Verb.ANTE),
        (rf": (?:Post )?SB (?:Allin )?{AMOUNT}", Verb.SMALL_BLIND),
        (rf": (?:Post )?BB (?:Allin )?{AMOUNT}", post_big_blind),
        (rf": Shows {CARDS}.*", Verb.SHOW),
        (rf": Mucks {CARDS}.*", Verb.MUCK),
        (rf": wins {AMOUNT}", Verb.COLLECT),
    ),
    table_lines=Lines(
        (rf"Seat {NUMBER}: {NAME} \({AMOUNT} in chips\)(?P<rest>.*)", _seat),
        (rf"Dealt to {NAME} {CARDS}", Verb.DEALT),
        (rf"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* {CARDS}", Verb.BOARD),
        (r"Table (?P<table>.*)", _table),
        (rf"Total pot {AMOUNT} Rake (?P<rake>{MONEY})", _total),
    ),
    prepare=_ranks_first,
    finish=Transcript.require_summary,
    chat=(" said", " says"),
)
