"""A ladder of ready tables, with the win rates that `benchmarks/career.py` measured there."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Final

from railbird.interval import Estimate

RATES_FILE: Final = Path(__file__).with_name("career_rates.json")
YARDSTICKS: Final = {"beginner": "loose_passive@skill=0.5", "regular": "g48"}


def _at_skill(skill: float, names: str) -> tuple[str, ...]:
    return tuple(f"{name}@skill={skill}" for name in names.split())


TABLES: Final = {
    "kitchen_table": (
        "Friends who have just learnt the rules, and hate to fold.",
        _at_skill(0, "barnacle firecracker magpie tourist stepladder"),
    ),
    "pub_night": (
        "They know a good hand when they see one, and play the bad ones too.",
        _at_skill(0.35, "barnacle magpie tourist peacock sheriff"),
    ),
    "card_room": (
        "Regulars with habits that you can learn.",
        _at_skill(0.55, "kettle sheriff stepladder peacock sledgehammer"),
    ),
    "casino": (
        "No more gifts: each has one leak, and you must find it.",
        _at_skill(0.65, "kettle sheriff trapdoor wildfire granite"),
    ),
    "high_stakes": (
        "The best of the cast, at their best.",
        _at_skill(1, "abacus wildfire trapdoor kettle sledgehammer"),
    ),
    "the_machines": ("Solvers that learn how you play.", ("best",) * 5),
}


@dataclass(frozen=True)
class CareerTable:
    name: str
    description: str
    bots: tuple[str, ...]
    """Five opponents, each as a request's `bot`."""
    hands: int
    bb_per_100: dict[str, Estimate]
    """What each of `YARDSTICKS` wins there, over `hands` hands."""

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "bots": list(self.bots)}


@cache
def career() -> tuple[CareerTable, ...]:
    """Six-handed hold'em tables, from one that a beginner beats up to the strongest."""
    measured = json.loads(RATES_FILE.read_text(encoding="utf-8"))
    return tuple(
        CareerTable(
            name,
            description,
            bots,
            measured[name]["hands"],
            {yardstick: Estimate(**measured[name][yardstick]) for yardstick in YARDSTICKS},
        )
        for name, (description, bots) in TABLES.items()
    )
