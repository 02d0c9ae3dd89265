"""Cards as card rooms name them, in the languages that their programs write."""

import re
from collections.abc import Iterable
from typing import Final

from railbird.cards.card import DECK, Card
from railbird.history.faults import HistoryError, excerpt

CardNames = tuple[str, ...]

# Jack, queen, king, ace.
_COURTS: Final = (
    ("j", "q", "k", "a"),
    ("b", "d", "k", "a"),  # German
    ("kn", "d", "k", "e"),  # Swedish
    ("b", "d", "k", "e"),  # Danish
    ("w", "d", "k", "a"),  # Polish
    ("b", "v", "h", "a"),  # Dutch
    ("v", "d", "r", "a"),  # French
    ("в", "д", "к", "т"),  # Russian
    ("â", "ä", "ê", "ò"),  # Russian in Windows-1251, which we decode as Windows-1252
)
# Clubs, diamonds, hearts, spades.
_SUITS: Final = (
    ("c", "d", "h", "s"),
    ("♣", "♦", "♥", "♠"),
    ("kreuz", "karo", "herz", "pik"),  # German
    ("t", "d", "c", "p"),  # Spanish
    ("t", "k", "c", "p"),  # French
    ("f", "q", "c", "p"),  # Italian
    ("p", "o", "c", "e"),  # Portuguese
)
_PIPS: Final = {str(rank + 2): rank for rank in range(9)} | {"t": 8}
_LANGUAGES: Final = [
    {
        rank_name + suit_name: DECK[4 * rank + suit]
        for rank_name, rank in (_PIPS | dict(zip(courts, range(9, 13), strict=True))).items()
        for suit, suit_name in enumerate(suits)
    }
    for suits in _SUITS
    for courts in _COURTS
]
_ANY_LANGUAGE: Final = {name: card for cards in _LANGUAGES[::-1] for name, card in cards.items()}
_NAME: Final = re.compile(r"[^\s,\[\]\ufe0e\ufe0f]+")
_UNKNOWN: Final = frozenset({"xx", "x", "??", "?", "--", "_", "##"})


def split_cards(text: str) -> CardNames:
    """The names in `[Ah Kd] [2c]` or `10♠, A♥`, less those of cards that were not seen."""
    return tuple([name for name in _NAME.findall(text.lower()) if name not in _UNKNOWN])


def find_language(names: Iterable[str]) -> dict[str, Card]:
    """The first language that has all of a hand's names: `c` is clubs, or in Spanish hearts."""
    wanted = set(names)
    for language in _LANGUAGES:
        if wanted <= language.keys():
            return language
    if unknown := wanted - _ANY_LANGUAGE.keys():
        raise HistoryError(f"{excerpt(min(unknown))} is not a card")
    return _ANY_LANGUAGE  # The player changed language in mid-hand.
