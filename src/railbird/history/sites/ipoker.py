"""iPoker's XML: a session's facts, then an element for each hand."""

import re
from collections.abc import Iterable, Iterator
from typing import Final
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from railbird.errors import RailbirdError
from railbird.history.faults import HistoryError, excerpt
from railbird.history.limits import MAX_HAND_SIZE, MAX_HAND_TAGS, MAX_LINE
from railbird.history.lines import OVERLONG, Block
from railbird.history.money import Amount, currency_code
from railbird.history.replayed import Replayed
from railbird.history.sites.amounts import parse_money
from railbird.history.sites.card_names import CardNames, split_cards
from railbird.history.sites.referee import referee
from railbird.history.sites.seating import find_bomb_pot
from railbird.history.sites.transcript import Transcript, Verb

SITE: Final = "iPoker"

_SESSION: Final = re.compile(r"<session\b[^>]*\bsessioncode=")
_START: Final = re.compile(r"(?=<(?:session|game)[\s>]|<(?:session|game)$)")
_ID: Final = re.compile(r"""gamecode=["'](\w{1,40})""")
_STAKES: Final = re.compile(r"(\d[\d.,]*)\D{0,4}/\D{0,4}(\d[\d.,]*)(?!.*/)")
_LIMITS: Final = {"L": "FL", "SL": "NL", "LZ": "FL", "БЛ": "NL", "ПЛ": "PL"}
_EVENT: Final = re.compile(r"\d{7,}")
_VERBS: Final = {
    "0": Verb.FOLD,
    "1": Verb.SMALL_BLIND,
    "3": Verb.CALL,
    "4": Verb.CHECK,
    "5": Verb.ADD,
    "6": Verb.ADD,
    "7": Verb.ADD,
    "15": Verb.ANTE,
    "23": Verb.RAISE_TO,
}
_BIG_BLIND: Final = "2"
_SITTING_OUT: Final = ("8", "9")


def is_ipoker(line: str) -> bool:
    return "<session" in line and _SESSION.search(line) is not None


def read_ipoker(lines: Iterable[str], file: str) -> Iterator[Replayed]:
    """Each hand is parsed alone: a session in play has no end tag, and files are often joined."""
    session = Block(1, [], None)
    general: Element | None = None
    for block in _elements(lines):
        text = "\n".join(block.lines)
        if text.startswith("<session"):
            session, general = block, None
        elif text.startswith("<game"):
            number = _ID.search(text)
            replayed = Replayed(file, block.line, number[1] if number else "", site=SITE)
            try:
                general = _parse(session, "general") if general is None else general
                referee(_transcribe(general, _parse(block, "game"), replayed), replayed)
            except RailbirdError as fault:
                replayed.refuse(fault)
            yield replayed
        elif "<!DOCTYPE" in text or "<!ENTITY" in text:
            refusal = HistoryError("XML with a DOCTYPE or entities is not read: iPoker writes none")
            yield Replayed(file, block.line, site=SITE).refuse(refusal)
            return


def post_big_blind(transcript: Transcript, name: str, amount: Amount) -> None:
    """Any after the first is a newcomer's, with a missed small blind in it: never a straddle."""
    late = any([move.verb is Verb.BIG_BLIND for move in transcript.moves])
    transcript.add(Verb.BOTH_BLINDS if late else Verb.BIG_BLIND, name, amount)


def _elements(lines: Iterable[str]) -> Iterator[Block]:
    """The text, cut before each session and each hand, wherever in a line they start."""
    first, size = 1, 0
    held: list[str] = []
    fault: HistoryError | None = None
    for number, line in enumerate(lines, 1):
        for place, part in enumerate(_START.split(line)):
            if place:
                yield Block(first, held, fault)
                first, size, held, fault = number, 0, [], None
            size += len(part) + 1
            if line is OVERLONG:
                fault = HistoryError(f"a line is longer than {MAX_LINE:,} characters", number)
            elif size > MAX_HAND_SIZE:
                fault = HistoryError(f"the hand is longer than {MAX_HAND_SIZE:,} characters")
            else:
                held.append(part)
    yield Block(first, held, fault)


def _parse(block: Block, tag: str) -> Element:
    if block.fault:
        raise block.fault
    text = "\n".join(block.lines)
    start = text.find(f"<{tag}")
    if start < 0:
        raise HistoryError(f"the session has no <{tag}>, which names its game", block.line)
    body, closed, _ = text[start:].partition(f"</{tag}>")
    try:
        element: Element = fromstring(f"{body}</{tag}>", forbid_dtd=True)
    except (ParseError, DefusedXmlException) as error:
        if not closed:
            raise HistoryError(f"the hand is cut short: </{tag}> is missing", block.line) from None
        below = error.position[0] - 1 if isinstance(error, ParseError) else 0
        line = block.line + text.count("\n", 0, start) + below
        raise HistoryError(f"not valid XML: {str(error).partition(': line')[0]}", line) from None
    return element


