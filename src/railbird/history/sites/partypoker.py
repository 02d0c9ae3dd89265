"""PartyPoker: the client's files, its mailed and exported ones, and trackers' copies."""

import re
from collections.abc import Iterator
from typing import Final

from railbird.history.faults import HistoryError
from railbird.history.money import Amount
from railbird.history.sites.amounts import MONEY, parse_money
from railbird.history.sites.card_names import CardNames
from railbird.history.sites.dialect import AMOUNT, CARDS, NAME, NUMBER, Dialect, Lines
from railbird.history.sites.seating import post_unprinted_blinds
from railbird.history.sites.transcript import Transcript, Verb

_CHIPS: Final = rf" *[\[(] ?{AMOUNT}(?: chips)? ?[\])]\.?"
_STAKES: Final = re.compile(rf"(?:^|Blinds(?:-Antes)?\()({MONEY})([KM]?)/({MONEY})([KM]?)")
_EVENT: Final = re.compile(r"(?:Trny: ?|Tournament #)(\d+)")
_SCALES: Final = {"": 1, "K": 1000, "M": 1_000_000}
_POT: Final = re.compile(rf"(Pot(?: \d+)?|Rake): {AMOUNT}")
_TOTALS: Final = re.compile(rf"bet ({MONEY}), collected ({MONEY})")
_GLUED: Final = re.compile(
    r"(?<= is sitting out)(?=\S)|(?<=[a-z]{3}\.)(?=[^\s.][^.]{0,40} wins [$€\d])"
)


def _begin(header: re.Match[str]) -> Transcript:
    return Transcript("PartyPoker", header["id"], wins_include_uncalled=True)


