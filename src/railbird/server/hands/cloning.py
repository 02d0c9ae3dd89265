"""The job that fits a persona to a player of the library, or to a room's pool."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Final

from fastapi import Request
from pydantic import BaseModel, Field

from railbird.errors import NotFound, UsageError
from railbird.history.replayed import Replayed
from railbird.opponents.summary import stakes_variant
from railbird.server.hands.access import opened
from railbird.server.services import services
from railbird.store.library.filter import Filter, Text
from railbird.store.library.library import Library
from railbird.study.search import contents
from railbird.workers.jobs import Job, Report

MAX_HANDS: Final = 50_000
"""The latest. A fit samples far fewer, and reading a whole pool's would take many minutes."""
NO_ROOM: Final = "none"
"""What a filter calls the room of hands that name none."""
_READING: Final = 0.2
"""Of the progress bar."""

Room = Annotated[
    Text | None, Field(description="By default, the one where this name has the most hands.")
]


class Original(BaseModel):
    """Whom to clone."""

    name: Text | None = Field(None, description="Without it, the room's pool.")
    room: Room = None
    stakes: Text | None = Field(None, description="By default, all of the game most played.")


def rooms_of(library: Library, name: str, stakes: str | None) -> list[str]:
    """Where somebody of exactly this name has played, the most hands first."""
    players, _ = _players(library, name, None, stakes)
    return [player["room"] or NO_ROOM for player in players if player["name"] == name]


def _players(
    library: Library, name: str, room: str | None, stakes: str | None
) -> tuple[list[dict[str, Any]], str | None]:
    """Who may be meant, and at what stakes: any, for a profile that was filed under wrong ones."""
    for asked in dict.fromkeys([stakes, None]):
        with suppress(NotFound):
            wanted = Filter.of(player=name, room=room or None, stakes=asked or None)
            if players := contents(library, wanted)["players"]:
                return players, asked or None
    return [], None


def start_clone(request: Request, original: Original, holders: Collection[str]) -> Job:
    name, room, stakes = original.name, original.room, original.stakes or None
    with opened(request, holders) as library:
        if name is not None:
            players, stakes = _players(library, name, room, stakes)
            if not players:
                raise NotFound(f"the library holds no hand of {name[:60]!r}", field="name")
            meant = next((player for player in players if player["name"] == name), players[0])
            name, room = meant["name"], meant["room"] or NO_ROOM
        elif not room:
            raise UsageError("give a player's name, or a room for its pool", field="room")
        wanted = Filter.of(player=name, room=room, stakes=stakes)
        game, kind = _most_played(library, wanted)
    wanted = wanted.model_copy(update={"kind": kind})
    task = partial(_clone, library.path, holders, wanted, game)
    subject = {"name": name, "room": room, "stakes": stakes}
    return services(request).jobs.start("clone", task, at_once=1, subject=subject)


def _most_played(library: Library, wanted: Filter) -> tuple[str, str]:
    """A persona is fitted to one game, and people play tournaments unlike cash."""
    played: Counter[tuple[str, str]] = Counter()
    for row in contents(library, wanted, limit=0)["games"]:
        kind = "cash" if row["stakes"].startswith("cash") else "tournament"
        played[stakes_variant(row["stakes"]).name, kind] += row["hands"]
    if not played:
        raise NotFound("the library holds no such hand at this room", field="room")
    return played.most_common(1)[0][0]


def _clone(
    path: Path, holders: Collection[str], wanted: Filter, game: str, report: Report
) -> dict[str, Any]:
    """The clone's report, with a `draft` that the studio's routes take."""
    from railbird.tuning.cloning.clone import clone  # The server itself never needs the optimiser.

    def hands() -> Iterator[Replayed]:
        with Library(path, holders=holders) as library:
            ids = library.ids(wanted)[-MAX_HANDS:]
            for read, hand in enumerate(library.hands(ids)):
                report({"stage": "Reading hands", "done": _READING * read / len(ids), "total": 1})
                yield hand

    def advance(stage: str, share: float) -> None:
        report({"stage": stage, "done": share and _READING + (1 - _READING) * share, "total": 1})

    fitted = clone(hands(), wanted.player, game=game, progress=advance)
    config = fitted.config
    draft = {
        "bot": "tight_aggressive",
        "changes": config.values,
        "description": config.description[:300],
    }
    return fitted.to_json() | {"draft": draft}
