"""The hands of PokerNow's CSV logs."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from railbird.errors import RailbirdError
from railbird.history.faults import HistoryError
from railbird.history.lines import Block, split_blocks
from railbird.history.money import Amount
from railbird.history.replayed import Replayed
from railbird.history.sites.amounts import MONEY, parse_money
from railbird.history.sites.card_names import CardNames, split_cards
from railbird.history.sites.dialect import AMOUNT, Dialect, Lines
from railbird.history.sites.pokernow_log import (
    MARKER,
    OWN_CARDS,
    STACK,
    START,
    Log,
    Overview,
    open_log,
)
from railbird.history.sites.referee import referee
from railbird.history.sites.seating import BETTING
from railbird.history.sites.transcript import LENIENT_RULES, MoveLine, Transcript, Verb

_GAME_ID: Final = r"poker_now_log_([\w-]{25})"
_DEALER: Final = re.compile(r'\(dealer: "(.*)"\)')
_END: Final = r"(?: and go all in)?"
_STREET: Final = "(?i:flop|turn|river)"
_LOST_SUIT: Final = re.compile(
    rf'(?:{OWN_CARDS}|".*" shows an? |{_STREET}[^:]*: +\[?)(?:10|[2-9JQKA])[?\ufffd]'
)


def read_pokernow(lines: Iterable[str], file: str) -> Iterator[Replayed]:
    """Replay the hands, oldest first."""
    with open_log(lines) as log:
        overview = Overview(log)
        for block in split_blocks(log, START.match):
            if block.lines and (start := START.match(block.lines[0])):
                replayed = Replayed(file, log.places[block.line - 1], start["id"], site="PokerNow")
                try:
                    referee(_transcribe(block, start, log, overview, file), replayed)
                except RailbirdError as fault:
                    replayed.refuse(fault)
                yield replayed
            elif ends := [end for line in block.lines if (end := MARKER.match(line))]:
                cut = HistoryError("the hand is cut short: its start is missing")
                yield Replayed(file, log.places[0], ends[0][2], site="PokerNow").refuse(cut)
            overview.follow(block.lines)


def _transcribe(
    block: Block, start: re.Match[str], log: Log, overview: Overview, file: str
) -> Transcript:
    if block.fault:
        raise HistoryError(str(block.fault))
    numbers = log.places[block.line - 1 :]
    transcript = _DIALECT.begin(start)
    transcript.file = file
    transcript.set_game(transcript.title)
    _check_suits(block.lines, numbers)
    _DIALECT.read(transcript, block.lines, numbers)
    transcript.button = _button(transcript, start.string)
    if dealt := log.time_of(numbers[0]):
        transcript.time, transcript.time_zone = dealt, "UTC"
    if overview.is_tournament:
        transcript.set_tournament(transcript.in_file_name(_GAME_ID))
        transcript.table_size = overview.seats
    _state_blinds(transcript, overview)
    _deal_own_cards(transcript, block.lines, overview.owner)
    return transcript


def _check_suits(entries: list[str], numbers: range) -> None:
    for entry, line in zip(entries, numbers, strict=False):
        if ("?" in entry or "\ufffd" in entry) and _LOST_SUIT.match(entry):
            raise HistoryError(
                "the suits have become '?', as when Excel saves a log as plain CSV: "
                "download the log again, and read it unopened",
                line,
            )


def _button(transcript: Transcript, header: str) -> int | None:
    seats = transcript.seats
    if dealer := _DEALER.search(header):
        return seats[dealer[1]].number if dealer[1] in seats else None
    # The button is dead. With no blinds to go by either, it is just before the first to act.
    first = next((move.name for move in transcript.moves if move.verb in BETTING), "")
    return seats[first].number - 1 if transcript.rules.bomb_pot and first in seats else None


def _state_blinds(transcript: Transcript, overview: Overview) -> None:
    """A blind that is dead or short, or a bomb pot, is at the stakes of the hands around it."""
    posted: dict[Verb, Amount] = {}
    for move in transcript.moves:
        seat = transcript.seats.get(move.name)
        if seat and not move.all_in and move.amount < seat.stack:
            posted.setdefault(move.verb, move.amount)
    small, big = overview.blinds.get("small", 0), overview.blinds.get("big", 0)
    if posted.get(Verb.BIG_BLIND, big) != big:
        small, big = 0, posted[Verb.BIG_BLIND]
    transcript.set_blinds(posted.get(Verb.SMALL_BLIND, small), big)


def _begin(start: re.Match[str]) -> Transcript:
    title = re.sub(r"\(id: \w*\)|\(dealer: .*", "", start.string[start.end() :])
    # The oldest logs name no game, because there was only one.
    title = title if re.search("limit", title, re.IGNORECASE) else "No Limit Hold'em"
    return Transcript("PokerNow", start["id"], title=title, rules=LENIENT_RULES, fees=0)


def _deal_own_cards(transcript: Transcript, entries: list[str], owner: set[str]) -> None:
    seated = owner & transcript.seats.keys()
    for entry in entries:
        if entry.startswith(OWN_CARDS) and len(seated) == 1:
            cards = split_cards(entry.removeprefix(OWN_CARDS))
            transcript.add(Verb.DEALT, min(seated), cards=cards)


def _unquote(entries: list[str]) -> Iterator[tuple[int, str]]:
    for index, entry in enumerate(entries):
        yield index, entry.removeprefix('"')


def _stacks(transcript: Transcript, stacks: str) -> None:
    for number, name, stack in STACK.findall(stacks):
        transcript.seat(int(number), name, parse_money(stack))


def _all_in_blind(transcript: Transcript, name: str, blind: str, amount: Amount) -> None:
    verb = Verb.SMALL_BLIND if blind == "small" else Verb.BIG_BLIND
    transcript.moves.append(MoveLine(transcript.line, verb, name, amount, (), all_in=True))


def _missed_big_blind(transcript: Transcript, name: str, amount: Amount) -> None:
    """Like every live bet in the log it is a total, so it includes the player's own blind."""
    live = (Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.STRADDLE)
    posted = [move.amount for move in transcript.moves if move.name == name and move.verb in live]
    transcript.add(Verb.LIVE_POST, name, max(0, amount - max(posted, default=0)))


