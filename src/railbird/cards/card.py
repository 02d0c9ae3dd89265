"""A card is an integer, `rank * 4 + suit`, that prints as players write it."""

import re
from collections.abc import Iterable
from typing import Final

from railbird.errors import CardError

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"

_SUIT_LETTERS: Final = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
_SEPARATORS: Final = re.compile(r"[\s,]+")


class Card(int):
    """One of the 52 cards: `Card("Ah")`, or `Card(50)` by its index."""

    def __new__(cls, card: int | str) -> "Card":
        if isinstance(card, str):
            cards = parse_cards(card)
            if len(cards) != 1:
                raise CardError(f"{card!r} is not one card")
            return cards[0]
        if not 0 <= card < 52:
            raise CardError(f"{card} is not a card index: they run from 0 to 51")
        return super().__new__(cls, card)

    @property
    def rank(self) -> int:
        """0 for a two, up to 12 for an ace."""
        return self >> 2

    @property
    def suit(self) -> int:
        """0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    def __bool__(self) -> bool:
        return True  # The two of clubs has index 0, and is a card all the same.

    def __str__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


Cards = tuple[Card, ...]

DECK: Final[Cards] = tuple(Card(index) for index in range(52))
_BY_NAME: Final = {str(card).lower(): card for card in DECK}


def parse_cards(text: str) -> Cards:
    """Read `AhKd`, `ah, 10d` or `A♥ K♦`. A card may appear only once."""
    letters = _SEPARATORS.sub("", text.translate(_SUIT_LETTERS)).replace("10", "T")
    cards: list[Card] = []
    for start in range(0, len(letters), 2):
        name = letters[start : start + 2]
        card = _BY_NAME.get(name.lower())
        if card is None:
            place = "" if name == text else f" in {text[:60]!r}"
            raise CardError(
                f"{name!r}{place} is not a card: "
                f"write a rank ({RANKS}) and a suit ({SUITS}), as in Ah"
            )
        if card in cards:
            raise CardError(f"{card} appears twice in {text[:60]!r}")
        cards.append(card)
    return tuple(cards)


def format_cards(cards: Iterable[Card]) -> str:
    """The cards run together, as in `AhKd`."""
    return "".join(map(str, cards))
