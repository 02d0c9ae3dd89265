"""CoinPoker: PokerStars' format, with some words of its own until 2026 and more since."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from railbird.history.money import Amount
from railbird.history.sites.dialect import AMOUNT, NUMBER, Lines
from railbird.history.sites.ggpoker import GGPOKER
from railbird.history.sites.pokerstars import POKERSTARS, away, begin
from railbird.history.sites.transcript import Transcript, Verb

_ALIAS: Final = re.compile(r"[0-9a-f]{8}|Hero")
"""The exports of 2026 give each opponent a new one in every hand."""


def _begin(header: re.Match[str]) -> Transcript:
    transcript = begin(header, "CoinPoker")
    if not transcript.tournament and " play)" not in transcript.title:
        transcript.set_currency("₮")  # The older files print no sign.
        transcript.in_cents = True
    return transcript


def _tournament(transcript: Transcript, event: str, size: int, number: int) -> None:
    transcript.set_tournament(event)
    transcript.set_table(event, size, number)


def _splash(transcript: Transcript, amount: Amount) -> None:
    transcript.drop_cash(amount)
    transcript.wins_omit_drop = True


def _cash_out_once(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The room may print one cash-out several times."""
    for index, line in enumerate(lines):
        if " cashed out " not in line or line not in lines[:index]:
            yield index, line


def _finish(transcript: Transcript) -> None:
    transcript.require_summary()
    transcript.anonymous = all(map(_ALIAS.fullmatch, transcript.seats))
    transcript.unmarked_cash_outs = transcript.anonymous and not transcript.tournament


COINPOKER: Final = replace(
    POKERSTARS,
    header=r"(?i:CoinPoker Hand) #(?P<id>\d[\d-]{0,30}):",
    begin=_begin,
    player_lines=Lines(
        *POKERSTARS.player_lines.rules,
        (rf": ALLIN {AMOUNT}", Verb.ADD),
        (rf": raises {AMOUNT} and is all-in", Verb.ADD),
        (rf": RETURN {AMOUNT}", Verb.RETURNED),
        (rf": STRADDLE {AMOUNT}", Verb.STRADDLE),
        (rf": (?:posts auto big blind|AUTOBB) {AMOUNT}", Verb.LIVE_POST),
        (rf": posts small blind \(dead\) {AMOUNT}", Verb.DEAD_BLIND),
        (r": didn't post (?:small|big) blind", away),
    ),
    table_lines=Lines(
        *GGPOKER.table_lines.rules,
        (rf"(?:[A-Z]+ )?SPLASH dropped {AMOUNT}", _splash),
        (
            rf"Tournament '.*' '(?P<event>\d+)' (?P<size>\d\d?)-max Seat #{NUMBER} is the button",
            _tournament,
        ),
        (r"\*\*\* HAND CANCELLED \*\*\*", Transcript.cancel),
    ),
    prepare=_cash_out_once,
    finish=_finish,
)
