"""PartyPoker: the client's files, its mailed and exported ones, and trackers' copies."""

import re
from collections.abc import Iterator
from typing import Final

from railbird.game.rules import HouseRules
from railbird.history.money import Amount
from railbird.history.sites.amounts import MONEY, parse_money
from railbird.history.sites.card_names import CardNames
from railbird.history.sites.dialect import AMOUNT, BLINDS, CARDS, NAME, NUMBER, Dialect, Lines
from railbird.history.sites.seating import post_unprinted_blinds
from railbird.history.sites.transcript import Transcript, Verb

_RULES: Final = HouseRules(folds_out_of_turn=True)
_CHIPS: Final = rf" +[\[(] ?{AMOUNT} ?[\])]\.?"
_STAKES: Final = re.compile(rf"(?:^|Blinds(?:-Antes)?\(){BLINDS}")
_POT: Final = re.compile(rf"(Pot(?: \d+)?|Rake): {AMOUNT}")
_GLUED: Final = re.compile(
    r"(?<= is sitting out)(?=\S)|(?<=[a-z]{3}\.)(?=[^\s.][^.]{0,40} wins [$€\d])"
)


def _begin(header: re.Match[str]) -> Transcript:
    return Transcript("PartyPoker", header["id"], rules=_RULES, wins_include_uncalled=True)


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
    transcript.tournament = bool(re.search("Trny|Tourn", title))
    transcript.in_cents = not transcript.tournament
    if stakes := _STAKES.search(title):
        transcript.set_blinds(parse_money(stakes["small"]), parse_money(stakes["big"]))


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


_POSTS: Final = (
    (rf" posts ante(?: of)?{_CHIPS}", Verb.ANTE),
    (rf" posts small blind{_CHIPS}", Verb.SMALL_BLIND),
    (rf" posts (?:big|button) blind{_CHIPS}", Verb.BIG_BLIND),
    (rf" posts big blind \+ dead{_CHIPS}", Verb.BOTH_BLINDS),
    (rf" posts straddle{_CHIPS}", Verb.STRADDLE),
)
_ACTIONS: Final = (
    (r" folds\.?", Verb.FOLD),
    (r" checks\.?", Verb.CHECK),
    (rf" calls{_CHIPS}", Verb.CALL),
    (rf" (?:bets|raises|is all-In){_CHIPS}", Verb.ADD),
    (rf" raises {MONEY} to {AMOUNT}", Verb.RAISE_TO),
    (rf" shows +{CARDS}.*", Verb.SHOW),
    (rf" doesn't show +{CARDS}.*", Verb.MUCK),
    (rf" wins +(?:Lo \()?{AMOUNT}(?: chips)?(?: +from .*| with .*|\.)?", Verb.COLLECT),
)

PARTYPOKER: Final = Dialect(
    header=r"\*{5} Hand History [Ff]or Game (?P<id>\w{1,40})",
    begin=_begin,
    player_lines=Lines(
        *_ACTIONS,
        *_POSTS,
        (rf" Cashed out +balance [^\[]*(?:{CARDS}.*)?", Transcript.cash_out),
        (rf" balance (?:[^\[]*?collected {AMOUNT})?[^\[]*(?:{CARDS}.*)?", _balance),
    ),
    table_lines=Lines(
        (rf"[Ss]eat {NUMBER}: {NAME} \( ?{AMOUNT} ?\)(?: - .*)?", Transcript.seat),
        (rf"Dealt to {NAME} {CARDS}", Verb.DEALT),
        (rf"\*\* Dealing (?i:flop|turn|river) \*\*[ :]+{CARDS}", Verb.BOARD),
        (rf"Seat {NUMBER} is the button", Transcript.set_table),
        (r"Total number of players : \d+ ?/ ?(?P<size>\d\d?)", Transcript.set_table),
        (
            rf"Table (?P<table>.*)\( ?\w+ Money ?\)(?: -- Seat {NUMBER} is the button)?",
            Transcript.set_table,
        ),
        (rf"Blinds(?:-Antes)?\({BLINDS}.*", Transcript.set_blinds),
        (r"(?P<pots>(?:Main|Side) Pot[ \d]*: .*)", _pots),
        (rf"Board: {CARDS}", Transcript.set_final_board),
        (r"(?P<title>.* - .*\d\d:\d\d:\d\d.*)", _game),
        # Somebody who has just joined plays without being listed among the seats.
        *[(rf"(?P<name>[^:]{{1,40}}?){pattern}", verb) for pattern, verb in _POSTS + _ACTIONS],
    ),
    prepare=_unglue,
    finish=post_unprinted_blinds,
)
