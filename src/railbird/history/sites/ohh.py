"""Open Hand History: a JSON object for each hand."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any, Final, TypeVar

from railbird.errors import RailbirdError
from railbird.history.faults import HistoryError, excerpt
from railbird.history.lines import split_blocks
from railbird.history.money import Amount, check_amount, currency_code
from railbird.history.replayed import HERO, Replayed
from railbird.history.sites.card_names import CardNames, split_cards
from railbird.history.sites.referee import referee
from railbird.history.sites.rooms import name_site
from railbird.history.sites.seating import BETTING, POSTS, find_bomb_pot
from railbird.history.sites.transcript import LENIENT_RULES, MoveLine, Transcript, Verb
from railbird.history.sites.utc import utc_time

T = TypeVar("T")
Json = dict[str, Any]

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
_TOTALS: Final = {Verb.CALL: Verb.CALL_TO, Verb.ADD: Verb.RAISE_TO}
_LIVE_POSTS: Final = (Verb.SMALL_BLIND, Verb.BIG_BLIND, Verb.STRADDLE, Verb.LIVE_POST)
_OUTSIDE_THE_HAND: Final = ("added chips", "add to stack", "sits down", "stands up", "payout")
_NUMBER: Final = re.compile(r"-?\d{1,18}(?:\.\d{1,18})?")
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
                _referee(_transcribe(_decode(text, block.line), replayed), replayed)
            except RailbirdError as fault:
                replayed.refuse(fault)
            yield replayed


def _referee(transcript: Transcript, replayed: Replayed) -> None:
    faults: list[HistoryError] = []
    for reading in _readings(transcript):
        try:
            return referee(reading, replayed)
        except HistoryError as fault:
            faults.append(fault)
    raise faults[0]


def _readings(transcript: Transcript) -> Iterator[Transcript]:
    """An amount is what it adds, but some programs give the street's total: of posts, or all."""
    yield (as_specified := _with_posts(transcript, as_totals=False))
    totals = _with_posts(transcript, as_totals=True)
    if totals.moves != as_specified.moves:
        yield totals
    moves = [move._replace(verb=_TOTALS.get(move.verb, move.verb)) for move in totals.moves]
    yield replace(totals, moves=moves, ambiguous_raises=False)


def _with_posts(transcript: Transcript, *, as_totals: bool) -> Transcript:
    """For the referee, a straddle is the player's total and an extra blind what it adds."""
    moves = list(transcript.moves)
    posted: dict[str, Amount] = {}
    for place, move in enumerate(moves):
        if move.verb in _LIVE_POSTS:
            before = posted.get(move.name, 0)
            total = max(before, move.amount) if as_totals else before + move.amount
            moves[place] = move._replace(
                amount=total if move.verb is Verb.STRADDLE else total - before
            )
            posted[move.name] = total
    return replace(transcript, moves=moves)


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
    name_site(replayed, site := str(hand.get("site_name") or ""))
    # The hands may come from any room, and often from a converter that gives another's name.
    transcript = Transcript(site, replayed.id, rules=LENIENT_RULES, ambiguous_raises=True)
    limit = _field(hand, "bet_limit", dict)
    transcript.set_game(f"{_field(limit, 'bet_type', str)} {_field(hand, 'game_type', str)}")
    transcript.cap = _amount(limit, "bet_cap")
    transcript.tournament = hand.get("tournament") is True
    if transcript.tournament and isinstance(event := hand.get("tournament_info"), dict):
        transcript.event = str(event.get("tournament_number") or "")
    if dealt := utc_time(str(hand.get("start_date_utc"))):
        transcript.time, transcript.time_zone = dealt, "UTC"
    transcript.currency = currency_code(hand.get("currency"))
    flags = re.sub(r"[ _-]", "", str(hand.get("flags")).lower())
    transcript.anonymous = "anonymous" in flags
    transcript.set_blinds(_amount(hand, "small_blind_amount"), _amount(hand, "big_blind_amount"))
    size, button = _whole(hand.get("table_size")), _whole(hand.get("dealer_seat"))
    transcript.set_table(
        str(hand.get("table_name") or ""),
        size if type(size) is int and 0 < size < 100 else None,
        button if type(button) is int else None,
    )
    names = _read_players(transcript, hand)
    _read_rounds(transcript, _in_order(_objects(hand, "rounds"), "id"), names)
    if "bombpot" in flags:
        _stake_bomb_pot(transcript)
    find_bomb_pot(transcript)
    _read_pots(transcript, _objects(hand, "pots"), names)
    dealt_in = {move.name for move in transcript.moves if move.verb in (*POSTS, *BETTING)}
    # Nobody else has a net, and in a tournament a prize is not paid in chips.
    paid = set() if transcript.tournament else dealt_in
    transcript.moves = [
        move for move in transcript.moves if move.verb is not Verb.SIDE_MONEY or move.name in paid
    ]
    return transcript


