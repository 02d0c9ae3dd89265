"""A hand as the library files it: its record, and what searches and reports need of it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from math import nan
from struct import Struct
from typing import Final, NamedTuple

from railbird.game.all_in import expected_payouts
from railbird.game.rules import MAX_SEATS, Setup
from railbird.history.phh_reader import read_phh
from railbird.history.phh_writer import format_replayed
from railbird.history.replayed import Replayed
from railbird.opponents.tracker import POSITIONS, WIDTH, count_tracker, kind_of_pot, lines_of

UNDATED: Final = 0
EPOCH: Final = datetime(1970, 1, 1)
SHOWDOWN: Final = 1
ALL_IN: Final = 2
"""Flags of a seat. `ALL_IN` marks those whose expected value is not simply their result."""

_SECOND: Final = timedelta(seconds=1)
_COUNTS: Final = Struct(f"<{WIDTH}H")
_POSITION_CODES: Final = {name: code for code, name in enumerate(POSITIONS)}
_POSITIONS: Final[dict[tuple[object, ...], tuple[str, ...]]] = {}


class Game(NamedTuple):
    room: str
    stakes: str
    currency: str
    event: str
    """Which tournament; empty for cash."""


class Entry(NamedTuple):
    identity: bytes
    detail: int
    """A bit for each thing that this record knows, and another of the same hand may not."""
    phh: str
    game: Game
    people: tuple[str | None, ...]
    plays: list[tuple[str, bytes]]
    """Each seat's line and its counts. Few different ones occur, so each is stored once."""
    hand: tuple[float, ...]
    seats: dict[str, list[int] | list[float]]
    """These two hold the rest of `blocks.HAND_COLUMNS` and `SEAT_COLUMNS`."""


def entry_of(replayed: Replayed) -> Entry:
    hand = replayed.played
    setup, result, unit = hand.setup, hand.result, float(replayed.unit)
    seats, positions = range(len(setup.names)), positions_of(setup)
    paid = [hand.paid(seat) for seat in seats]
    net = expected = [nan] * len(seats)
    rake = contributed = [0.0] * len(seats)
    payouts: list[int] = []
    flags = [0] * len(seats)
    if result and (chips := replayed.net_chips):
        payouts = [result.won(seat) + paid[seat] for seat in seats]
        net = expected = [won * unit for won in chips]
        if result.rake:
            rake = _shared(result.rake * unit, payouts)
            contributed = _shared(result.rake * unit, paid)
    if result and result.showdown:
        flags = [0 if folded else SHOWDOWN for folded in result.folded]
        if payouts and (worth := expected_payouts(hand)):
            flags = [flag and flag | ALL_IN for flag in flags]
            expected = [(worth[s] - paid[s]) * unit if flags[s] else net[s] for s in seats]
    if result:
        counts = count_tracker(result, positions, [payout > 0 for payout in payouts])
    else:
        counts = [[0] * WIDTH] * len(seats)
    lines = lines_of(hand.actions, len(seats))
    event = (replayed.event or replayed.table or "?") if replayed.tournament else ""
    return Entry(
        replayed.identity,
        _detail(replayed),
        format_replayed(replayed),
        Game(
            storable(replayed.site), replayed.stakes, storable(replayed.currency), storable(event)
        ),
        tuple([name and storable(name) for name in replayed.people]),
        [(lines[seat], _COUNTS.pack(*counts[seat])) for seat in seats],
        (
            seconds_of(replayed.time),
            len(seats),
            kind_of_pot(hand.actions, setup.rules.bomb_pot),
            hand.pot / setup.big_blind,
            setup.big_blind * unit,
            card_mask(hand.board),
        ),
        {
            "position": [_POSITION_CODES[position] for position in positions],
            "flags": flags,
            "hole": [card_mask(hole) for hole in hand.holes],
            "net": net,
            "expected": expected,
            "rake": rake,
            "contributed": contributed,
        },
    )


def reopened(phh: str) -> Replayed:
    """The hand that an entry's record holds."""
    return next(read_phh(phh.split("\n"), "the library"))


def completed(first: Replayed, second: Replayed) -> Replayed:
    """The first record of a hand, with whatever only the second knows."""
    holes = first.played.holes
    dealt = card_mask([card for board in first.played.reruns for card in board])
    for seat, hole in enumerate(second.played.holes):
        known = card_mask([card for held in holes for card in held]) ^ card_mask(holes[seat])
        if set(hole) > set(holes[seat]) and not card_mask(hole) & (known | dealt):
            holes[seat] = hole
    if first.time is None:
        first.time, first.time_zone = second.time, second.time_zone
    first.currency, first.event = first.currency or second.currency, first.event or second.event
    if not first.side_money and first.unit == second.unit:
        first.side_money = second.side_money
    return first if first.net_chips or not second.net_chips else completed(second, first)


def positions_of(setup: Setup) -> tuple[str, ...]:
    layout = (setup.opener, setup.rules.bomb_pot, *map(bool, setup.blinds))
    if layout not in _POSITIONS:
        _POSITIONS[layout] = tuple(map(setup.position, range(len(setup.names))))
    return _POSITIONS[layout]


def card_mask(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def seconds_of(time: datetime | None) -> int:
    return UNDATED if time is None else max(UNDATED, (time - EPOCH) // _SECOND)


def storable(text: str) -> str:
    """JSON can spell half a character, which SQLite refuses."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _shared(amount: float, parts: list[int]) -> list[float]:
    whole = sum(parts) or 1
    return [amount * part / whole for part in parts]


def _detail(replayed: Replayed) -> int:
    size, detail = replayed.played.setup.variant.hole_cards, 0
    for seat, hole in enumerate(replayed.played.holes):
        detail |= (len(hole) == size) << seat
    result = replayed.played.result
    known = replayed.time, replayed.currency, replayed.event, replayed.side_money
    for bit, fact in enumerate((*known, result and result.stacks), MAX_SEATS):
        detail |= bool(fact) << bit
    return detail
