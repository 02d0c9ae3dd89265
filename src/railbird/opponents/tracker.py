"""What a tracker keeps of each seat beyond the eight statistics: more of them, and the line."""

from typing import Final

from railbird.game.action import CALL, FLOP, FOLD, PREFLOP, RAISE
from railbird.game.event import Acted, HandEnded
from railbird.opponents.stats import STATISTICS, Counts, count_hand, note, split_at_flop

POTS: Final = ("walk", "limped", "raised", "3bet", "4bet", "bomb")
"""`4bet` is any pot with three raises or more before the flop."""
POSITIONS: Final = ("UTG", *[f"UTG+{n}" for n in range(1, 6)], "LJ", "HJ", "CO", "BTN", "SB", "BB")
BET_SIZES: Final = ("small", "medium", "large", "overbet")
LATER_STREETS: Final = ("flop", "turn", "river")

_ONCE: Final = (
    "open",
    "limp",
    "steal",
    "fold_to_steal",
    "squeeze",
    "fold_to_three_bet",
    "four_bet",
    "won_at_showdown",
    "won_after_flop",
    "turn_barrel",
    "turn_fold_to_barrel",
    "river_barrel",
    "river_fold_to_barrel",
)
_EACH_STREET: Final = (
    "bet",
    "donk",
    "check_raise",
    "raise",
    *[f"fold_to_{size}" for size in BET_SIZES],
)
TRACKER: Final = (
    *STATISTICS,
    *_ONCE,
    *[f"{street}_{key}" for street in LATER_STREETS for key in _EACH_STREET],
)
"""The library stores counts in this order: see its `VERSION` before changing it."""
WIDTH: Final = 2 * len(TRACKER)

# Places in `Counts`, after the eight statistics'.
_OPEN: Final = 16
_LIMP: Final = 18
_STEAL: Final = 20
_FOLD_TO_STEAL: Final = 22
_SQUEEZE: Final = 24
_FOLD_TO_THREE_BET: Final = 26
_FOUR_BET: Final = 28
_WON_AT_SHOWDOWN: Final = 30
_WON_AFTER_FLOP: Final = 32
_TURN_BARREL: Final = 34  # Then the fold to it, and the same two for the river.
_FLOP_PLACES: Final = 42
_STREET_WIDTH: Final = 16
# From the start of a street's places.
_BET: Final = 0
_DONK: Final = 2
_CHECK_RAISE: Final = 4
_RAISE: Final = 6
_FOLD_TO_SIZE: Final = 8

# In pots. They lie between the usual sizes, so that a rounded bet stays in its class.
_SIZE_LIMITS: Final = (0.42, 0.7, 1.1)
_STEALING_SEATS: Final = ("CO", "BTN", "SB")
_NOBODY: Final = -1


def count_tracker(hand: HandEnded, positions: tuple[str, ...], won: list[bool]) -> list[Counts]:
    """Each seat's counts for `TRACKER`. `won` is who was awarded any of the pot, where known."""
    seats = count_hand(hand, WIDTH)
    preflop, postflop = split_at_flop(hand.actions)
    aggressor = _before_the_flop(preflop, positions, seats)
    if postflop:
        _after_the_flop(postflop, aggressor, seats)
    if hand.board and won:
        out = [acted.seat for acted in preflop if acted.kind is FOLD]
        for seat, counts in enumerate(seats):
            if seat not in out:
                note(counts, _WON_AFTER_FLOP, won[seat])
                if hand.showdown and not hand.folded[seat]:
                    note(counts, _WON_AT_SHOWDOWN, won[seat])
    return seats


