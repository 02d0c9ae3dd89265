"""Turns the hands and ranges that users write into the lists of hands that the kernel deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import DECK, Card, Cards, format_cards, parse_cards
from railbird.cards.holdings import HOLDINGS, Weights, live_mask
from railbird.cards.notation import RangeError, parse_band
from railbird.cards.range import Range
from railbird.cards.variant import BOARD_SIZES, Variant
from railbird.equity.omaha import omaha_hands
from railbird.errors import CardError, UsageError

MAX_PLAYERS: Final = 10

HandOrRange: TypeAlias = str | Range | Weights | Sequence[int]
KernelSeat: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.float64] | None]

_HOLDING_CARDS: Final = HOLDINGS.astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Holdings:
    """The hands that one player may hold, a row of cards for each."""

    name: str
    hands: NDArray[np.uint8]
    """With no rows, any cards at all."""
    weights: NDArray[np.float64] | None = None
    """None where all are equally likely."""

    @property
    def for_kernel(self) -> KernelSeat:
        return self.hands, self.weights

    def keep(self, chosen: NDArray[np.bool_]) -> "Holdings":
        weights = None if self.weights is None else self.weights[chosen]
        return Holdings(self.name, self.hands[chosen], weights)

    def without(self, cards: Sequence[int]) -> "Holdings":
        unseen = np.ones(len(DECK), dtype=bool)
        unseen[list(cards)] = False
        return self.keep(np.logical_and.reduce([unseen[column] for column in self.hands.T]))

    def listed(self, variant: Variant) -> "Holdings":
        """The same seat, with `random` written out."""
        if len(self.hands):
            return self
        if variant.hole_cards == 4:
            return replace(self, hands=omaha_hands(0, 1))
        return replace(self, hands=_HOLDING_CARDS[live_mask((), variant) > 0])

    def holding_weights(self) -> Weights:
        """A listed seat of two-card hands, as a range."""
        ordered = np.sort(self.hands).astype(np.intp)
        weights = np.zeros(len(HOLDINGS), dtype=np.float32)
        places = ordered[:, 1] * (ordered[:, 1] - 1) // 2 + ordered[:, 0]
        weights[places] = 1 if self.weights is None else self.weights
        return weights


def read_cards(given: str | Sequence[int], variant: Variant) -> Cards:
    """Different cards of this game's deck, from text or from cards."""
    cards = parse_cards(given if isinstance(given, str) else format_cards(map(Card, given)))
    for card in cards:
        if card.rank < variant.lowest_rank:
            raise CardError(f"{card} in {format_cards(cards)!r} is not in the {variant.name} deck")
    return cards


def read_hole(given: str | Sequence[int], variant: Variant) -> Cards:
    """One player's hole cards."""
    cards = read_cards(given, variant)
    if len(cards) != variant.hole_cards:
        raise CardError(
            f"a hand of {variant.name} has {variant.hole_cards} cards, "
            f"but {format_cards(cards)!r} has {len(cards)}"
        )
    return cards


def read_board(given: str | Sequence[int], variant: Variant) -> Cards:
    """A board as it stands on some street."""
    cards = read_cards(given, variant)
    if len(cards) not in BOARD_SIZES:
        raise CardError(
            f"a board has 3, 4 or 5 cards, but {format_cards(cards)!r} has {len(cards)}"
        )
    return cards


def read_seats(given: Sequence[HandOrRange], board: Cards, variant: Variant) -> list[Holdings]:
    """Every player's hands, less those that the board or a known hand rules out."""
    if isinstance(given, str):
        raise UsageError(f"give a list of hands or ranges, not the one text {given[:60]!r}")
    if not 2 <= len(given) <= MAX_PLAYERS:
        raise UsageError(f"give 2 to {MAX_PLAYERS} hands or ranges, not {len(given)}")
    seats = [_read_seat(one, variant) for one in given]
    owners: dict[int, str] = dict.fromkeys(board, "the board")
    # Known hands go first, since their cards are dead to everyone else.
    for index in sorted(range(len(seats)), key=lambda index: len(seats[index].hands)):
        seat = seats[index]
        place = f"player {index + 1} ({seat.name[:60]})"
        if len(seat.hands) > 1:
            seat = seats[index] = seat.without(list(owners))
            if not len(seat.hands):
                seen = format_cards(DECK[card] for card in owners)
                raise RangeError(f"{place} has no hand left once {seen} are dealt")
        if len(seat.hands) == 1:
            for card in seat.hands[0].tolist():
                if card in owners:
                    raise CardError(f"{DECK[card]} appears twice: with {owners[card]} and {place}")
                owners[card] = place
    return seats


def _read_seat(given: HandOrRange, variant: Variant) -> Holdings:
    any_cards = np.empty((0, variant.hole_cards), dtype=np.uint8)
    if isinstance(given, str):
        band = parse_band(given)
        if band == (0, 1):
            return Holdings(given, any_cards)
        if variant.hole_cards == 2:
            return _range_seat(given, Range.parse(given, variant))
        if band:
            return Holdings(given, omaha_hands(*band))
        try:
            given = parse_cards(given)
        except CardError as error:
            raise CardError(f"{error}. An Omaha range is a share, such as 15%, or random") from None
    if isinstance(given, Range):
        return _range_seat("a range", Range(given.weights, variant))
    if isinstance(given, np.ndarray) and given.dtype.kind == "f":
        return _range_seat("a range", Range(given, variant))
    hole = read_hole(list(given), variant)
    return Holdings(format_cards(hole), np.array([hole], dtype=np.uint8))


def _range_seat(name: str, held: Range) -> Holdings:
    live = held.weights > 0
    if not live.any():
        raise RangeError("a range holds no hand: all of its weights are 0")
    weights = held.weights[live].astype(np.float64)
    even = weights.min() == weights.max()
    return Holdings(name, _HOLDING_CARDS[live], None if even else weights / weights.max())


def undealable(seats: Sequence[Holdings]) -> RangeError:
    """The error for ranges that need the same cards."""
    names = ", ".join(repr(seat.name[:30]) for seat in seats)
    return RangeError(f"the ranges {names} cannot be dealt together: they need the same cards")
