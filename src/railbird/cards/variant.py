"""The games, as data."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

from railbird.cards.card import DECK, Cards
from railbird.errors import UsageError, suggestion

BOARD_SIZES: Final = (0, 3, 4, 5)
"""By street."""


@dataclass(frozen=True)
class Variant:
    """What sets one flop game apart: its deck, hole cards, rankings and betting limit."""

    name: str
    phh_code: str
    hole_cards: int = 2
    """With four, exactly two of them play."""
    lowest_rank: int = 0
    """Above 0 the deck is short, and a flush beats a full house."""
    pot_limit: bool = False
    trips_beat_straight: bool = False

    @cached_property
    def deck(self) -> Cards:
        return DECK[4 * self.lowest_rank :]


HOLDEM: Final = Variant("holdem", "NT")
OMAHA: Final = Variant("omaha", "PO", hole_cards=4, pot_limit=True)
SHORT_DECK: Final = Variant("shortdeck", "NS", lowest_rank=4)

VARIANTS: Final = {variant.name: variant for variant in (HOLDEM, OMAHA, SHORT_DECK)}


def find_variant(game: str | Variant) -> Variant:
    """The variant that `--game` names."""
    if isinstance(game, Variant):
        return game
    if game not in VARIANTS:
        raise UsageError(f"unknown game {game!r}.{suggestion(game, VARIANTS)}")
    return VARIANTS[game]