def _transcribe(general: Element, game: Element, replayed: Replayed) -> Transcript:
    if len(list(game.iter())) > MAX_HAND_TAGS:
        raise HistoryError(f"the hand has more than {MAX_HAND_TAGS:,} elements")
    transcript = Transcript(SITE, replayed.id, in_cents=True)
    transcript.set_time(game.findtext("general/startdate", ""))
    _read_table(transcript, general)
    players = [player for player in game.iter("player") if player.get("name")]
    for player in players:
        seat = _number(player, "seat")
        transcript.seat(seat, player.get("name", ""), _amount(player, "chips"))
        transcript.set_table(number=seat if player.get("dealer") == "1" else None)
    for street in sorted(game.iter("round"), key=lambda street: _number(street, "no")):
        _read_street(transcript, street)
    _read_result(transcript, players)
    find_bomb_pot(transcript)
    return transcript


def _read_table(transcript: Transcript, general: Element) -> None:
    title, table = general.findtext("gametype", "")[:200], general.findtext("tablename", "")
    size = general.findtext("tablesize", "")
    money = "" if general.findtext("mode", "real") == "real" else "play"
    transcript.set_table(table, int(size) if re.fullmatch(r"\d\d?", size) else None, money=money)
    # `currency` is the account's, which need not be the table's.
    transcript.currency = currency_code(general.findtext("tablecurrency"))
    transcript.set_currency(title)
    if general.find("tournamentname") is not None or general.find("tournamentcode") is not None:
        named = _EVENT.search(table)
        transcript.set_tournament(general.findtext("tournamentcode") or (named[0] if named else ""))
    elif stakes := _STAKES.search(title):
        transcript.set_blinds(parse_money(stakes[1]), parse_money(stakes[2]))
    words = [_LIMITS.get(word, word) for word in title.split()]
    # Omaha with five or six cards is not named.
    unnamed = {"PL": "5 Card Omaha ", "LH": "Holdem "}.get(words[0], "") if words else ""
    transcript.set_game(unnamed + " ".join(words))


def _read_street(transcript: Transcript, street: Element) -> None:
    for dealt in street.iter("cards"):
        cards, name = _cards(dealt), dealt.get("player", "")
        if dealt.get("type") != "Pocket":
            transcript.add(Verb.BOARD, cards=cards)
        elif cards:
            transcript.add(Verb.DEALT, name, cards=cards)
    # They are listed by player, and numbered in the order of play.
    for action in sorted(street.iter("action"), key=lambda action: _number(action, "no")):
        kind, name = action.get("type", ""), action.get("player", "")
        if kind == _BIG_BLIND:
            post_big_blind(transcript, name, _amount(action, "sum"))
        elif kind in _VERBS:
            transcript.add(_VERBS[kind], name, _amount(action, "sum"))
        elif kind not in _SITTING_OUT:
            raise HistoryError(f"unknown action type {excerpt(kind)}")
        elif transcript.put_in(name):  # Who declines the blind gives up their ante.
            transcript.add(Verb.FOLD, name)


def _read_result(transcript: Transcript, players: list[Element]) -> None:
    folded = {move.name for move in transcript.moves if move.verb is Verb.FOLD}
    acted = {move.name for move in transcript.moves if move.verb is not Verb.DEALT}
    holes = {move.name: move.cards for move in transcript.moves if move.verb is Verb.DEALT}
    showdown = len((acted - folded) & transcript.seats.keys()) > 1
    put_in = {name: transcript.put_in(name) for name in transcript.seats}
    for player in players:
        name = player.get("name", "")
        transcript.add(Verb.COLLECT, name, _amount(player, "win"))
        if showdown and name in holes and name not in folded:
            verb = Verb.MUCK if player.get("muck") == "1" else Verb.SHOW
            transcript.add(verb, name, cards=holes[name])
    # An uncalled bet is in both `bet` and `win`, or in neither.
    transcript.wins_include_uncalled = all(
        [_amount(player, "bet") >= put_in[player.get("name", "")] for player in players]
    )


def _cards(element: Element) -> CardNames:
    """The suit comes first: `SA`, `H10`."""
    return tuple([name[1:] + name[0] for name in split_cards(element.text or "")])


def _amount(element: Element, key: str) -> Amount:
    return parse_money(element.get(key) or "0")


def _number(element: Element, key: str) -> int:
    text = element.get(key, "")
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise HistoryError(f"<{element.tag}> has {key}={excerpt(text)}, which is not a number")
    return int(text)
