"""The two networks that stand for solved play. `scripts/build_blueprint.py` fits them."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np

from railbird.bots.policies.solved.menu import SLOTS, Options
from railbird.bots.policies.solved.traits import Table, layer
from railbird.equity.tables import load_table
from railbird.game.action import FOLD, Action

TABLES: Final = "blueprint"
LAYERS: Final = ("spot", "context", "hand", "first", "second", "out")
_NOISE: Final = 0.04
_FIT_NOISE: Final = 0.16
"""A network spreads its doubt over worse actions, and wins more without its smaller chances."""


class SolvedPlay(NamedTuple):
    """A row for each action, and a column for each hand."""

    actions: list[Action]
    chances: Table
    values: Table
    """In pots, above folding."""


def cleaned(chances: Table, noise: float = _NOISE) -> Table:
    kept: Table = chances * (chances >= noise)
    kept /= kept.sum(axis=0)
    return kept


def agreeing(plan: SolvedPlay) -> Table:
    """A network knows its chances better than its values, which must not gainsay them."""
    played, values = plan.chances[:, 0].tolist(), plan.values[:, 0].tolist()
    if plan.actions[0].kind is FOLD:  # It is worth 0, and so is whatever is mixed with it.
        values = [
            value * (1 - played[0]) if chance else value
            for chance, value in zip(played, values, strict=True)
        ]
    values = [
        max(value, 0) if chance else value for chance, value in zip(played, values, strict=True)
    ]
    least = min(value for chance, value in zip(played, values, strict=True) if chance)
    return np.array(
        [
            [value if chance else min(value, least)]
            for chance, value in zip(played, values, strict=True)
        ],
        np.float32,
    )


def planned(network: str, options: Options, spot: Table, hands: Table) -> SolvedPlay:
    """The spot has layers of its own, which give the hands' first layer its bias."""
    spot_layer, context, hand, first, second, last = _layers(network)
    bias = layer(layer(spot[None], *spot_layer), *context, rectified=False)[0]
    hidden = layer(layer(layer(hands, hand[0], bias), *first), *second)
    out = layer(hidden, *last, rectified=False).T
    slots = list(options)
    odds = out[slots]
    odds = np.exp(odds - odds.max(axis=0))
    values = np.sinh(out[SLOTS:][slots])
    if not slots[0]:
        values[0] = 0
    return SolvedPlay(list(options.values()), cleaned(odds / odds.sum(axis=0), _FIT_NOISE), values)


@cache
def _layers(network: str) -> list[tuple[Table, Table]]:
    """Each is stored with its bias as the last row."""
    stored = [load_table(TABLES, f"{network}_{name}").astype(np.float32) for name in LAYERS]
    return [(table[:-1], table[-1]) for table in stored]
