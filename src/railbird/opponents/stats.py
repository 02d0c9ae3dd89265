"""The eight statistics. Each is (hits, chances) for one player in one finished hand."""

from typing import Final, TypeAlias

from mypy_extensions import mypyc_attr

from railbird.game.action import CALL, FLOP, FOLD, PREFLOP, RAISE
from railbird.game.event import Acted, HandEnded
from railbird.game.rules import Setup

STATISTICS: Final = (
    "vpip",
    "pfr",
    "three_bet",
    "af",
    "wtsd",
    "cbet",
    "fold_to_cbet",
    "fold_to_bet",
)

Counts: TypeAlias = list[int]
"""One seat's hits and chances, in turn, for each statistic in order."""

# Where each statistic's hits stand in `Counts`; its chances come next.
VPIP: Final = 0
PFR: Final = 2
THREE_BET: Final = 4
AF: Final = 6
WTSD: Final = 8
CBET: Final = 10
FOLD_TO_CBET: Final = 12
FOLD_TO_BET: Final = 14
_WIDTH: Final = 16


def count_hand(hand: HandEnded, width: int = _WIDTH) -> list[Counts]:
    """Each seat's counts. A larger `width` leaves room after them for the caller's own."""
    seats = [[0] * width for _ in hand.folded]
    count_onto(hand, seats)
    return seats


def count_onto(hand: HandEnded, seats: list[Counts]) -> None:
    """Add the hand to what each seat's counts already hold."""
    preflop, postflop = split_at_flop(hand.actions)
    _vpip(preflop, seats)
    _pfr(preflop, seats)
    _three_bet(hand.setup, preflop, seats)
    if hand.board:
        _wtsd(hand, preflop, seats)
    if postflop:
        raiser = _last_raiser(preflop)
        _af(postflop, seats)
        _cbet(postflop, raiser, seats)
        _fold_to_cbet(postflop, raiser, seats)
        _fold_to_bet(postflop, seats)


def split_at_flop(actions: tuple[Acted, ...]) -> tuple[tuple[Acted, ...], tuple[Acted, ...]]:
    """The actions before the flop, and the rest."""
    end = len(actions)
    while end and actions[end - 1].street is not PREFLOP:
        end -= 1
    return actions[:end], actions[end:]


def note(counts: Counts, place: int, hit: bool) -> None:
    """Count one chance, and whether it was taken."""
    _add(counts, place + 1, 1)
    if hit:
        _add(counts, place, 1)


def _add(counts: Counts, place: int, more: int) -> None:
    counts[place] = counts[place] + more  # Compiled, `+=` on an item goes through Python's objects.


def _note_once(seats: list[Counts], place: int, chances: int, hits: int) -> None:
    """For a statistic that counts once in a hand. `chances` and `hits` have a bit for each seat."""
    for counts in seats:
        if chances & 1:
            note(counts, place, hits & 1 == 1)
        chances, hits = chances >> 1, hits >> 1


def _last_raiser(preflop: tuple[Acted, ...]) -> int:
    raiser = -1
    for acted in preflop:
        if acted.kind is RAISE:
            raiser = acted.seat
    return raiser


def _vpip(preflop: tuple[Acted, ...], seats: list[Counts]) -> None:
    chances = hits = 0
    for acted in preflop:
        chances |= 1 << acted.seat
        if acted.paid:
            hits |= 1 << acted.seat
    _note_once(seats, VPIP, chances, hits)


def _pfr(preflop: tuple[Acted, ...], seats: list[Counts]) -> None:
    chances = hits = 0
    for acted in preflop:
        chances |= 1 << acted.seat
        if acted.kind is RAISE:
            hits |= 1 << acted.seat
    _note_once(seats, PFR, chances, hits)


def _three_bet(setup: Setup, preflop: tuple[Acted, ...], seats: list[Counts]) -> None:
    shove = chances = hits = 0
    for index, acted in enumerate(preflop):
        raised = acted.kind is RAISE
        if not acted.raises:
            shove = acted.to if raised and acted.all_in else 0
        elif acted.raises == 1 and acted.could_raise:
            # A raise that nobody has the chips to answer is legal, but it is no chance to 3-bet.
            answerable = not shove or _deepest_opponent(setup, preflop, index) > shove
            if raised or answerable:
                chances |= 1 << acted.seat
            if raised:
                hits |= 1 << acted.seat
    _note_once(seats, THREE_BET, chances, hits)


