"""The runtime's C++ as one file, which a game adds to its build with no settings."""

import re
from functools import cache
from pathlib import Path
from typing import Final

from railbird.runtime.behaviour import translated
from railbird.runtime.tables import tables_source

HERE: Final = Path(__file__).parent
_KERNEL: Final = (HERE / "kernel", HERE.parent.parent.parent / "kernel")
"""In a wheel, and in a checkout."""
_PARTS: Final = (
    *("ranking.cpp", "census.cpp", "draws.cpp", "sampling.cpp", "omaha_order.cpp"),
    *("behaviour.cpp", "cards.cpp", "look_ups.cpp", "preference.cpp", "ported.cpp", "json.cpp"),
    *("character.cpp", "decider.cpp", "interface.cpp", "wasm.cpp"),
)
_HEAD: Final = """\
// Railbird's runtime, written by `railbird export`. Do not edit it: export again.
#define RAILBIRD_RUNTIME

// A fused multiply-add rounds differently, and a seed must give the same action everywhere.
#if defined(__clang__)
#pragma clang fp contract(off)
#pragma clang diagnostic ignored "-Wunused-const-variable"
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#endif
"""


@cache
def runtime_source() -> str:
    """It is the same for every cast."""
    kernel = next(folder for folder in _KERNEL if folder.is_dir())
    files = [*kernel.glob("*.?pp"), *(HERE / "cpp").glob("*.?pp")]
    waiting = {file.name: file.read_text(encoding="utf-8") for file in files}
    waiting |= {**translated(), "tables.hpp": tables_source()}

    def included(name: str) -> str:
        text = waiting.pop(name, "").replace("#pragma once\n", "")
        return re.sub(r'#include "(\w+\.hpp)"\n', lambda found: included(found[1]), text)

    return "\n".join([_HEAD, *map(included, _PARTS)])
