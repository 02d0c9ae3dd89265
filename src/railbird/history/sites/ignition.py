"""Ignition, Bovada and Bodog. Players are named for their positions, and all cards are printed."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Final

from railbird.history.faults import HistoryError
from railbird.history.money import Amount
from railbird.history.replayed import IGNITION, OWNER_MARK
from railbird.history.sites.amounts import BLINDS, MONEY, parse_money
from railbird.history.sites.card_names import CardNames
from railbird.history.sites.dialect import AMOUNT, BOARD, CARDS, NAME, NUMBER, Dialect, Lines
from railbird.history.sites.transcript import Transcript, Verb

_WHY: Final = r"(?: ?\([\w -]{1,30}\))?"  # (timeout), (raise), (Blind Disconnected)
_CLOCKWISE: Final = (
    "Small Blind",
    "Big Blind",
    "UTG",
    *[f"UTG+{n}" for n in range(1, 8)],
    "Dealer",
)
_BLINDS: Final = {
    "Small Blind": Verb.SMALL_BLIND,
    "Dealer": Verb.SMALL_BLIND,
    "Big Blind": Verb.BIG_BLIND,
}
_EVENT: Final = re.compile(r"Tournament #([\w-]+)")
_ODD_STAKES: Final[dict[Amount, Amount]] = {
    Decimal("0.02"): Decimal("0.05"),
    Decimal("0.1"): Decimal("0.25"),
}
_TABLE: Final = re.compile(r"(?:TBL|ID)#(\d+)")
_LEVEL: Final = re.compile(rf"\({BLINDS}\)")


def _begin(header: re.Match[str]) -> Transcript:
    title = header.string[header.end() :]
    transcript = Transcript(IGNITION, header["id"], in_cents=True)
    # A tournament may give its speed in place of its limit.
    usual = "Pot Limit" if "OMAHA" in title else "No Limit"
    transcript.title = title if "Limit" in title else f"{usual} {title}"
    transcript.button = len(_CLOCKWISE)
    transcript.set_time(title)
    if table := _TABLE.search(title):
        transcript.set_table(table[1])
    if event := _EVENT.search(title):
        transcript.set_tournament(event[1])
        transcript.set_table(f"{event[1]} {transcript.table}")
    transcript.find_blinds(_LEVEL)
    return transcript


def _tidy(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The owner's name has one space or two, and some files print a line several times."""
    has_streets = any([line.startswith("*** FLOP") for line in lines])
    last = ""
    for index, printed in enumerate(lines):
        line = " ".join(printed.split())
        may_repeat = "Side" in line or (not has_streets and "Check" in line)
        if line != last or may_repeat:
            yield index, line
        last = line


def _deal(transcript: Transcript) -> None:
    """A post that takes a player's last chip is only called an all-in."""
    antes = {move.name for move in transcript.moves if move.verb is Verb.ANTE}
    for place, move in enumerate(transcript.moves):
        if move.verb is Verb.ADD:
            blind = _BLINDS.get(move.name.removesuffix(OWNER_MARK), Verb.LIVE_POST)
            verb = Verb.ANTE if antes and move.name not in antes else blind
            transcript.moves[place] = move._replace(verb=verb)


def _seat(transcript: Transcript, number: int, name: str, stack: str, amount: Amount) -> None:
    """A tournament's seat numbers are those of its entrants, so the position gives the order."""
    position = name.removesuffix(OWNER_MARK)
    if position not in _CLOCKWISE:
        raise HistoryError(f"seat {number} is not named for a position")
    transcript.seat(_CLOCKWISE.index(position) + 1, name, amount)
    transcript.set_currency(stack)


def _show(transcript: Transcript, name: str) -> None:
    """The line has the best five cards, not the player's own."""
    for move in transcript.moves:
        if move.verb is Verb.DEALT and move.name == name:
            transcript.add(Verb.SHOW, name, cards=move.cards)
            return


def _board(transcript: Transcript, cards: CardNames) -> None:
    """Old files print each street's cards twice."""
    dealt = {card for move in transcript.moves if move.verb is Verb.BOARD for card in move.cards}
    if not dealt.issuperset(cards):
        transcript.add(Verb.BOARD, cards=cards)


def _total(transcript: Transcript, amount: Amount, rake: str = "") -> None:
    transcript.pot = amount
    transcript.fees = parse_money(rake) if rake else None


def _finish(transcript: Transcript) -> None:
    if not transcript.in_summary:  # It is empty where the owner has left a Zone table.
        raise HistoryError("the hand is cut short: its summary is missing", transcript.line)
    transcript.unmarked_streets = all([move.verb is not Verb.BOARD for move in transcript.moves])
    if not transcript.big_blind:
        # Needed where the big blind is posted short.
        small = next((m.amount for m in transcript.moves if m.verb is Verb.SMALL_BLIND), 0)
        transcript.big_blind = _ODD_STAKES.get(small, 0)


IGNITION_TEXT: Final = Dialect(
    header=r"(?i:(?:Ignition|Bovada|Bodog)(?:[. ]\w{2,6})? Hand) #(?P<id>\w{1,30})",
    begin=_begin,
    player_lines=Lines(
        (rf" : Card dealt to a spot {CARDS}", Verb.DEALT),
        (rf" : Folds?{_WHY}(?: & [Ss]hows .*)?", Verb.FOLD),
        (rf" : Checks?{_WHY}", Verb.CHECK),
        (rf" : Calls?{_WHY} {AMOUNT}", Verb.CALL),
        (rf" : (?:Raises|All-in){_WHY} {MONEY} to {AMOUNT}", Verb.RAISE_TO),
        (rf" : Raises{_WHY} {AMOUNT}", Verb.RAISE_TO),
        (rf" : (?:Bets(?: chip info)?|All-in){_WHY} {AMOUNT}", Verb.ADD),
        (rf" : Ante chip {AMOUNT}", Verb.ANTE),
        (rf" : (?:Ante/)?Small [Bb]lind {AMOUNT}", Verb.SMALL_BLIND),
        (rf" : Big [Bb]lind(?:/Bring in)? {AMOUNT}", Verb.BIG_BLIND),
        (rf" : Posts chip {AMOUNT}", Verb.LIVE_POST),
        (rf" : Posts dead chip {AMOUNT}", Transcript.post_missed),
        (rf" : Return uncalled portion of bet {AMOUNT}", Verb.RETURNED),
        (r" : Showdown \[.*", _show),
        (r" : Mucks.*", Verb.MUCK),
        (rf" : Hand [Rr]esult(?:-Side [Pp]ot)? {AMOUNT}", Verb.COLLECT),
    ),
    table_lines=Lines(
        (rf"Seat {NUMBER}: {NAME} \((?P<stack>{AMOUNT}) in chips\)", _seat),
        (rf"\*\*\* (?:FLOP|TURN|RIVER) \*\*\* {BOARD}", _board),
        (rf"Card (?:dealt to|to the) table {CARDS}", _board),
        (r"\*\*\* HOLE CARDS \*\*\*", _deal),
        (r"\*\*\* SUMMARY \*\*\*", Transcript.start_summary),
        (rf"Total Pot\({AMOUNT}\)(?: \| Rake \((?P<rake>{MONEY})\))?.*", _total),
        (rf"Board {CARDS}", Transcript.set_final_board),
    ),
    prepare=_tidy,
    finish=_finish,
)
