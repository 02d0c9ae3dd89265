"""A quick match that shows a persona's statistics."""

from dataclasses import asdict
from typing import Any, Final

from railbird.arena.match import match
from railbird.bots.personas.cast import cast
from railbird.bots.spec import BotSpec
from railbird.server.jobs.job import Report

OPPONENTS: Final = 5
_SITTING: Final = 100


def measure(bot: BotSpec, game: str, hands: int, report: Report) -> dict[str, Any]:
    """Against the same characters and cards every time, so that a change is the sliders' doing."""
    members = cast()
    spread = [members[(2 * at + 1) * len(members) // (2 * OPPONENTS)] for at in range(OPPONENTS)]
    played = 0

    def advance(more: int) -> None:
        nonlocal played
        played += more
        report({"done": played, "total": hands})

    table = [bot, *[member.name for member in spread]]
    result = match(table, hands, workers=1, game=game, sitting=_SITTING, progress=advance)
    opponents = [member.display_name for member in spread]
    return asdict(result.players[0]) | {"hands": result.hands, "opponents": opponents}
