"""The tables that a runtime looks things up in, as C++ arrays."""

from typing import Any, Final

import numpy as np

from railbird.bots.personas import preference
from railbird.bots.personas.traits import PREFERENCES, RATINGS
from railbird.bots.policies.sit_and_go.showdowns import NARROWEST, showdowns
from railbird.cards.holdings import CLASS_COMBOS
from railbird.cards.order import class_percentile
from railbird.cards.variant import VARIANTS
from railbird.embed import messages
from railbird.equity.omaha import ALL_IN, OMAHA_TRIALS
from railbird.equity.tables import load_table
from railbird.opponents.tendencies import TIERS
from railbird.runtime.translation.values import Spelling

_NUMBERS: Final = {
    "kOmahaTrials": OMAHA_TRIALS,
    "kNarrowest": NARROWEST,
    "kMaxTables": messages.MAX_TABLES,
    "kMaxNames": messages.MAX_NAMES,
    "kRecentIds": messages.RECENT_IDS,
    "kStateFormat": messages.STATE_FORMAT,
}


def tables_source() -> str:
    """Arrays that differ by game come in the order of `kVariants`."""
    games, spell = list(VARIANTS.values()), Spelling({}).constant
    arrays: dict[str, Any] = {
        "kQuantiles": [load_table("percentiles", game.name)[1:] for game in games],
        "kClassPercentiles": [class_percentile(game) for game in games],
        "kClassFeatures": [preference.class_features(game) for game in games],
        "kClassCombos": CLASS_COMBOS,
        "kKnownRanks": preference.known_ranks(),
        "kCoefficients": preference.COEFFICIENTS,
        "kConnectivity": [[preference.connectivity(a, b) for b in range(13)] for a in range(13)],
        "kOmahaSample": preference.sampled_omaha_hands().astype(np.uint8),
        "kOmahaOrder": load_table("omaha", ALL_IN),
    }
    for game in games:
        table = showdowns(game)
        arrays[f"k{game.name.title()}Kinds"] = [table.counts, table.ranks]
        arrays[f"k{game.name.title()}Equities"] = table.equities.astype(np.float32)
    values = {"kVariants": games, "kPreferences": PREFERENCES, "kRatings": RATINGS}
    values |= {"kTier": TIERS[0]}
    lines = [f"constexpr Int {name} = {number};" for name, number in _NUMBERS.items()]
    lines += [f"const auto {name} = {spell(value)};" for name, value in values.items()]
    lines += [_array(name, np.asarray(array)) for name, array in arrays.items()]
    return "\n".join(['#include "native.hpp"', "namespace runtime::tables {", *lines, "}", ""])


def _array(name: str, array: np.ndarray[Any, Any]) -> str:
    def braced(part: np.ndarray[Any, Any]) -> str:
        items = map(braced, part) if part.ndim > 1 else map(repr, part.tolist())
        return "{" + ",".join(items) + "}" + "\n" * (part.size > 4)

    kind = {"uint8": "uint8_t", "float32": "float"}.get(array.dtype.name, "double")
    return f"const {kind} {name}{''.join(f'[{size}]' for size in array.shape)} = {braced(array)};"
