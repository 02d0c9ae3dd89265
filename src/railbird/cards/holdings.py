"""The 1,326 two-card holdings, and the 169 classes of the usual 13×13 grid."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import DECK, RANKS, Cards
from railbird.cards.variant import HOLDEM, Variant

Weights: TypeAlias = NDArray[np.float32]
"""One number for each holding, in the order of `HOLDINGS`. As a range, any scale will do."""

Suits: TypeAlias = tuple[int, ...]
"""A change of suits: the suit that each becomes."""

SAME_SUITS: Final[Suits] = (0, 1, 2, 3)
HOLDING_COUNT: Final = 1326
CLASS_COUNT: Final = 169
SHUFFLED: Final = np.arange(HOLDING_COUNT) * 821 % HOLDING_COUNT
"""All holdings, in an order that favours no rank or suit."""


def holding_index(a: int, b: int) -> int:
    """Where two different cards, in either order, stand in `HOLDINGS`."""
    return a * (a - 1) // 2 + b if a > b else b * (b - 1) // 2 + a


def hand_class(a: int, b: int) -> int:
    """The cell of the grid, `row * 13 + column`: AA is 0, and suited hands lie above the pairs."""
    high, low = 12 - (a >> 2), 12 - (b >> 2)
    if high > low:
        high, low = low, high
    return high * 13 + low if a & 3 == b & 3 else low * 13 + high


def _class_name(row: int, column: int) -> str:
    ranks = RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)]
    return ranks if row == column else ranks + ("s" if row < column else "o")


HOLDINGS: Final[NDArray[np.intp]] = np.column_stack(np.tril_indices(52, -1))
"""The two cards of each holding, the higher first."""
HOLES: Final[list[Cards]] = [(DECK[high], DECK[low]) for high, low in HOLDINGS.tolist()]
"""The same, as cards."""
CLASS_OF: Final[NDArray[np.intp]] = np.array(
    [hand_class(a, b) for a, b in HOLDINGS.tolist()], dtype=np.intp
)
CLASS_NAMES: Final = tuple(_class_name(*divmod(cell, 13)) for cell in range(CLASS_COUNT))
CLASS_COMBOS: Final[NDArray[np.intp]] = np.bincount(CLASS_OF)
"""Holdings in each class: 6 for a pair, 4 suited, 12 offsuit."""

_WITHOUT_CARD: Final[Weights] = (
    (np.arange(52)[:, None] != HOLDINGS[:, 0]) & (np.arange(52)[:, None] != HOLDINGS[:, 1])
).astype(np.float32)

for _table in (HOLDINGS, CLASS_OF, CLASS_COMBOS):
    _table.setflags(write=False)


@cache
def _in_deck(lowest_rank: int) -> Weights:
    return (HOLDINGS[:, 1] >= 4 * lowest_rank).astype(np.float32)


def live_mask(cards: Iterable[int] = (), variant: Variant = HOLDEM) -> Weights:
    """A new array: 1 for each holding that is in the deck and uses none of `cards`, else 0."""
    mask = _in_deck(variant.lowest_rank).copy()
    for card in cards:
        mask *= _WITHOUT_CARD[card]
    return mask


@cache
def with_suits(suits: Suits) -> NDArray[np.intp]:
    """The holding that each becomes. The array is shared, and read-only."""
    a, b = (HOLDINGS & ~3 | np.array(suits)[HOLDINGS & 3]).T
    high = np.maximum(a, b)
    moved: NDArray[np.intp] = high * (high - 1) // 2 + np.minimum(a, b)
    moved.setflags(write=False)
    return moved


def symmetries(board: Sequence[int], ranges: Sequence[NDArray[np.floating]]) -> list[Suits]:
    """The changes of suit that leave the board and all the ranges alone. The first is none."""
    return [
        suits
        for suits in permutations(range(4))
        if {card & ~3 | suits[card & 3] for card in board} == set(board)
        and all([np.array_equal(weights[..., with_suits(suits)], weights) for weights in ranges])
    ]
