"""How a persona feels: losses sting, wins cheer, and both fade."""

import json
import math
from typing import Final

from mypy_extensions import mypyc_attr

from railbird.errors import RailbirdError

FORMAT_VERSION: Final = 1
LABELS: Final = ("calm", "pleased", "elated", "annoyed", "frustrated", "steaming")

ROUTINE_BB: Final = 10.0  # Blinds and small pots are the cost of playing.
_BIG_POT_BB: Final = 50.0


@mypyc_attr(serializable=True)
class Mood:
    """`level` is tilt, from 0 (calm) to 1. `cheer` is the glow of winning, and is only for show."""

    def __init__(self, level: float = 0.0, cheer: float = 0.0) -> None:
        self.level = level
        self.cheer = cheer

    @property
    def label(self) -> str:
        """One of `LABELS`, to choose a face or a line of speech."""
        if self.cheer > self.level:
            return "elated" if self.cheer >= 0.6 else "pleased" if self.cheer >= 0.2 else "calm"
        if self.level < 0.15:
            return "calm"
        return (
            "steaming" if self.level >= 0.6 else "frustrated" if self.level >= 0.35 else "annoyed"
        )

    def record(
        self, won_bb: float, temper: float, fade: float, routine_bb: float = ROUTINE_BB
    ) -> None:
        """One more hand, with its net result. `fade` is the share of a tilt that outlasts it."""
        self.level *= fade
        self.cheer *= fade * fade * fade  # A win is forgotten sooner than a loss.
        if abs(won_bb) <= routine_bb:
            return
        felt = 1 - math.exp((routine_bb - abs(won_bb)) / _BIG_POT_BB)
        if won_bb < 0:
            self.level += (1 - self.level) * temper * felt
            self.cheer *= 1 - felt
        else:
            self.cheer += (1 - self.cheer) * felt
            self.level *= 1 - felt

    def to_json(self) -> dict[str, object]:
        return {
            "format": FORMAT_VERSION,
            "level": self.level,
            "cheer": self.cheer,
            "label": self.label,
        }

    @staticmethod
    def from_json(saved: object) -> "Mood":
        """From what `to_json` gave, or from its JSON text."""
        if isinstance(saved, str | bytes):
            try:
                saved = json.loads(saved.lstrip("\ufeff") if isinstance(saved, str) else saved)
            except (ValueError, RecursionError) as error:
                raise RailbirdError(f"the saved mood is not JSON: {error}") from None
        if not isinstance(saved, dict):
            raise RailbirdError('a saved mood is an object such as {"format": 1, "level": 0.4}')
        version = saved.get("format", FORMAT_VERSION)
        if version != FORMAT_VERSION:
            raise RailbirdError(
                f"the saved mood has format {version!r:.40}; this Railbird reads {FORMAT_VERSION}"
            )
        return Mood(_share("level", saved.get("level")), _share("cheer", saved.get("cheer", 0)))

    def __repr__(self) -> str:
        return f"Mood({self.label}, level={self.level:.2f}, cheer={self.cheer:.2f})"


def fade_of(half_life: float) -> float:
    """The share of a mood that outlasts a hand."""
    return float(0.5 ** (1 / half_life))


def _share(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise RailbirdError(f"a mood's {name} cannot be {value!r:.40}: it takes 0 to 1")
    return float(value)
