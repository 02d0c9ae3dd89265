"""The Winning Poker Network (ACR and its sisters), in its formats before and since 2019."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final

from railbird.cards.variant import OMAHA
from railbird.history.faults import NotPlayed
from railbird.history.money import Amount
from railbird.history.sites.amounts import BLINDS, MONEY, parse_money
from railbird.history.sites.card_names import CardNames
from railbird.history.sites.dialect import AMOUNT, BOARD, CARDS, NAME, NUMBER, Dialect, Lines
from railbird.history.sites.pokerstars import summary_seat
from railbird.history.sites.transcript import MoveLine, Transcript, Verb

_END: Final = "(?: and is all-in)?"
_STREET: Final = "(?:FLOP|TURN|RIVER)"
_CHIPS: Final = rf"\({AMOUNT}\)"
_STAKES: Final = re.compile(rf"(?:\(|- ){BLINDS}(?![\d/])")
_EVENT: Final = re.compile(r"Tournament #(\d+)")
_FEE: Final = re.compile(rf"(?:Rake|JP [Ff]ee) {AMOUNT}")
_WON: Final = re.compile(rf"and won {AMOUNT}")
_EVENT_IN_NAME: Final = r"(?<![A-Za-z\d])T(\d{1,30})-G"
_PLAYER: Final = re.compile(r"\s*\*?Player ")
_NEWCOMER: Final = "Unknown"
"""The old format leaves out the name and the seat of somebody who has just sat down."""


def _begin(header: re.Match[str]) -> Transcript:
    title = header.string[header.end() :]
    transcript = Transcript("WPN", header["id"], title=title, in_cents=True)
    transcript.set_time(title)
    transcript.set_currency(title)
    if event := _EVENT.search(title):
        transcript.set_tournament(event[1])
    transcript.find_blinds(_STAKES)
    return transcript


def _cap(transcript: Transcript, name: str, amount: Amount) -> None:
    """The cap is stated nowhere else."""
    transcript.add(Verb.ADD, name, amount)
    transcript.cap = transcript.put_in(name)


def _total(transcript: Transcript, amount: Amount, rest: str) -> None:
    transcript.require_deal()
    transcript.pot = amount
    transcript.fees = sum([parse_money(fee) for fee in _FEE.findall(rest)])


def _open_summary(transcript: Transcript, amount: Amount, rest: str) -> None:
    """Some files have no other line that does."""
    transcript.start_summary()
    _total(transcript, amount, rest)


WPN: Final = Dialect(
    header=r"(?:Game |(?<![A-Za-z ]))Hand #(?P<id>\d{1,30}) (?=- )",
    begin=_begin,
    player_lines=Lines(
        (rf" folds(?: {CARDS})?", Verb.FOLD),
        (r" checks", Verb.CHECK),
        (rf" calls {AMOUNT}{_END}", Verb.CALL),
        (rf" bets {AMOUNT}{_END}", Verb.ADD),
        (rf" raises {MONEY} to {AMOUNT}{_END}", Verb.RAISE_TO),
        (rf" caps {AMOUNT}{_END}", _cap),
        (rf" posts (?:the )?ante {AMOUNT}{_END}", Verb.ANTE),
        (rf" posts the small blind {AMOUNT}{_END}", Verb.SMALL_BLIND),
        (rf" posts the big blind {AMOUNT}{_END}", Verb.BIG_BLIND),
        (rf" posts {AMOUNT}{_END}", Verb.LIVE_POST),
        (rf" posts dead {AMOUNT}{_END}", Transcript.post_missed),
        (rf" (?:posts (?:the )?)?straddles? {AMOUNT}{_END}", Verb.STRADDLE),
        (rf" shows {CARDS}.*", Verb.SHOW),
        (r" mucks hand", Verb.MUCK),
        (rf" collected {AMOUNT} from (?:main |side )?pot[- \d]*", Verb.COLLECT),
    ),
    table_lines=Lines(
        (rf"Seat {NUMBER}: {NAME} {_CHIPS}(?: is sitting out)?", Transcript.seat),
        (rf"Dealt to {NAME} {CARDS}", Verb.DEALT),
        (rf"\*\*\* {_STREET}(?: 1)? \*\*\* {BOARD}", Verb.BOARD),
        (rf"\*\*\* {_STREET} (?P<run>[23]) \*\*\* {BOARD}", Transcript.rerun),
        (rf"Uncalled bet {_CHIPS} returned to {NAME}", Verb.RETURNED),
        (rf"Total pot {AMOUNT}(?P<rest>.*)", _open_summary),
        (
            rf"(?:Table ')?(?P<table>.*?)'? (?P<size>\d\d?)-max Seat #{NUMBER} is the button",
            Transcript.set_table,
        ),
    ),
    summary_lines=Lines(
        (
            rf"Seat {NUMBER}: (?P<rest>.*)",
            partial(summary_seat, wins=_WON, folders_were_dealt=False),
        ),
        (rf"Board:?(?: 1)? {CARDS}", Transcript.set_final_board),
    ),
    finish=Transcript.require_summary,
)


def _begin_old(header: re.Match[str]) -> Transcript:
    transcript = Transcript("WPN", in_cents=True)
    transcript.set_time(header.string[header.end() :])
    return transcript


def _names_first(lines: list[str]) -> Iterator[tuple[int, str]]:
    for index, line in enumerate(lines):
        if prefix := _PLAYER.match(line):
            rest = line[prefix.end() :]
            yield index, _NEWCOMER + rest if rest.startswith(" ") else rest
        else:
            blank = line.rstrip().endswith(") returned to")
            yield index, f"{line.rstrip()} {_NEWCOMER}" if blank else line


def _game(
    transcript: Transcript,
    hand: str,
    small: Amount,
    big: Amount,
    table: str,
    game: str,
    size: int | None = None,
) -> None:
    transcript.id = hand
    transcript.set_blinds(small, big)
    transcript.set_table(table, size, money="play" if table.startswith("PM ") else "")
    if re.search(r", Table \d+$", transcript.table):
        transcript.set_tournament(transcript.in_file_name(_EVENT_IN_NAME))
    transcript.set_game(f"{'Pot' if 'Omaha' in game else 'No'} Limit {game}")


def _big_blind(transcript: Transcript, name: str, amount: Amount) -> None:
    """No limit is named, but a fixed-limit table's stakes start at its big blind."""
    posts = [move.amount for move in transcript.moves if move.verb is Verb.SMALL_BLIND]
    low, stack = transcript.small_blind, transcript.seats.get(name, (0, 0))[1]
    halved = amount == low < transcript.big_blind and all([post < low for post in posts])
    if halved and amount < stack and not transcript.tournament:
        game = "Omaha" if transcript.variant is OMAHA else "Hold'em"
        raise NotPlayed(f"fixed-limit {game} is not played")
    transcript.add(Verb.BIG_BLIND, name, amount)


