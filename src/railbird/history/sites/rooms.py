"""One name for each room, whatever its skins and converters call it."""

import re
from functools import lru_cache
from typing import Final

from railbird.history.replayed import IGNITION, Replayed

CLUBGG_NUMBER: Final = r"(?:ring|tour|sng|spin)_\d{1,30}"
"""ClubGG calls itself only "Poker", and is known by its hand numbers."""

_ROOMS: Final = {
    "PokerStars": r"pokerstars(?:[a-z]{2}|com|net)?",
    "GGPoker": r"gg(?:poker|network)?|ggpokerok|pokerok|natural8",
    "ClubGG": r"clubgg",
    "Winamax": r"winamax(?:poker|fr|es)?",
    "888poker": r"888(?:poker)?|pacific(?:poker)?",
    "PartyPoker": r"party(?:poker)?",
    "WPN": r"wpn|winningpoker(?:network)?|acr(?:poker)?|americascardroom|blackchippoker",
    IGNITION: r"(?:ignition|bovada|bodog)(?:casino|poker|com|eu|uk|lv)?",
    "iPoker": r"ipoker(?:network)?",
    "CoinPoker": r"coinpoker",
    "PokerNow": r"pokernow(?:club)?",
}


def name_site(replayed: Replayed, printed: str) -> None:
    """Give a hand, whose `id` is known, the site that its record names."""
    is_club = printed == "Poker" and re.fullmatch(CLUBGG_NUMBER, replayed.id)
    replayed.site = "ClubGG" if is_club else room_name(printed)
    replayed.printed_site = "" if printed.casefold() == replayed.site.casefold() else printed


@lru_cache(maxsize=256)
def room_name(printed: str) -> str:
    """A room that is not known keeps its name as printed."""
    letters = re.sub(r"\W", "", printed.lower())
    return next((room for room, names in _ROOMS.items() if re.fullmatch(names, letters)), printed)
