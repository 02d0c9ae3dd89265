"""888poker and its skins. It prints no pot or rake, and writes in the player's locale."""

import re
from typing import Final

from railbird.history.money import Amount
from railbird.history.sites.amounts import BLINDS, MONEY
from railbird.history.sites.dialect import AMOUNT, CARDS, NAME, NUMBER, Dialect, Lines
from railbird.history.sites.transcript import Transcript, Verb

_CHIPS: Final = rf"\[ ?{AMOUNT} ?\]"
_SIZE: Final = r"(?: (?P<size>\d\d?) Max)? \((?P<money>[\w ]+)\)"


def _begin(header: re.Match[str]) -> Transcript:
    return Transcript("888poker", header["id"], in_cents=True)


def _game(transcript: Transcript, stakes: str, small: Amount, big: Amount, title: str) -> None:
    transcript.set_time(title)
    transcript.set_currency(stakes)
    transcript.set_game(title)
    transcript.set_blinds(small, big)


def _tournament(transcript: Transcript, table: str, money: str, size: int | None = None) -> None:
    transcript.set_tournament(table)
    transcript.set_table(table, size, money=money)


def _dead_blind(transcript: Transcript, name: str, small: Amount, big: Amount) -> None:
    transcript.add(Verb.DEAD_BLIND, name, small)
    transcript.add(Verb.LIVE_POST, name, big)


def _deal(transcript: Transcript) -> None:
    """A fold before the deal is a player who declined the blind, and sits the hand out."""
    transcript.moves = [move for move in transcript.moves if move.verb is not Verb.FOLD]


POKER888: Final = Dialect(
    header=r"\*{4,5} \S.{0,40} Hand History for Game (?P<id>\d{1,30})",
    begin=_begin,
    player_lines=Lines(
        (r" folds", Verb.FOLD),
        (r" checks", Verb.CHECK),
        (rf" calls {_CHIPS}", Verb.CALL),
        (rf" (?:bets|raises) {_CHIPS}", Verb.ADD),
        (rf" posts (?:the )?ante {_CHIPS}", Verb.ANTE),
        (rf" posts small blind {_CHIPS}", Verb.SMALL_BLIND),
        (rf" posts big blind {_CHIPS}", Verb.BIG_BLIND),
        (rf" posts straddle {_CHIPS}", Verb.STRADDLE),
        (rf" posts dead blind \[(?P<small>{MONEY}) \+ (?P<big>{MONEY})\]", _dead_blind),
        (rf" posts dead blind {_CHIPS}", Verb.DEAD_BLIND),
        (rf" shows {CARDS}", Verb.SHOW),
        (rf" mucks {CARDS}", Verb.MUCK),
        (rf" collected {_CHIPS}", Verb.COLLECT),
    ),
    table_lines=Lines(
        (rf"Seat {NUMBER}: {NAME} \( {AMOUNT} \)", Transcript.seat),
        (rf"Dealt to {NAME} {CARDS}", Verb.DEALT),
        (rf"\*\* Dealing (?i:flop|turn|river) \*\* {CARDS}", Verb.BOARD),
        (r"\*\* Dealing down cards \*\*", _deal),
        (r"\*\* Summary \*\*", Transcript.require_deal),
        (rf"(?P<stakes>{BLINDS}) Blinds (?P<title>.*)", _game),
        (rf"Seat {NUMBER} is the button", Transcript.set_table),
        (rf"Table (?P<table>.*?){_SIZE}", Transcript.set_table),
        (rf"Tournament #(?P<table>\d+).*?{_SIZE}", _tournament),
    ),
)
