"""PokerNow's CSV logs, which run from the newest line to the oldest."""

import csv
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Final

from railbird.errors import RailbirdError
from railbird.game.rules import HouseRules
from railbird.history.faults import HistoryError
from railbird.history.limits import MAX_SITE_LINE
from railbird.history.lines import Block, split_blocks
from railbird.history.replayed import Replayed
from railbird.history.sites.amounts import parse_money
from railbird.history.sites.card_names import CardNames, split_cards
from railbird.history.sites.dialect import AMOUNT, Dialect, Lines
from railbird.history.sites.referee import referee
from railbird.history.sites.transcript import Transcript, Verb

_RULES: Final = HouseRules(short_raises=True, folds_out_of_turn=True)
_COLUMNS: Final = re.compile(r"\W{0,6}(?:(?:entry|at|order)\b\W{0,6}){2}", re.IGNORECASE)
_DELIMITER: Final = re.compile("[,;\t]")
_START: Final = re.compile(r"-- starting hand #(?P<id>\d{1,18})")
_MARKER: Final = re.compile(r"-- (starting|ending) hand #(\d{1,18})")
_DEALER: Final = re.compile(r'\(dealer: "(.*)"\)')
_STACK: Final = re.compile(r'#(\d{1,2}) "(.{1,150}?)" \(([\d.,]{1,30})\)(?: \| |$)')
_SHOWN: Final = re.compile(r'"(.*)" shows an? (.*)\.')
_OWN_CARDS: Final = "Your hand is "
_END: Final = r"(?: and go all in)?"
_STREET: Final = "(?i:flop|turn|river)"
_MOST_OWNER_NAMES: Final = 1000


def is_pokernow(line: str) -> bool:
    return bool(_is_header(line) or _MARKER.match(line, 1) or _MARKER.match(line))


def read_pokernow(lines: Iterable[str], file: str) -> Iterator[Replayed]:
    """Replay the hands, oldest first."""
    # A nameless SQLite database spills to disk, so a log of any length can be turned round.
    with closing(sqlite3.connect("", check_same_thread=False)) as log:
        log.execute("CREATE TABLE log (entry TEXT)")
        log.executemany("INSERT INTO log VALUES (?)", zip(_entries(lines)))
        length = log.execute("SELECT count(*) FROM log").fetchone()[0]

        def entries(order: str) -> Iterator[str]:
            return (row[0] for row in log.execute(f"SELECT entry FROM log ORDER BY rowid {order}"))

        order = "DESC" if _is_newest_first(entries("ASC")) else "ASC"
        owner = _owner_names(entries(order))
        places = range(length, 0, -1) if order == "DESC" else range(1, length + 1)
        for block in split_blocks(entries(order), _START.match):
            numbers = places[block.line - 1 :]
            if block.lines and (start := _START.match(block.lines[0])):
                replayed = Replayed(file, numbers[0], start["id"], site="PokerNow")
                yield _replay(block, numbers, start, owner, replayed)
            elif ends := [end for line in block.lines if (end := _MARKER.match(line))]:
                cut = HistoryError("the hand is cut short: its start is missing")
                yield Replayed(file, numbers[0], ends[0][2], site="PokerNow").refuse(cut)


def _entries(lines: Iterable[str]) -> Iterator[str]:
    """Each line's `entry`. No entry spans lines, so a stray quote costs only its own."""
    delimiter, column = ",", 0
    for line in lines:
        if _is_header(line) and (found := _DELIMITER.search(line)):
            delimiter = found[0]
            column = line.lower().partition("entry")[0].count(delimiter)
        row = next(csv.reader([line], delimiter=delimiter)) if len(line) <= MAX_SITE_LINE else []
        yield row[column].strip() if column < len(row) else ""


def _is_header(line: str) -> bool:
    return _COLUMNS.match(line) is not None and "entry" in line.lower()


def _is_newest_first(entries: Iterable[str]) -> bool:
    """True as PokerNow writes a log; a spreadsheet may have sorted it."""
    last = None
    for entry in entries:
        if marker := _MARKER.match(entry):
            if marker[2] == last:
                return marker[1] == "starting"
            last = marker[2]
    return True