def _before_the_flop(
    preflop: tuple[Acted, ...], positions: tuple[str, ...], seats: list[Counts]
) -> int:
    """Returns the last raiser."""
    opener = raiser = _NOBODY
    entered = stolen = called = False
    for acted in preflop:
        counts, raised, position = seats[acted.seat], acted.kind is RAISE, positions[acted.seat]
        # The big blind is first in only behind a straddle.
        if not entered and (acted.to_call or position != "BB") and (acted.could_raise or raised):
            note(counts, _OPEN, raised)
            if acted.to_call:
                note(counts, _LIMP, acted.kind is CALL)
            if position in _STEALING_SEATS:
                note(counts, _STEAL, raised)
                stolen = raised
        elif acted.raises == 1 and acted.to_call:
            if stolen and not called and position in ("SB", "BB"):
                note(counts, _FOLD_TO_STEAL, acted.kind is FOLD)
            if called and acted.could_raise:
                note(counts, _SQUEEZE, raised)
            called = called or acted.kind is CALL
        elif acted.raises == 2 and acted.seat == opener:
            note(counts, _FOLD_TO_THREE_BET, acted.kind is FOLD)
            if acted.could_raise:
                note(counts, _FOUR_BET, raised)
        entered = entered or acted.kind is not FOLD
        if raised:
            raiser = acted.seat
            if not acted.raises:
                opener = raiser
    return raiser


def _after_the_flop(postflop: tuple[Acted, ...], raiser: int, seats: list[Counts]) -> None:
    barreller = raiser  # For as long as they have made each street's only bet.
    start = 0
    while start < len(postflop):
        end = start
        while end < len(postflop) and postflop[end].street is postflop[start].street:
            end += 1
        street = postflop[start:end]
        _one_street(street, raiser, barreller, seats)
        bettors = [acted.seat for acted in street if acted.kind is RAISE]
        raiser = bettors[-1] if bettors else _NOBODY
        if bettors != [barreller]:
            barreller = _NOBODY
        start = end


def _one_street(
    street: tuple[Acted, ...], aggressor: int, barreller: int, seats: list[Counts]
) -> None:
    """`aggressor` made the last bet or raise of the street before."""
    later: int = street[0].street - FLOP
    base, barrel = _FLOP_PLACES + _STREET_WIDTH * later, _TURN_BARREL + 4 * (later - 1)
    acting = [acted.seat for acted in street]
    checked: list[int] = []
    bettor, pot = _NOBODY, 0
    for acted in street:
        counts, raised, folded = seats[acted.seat], acted.kind is RAISE, acted.kind is FOLD
        if not acted.raises:
            note(counts, base + _BET, raised)
            if acted.seat == barreller and later:  # On the flop it is `cbet`.
                note(counts, barrel, raised)
            elif acted.seat != aggressor and aggressor in acting and aggressor not in checked:
                note(counts, base + _DONK, raised)
            if raised:
                bettor, pot = acted.seat, acted.pot
            else:
                checked.append(acted.seat)
        elif acted.raises == 1 and acted.to_call:
            note(
                counts, base + _FOLD_TO_SIZE + 2 * size_of_bet(acted.to_call / max(1, pot)), folded
            )
            if bettor == barreller and later:
                note(counts, barrel + 2, folded)
            if acted.could_raise:
                note(counts, base + (_CHECK_RAISE if acted.seat in checked else _RAISE), raised)


def size_of_bet(pots: float) -> int:
    """Its place in `BET_SIZES`."""
    size = 0
    for limit in _SIZE_LIMITS:
        if pots > limit:
            size += 1
    return size


def lines_of(actions: tuple[Acted, ...], players: int) -> list[str]:
    """What each seat did, as in `3/b/xc`: a letter for an action, and `/` between streets.

    The letters are f, x (check), c, b and r. Before the flop l is a limp, and 3 a 3-bet, up to 5.
    """
    lines = [""] * players
    streets = [0] * players
    for acted in actions:
        street: int = acted.street
        lines[acted.seat] += "/" * (street - streets[acted.seat]) + _letter(acted)
        streets[acted.seat] = street
    return lines


def _letter(acted: Acted) -> str:
    if acted.kind is RAISE:
        if acted.street is PREFLOP:
            return "r345"[min(acted.raises, 3)]
        return "r" if acted.raises else "b"
    if acted.kind is CALL:
        return "c" if acted.raises else "l"
    return "f" if acted.kind is FOLD else "x"


def kind_of_pot(actions: tuple[Acted, ...], bomb_pot: bool) -> int:
    """Its place in `POTS`."""
    if bomb_pot:
        return 5
    kind = 0 if actions else 1  # With no action at all, the blinds were all-in.
    for acted in actions:
        if acted.street is PREFLOP and acted.kind is not FOLD:
            kind = max(kind, min(4, acted.raises + 2) if acted.kind is RAISE else 1)
    return kind