def _bomb_pot_bet(transcript: Transcript, name: str, amount: Amount) -> None:
    transcript.make_bomb_pot()
    transcript.add(Verb.ANTE, name, amount)


def _bounty(transcript: Transcript, name: str, amount: Amount, winner: str) -> None:
    transcript.add(Verb.SIDE_MONEY, name, -amount)
    transcript.add(Verb.SIDE_MONEY, winner, amount)


def _rerun(transcript: Transcript, cards: CardNames) -> None:
    transcript.rerun("second run", cards)


def _finish(transcript: Transcript) -> None:
    # A player who logs in gets a new ID, even in mid-hand.
    transcript.match_unlisted(lambda name: name.rpartition(" @ ")[0])
    transcript.moves = [  # Whoever pays a bounty without having been dealt in has no net.
        move
        for move in transcript.moves
        if move.verb is not Verb.SIDE_MONEY or move.name in transcript.seats
    ]


_DIALECT: Final = Dialect(
    header=START.pattern,
    begin=_begin,
    player_lines=Lines(
        (r'" folds', Verb.FOLD),
        (r'" checks', Verb.CHECK),
        (rf'" calls (?:with )?{AMOUNT}{_END}', Verb.CALL_TO),
        (rf'" (?:bets|raises to|raises with) {AMOUNT}{_END}', Verb.RAISE_TO),
        (rf'" posts an ante of {AMOUNT}{_END}', Verb.ANTE),
        (rf'" posts a small blind of {AMOUNT}', Verb.SMALL_BLIND),
        (rf'" posts a big blind of {AMOUNT}', Verb.BIG_BLIND),
        (rf'" posts a (?P<blind>small|big) blind of {AMOUNT} and go all in', _all_in_blind),
        (rf'" posts a straddle of {AMOUNT}{_END}', Verb.STRADDLE),
        (rf'" posts a miss(?:ing|ed) small blind of {AMOUNT}{_END}', Verb.DEAD_BLIND),
        (rf'" posts a miss(?:ing|ed) big blind of {AMOUNT}{_END}', _missed_big_blind),
        (r'" shows an? (?P<cards>.*)\.', Verb.SHOW),
        (rf'" collected {AMOUNT} from pot.*', Verb.COLLECT),
        (rf'" (?:gained|wins) {AMOUNT}(?: with .*)?', Verb.COLLECT),
        (rf'" (?:posts a bet of|bets|calls) {AMOUNT}{_END} \(bomb pot bet\){_END}', _bomb_pot_bet),
        (rf'" paid {AMOUNT} for the \S+ bounty to "(?P<winner>.*)"{_END}\.?', _bounty),
        (rf'" collected {MONEY} from the \S+ bounty\.?', Transcript.pass_over),
    ),
    table_lines=Lines(
        (r"Players? stacks: (?P<stacks>.*)", _stacks),
        (rf"{_STREET}: (?P<cards>.*)", Verb.BOARD),
        (rf"{_STREET} \(second run\): (?P<cards>.*)", _rerun),
        (rf"{_STREET} \(second board\): (?P<cards>.*)", Transcript.second_board),
        (rf'Uncalled bet of {AMOUNT} returned to "(?P<name>.*)"', Verb.RETURNED),
    ),
    prepare=_unquote,
    finish=_finish,
)
