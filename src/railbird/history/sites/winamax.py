"""Winamax."""

import re
from typing import Final

from railbird.history.money import Amount
from railbird.history.sites.amounts import BLINDS, MONEY, parse_money
from railbird.history.sites.dialect import AMOUNT, BOARD, CARDS, NAME, NUMBER, Dialect, Lines
from railbird.history.sites.pokerstars import summary_seat
from railbird.history.sites.transcript import Transcript, Verb

_END: Final = "(?: and is all-in)?"
_EVENT: Final = re.compile(r"\((\d+)\)#\d+$")
_STAKES: Final = re.compile(rf"{BLINDS}\)")


def _begin(header: re.Match[str]) -> Transcript:
    title = header.string[header.end() :]
    transcript = Transcript("Winamax", header["id"], title=title, wins_include_uncalled=True)
    transcript.tournament = header["kind"].startswith("Tournament")
    transcript.in_cents = not transcript.tournament
    transcript.set_time(title)
    transcript.set_currency(title)
    transcript.rounding = 1 if transcript.tournament else 0  # Stacks hold half chips, wins do not.
    transcript.anonymous = "incognito" in header["kind"].lower()
    transcript.find_blinds(_STAKES)
    return transcript


def _table(transcript: Transcript, table: str, size: int, number: int, money: str) -> None:
    transcript.set_table(table, size, number, money)
    if transcript.tournament and (event := _EVENT.search(table)):
        transcript.event = event[1]
    elif "real" in money:  # Older files print no sign, and the room deals in nothing else.
        transcript.set_currency("€")


def _total(transcript: Transcript, pot: str, amount: Amount = 0) -> None:
    transcript.pot = parse_money(pot) if re.fullmatch(MONEY, pot) else None  # Rounded, as 6.02k.
    transcript.fees = amount


WINAMAX: Final = Dialect(
    header=r"Winamax Poker - (?P<kind>.{1,200}?) - HandId: #(?P<id>[\d-]{1,60})",
    begin=_begin,
    player_lines=Lines(
        (r" folds", Verb.FOLD),
        (r" checks", Verb.CHECK),
        (rf" calls {AMOUNT}{_END}", Verb.CALL),
        (rf" bets {AMOUNT}{_END}", Verb.ADD),
        (rf" raises (?:{MONEY} )?to {AMOUNT}{_END}", Verb.RAISE_TO),
        (rf" posts ante {AMOUNT}{_END}", Verb.ANTE),
        (rf" posts small blind {AMOUNT}{_END}", Verb.SMALL_BLIND),
        (rf" posts big blind {AMOUNT}{_END}", Verb.BIG_BLIND),
        (rf" posts small blind {AMOUNT}{_END} out of position{_END}", Verb.DEAD_BLIND),
        (rf" posts big blind {AMOUNT}{_END} out of position{_END}", Verb.BOTH_BLINDS),
        (rf" (?:posts )?straddles? {AMOUNT}{_END}", Verb.STRADDLE),
        (rf" shows {CARDS}.*", Verb.SHOW),
        (rf" collected {AMOUNT} from (?:main |side )?pot(?: \d+)?", Verb.COLLECT),
    ),
    table_lines=Lines(
        (rf"Seat {NUMBER}: {NAME} \({AMOUNT}(?:, .{{1,30}} bounty)?\)", Transcript.seat),
        (rf"Dealt to {NAME} {CARDS}", Verb.DEALT),
        (rf"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*:? {BOARD}", Verb.BOARD),
        (rf"Uncalled bet \(?{AMOUNT}\)? returned to {NAME}", Verb.RETURNED),
        (r"\*\*\* SUMMARY \*\*\*", Transcript.start_summary),
        (
            rf"Table:? '(?P<table>.*)' (?P<size>\d\d?)-max (?P<money>.{{0,20}})"
            rf"Seat #?{NUMBER} is the button",
            _table,
        ),
        (rf"(?:Escape|Hold-?up) to [Pp]ot ?: (?:total )?{AMOUNT}", Transcript.drop_cash),
    ),
    summary_lines=Lines(
        (rf"Seat {NUMBER}: (?P<rest>.* showed \[.*)", summary_seat),
        (rf"Total pot (?P<pot>[^|]{{1,30}}) \| (?:No rake|Rake {AMOUNT})", _total),
        (rf"Board:? {CARDS}", Transcript.set_final_board),
    ),
    finish=Transcript.require_summary,
)
