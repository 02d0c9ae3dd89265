"""The shipped tables, from the scripts `build_preflop_tables.py` and `build_percentiles.py`."""

from functools import cache
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.variant import Variant
from railbird.errors import RailbirdError

FOLDER: Final = Path(__file__).with_name("data")
VERSION: Final = 1


def table_name(variant: Variant) -> str:
    """Short deck has one set of tables, made with straights above trips."""
    return "omaha" if variant.hole_cards == 4 else "shortdeck" if variant.lowest_rank else "holdem"


@cache
def load_table(file: str, name: str) -> NDArray[Any]:
    """One read-only array from `data/FILE.npz`."""
    path = FOLDER / f"{file}.npz"
    with np.load(path) as tables:
        if tables["version"] != VERSION:
            raise RailbirdError(f"{path} is not in format {VERSION}: install Railbird again")
        table: NDArray[Any] = tables[name]
    table.setflags(write=False)
    return table


def save_tables(file: str, tables: dict[str, Any]) -> None:
    """Replace `data/FILE.npz` in one step, so that no reader meets half of it."""
    draft = FOLDER / f"{file}.draft.npz"
    np.savez_compressed(draft, version=VERSION, **tables)
    draft.replace(FOLDER / f"{file}.npz")
    load_table.cache_clear()