def _read_players(transcript: Transcript, hand: Json) -> dict[str, str]:
    """Seat them, and give their names by ID."""
    names: dict[str, str] = {}
    players = _objects(hand, "players")
    # At an anonymous table only `hero_player_id` tells whose record it is.
    hides_hero = transcript.anonymous and all([player.get("name") != HERO for player in players])
    for player in players:
        id, name = _id(player.get("id")), str(player.get("name") or f"Seat {player.get('seat')}")
        names[id] = HERO if hides_hero and id == _id(hand.get("hero_player_id", "")) else name
        seat = _field({"seat": _whole(player.get("seat"))}, "seat", int)
        transcript.seat(seat, names[id], _amount(player, "starting_stack"))
        if cards := _cards(player):
            transcript.add(Verb.DEALT, names[id], cards=cards)
    return names


def _read_rounds(transcript: Transcript, rounds: list[Json], names: dict[str, str]) -> None:
    """A street that comes again belongs to the next board, be it a rerun or a double board's."""
    boards: list[dict[int, CardNames]] = []
    for betting in rounds:
        before = _BOARD_BEFORE.get(str(betting.get("street")).lower())
        if before is not None and (cards := _cards(betting)):
            run = sum([before in board for board in boards])
            if run == len(boards):
                boards.append({})
            boards[run][before] = cards[before:] if len(cards) > 3 else cards
            if not run:
                transcript.add(Verb.BOARD, cards=cards)
        if betting.get("actions"):
            for action in _in_order(_objects(betting, "actions"), "action_number"):
                _read_action(transcript, action, names)
    for run, board in enumerate(boards[1:], 1):
        streets = sorted((boards[0] | board).items())
        transcript.rerun(str(run), tuple([card for _, cards in streets for card in cards]))


def _read_action(transcript: Transcript, action: Json, names: dict[str, str]) -> None:
    kind = _field(action, "action", str).strip().lower().replace("_", " ")
    has_player = action.get("player_id") is not None
    if kind in ("add to pot", "added to pot"):
        if has_player and _id(action["player_id"]) in names:
            transcript.add(Verb.DEAD_BLIND, _name(action, names), _amount(action, "amount"))
        else:
            transcript.drop_cash(_amount(action, "amount"))
    elif kind == "player adjustment":
        transcript.add(Verb.SIDE_MONEY, _name(action, names), _signed_amount(action, "amount"))
    elif kind == "dealt cards" and not has_player:
        pass  # A converter that could not tell whose they were.
    elif kind in _VERBS:
        name = _name(action, names)
        transcript.add(_VERBS[kind], name, _amount(action, "amount"), _cards(action))
    elif kind not in _OUTSIDE_THE_HAND:
        raise HistoryError(f"unknown action {excerpt(kind)}")


def _stake_bomb_pot(transcript: Transcript) -> None:
    """The format has no action for the stake, so any post, bet or call may stand for it."""
    moves = transcript.moves
    flop = next((place for place, move in enumerate(moves) if move.verb is Verb.BOARD), len(moves))
    if any([move.verb is Verb.FOLD for move in moves[:flop]]):
        return  # There was betting after all.
    stakes: dict[str, Amount] = {}
    for move in moves[:flop]:
        if move.verb in (*POSTS, *BETTING):
            stakes[move.name] = stakes.get(move.name, 0) + move.amount
    moves[:flop] = [move for move in moves[:flop] if move.verb not in (*POSTS, *BETTING)]
    moves[:0] = [MoveLine(0, Verb.ANTE, name, stake, ()) for name, stake in stakes.items()]
    transcript.make_bomb_pot()


def _read_pots(transcript: Transcript, pots: list[Json], names: dict[str, str]) -> None:
    transcript.pot = sum([_amount(pot, "amount") for pot in pots])
    transcript.fees = sum([_amount(pot, "rake") + _amount(pot, "jackpot") for pot in pots])
    for pot in pots:
        for win in _objects(pot, "player_wins"):
            name = _name(win, names)
            if sold := _amount(win, "cashout_amount"):  # `win_amount` is then what they gave up.
                transcript.cash_out(name, sold)
            else:
                transcript.add(Verb.COLLECT, name, _amount(win, "win_amount"))
            if bonus := _amount(win, "bonus_amount"):
                transcript.add(Verb.SIDE_MONEY, name, bonus)


def _in_order(items: list[Json], key: str) -> list[Json]:
    """By their numbers, where each has one of its own; else as they are listed."""
    numbered = {n: item for item in items if type(n := _whole(item.get(key))) is int}
    return [numbered[n] for n in sorted(numbered)] if len(numbered) == len(items) else items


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


def _signed_amount(source: Json, key: str) -> Amount:
    value = source.get(key) or 0
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        value = Decimal(value) if "." in value else int(value)
    return check_amount(value, key)


def _amount(source: Json, key: str) -> Amount:
    amount = _signed_amount(source, key)
    if amount < 0:
        raise HistoryError(f"{key} is negative: {amount}")
    return amount


def _id(value: object) -> str:
    return str(_whole(value))


def _name(source: Json, names: dict[str, str]) -> str:
    player = _id(source.get("player_id"))
    if player not in names:
        raise HistoryError(f"player_id {excerpt(player)} is not among the players")
    return names[player]


def _cards(source: Json) -> CardNames:
    cards = source.get("cards") or ""
    return split_cards(" ".join(map(str, cards)) if isinstance(cards, list) else str(cards))