def _all_in(transcript: Transcript, name: str, amount: Amount) -> None:
    """It tells a newcomer's stack."""
    transcript.moves.append(MoveLine(transcript.line, Verb.ADD, name, amount, (), all_in=True))


def _result(
    transcript: Transcript, name: str, did: str, bets: str, amount: Amount, cards: CardNames = ()
) -> None:
    if cards:
        transcript.add(Verb.SHOW if did == "shows" else Verb.MUCK, name, cards=cards)
    transcript.add(Verb.SPENT, name, parse_money(bets))
    transcript.add(Verb.COLLECT, name, amount)


def _old_summary(transcript: Transcript, amount: Amount, rest: str) -> None:
    """A tournament's table need not be named as one, and no hand prints a currency."""
    _total(transcript, amount, rest)
    event = transcript.in_file_name(_EVENT_IN_NAME)
    amounts = [move.amount for move in transcript.moves]
    amounts += [seat.stack for seat in transcript.seats.values()]
    in_chips = not transcript.fees and not any([chips % 1 for chips in amounts])
    if in_chips and (event or "Rake" not in rest):  # A cash table prints even a rake of 0.
        transcript.set_tournament(event)
    elif "Rake" in rest and transcript.table and transcript.table_size is None:
        # The room's own tables deal only in dollars. Converters, which add the table's size,
        # write other rooms' hands in this format too.
        transcript.currency = "USD"


def _finish_old(transcript: Transcript) -> None:
    transcript.require_summary()
    if re.search(r"\b(?:JP|Beast) ?\)", transcript.table):
        # A jackpot table's fee may be taken without a word, but each player's bets are summed up.
        bets = sum([move.amount for move in transcript.moves if move.verb is Verb.SPENT])
        transcript.fees = bets - (transcript.pot or 0)


OLD_WPN: Final = Dialect(
    header=r"Game started at: (?P<id>)(?=\d{4}/)",
    begin=_begin_old,
    player_lines=Lines(
        (r" folds", Verb.FOLD),
        (r" checks", Verb.CHECK),
        (rf" calls {_CHIPS}", Verb.CALL),
        (rf" (?:bets|raises) {_CHIPS}", Verb.ADD),
        (rf" allin {_CHIPS}", _all_in),
        (rf" caps {_CHIPS}", _cap),
        (rf" (?:posts )?ante {_CHIPS}", Verb.ANTE),
        (rf" has small blind {_CHIPS}", Verb.SMALL_BLIND),
        (rf" has big blind {_CHIPS}", _big_blind),
        (rf" posts {_CHIPS}", Verb.LIVE_POST),
        (rf" posts {_CHIPS} as a dead bet", Verb.DEAD_BLIND),
        (rf" straddles? {_CHIPS}", Verb.STRADDLE),
        (rf" received (?:a )?card(?:\.|: {CARDS})", Verb.DEALT),
        (r" mucks cards", Verb.MUCK),
        (
            rf" (?P<did>shows|mucks|does)[^\[]*?(?:{CARDS}.*?)?Bets: (?P<bets>{MONEY})\. "
            rf"Collects: {AMOUNT}\. .*",
            _result,
        ),
    ),
    table_lines=Lines(
        (rf"Seat {NUMBER}: {NAME} {_CHIPS}\.", Transcript.seat),
        (rf"\*\*\* {_STREET} \*\*\*: {BOARD}", Verb.BOARD),
        (rf"Uncalled bet {_CHIPS} returned to {NAME}", Verb.RETURNED),
        (rf"Seat {NUMBER} is the button", Transcript.set_table),
        (
            r"Game ID: (?P<hand>\d{1,30}) (?P<small>[\d.,]+)/(?P<big>[\d.,]+) "
            r"(?P<table>.*)\((?P<game>[^()]+)\)(?: (?P<size>\d\d?)-max)?",
            _game,
        ),
        (rf"Pot: {AMOUNT}(?P<rest>.*)", _old_summary),
        (rf"Board: {CARDS}", Transcript.set_final_board),
    ),
    prepare=_names_first,
    finish=_finish_old,
)
