"""The job that fits a persona to a player of the library, or to a room's pool."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal, NamedTuple

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field

from railbird.errors import NotFound, UsageError
from railbird.history.replayed import Replayed
from railbird.opponents.summary import stakes_variant
from railbird.server.hands.access import opened
from railbird.server.services import services
from railbird.store.library.catalogue import Person
from railbird.store.library.filter import Filter, Text
from railbird.store.library.library import Library
from railbird.study.search import contents, people_meant
from railbird.workers.jobs import Job, Report

if TYPE_CHECKING:
    from railbird.tuning.cloning.clone import Clone

MAX_HANDS: Final = 50_000
"""The latest. A fit samples far fewer, and reading a whole pool's would take many minutes."""
NO_ROOM: Final = "none"
"""What a filter calls the room of hands that name none."""
_READING: Final = 0.2
"""Of the progress bar."""

Advance = Callable[[str, float], None]
"""Called with what is being done, and the share of the work that is finished."""
Room = Annotated[
    Text | None, Field(description="By default, the one where this name has the most hands.")
]


class Original(BaseModel):
    """Whom to clone."""

    model_config = ConfigDict(extra="forbid")

    name: Text | None = Field(None, description="Without it, the room's pool.")
    room: Room = None
    stakes: Text | None = Field(None, description="By default, all of the game most played.")


class CloneRequest(Original):
    game: Literal["holdem", "omaha", "shortdeck"] | None = Field(
        None, description="By default, the one most played."
    )


class Likely(NamedTuple):
    """The hands that an `Original` most likely means."""

    wanted: Filter
    game: str

    @property
    def subject(self) -> dict[str, str | None]:
        return {"name": self.wanted.player, "room": self.wanted.room, "stakes": self.wanted.stakes}

    def ids(self, library: Library) -> list[int]:
        return library.ids(self.wanted)[-MAX_HANDS:]


def rooms_of(library: Library, name: str, stakes: str | None) -> list[str]:
    """Where somebody of exactly this name has played, the most hands first."""
    people, _ = _at_these_stakes_or_any(library, name, None, stakes)
    return [person.room or NO_ROOM for person in people if person.name == name]


def _at_these_stakes_or_any(
    library: Library, name: str, room: str | None, stakes: str | None
) -> tuple[list[Person], str | None]:
    """A profile may have been filed under the wrong ones."""
    for asked in dict.fromkeys([stakes or None, None]) if name.strip() else ():
        with suppress(NotFound):
            wanted = Filter.of(player=name, room=room or None, stakes=asked)
            if people := people_meant(library, wanted):
                return people, asked
    return [], None


def find_original(library: Library, original: Original, game: str | None = None) -> Likely:
    """A persona is fitted to one game, and people play tournaments unlike cash."""
    name, room, stakes = original.name, original.room, original.stakes or None
    if name is not None:
        people, stakes = _at_these_stakes_or_any(library, name, room, stakes)
        if not people:
            raise NotFound(f"the library holds no hand of {name[:60]!r}", field="name")
        name, room = people[0].name, people[0].room or NO_ROOM
    elif not room:
        raise UsageError("give a player's name, or a room for its pool", field="room")
    wanted = Filter.of(player=name, room=room, stakes=stakes)
    played: Counter[tuple[str, str]] = Counter()
    for row in contents(library, wanted, limit=0)["games"]:
        kind = "cash" if row["stakes"].startswith("cash") else "tournament"
        if game in (None, variant := stakes_variant(row["stakes"]).name):
            played[variant, kind] += row["hands"]
    if not played:
        field = "name" if game and name else "room"
        raise NotFound(f"the library holds no {game or 'such'} hand at this room", field=field)
    game, kind = played.most_common(1)[0][0]
    return Likely(wanted.model_copy(update={"kind": kind}), game)


def start_clone(request: Request, original: CloneRequest, holders: Collection[str]) -> Job:
    with opened(request, holders) as library:
        likely = find_original(library, original, original.game)
    task = partial(_clone, library.path, holders, likely)
    return services(request).jobs.start("clone", task, at_once=1, subject=likely.subject)


def staged(report: Report, start: float = 0, end: float = 1) -> Advance:
    """For work that takes up this part of a job's progress."""
    return lambda stage, share: report(
        {"stage": stage, "done": start + (end - start) * share, "total": 1}
    )


def fit_clone(library: Library, likely: Likely, advance: Advance) -> "Clone":
    from railbird.tuning.cloning.clone import clone  # The server itself never needs the optimiser.

    def hands() -> Iterator[Replayed]:
        ids = likely.ids(library)
        for read, hand in enumerate(library.hands(ids)):
            advance("Reading hands", _READING * read / len(ids))
            yield hand

    def fitting(stage: str, share: float) -> None:
        advance(stage, share and _READING + (1 - _READING) * share)

    return clone(hands(), likely.wanted.player, game=likely.game, progress=fitting)


def _clone(path: Path, holders: Collection[str], likely: Likely, report: Report) -> dict[str, Any]:
    """The clone's report, with a `draft` that the studio's routes take."""
    with Library(path, holders=holders) as library:
        fitted = fit_clone(library, likely, staged(report))
    config = fitted.config
    draft = {
        "bot": "tight_aggressive",
        "changes": config.values,
        "description": config.description[:300],
        "evidence": config.evidence and config.evidence.model_dump(),
    }
    return fitted.to_json() | {"draft": draft}