def _unglue(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The Mac client leaves out some line ends."""
    for index, line in enumerate(lines):
        glued = "sitting out" in line or line.count(" wins ") > 1
        for part in _GLUED.split(line) if glued else (line,):
            yield index, part


def _game(transcript: Transcript, title: str) -> None:
    if transcript.variant is not None or transcript.seats:
        return
    transcript.set_game(title)
    transcript.set_time(title)
    transcript.set_currency(title)
    transcript.in_cents = True
    _find_event(transcript, title)
    _blinds(transcript, title)


def _find_event(transcript: Transcript, title: str) -> None:
    if event := _EVENT.search(title):
        transcript.set_tournament(event[1])
    elif "Tourn" in title or "Buy-in" in title:
        transcript.set_tournament("")


def _table(transcript: Transcript, table: str, money: str, number: int | None = None) -> None:
    transcript.set_table(table, number=number, money=money)
    if transcript.tournament and not transcript.event and (event := re.search(r"\d{6,}", table)):
        transcript.event = event[0]


def _seat(transcript: Transcript, number: int, name: str, stack: str, amount: Amount) -> None:
    transcript.seat(number, name, amount)
    transcript.set_currency(stack)  # An exported hand's stakes have no sign.


def _blinds(transcript: Transcript, text: str) -> None:
    if stakes := _STAKES.search(text):
        small, big = [parse_money(stakes[at]) * _SCALES[stakes[at + 1]] for at in (1, 3)]
        transcript.set_blinds(small, big)


def _pots(transcript: Transcript, pots: str) -> None:
    for label, amount in _POT.findall(pots):
        if label == "Rake":
            transcript.fees = parse_money(amount)
        else:
            transcript.pot = (transcript.pot or 0) + parse_money(amount)


def _balance(transcript: Transcript, name: str, amount: Amount = 0, cards: CardNames = ()) -> None:
    if amount:
        transcript.add(Verb.WON, name, amount)
    if cards:
        transcript.add(Verb.SHOW, name, cards=cards)


def _cashed_out(transcript: Transcript, name: str, sums: str, cards: CardNames = ()) -> None:
    if totals := _TOTALS.search(sums):
        transcript.cash_outs.pop(name, None)  # The summary's total replaces the earlier lines.
        transcript.cash_out(name, parse_money(totals[2]))
        transcript.nets[name] = parse_money(totals[2]) - parse_money(totals[1])
    elif name not in transcript.cash_outs:
        raise HistoryError(f"{name} cashes out, but no line says for how much")
    _balance(transcript, name, cards=cards)


def _all_in(transcript: Transcript, name: str) -> None:
    """The line after an all-in, whose amount is the whole stack even if it was printed short."""
    own = [move for move in transcript.moves if move.name == name]
    if own and own[-1] is transcript.moves[-1]:
        transcript.moves[-1] = own[-1]._replace(all_in=True)


def _no_small_blind(transcript: Transcript) -> None:
    transcript.add(Verb.NO_SMALL_BLIND)


def _finish(transcript: Transcript) -> None:
    # The mailed format cuts a name at its first space, in some lines only.
    transcript.match_unlisted(lambda name: name.partition(" ")[0])
    if transcript.tournament and transcript.pot is not None:
        # It also passes amounts through 32-bit floats, and then drops the fraction.
        transcript.rounding = len(transcript.seats) + int(transcript.pot) // 2**21
    post_unprinted_blinds(transcript)


PARTYPOKER: Final = Dialect(
    header=r"\*{5} Hand History [Ff]or Game (?P<id>\w{1,40})",
    begin=_begin,
    player_lines=Lines(
        (r" folds\.?", Verb.FOLD),
        (r" checks\.?", Verb.CHECK),
        (rf" calls{_CHIPS}", Verb.CALL),
        (rf" (?:bets|raises|is all-In){_CHIPS}", Verb.ADD),
        (rf" raises {MONEY} to {AMOUNT}", Verb.RAISE_TO),
        (r" is all-In\.?", _all_in),
        (rf" posts ante(?: of)?{_CHIPS}", Verb.ANTE),
        (rf" posts small blind{_CHIPS}", Verb.SMALL_BLIND),
        (rf" posts (?:big|button) blind{_CHIPS}", Verb.BIG_BLIND),
        (rf" posts big blind \+ dead{_CHIPS}", Verb.BOTH_BLINDS),
        (rf" posts straddle{_CHIPS}", Verb.STRADDLE),
        (rf" shows *{CARDS}.*", Verb.SHOW),
        (rf" doesn't show *{CARDS}.*", Verb.MUCK),
        (rf" wins +{AMOUNT}(?: chips)?(?: +from .*| with .*|\.)?", Verb.COLLECT),
        (r" Cash-out Premium % is .*", Transcript.pass_over),
        (rf" Cashout Amount is {AMOUNT}", Transcript.cash_out),
        (rf" Cashed out +balance (?P<sums>[^\[]*)(?:{CARDS}.*)?", _cashed_out),
        (rf" balance (?:[^\[]*?collected {AMOUNT})?[^\[]*(?:{CARDS}.*)?", _balance),
    ),
    table_lines=Lines(
        (rf"[Ss]eat ?{NUMBER}: {NAME} \( ?(?P<stack>{AMOUNT}) ?\)(?: - .*)?", _seat),
        (rf"Dealt to {NAME} {CARDS}", Verb.DEALT),
        (rf"\*\* Dealing (?i:flop|turn|river) \*\*[ :]+{CARDS}", Verb.BOARD),
        (rf"Seat {NUMBER} is the button", Transcript.set_table),
        (r"Total number of players : \d+ ?/ ?(?P<size>\d\d?)", Transcript.set_table),
        (
            rf"Table (?P<table>.*)\( ?(?P<money>\w+) Money ?\)"
            rf"(?: -- Seat {NUMBER} is the button)?",
            _table,
        ),
        (r"(?P<text>Blinds(?:-Antes)?\(.*)", _blinds),
        (r"Trny: ?(?P<event>\d+) .*", Transcript.set_tournament),
        (r"(?P<pots>(?:Main|Side) Pot[ \d]*: .*)", _pots),
        (rf"Board: {CARDS}", Transcript.set_final_board),
        (r"There is no Small Blind in this hand.*", _no_small_blind),
        (r"(?P<title>[^-]*-.*\d:\d\d:\d\d.*)", _game),
    ),
    prepare=_unglue,
    finish=_finish,
)
