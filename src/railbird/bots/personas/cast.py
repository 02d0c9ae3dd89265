"""The named characters, with the statistics that `benchmarks/personas.py cast` measured."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

from railbird.bots.files import load_preset, preset_files

STATS_FILE: Final = Path(__file__).with_name("cast_stats.json")


@dataclass(frozen=True)
class CastMember:
    name: str
    """Its preset."""
    display_name: str
    description: str
    hands: int
    stats: Mapping[str, float]
    """Rates by key, over `hands` hands at six-handed tables drawn from the cast."""


def cast_names() -> list[str]:
    return [name for name, path in preset_files().items() if path.parent.name == "cast"]


@cache
def cast() -> tuple[CastMember, ...]:
    """Every character, tightest first."""
    measured = json.loads(STATS_FILE.read_text(encoding="utf-8"))["cast"]
    return tuple(
        CastMember(
            name,
            name.replace("_", " ").title(),
            load_preset(name).description,
            found["hands"],
            found["stats"],
        )
        for name, found in sorted(measured.items(), key=lambda item: item[1]["stats"]["vpip"])
    )