def _owner_names(entries: Iterable[str]) -> set[str]:
    """The log never says whose cards are "your hand", but their owner shows them now and then."""
    names: set[str] = set()
    own: set[str] = set()
    for entry in entries:
        if _START.match(entry):
            own = set()
        elif entry.startswith(_OWN_CARDS):
            own = set(split_cards(entry.removeprefix(_OWN_CARDS)))
        elif own and (shown := _SHOWN.fullmatch(entry)) and len(names) < _MOST_OWNER_NAMES:
            names |= {shown[1]} if own & set(split_cards(shown[2])) else set()
    return names


def _replay(
    block: Block, numbers: range, start: re.Match[str], owner: set[str], replayed: Replayed
) -> Replayed:
    try:
        if block.fault:
            raise HistoryError(str(block.fault))
        transcript = _DIALECT.begin(start)
        transcript.set_game(transcript.title)
        _DIALECT.read(transcript, block.lines, numbers)
        if dealer := _DEALER.search(start.string):
            transcript.button = transcript.seats.get(dealer[1], (None,))[0]
        _deal_own_cards(transcript, block.lines, owner)
        referee(transcript, replayed)
    except RailbirdError as fault:
        replayed.refuse(fault)
    return replayed


def _begin(start: re.Match[str]) -> Transcript:
    title = re.sub(r"\(id: \w*\)|\(dealer: .*", "", start.string[start.end() :])
    # The oldest logs name no game, because there was only one.
    title = title if re.search("limit", title, re.IGNORECASE) else "No Limit Hold'em"
    return Transcript("PokerNow", start["id"], title=title, rules=_RULES, fees=0)


def _deal_own_cards(transcript: Transcript, entries: list[str], owner: set[str]) -> None:
    seated = owner & transcript.seats.keys()
    for entry in entries:
        if entry.startswith(_OWN_CARDS) and len(seated) == 1:
            cards = split_cards(entry.removeprefix(_OWN_CARDS))
            transcript.add(Verb.DEALT, min(seated), cards=cards)


def _unquote(entries: list[str]) -> Iterator[tuple[int, str]]:
    for index, entry in enumerate(entries):
        yield index, entry.removeprefix('"')


def _stacks(transcript: Transcript, stacks: str) -> None:
    for number, name, stack in _STACK.findall(stacks):
        transcript.seat(int(number), name, parse_money(stack))


def _follow_logins(transcript: Transcript) -> None:
    """A player who logs in gets a new ID, even in mid-hand."""
    transcript.match_unlisted(lambda name: name.rpartition(" @ ")[0])


def _rerun(transcript: Transcript, cards: CardNames) -> None:
    transcript.rerun("second", cards)


_DIALECT: Final = Dialect(
    header=_START.pattern,
    begin=_begin,
    player_lines=Lines(
        (r'" folds', Verb.FOLD),
        (r'" checks', Verb.CHECK),
        (rf'" calls (?:with )?{AMOUNT}{_END}', Verb.CALL_TO),
        (rf'" (?:bets|raises to|raises with) {AMOUNT}{_END}', Verb.RAISE_TO),
        (rf'" posts an ante of {AMOUNT}{_END}', Verb.ANTE),
        (rf'" posts a small blind of {AMOUNT}{_END}', Verb.SMALL_BLIND),
        (rf'" posts a big blind of {AMOUNT}{_END}', Verb.BIG_BLIND),
        (rf'" posts a straddle of {AMOUNT}{_END}', Verb.STRADDLE),
        (rf'" posts a miss(?:ing|ed) small blind of {AMOUNT}{_END}', Verb.DEAD_BLIND),
        (rf'" posts a miss(?:ing|ed) big blind of {AMOUNT}{_END}', Verb.LIVE_POST),
        (r'" shows an? (?P<cards>.*)\.', Verb.SHOW),
        (rf'" collected {AMOUNT} from pot.*', Verb.COLLECT),
        (rf'" (?:gained|wins) {AMOUNT}(?: with .*)?', Verb.COLLECT),
        (r'" .*\(bomb pot bet\).*', Transcript.bomb_pot),
    ),
    table_lines=Lines(
        (r"Players? stacks: (?P<stacks>.*)", _stacks),
        (rf"{_STREET}: (?P<cards>.*)", Verb.BOARD),
        (rf"{_STREET} \(second run\): (?P<cards>.*)", _rerun),
        (rf"{_STREET} \(second board\): .*", Transcript.bomb_pot),
        (rf'Uncalled bet of {AMOUNT} returned to "(?P<name>.*)"', Verb.RETURNED),
    ),
    prepare=_unquote,
    finish=_follow_logins,
)
