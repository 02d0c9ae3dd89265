"""Ranks hands. A rank is an integer: the higher wins, and equal ranks split the pot."""

from enum import IntEnum
from math import comb
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from railbird.cards.card import Cards
from railbird.cards.variant import HOLDEM, SHORT_DECK, Variant
from railbird.equity import _kernel
from railbird.errors import CardError, UsageError

RANK_NAMES: Final = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
# By hole cards, lowest rank and whether trips beat a straight.
_GAME_CODES: Final = {
    (2, 0, False): 0,
    (4, 0, False): 1,
    (2, SHORT_DECK.lowest_rank, False): 2,
    (2, SHORT_DECK.lowest_rank, True): 3,
}


class Category(IntEnum):
    """The kinds of hand, in hold'em's order. Short deck differs, so compare ranks, not these."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


_CATEGORIES: Final = tuple(Category)


def game_code(variant: Variant) -> int:
    """The number by which the kernel knows a game."""
    if variant is HOLDEM:
        return 0
    code = _GAME_CODES.get((variant.hole_cards, variant.lowest_rank, variant.trips_beat_straight))
    if code is None:
        raise UsageError(f"{variant.name} has a deck or rankings that cannot be evaluated")
    return code


def rank_hand(hole: Cards, board: Cards, variant: Variant = HOLDEM) -> int:
    """The rank of the best hand that `hole` makes with three to five board cards."""
    return _kernel.rank_hand(game_code(variant), hole, board)


def rank_batch(cards: ArrayLike, variant: Variant = HOLDEM) -> NDArray[np.int16]:
    """The rank of each row of card indexes: the hole cards, then three to five board cards.

    A C-ordered array of `uint8` is quickest, and neither it nor one of `int64` is copied.
    """
    rows = np.asarray(cards)
    if rows.ndim != 2 or rows.dtype.kind not in "iu":
        raise CardError(
            f"give one row of integer card indexes for each hand, "
            f"not {rows.dtype} in the shape {rows.shape}"
        )
    ranks = np.empty(len(rows), dtype=np.int16)
    if rows.dtype == np.uint8:
        _kernel.rank_batch(game_code(variant), np.ascontiguousarray(rows), ranks)
    else:
        _kernel.rank_batch(game_code(variant), np.ascontiguousarray(rows, dtype=np.int64), ranks)
    return ranks


def category(rank: int, variant: Variant = HOLDEM) -> Category:
    """The kind of hand that has this rank."""
    tier = rank // _kernel.TIER
    if rank <= 0 or tier >= len(_CATEGORIES):
        raise UsageError(f"{rank} is not the rank of a hand")
    found = _CATEGORIES[tier]
    if variant.lowest_rank and found in (Category.FLUSH, Category.FULL_HOUSE):
        return Category.FULL_HOUSE if found is Category.FLUSH else Category.FLUSH
    if variant.trips_beat_straight and found in (Category.TRIPS, Category.STRAIGHT):
        return Category.STRAIGHT if found is Category.TRIPS else Category.TRIPS
    return found


def describe(rank: int, variant: Variant = HOLDEM) -> str:
    """The hand as a dealer would call it: `two pair, kings and fives`."""
    kind = category(rank, variant)
    place = int(rank) % _kernel.TIER
    if kind in (Category.HIGH_CARD, Category.FLUSH):
        top = RANK_NAMES[max(high for high in range(13) if comb(high, 5) <= place)]
        return f"flush, {top} high" if kind is Category.FLUSH else f"{top} high"
    if kind is Category.PAIR:
        return f"a pair of {plural(place // comb(12, 3))}"
    if kind is Category.TWO_PAIR:
        return f"two pair, {plural(place // 169)} and {plural(place // 13 % 13)}"
    if kind is Category.TRIPS:
        return f"three of a kind, {plural(place // 169)}"
    if kind is Category.STRAIGHT:
        return f"straight, {RANK_NAMES[place]} high"
    if kind is Category.FULL_HOUSE:
        return f"full house, {plural(place // 13)} full of {plural(place % 13)}"
    if kind is Category.QUADS:
        return f"four of a kind, {plural(place // 13)}"
    return (
        "royal flush" if RANK_NAMES[place] == "ace" else f"straight flush, {RANK_NAMES[place]} high"
    )


def plural(rank: int) -> str:
    """`kings`, for the rank of a king."""
    return "sixes" if RANK_NAMES[rank] == "six" else RANK_NAMES[rank] + "s"
