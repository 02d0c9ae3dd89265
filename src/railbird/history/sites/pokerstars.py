"""PokerStars, and the many rooms and converters that copy its format."""

import re
from typing import Final

from railbird.history.money import Amount
from railbird.history.sites.amounts import BLINDS, CURRENCY, MONEY, parse_money
from railbird.history.sites.card_names import split_cards
from railbird.history.sites.dialect import AMOUNT, BOARD, CARDS, NAME, NUMBER, Dialect, Lines
from railbird.history.sites.transcript import Transcript, Verb

_WHY: Final = r"(?: \([a-z -]{1,20}\))?"  # (disconnect), (timeout)
_END: Final = rf"(?:,? and is (?i:all.?in)| and has reached the .{{1,30}} cap)?{_WHY}"
_POSTS: Final = ": posts (?:the |an? )?"
_OF: Final = " (?:of )?"
_STREET: Final = "(?:FLOP|TURN|RIVER)"
_CLUB: Final = re.compile(r"\{.*\}")
"""A Home Game's, which may be named anything."""
_STAKES: Final = re.compile(rf"\({BLINDS}")
_EVENT: Final = re.compile(r"(?i:tournament) #(\w{0,30})")
_CAP: Final = re.compile(rf" - {AMOUNT} Cap")
_FEE: Final = re.compile(rf"\| (?!Main|Side|STP)(?P<kind>[A-Za-z ]{{3,20}}?) {AMOUNT}")
_HELD: Final = re.compile(
    r"(showed|mucked) \[(?P<cards>[^\]]*?)(?:-\w[^\]]*)?\]"
)  # May add -best five.
_WON: Final = re.compile(rf"(?:won|collected) \({AMOUNT}\)")


def begin(header: re.Match[str], site: str = "") -> Transcript:
    site = site or header["site"]
    title = _CLUB.sub("", header.string[header.end() :])
    transcript = Transcript(site, header["id"], title=title)
    transcript.ambiguous_raises = transcript.anonymous = site.startswith("Run It Once")
    transcript.set_time(title)
    if event := _EVENT.search(title):
        transcript.set_tournament(event[1])
    else:
        transcript.set_currency(title)
        transcript.in_cents = bool(re.search(CURRENCY, title))
    transcript.find_blinds(_STAKES)
    if cap := _CAP.search(title):
        transcript.cap = parse_money(cap["amount"])
    return transcript


def _seat(transcript: Transcript, number: int, name: str, amount: Amount, rest: str) -> None:
    transcript.seat(number, name, amount)
    if "sitting out" in rest or "out of hand" in rest:
        away(transcript, name)


def away(transcript: Transcript, name: str) -> None:
    transcript.away.add(name)


def _total(transcript: Transcript, amount: Amount, rest: str) -> None:
    transcript.pot = amount
    fees = {fee["kind"]: parse_money(fee["amount"]) for fee in _FEE.finditer(rest)}
    transcript.fees, transcript.tax = sum(fees.values()), fees.get("Tax", 0)


def summary_seat(
    transcript: Transcript,
    number: int,
    rest: str,
    wins: re.Pattern[str] = _WON,
    folders_were_dealt: bool = True,
) -> None:
    """A summary's line on one seat: it alone has the mucked cards, and in some rooms the win."""
    for name, seat in transcript.seats.items():
        if seat.number == number and rest.startswith(name):
            outcome = rest[len(name) :]
            if held := _HELD.search(outcome):
                verb = Verb.SHOW if held[1] == "showed" else Verb.MUCK
                transcript.add(verb, name, cards=split_cards(held["cards"]))
            if folders_were_dealt and " folded " in outcome and name not in transcript.away:
                transcript.add(Verb.DEALT, name)
            for won in wins.finditer(outcome):
                transcript.add(Verb.WON, name, parse_money(won["amount"]))


POKERSTARS: Final = Dialect(
    header=(
        r"(?P<site>(?i:PokerStars)|^[A-Z][A-Za-z0-9. ]{1,24}?)"
        r"(?i:(?: Zoom| Home Game| Home| Rush)? ?(?:Hand|Game)) #(?P<id>\w{1,30}):"
    ),
    begin=begin,
    player_lines=Lines(
        (rf": folds(?: (?:& shows )?{CARDS})?{_WHY}", Verb.FOLD),
        (rf": checks{_WHY}", Verb.CHECK),
        (rf": calls {AMOUNT}{_END}", Verb.CALL),
        (rf": bets {AMOUNT}{_END}", Verb.ADD),
        (rf": raises (?:{MONEY} )?to {AMOUNT}{_END}", Verb.RAISE_TO),
        (rf"{_POSTS}(?:(?:bomb pot )?ante|bomb pot){_OF}{AMOUNT}{_END}", Verb.ANTE),
        (rf"{_POSTS}small blind{_OF}{AMOUNT}{_END}", Verb.SMALL_BLIND),
        (rf"{_POSTS}(?:big|button) blind{_OF}{AMOUNT}{_END}", Verb.BIG_BLIND),
        (rf": posts (?:small & big blinds )?{AMOUNT}{_END}", Verb.BOTH_BLINDS),
        (rf"{_POSTS}(?:missed|dead) blind{_OF}{AMOUNT}{_END}", Verb.DEAD_BLIND),
        (rf"(?:{_POSTS}|: )straddles?{_OF}{AMOUNT}{_END}", Verb.STRADDLE),
        (rf":? shows {CARDS}.*", Verb.SHOW),
        (rf": mucks (?:hand|{CARDS}.*)", Verb.MUCK),
        (r": (?:sits|is sitting) out", away),
        (rf":? collected \(?{AMOUNT}\)? from (?:main |side )?pot(?:[- ]\d+)?", Verb.COLLECT),
        (rf":? cashed out the hand for {AMOUNT}(?: \|.*)?", Transcript.cash_out),
    ),
    table_lines=Lines(
        (rf"Seat {NUMBER}: {NAME} \({AMOUNT} (?i:in chips)(?P<rest>.*)", _seat),
        (rf"{NAME} (?:will be allowed to play after the button|is sitting out)", away),
        (rf"Dealt to (?P<name>.{{0,100}}?) {CARDS}", Verb.DEALT),
        (rf"\*\*\* (?:FIRST )?{_STREET}(?: 1)? \*\*\* {BOARD}", Verb.BOARD),
        (rf"\*\*\* (?P<run>SECOND|THIRD) {_STREET} \*\*\* {BOARD}", Transcript.rerun),
        (rf"\*\*\* {_STREET} (?P<run>[23]) \*\*\* {BOARD}", Transcript.rerun),
        (rf"Uncalled bet \({AMOUNT}\) returned to {NAME}", Verb.RETURNED),
        (r"\*\*\* SUMMARY \*\*\*", Transcript.start_summary),
        (
            r"Table (?:ID )?'(?P<table>.*)'(?: (?P<size>\d\d?)-[Mm]ax)?"
            rf"(?: \((?P<money>\w+) Money\))?(?: Seat #{NUMBER} is the button)?",
            Transcript.set_table,
        ),
        (rf"(?:STP added:|Cash Drop to Pot ?: total) {AMOUNT}", Transcript.drop_cash),
        (r"Hand cancell?ed", Transcript.cancel),
    ),
    summary_lines=Lines(
        (rf"Seat {NUMBER}: (?P<rest>.*)", summary_seat),
        (rf"Total pot {AMOUNT}(?P<rest>.*)", _total),
        (rf"(?:FIRST )?Board {CARDS}", Transcript.set_final_board),
    ),
    finish=Transcript.require_summary,
    chat=(" said", " says"),
)
