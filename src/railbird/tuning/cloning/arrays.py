"""The persona model over arrays, with gradients.

The model is written for floats, so that a wheel can compile it. Here its source is loaded a
second time with array versions of `soft`: a clone is fitted by the very formulas that it plays by.
"""

from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np
from autograd.extend import defvjp, primitive
from autograd.tracer import getval
from numpy.typing import NDArray

from railbird.bots import personas
from railbird.bots.personas import soft
from railbird.cards.variant import Variant
from railbird.equity.percentile import percentile
from railbird.game.rules import MAX_SEATS

Array: TypeAlias = Any
"""A NumPy array, or autograd's stand-in for one."""

_STEPS: Final = 1024
_REACH: Final = -soft.logit(0.0)


def _sigmoid(x: Array) -> Array:
    return 1 / (1 + np.exp(-np.maximum(x, -soft.FAR)))


def _logit(share: Array) -> Array:
    inside = np.clip(share, soft.EDGE, 1 - soft.EDGE)
    return np.log(inside / (1 - inside))


def _logit_slope(share: Array) -> Array:
    spread = share * (1 - share)
    return (spread > soft.EDGE) / np.maximum(spread, soft.EDGE)


sigmoid: Final = primitive(_sigmoid)
logit: Final = primitive(_logit)
defvjp(sigmoid, lambda chance, _: lambda slope: slope * chance * (1 - chance))
defvjp(logit, lambda _, share: lambda slope: slope * _logit_slope(share))


def _positive(x: Array) -> Array:
    return x * (getval(x) > 0)


def _load(name: str, **replaced: object) -> Any:
    """From the source, which a wheel ships beside the compiled module."""
    spec = spec_from_file_location(name, Path(personas.__file__).with_name(f"{name}.py"))
    assert spec is not None and spec.loader is not None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    vars(module).update(
        sigmoid=sigmoid,
        logit=logit,
        clears=lambda margin, softness: sigmoid(margin / (softness + soft.SHARPEST)),
        positive=_positive,
        larger=lambda a, b: a + _positive(b - a),
        flag=lambda holds: np.asarray(holds, dtype=np.float32),
        **replaced,
    )
    return module


preflop: Final = _load("preflop_model")
postflop: Final = _load("postflop_model", lapse_of=preflop.lapse_of)


def score_table(board_size: int, players: int) -> int:
    """Which of `scores`' tables holds this street and number of players."""
    return (board_size - 3) * (MAX_SEATS - 1) + players - 2


@cache
def _score_tables(variant: Variant) -> NDArray[np.float32]:
    equities = _sigmoid(np.linspace(-_REACH, _REACH, _STEPS + 1)).tolist()
    spots = [(size, players) for size in (3, 4, 5) for players in range(2, MAX_SEATS + 1)]
    tables = [[percentile(equity, *spot, variant) for equity in equities] for spot in spots]
    return np.array(tables, dtype=np.float32)


def scores(equity: Array, table: Array, variant: Variant) -> Array:
    """`percentile` of each equity, read off a fine grid so that it has a slope."""
    place = (logit(equity) + _REACH) * (_STEPS / (2 * _REACH))
    step = np.clip(getval(place).astype(np.intp), 0, _STEPS - 1)
    tables = _score_tables(variant)
    low = tables[table, step]
    return low + (tables[table, step + 1] - low) * (place - step.astype(np.float32))
