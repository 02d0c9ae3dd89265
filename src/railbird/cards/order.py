"""The order of starting hands behind a range such as `15%`.

`scripts/build_preflop_tables.py` computes it, and `docs/reference/poker/equity.md` says how.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.holdings import CLASS_COMBOS, CLASS_COUNT, CLASS_NAMES, CLASS_OF, Weights
from railbird.cards.variant import HOLDEM, Variant

ORDER_FILE: Final = Path(__file__).with_name("preflop_order.json")


@cache
def class_order(variant: Variant = HOLDEM) -> tuple[int, ...]:
    """The classes that the deck holds, best first."""
    orders = json.loads(ORDER_FILE.read_text(encoding="utf-8"))
    names = orders["shortdeck" if variant.lowest_rank else "holdem"].split()
    return tuple(CLASS_NAMES.index(name) for name in names)


def ranks_in(order: Sequence[int]) -> NDArray[np.float64]:
    """The midpoint of each class's cumulative share: 0 is best, and 1 is not in the deck."""
    combos = CLASS_COMBOS[list(order)]
    ranks = np.ones(CLASS_COUNT)
    ranks[list(order)] = (combos.cumsum() - combos / 2) / combos.sum()
    return ranks


@cache
def class_percentile(variant: Variant = HOLDEM) -> NDArray[np.float32]:
    """`ranks_in` the game's own order."""
    percentiles = ranks_in(class_order(variant)).astype(np.float32)
    percentiles.setflags(write=False)
    return percentiles


@cache
def preflop_percentile(variant: Variant = HOLDEM) -> Weights:
    """`class_percentile` for each holding. The array is shared, and read-only."""
    percentiles = class_percentile(variant)[CLASS_OF]
    percentiles.setflags(write=False)
    return percentiles
