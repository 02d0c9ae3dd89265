"""All-in equity before the flop, from a table of every class against every other."""

from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards
from railbird.cards.holdings import (
    CLASS_COMBOS,
    CLASS_COUNT,
    CLASS_OF,
    HOLDINGS,
    Weights,
    hand_class,
    live_mask,
)
from railbird.cards.variant import HOLDEM, Variant
from railbird.equity import _kernel
from railbird.equity.evaluate import game_code
from railbird.equity.tables import load_table, table_name
from railbird.errors import CardError, UsageError

_ONE_OF_EACH_CLASS: Final = HOLDINGS[np.unique(CLASS_OF, return_index=True)[1]]


def class_table(variant: Variant = HOLDEM) -> NDArray[np.float32]:
    """The exact equity of each row's class against each column's, and 0 outside the deck."""
    if variant.hole_cards != 2:
        raise UsageError(f"{variant.name} has no table of two-card classes: use `equity`")
    return load_table("preflop", table_name(variant))


def preflop_equity(hole: Cards, weights: Weights, variant: Variant = HOLDEM) -> float:
    """One hand's equity against a range, with the holdings that it blocks taken out.

    Suits are averaged within each class, so this is exact for ranges of whole classes.
    """
    if len(hole) != 2:
        raise CardError(f"the table is for hands of two cards, not {len(hole)}")
    row = _against_holdings(variant, hand_class(hole[0], hole[1]))
    return _kernel.weighted_mean(game_code(variant), row, weights, hole)


def class_equities(weights: Weights, variant: Variant = HOLDEM) -> NDArray[np.float32]:
    """The equity of each of the 169 classes against a range, with card removal."""
    shares = np.empty(CLASS_COUNT, dtype=np.float32)
    _kernel.class_equities(game_code(variant), removal_tables(variant), weights, shares)
    return shares


@cache
def _against_holdings(variant: Variant, cell: int) -> Weights:
    row: Weights = class_table(variant)[cell, CLASS_OF]
    return row


@cache
def removal_tables(variant: Variant) -> NDArray[np.float32]:
    """For each opposing class, the share of it that each class leaves: times equity, and plain."""
    counts = [np.bincount(CLASS_OF, live_mask(hole, variant)) for hole in _ONE_OF_EACH_CLASS]
    left = np.array(counts, dtype=np.float64) / CLASS_COMBOS
    tables = np.stack([(left * class_table(variant)).T, left.T], axis=1)
    return np.ascontiguousarray(tables, dtype=np.float32)