def _deepest_opponent(setup: Setup, preflop: tuple[Acted, ...], index: int) -> int:
    stacks = [stack - setup.antes[seat] for seat, stack in enumerate(setup.stacks)]
    stacks[preflop[index].seat] = 0
    for earlier in preflop[:index]:
        if earlier.kind is FOLD:
            stacks[earlier.seat] = 0
    return max(stacks)


def _af(postflop: tuple[Acted, ...], seats: list[Counts]) -> None:
    """A ratio, not a share: bets and raises over calls."""
    for acted in postflop:
        if acted.kind is RAISE:
            _add(seats[acted.seat], AF, 1)
        elif acted.kind is CALL:
            _add(seats[acted.seat], AF + 1, 1)


def _wtsd(hand: HandEnded, preflop: tuple[Acted, ...], seats: list[Counts]) -> None:
    saw_flop = [True] * len(seats)
    for acted in preflop:
        if acted.kind is FOLD:
            saw_flop[acted.seat] = False
    showdown = hand.showdown
    for seat, counts in enumerate(seats):
        if saw_flop[seat]:
            note(counts, WTSD, showdown and not hand.folded[seat])


def _cbet(postflop: tuple[Acted, ...], raiser: int, seats: list[Counts]) -> None:
    for acted in postflop:
        if acted.street is not FLOP or acted.raises:
            return
        if acted.seat == raiser:
            note(seats[raiser], CBET, acted.kind is RAISE)


def _fold_to_cbet(postflop: tuple[Acted, ...], raiser: int, seats: list[Counts]) -> None:
    for acted in postflop:
        if acted.street is not FLOP or acted.raises > 1:
            return
        if acted.raises:
            note(seats[acted.seat], FOLD_TO_CBET, acted.kind is FOLD)
        elif acted.kind is RAISE and acted.seat != raiser:
            return


def _fold_to_bet(postflop: tuple[Acted, ...], seats: list[Counts]) -> None:
    for acted in postflop:
        if acted.to_call:
            note(seats[acted.seat], FOLD_TO_BET, acted.kind is FOLD)


@mypyc_attr(serializable=True)
class Tally:
    """Raw counts over many hands. Tallies add up."""

    def __init__(self, hands: int = 0, counts: Counts | None = None) -> None:
        self.hands = hands
        self.counts: Counts = [0] * _WIDTH if counts is None else counts

    def add(self, counts: Counts) -> None:
        """Take in one seat's counts for one hand."""
        self.hands += 1
        totals = self.counts
        for place in range(_WIDTH):
            if counts[place]:
                totals[place] += counts[place]

    def add_at(self, counts: Counts, places: list[int]) -> None:
        """`add`, for a caller who knows the places of the pairs that are not both 0."""
        self.hands += 1
        totals = self.counts
        for place in places:
            if place < _WIDTH:
                _add(totals, place + 1, counts[place + 1])
                if counts[place]:
                    _add(totals, place, counts[place])

    def pairs(self) -> dict[str, tuple[int, int]]:
        """Each statistic's (hits, chances)."""
        counts = self.counts
        return {key: (counts[2 * at], counts[2 * at + 1]) for at, key in enumerate(STATISTICS)}

    def rates(self) -> dict[str, float | None]:
        """Each statistic's hits over its chances; None where there was no chance."""
        return {key: pair[0] / pair[1] if pair[1] else None for key, pair in self.pairs().items()}

    def __add__(self, other: "Tally") -> "Tally":
        counts = [ours + theirs for ours, theirs in zip(self.counts, other.counts, strict=True)]
        return Tally(self.hands + other.hands, counts)

    def __sub__(self, other: "Tally") -> "Tally":
        return self + Tally(-other.hands, [-count for count in other.counts])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tally) and (self.hands, self.counts) == (other.hands, other.counts)

    def __repr__(self) -> str:
        return f"Tally({self.hands}, {self.counts})"
