"""Which game a hand's header names."""

import re
from typing import Final

from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK, Variant
from railbird.history.faults import HistoryError, NotPlayed, excerpt

_GAME: Final = re.compile(
    r"(?P<short>(?:6\+|six plus) ?hold.?em|short ?deck(?: hold.?em)?|hold.?em short ?deck)"
    r"|(?:(?:[56][ -]?cards?|double|showtime|split|swap|super) )?"
    r"(?:hold.?em|\bnlhe?\b|omaha|\bplo)(?:[ -]?(?:hi.?lo\w*|h/?l|[568]\b(?![.,/])))?"
    r"|stud|7card|razz|draw|badugi|courchevel|fusion|irish|lowball",
    re.IGNORECASE,
)
_LIMIT: Final = re.compile(
    r"(?P<no>no.?limit|\bNL(?:HE?)?\b)|(?P<pot>pot.?limit|\bPL(?:O\d?)?\b)|(?P<fixed>limit|\bFL\b)",
    re.IGNORECASE,
)
_PLAYED: Final = {
    ("no", "holdem"): HOLDEM,
    ("no", "nlh"): HOLDEM,
    ("no", "nlhe"): HOLDEM,
    ("pot", "omaha"): OMAHA,
    ("pot", "plo"): OMAHA,
    ("no", "short"): SHORT_DECK,
}


def find_game(header: str) -> Variant:
    """The game named last, since a tournament's own name comes first and may name any."""
    games, limits = list(_GAME.finditer(header)), list(_LIMIT.finditer(header))
    if not games:
        raise HistoryError(f"no game is named in {excerpt(header)}")
    game = games[-1].lastgroup or re.sub(r"['’` ]", "", games[-1][0].lower())
    limit = (limits[-1].lastgroup if limits else None) or "fixed"
    if (limit, game) not in _PLAYED:
        raise NotPlayed(f"{limit}-limit {games[-1][0]} is not played")
    return _PLAYED[limit, game]
