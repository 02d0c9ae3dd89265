"""Open Hand History: a JSON object for each hand."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, Final, TypeVar

from railbird.errors import RailbirdError
from railbird.game.rules import HouseRules
from railbird.history.faults import HistoryError, excerpt
from railbird.history.lines import split_blocks
from railbird.history.money import Amount, check_amount
from railbird.history.replayed import Replayed
from railbird.history.sites.card_names import CardNames, split_cards
from railbird.history.sites.referee import referee
from railbird.history.sites.transcript import Transcript, Verb

T = TypeVar("T")
Json = dict[str, Any]

# The hands may come from any room, and often from a converter that gives another's name.
_RULES: Final = HouseRules(short_raises=True, folds_out_of_turn=True)
_START: Final = re.compile(r'"ohh"\s{0,20}:\s{0,200}')
_DECODER: Final = json.JSONDecoder(parse_float=Decimal)
_VERBS: Final = {
    "dealt cards": Verb.DEALT,
    "mucks cards": Verb.MUCK,
    "shows cards": Verb.SHOW,
    "shows hand": Verb.SHOW,
    "post ante": Verb.ANTE,
    "post sb": Verb.SMALL_BLIND,
    "post bb": Verb.BIG_BLIND,
    "straddle": Verb.STRADDLE,
    "post dead": Verb.DEAD_BLIND,
    "post extra blind": Verb.LIVE_POST,
    "fold": Verb.FOLD,
    "check": Verb.CHECK,
    "call": Verb.CALL,
    "bet": Verb.ADD,
    "raise": Verb.ADD,
}
_OUTSIDE_THE_HAND: Final = ("added chips", "sits down", "stands up", "payout")
_NUMBER: Final = re.compile(r"\d{1,18}(?:\.\d{1,18})?")
_WHOLE: Final = re.compile(r"(\d{1,9})(?:\.0+)?")
_BOARD_BEFORE: Final = {"flop": 0, "turn": 3, "river": 4}


def is_ohh(line: str) -> bool:
    return '"ohh"' in line and _START.search(line) is not None


def read_ohh(lines: Iterable[str], file: str) -> Iterator[Replayed]:
    """Replay the hands, whether they follow one another or sit in an array."""
    for block in split_blocks(lines, is_ohh):
        if block.fault:
            yield Replayed(file, block.line).refuse(block.fault)
            continue
        for text in _START.split("\n".join(block.lines))[1:]:
            replayed = Replayed(file, block.line)
            try:
                referee(_transcribe(_decode(text, block.line), replayed), replayed)
            except RailbirdError as fault:
                replayed.refuse(fault)
            yield replayed


def _decode(text: str, line: int) -> Json:
    try:
        hand, _ = _DECODER.raw_decode(text)
    except json.JSONDecodeError as error:
        raise HistoryError(f"not valid JSON: {error.msg}", line + error.lineno - 1) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise HistoryError("not valid JSON: a value is too large or too deep") from None
    return _field({"ohh": hand}, "ohh", dict)


def _transcribe(hand: Json, replayed: Replayed) -> Transcript:
    replayed.id = str(hand.get("game_number") or "")
    replayed.numbered = bool(replayed.id)
    replayed.site = str(hand.get("site_name") or "")
    transcript = Transcript(replayed.site, replayed.id, rules=_RULES, ambiguous_raises=True)
    limit = _field(hand, "bet_limit", dict)
    transcript.set_game(f"{_field(limit, 'bet_type', str)} {_field(hand, 'game_type', str)}")
    transcript.cap = _amount(limit, "bet_cap")
    transcript.tournament = hand.get("tournament") is True
    transcript.anonymous = "anonymous" in str(hand.get("flags")).lower()
    transcript.set_blinds(_amount(hand, "small_blind_amount"), _amount(hand, "big_blind_amount"))
    size, button = _whole(hand.get("table_size")), _whole(hand.get("dealer_seat"))
    transcript.set_table(
        str(hand.get("table_name") or ""),
        size if type(size) is int and 0 < size < 100 else None,
        button if type(button) is int else None,
    )
    names: dict[str, str] = {}
    for player in _objects(hand, "players"):
        name = names[str(player.get("id"))] = str(
            player.get("name") or f"Seat {player.get('seat')}"
        )
        seat = _field({"seat": _whole(player.get("seat"))}, "seat", int)
        transcript.seat(seat, name, _amount(player, "starting_stack"))
    _read_rounds(transcript, _objects(hand, "rounds"), names)
    _read_pots(transcript, _objects(hand, "pots"), names)
    return transcript


def _read_rounds(transcript: Transcript, rounds: list[Json], names: dict[str, str]) -> None:
    board: CardNames = ()
    run = 0
    for betting in rounds:
        before = _BOARD_BEFORE.get(str(betting.get("street")).lower())
        if before is not None and (cards := _cards(betting)):
            run += before < len(board)  # A street that comes again starts another run.
            board = cards if len(cards) > 3 else board[:before] + cards
            if run:
                transcript.rerun(str(run), board)
            else:
                transcript.add(Verb.BOARD, cards=board)
        for action in _objects(betting, "actions") if betting.get("actions") else []:
            kind = _field(action, "action", str).strip().lower().replace("_", " ")
            if kind == "added to pot":
                transcript.drop_cash(_amount(action, "amount"))
            elif kind == "dealt cards" and action.get("player_id") is None:
                continue  # A converter that could not tell whose they were.
            elif kind in _VERBS:
                name = _name(action, names)
                transcript.add(_VERBS[kind], name, _amount(action, "amount"), _cards(action))
            elif kind not in _OUTSIDE_THE_HAND:
                raise HistoryError(f"unknown action {excerpt(kind)}")


def _read_pots(transcript: Transcript, pots: list[Json], names: dict[str, str]) -> None:
    transcript.pot = sum([_amount(pot, "amount") for pot in pots])
    transcript.fees = sum([_amount(pot, "rake") + _amount(pot, "jackpot") for pot in pots])
    for pot in pots:
        for win in _objects(pot, "player_wins"):
            transcript.add(Verb.COLLECT, _name(win, names), _amount(win, "win_amount"))
            transcript.cashed_out |= bool(_amount(win, "cashout_amount"))


def _field(source: Json, key: str, kind: type[T]) -> T:
    value = source.get(key)
    if not isinstance(value, kind):
        raise HistoryError(f"{key} is {'missing' if value is None else excerpt(value)}")
    return value


def _whole(value: object) -> object:
    """A whole number that was saved as `3.0` or `"3"` becomes one again."""
    found = _WHOLE.fullmatch(str(value)) if isinstance(value, str | Decimal) else None
    return int(found[1]) if found else value


def _objects(source: Json, key: str) -> list[Json]:
    return [_field({key: item}, key, dict) for item in _field(source, key, list)]


def _amount(source: Json, key: str) -> Amount:
    value = source.get(key) or 0
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        value = Decimal(value) if "." in value else int(value)
    amount = check_amount(value, key)
    if amount < 0:
        raise HistoryError(f"{key} is negative: {amount}")
    return amount


def _name(source: Json, names: dict[str, str]) -> str:
    player = str(source.get("player_id"))
    if player not in names:
        raise HistoryError(f"player_id {excerpt(player)} is not among the players")
    return names[player]


def _cards(source: Json) -> CardNames:
    cards = source.get("cards") or ""
    return split_cards(" ".join(map(str, cards)) if isinstance(cards, list) else str(cards))
