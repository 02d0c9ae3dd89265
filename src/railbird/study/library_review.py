"""A review of a player's hands in the library."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Final

from railbird.bots.files import DEFAULT_BOT
from railbird.errors import NotFound, UsageError
from railbird.history.replayed import Replayed
from railbird.store.library.filter import Filter
from railbird.store.library.library import Library
from railbird.study.advice import Advice, advise
from railbird.study.playouts import PLAYOUTS
from railbird.study.review import Review

_EARLIER_HANDS: Final = 3000
"""Before the first that is reviewed, this many teach the reads and the rake."""


def hands_to_review(
    library: Library, wanted: Filter, last: int | None = None, hand: str | None = None
) -> tuple[list[int], set[int]]:
    """The hands to read, in order, and those of them that are to be reviewed.

    `hand` is the library's ID of a hand. After a `#`, or if no ID fits, it is the room's number.
    """
    chosen = library.ids(wanted)
    if hand is not None:
        numbered = Filter.of(**{**wanted.model_dump(exclude_none=True), "number": hand.lstrip("#")})
        chosen = [id for id in chosen if str(id) == hand] or library.ids(numbered)
    if not chosen:
        raise NotFound("no hand of the library matches")
    reviewed = set(chosen[-(last or 0) :])
    ids, read, to_go = library.ids(Filter.of(player=wanted.player, room=wanted.room)), [], 0
    for id in reversed(ids):
        to_go = _EARLIER_HANDS + 1 if id in reviewed else to_go - 1
        if to_go > 0:
            read.append(id)
    return read[::-1], reviewed


def spelled(library: Library, player: str) -> str:
    """As the hands have it, though it was given in another case. A PokerNow ID may be left out."""
    with library.scan() as scan:
        names = {person.name for person in scan.named(player).values()}
    return min(names) if len(names) == 1 else min(names, default=player)[: len(player)]


def review_library(
    library: Library,
    wanted: Filter,
    *,
    last: int | None = None,
    top: int = 10,
    seed: int = 0,
    progress: Callable[[str, float], None] | None = None,
) -> Review:
    """Of `wanted.player`, in the `last` of the hands that match, or in all of them."""
    if wanted.player is None:
        raise UsageError("a review is of one player: name one", field="player")
    review = Review(spelled(library, wanted.player), top)
    ids, reviewed = hands_to_review(library, wanted, last)

    def is_wanted(replayed: Replayed) -> bool:
        if replayed.line not in reviewed:
            return False
        review.count(replayed)
        if progress:
            progress("Reviewing", review.hands / len(reviewed))
        return True

    advice: Iterator[Advice] = advise(
        library.hands(ids), DEFAULT_BOT, seed, review.player, PLAYOUTS, lambda *_: None,
        only=is_wanted,
    )  # fmt: skip
    deque(review.weigh(advice), maxlen=0)
    return review
