"""A review of a player's hands in the library."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Final

from railbird.bots.files import DEFAULT_BOT
from railbird.bots.spec import BotLike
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
    library: Library, wanted: Filter, last: int | None
) -> tuple[list[int], set[int]]:
    """The hands to read, in order, and those of them that are to be reviewed."""
    chosen = library.ids(wanted)[-(last or 0) :]
    if not chosen:
        raise NotFound("no hand of the library matches")
    ids = library.ids(Filter.of(player=wanted.player, room=wanted.room))
    places, reviewed = {id: place for place, id in enumerate(ids)}, set(chosen)
    kept: set[int] = set()
    for id in chosen:  # Each keeps the hands since the one before it, up to the limit.
        place = places[id]
        for earlier in reversed(ids[max(0, place - _EARLIER_HANDS) : place + 1]):
            if earlier in kept:
                break
            kept.add(earlier)
    return [id for id in ids if id in kept], reviewed


def review_library(
    library: Library,
    wanted: Filter,
    *,
    last: int | None = None,
    top: int = 10,
    seed: int = 0,
    bot: BotLike = DEFAULT_BOT,
    progress: Callable[[str, float], None] | None = None,
) -> Review:
    """Of `wanted.player`, in the `last` of the hands that match, or in all of them."""
    if wanted.player is None:
        raise UsageError("a review is of one player: name one", field="player")
    with library.scan() as scan:
        names = {person.name for person in scan.named(wanted.player).values()}
    review = Review(names.pop() if len(names) == 1 else wanted.player, top)
    ids, reviewed = hands_to_review(library, wanted, last)

    def is_wanted(replayed: Replayed) -> bool:
        if replayed.line not in reviewed:
            return False
        review.count(replayed)
        if progress:
            progress("Reviewing", review.hands / len(reviewed))
        return True

    advice: Iterator[Advice] = advise(
        library.hands(ids), bot, seed, review.player, PLAYOUTS, lambda *_: None,
        only=is_wanted, finalists=top,
    )  # fmt: skip
    deque(review.weigh(advice), maxlen=0)
    return review
