"""The game that an arena table plays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from railbird.cards.variant import HOLDEM, Variant
from railbird.errors import UsageError
from railbird.game.rules import HouseRules, Rake, Setup

SMALL_BLIND: Final = 50
BIG_BLIND: Final = 100
MAX_STACK_BB: Final = 100_000


@dataclass(frozen=True)
class Stakes:
    """Amounts are in big blinds, and `rake` is a share of the pot. Stacks reset every hand."""

    variant: Variant = HOLDEM
    stack: float = 100
    ante: float = 0
    straddle: bool = False
    rake: float = 0
    rake_cap: float | None = None
    button_blind: bool = False
    """The button posts the only blind, over the antes, as short deck is usually played."""

    def __post_init__(self) -> None:
        for name, value, low, high in (
            ("stack", self.stack, 1 / BIG_BLIND, MAX_STACK_BB),
            ("ante", self.ante, 0, MAX_STACK_BB),
            ("rake", self.rake, 0, 1),
            ("rake cap", self.rake_cap or 0, 0, MAX_STACK_BB),
        ):
            if not low <= value <= high:
                raise UsageError(f"the {name} cannot be {value:g}: it takes {low:g} to {high:,}")
        if self.button_blind and (self.straddle or not self.ante):
            raise UsageError(
                "a button blind needs an ante, such as --ante 1, and takes no straddle"
            )

    def setup(self, names: Sequence[str]) -> Setup:
        if self.straddle and len(names) < 3:
            raise UsageError("a straddle needs at least three players")
        cap = None if self.rake_cap is None else round(self.rake_cap * BIG_BLIND)
        return Setup.standard(
            names,
            [round(self.stack * BIG_BLIND)] * len(names),
            SMALL_BLIND,
            BIG_BLIND,
            ante=round(self.ante * BIG_BLIND),
            straddle=2 * BIG_BLIND if self.straddle else 0,
            button_blind=self.button_blind,
            variant=self.variant,
            rules=HouseRules(rake=Rake(self.rake, cap)),
        )
