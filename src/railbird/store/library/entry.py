"""A hand as the library files it: its record, and what searches and reports need of it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from hashlib import blake2b
from math import nan
from struct import Struct
from typing import Final, NamedTuple

from railbird.game.all_in import expected_payouts
from railbird.game.hand import Hand
from railbird.game.rules import MAX_SEATS, Setup
from railbird.history.phh_reader import read_phh
from railbird.history.phh_writer import format_replayed
from railbird.history.replayed import LIBRARY, Replayed
from railbird.opponents.tracker import POSITIONS, count_tracker, kind_of_pot, lines_of
from railbird.store.library.blocks import HAND_ROW, SEAT_ROW

UNDATED: Final = 0
UNKNOWN_EVENT: Final = "?"
EPOCH: Final = datetime(1970, 1, 1)
SHOWDOWN: Final = 1
ALL_IN: Final = 2
"""Flags of a seat. `ALL_IN` marks those whose expected value is not simply their result."""

_SECOND: Final = timedelta(seconds=1)
_PACK_HAND: Final = Struct("<" + "".join(HAND_ROW.values())).pack
_PACK_SEAT: Final = Struct("<" + "".join(SEAT_ROW.values())).pack
_POSITION_CODES: Final = {name: code for code, name in enumerate(POSITIONS)}


class Entry(NamedTuple):
    identity: bytes
    detail: int
    """A bit for each thing that this record knows, and another of the same hand may not."""
    phh: str
    game: tuple[str, str, str, str]
    """The fields of a `catalogue.Game`."""
    people: tuple[str | None, ...]
    plays: tuple[bytes, ...]
    """Each seat's line and counts. Few different ones occur, so each is stored once."""
    hand: bytes
    seats: bytes
    """Packed as `HAND_ROW`, and as a `SEAT_ROW` for each seat."""


def entries_of(hands: list[Replayed]) -> list[Entry]:
    """One step at a time for all of them, which the processor's caches make a third quicker."""
    return list(
        map(
            Entry,
            [replayed.identity for replayed in hands],
            [_detail(replayed) for replayed in hands],
            [format_replayed(replayed) for replayed in hands],
            [_game(replayed) for replayed in hands],
            [tuple([name and storable(name) for name in replayed.people]) for replayed in hands],
            [_plays(replayed.played) for replayed in hands],
            [_hand_row(replayed) for replayed in hands],
            [_seat_rows(replayed) for replayed in hands],
        )
    )


def _game(replayed: Replayed) -> tuple[str, str, str, str]:
    event = (replayed.event or UNKNOWN_EVENT) if replayed.tournament else ""
    return storable(replayed.site), replayed.stakes, storable(replayed.currency), storable(event)


def _payouts(hand: Hand) -> list[int]:
    """Empty where the record leaves them open."""
    result = hand.result
    if result is None or result.stacks is None:
        return []
    return [result.won(seat) + hand.paid(seat) for seat in range(len(hand.players))]


def _plays(hand: Hand) -> tuple[bytes, ...]:
    counts: list[list[int]] = [[]] * len(hand.players)
    if hand.result:
        won = [payout > 0 for payout in _payouts(hand)]
        counts = count_tracker(hand.result, positions_of(hand.setup), won)
    lines = lines_of(hand.actions, len(counts))
    return tuple([_play(line, counts[seat]) for seat, line in enumerate(lines)])


def _hand_row(replayed: Replayed) -> bytes:
    hand = replayed.played
    return _PACK_HAND(
        seconds_of(replayed.time),
        len(hand.players),
        kind_of_pot(hand.actions, hand.setup.rules.bomb_pot),
        hand.pot / hand.setup.big_blind,
        hand.setup.big_blind * float(replayed.unit),
        card_mask(hand.board),
        number_code(replayed.id) if replayed.numbered else 0,
    )


def _seat_rows(replayed: Replayed) -> bytes:
    hand, net, unit = replayed.played, replayed.net_chips, float(replayed.unit)
    result, positions, payouts = hand.result, positions_of(hand.setup), _payouts(hand)
    rake = result.rake * unit if result and net else 0.0
    worth = expected_payouts(hand) if net else None
    paid = [hand.paid(seat) for seat in range(len(positions))]
    rake_of_win, rake_of_bet = rake / max(1, sum(payouts)), rake / max(1, sum(paid))
    rows = []
    for seat, position in enumerate(positions):
        won = expected = net[seat] * unit if net else nan
        flags = SHOWDOWN if result and hand.in_hand > 1 and not result.folded[seat] else 0
        if flags and worth:
            flags, expected = flags | ALL_IN, (worth[seat] - paid[seat]) * unit
        taken, hole = rake_of_win * payouts[seat] if net else 0.0, card_mask(hand.holes[seat])
        code = _POSITION_CODES[position]
        rows.append(_PACK_SEAT(code, flags, hole, won, expected, taken, rake_of_bet * paid[seat]))
    return b"".join(rows)


def _play(line: str, counts: list[int]) -> bytes:
    """The line, a space, and each place of the counts as many times as it has counted."""
    places = []
    for place in range(len(counts)):
        for _ in range(counts[place]):
            places.append(place)
    return line.encode() + b" " + bytes(places)


def reopened(phh: str) -> Replayed:
    """The hand that an entry's record holds."""
    return next(read_phh(phh.split("\n"), LIBRARY))


def completed(first: Replayed, second: Replayed) -> Replayed:
    """One record of a hand, with whatever only the other knows."""
    if (second.net_chips is None, second.unit) < (first.net_chips is None, first.unit):
        first, second = second, first
    holes = first.played.holes
    dealt = card_mask([card for board in first.played.reruns for card in board])
    for seat, hole in enumerate(second.played.holes):
        known = card_mask([card for held in holes for card in held]) ^ card_mask(holes[seat])
        if set(hole) > set(holes[seat]) and not card_mask(hole) & (known | dealt):
            holes[seat] = hole
    if first.time is None:
        first.time, first.time_zone = second.time, second.time_zone
    # A log that was saved early may not yet show that its game is a tournament.
    first.tournament = first.tournament or second.tournament
    first.currency = "" if first.tournament else first.currency or second.currency
    first.event = first.event or second.event
    first.table_size = first.table_size or second.table_size
    scale = second.unit / first.unit
    first.small_blind = first.small_blind or round((second.small_blind or 0) * scale) or None
    first.side_money = first.side_money or tuple([round(won * scale) for won in second.side_money])
    return first


def positions_of(setup: Setup) -> tuple[str, ...]:
    return tuple([setup.position(seat) for seat in range(len(setup.names))])


def card_mask(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def number_code(number: str) -> int:
    """A room's hand number may hold letters, so the index keeps a digest of it."""
    return int.from_bytes(blake2b(storable(number).upper().encode(), digest_size=7).digest())


def seconds_of(time: datetime | None) -> int:
    return UNDATED if time is None else max(UNDATED, (time - EPOCH) // _SECOND)


def storable(text: str) -> str:
    """JSON can spell half a character, which SQLite refuses."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _detail(replayed: Replayed) -> int:
    size, detail = replayed.played.setup.variant.hole_cards, 0
    for seat, hole in enumerate(replayed.played.holes):
        detail |= (len(hole) == size) << seat
    result = replayed.played.result
    facts: list[object] = [result and result.stacks, replayed.time, replayed.side_money]
    facts += [replayed.currency, replayed.tournament, replayed.event]
    facts += [replayed.table_size, replayed.small_blind]
    for bit, fact in enumerate(facts, MAX_SEATS):
        detail |= bool(fact) << bit
    return detail
