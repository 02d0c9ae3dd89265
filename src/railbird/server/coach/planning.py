"""What a client may ask a plan for, and the job that clones and plans."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from statistics import median, mode
from typing import Final

from pydantic import Field

from railbird.bots.spec import BotSpec
from railbird.equity.jobs import core_count
from railbird.game.rules import MAX_SEATS
from railbird.game.wire import Json
from railbird.history.replayed import Replayed
from railbird.server.coach.clones import config_of
from railbird.server.hands.cloning import Likely, Original, fit_clone, staged
from railbird.store.documents import Document
from railbird.store.library.library import Library
from railbird.store.plans import Plans
from railbird.workers.jobs import Report

LEAST_STACK: Final = 10
MOST_STACK: Final = 500
_WORTH_PROCESSES: Final = 1000
"""Fewer deals are played before other processes could start."""
_CLONING: Final = 0.25
"""Of the progress bar."""


class PlanRequest(Original):
    """Whom to beat: a `bot`, or a player or pool of the library."""

    bot: str | None = Field(None, max_length=2000, description="A preset or a saved bot.")
    seats: int | None = Field(
        None, ge=2, le=MAX_SEATS, description="By default, what they most often play; for a bot, 6."
    )
    stack: int | None = Field(
        None, ge=LEAST_STACK, le=MOST_STACK, description="In big blinds. By default, their usual."
    )
    deals: int | None = Field(None, ge=100, le=1_000_000, description="More measure more finely.")


def usual_table(hands: Sequence[Replayed], player: str | None) -> tuple[int, int]:
    """The commonest number of players, and the median stack that they can win or lose."""
    depths = []
    for hand in hands:
        setup = hand.played.setup
        for seat, stack in enumerate(setup.stacks):
            if player in (None, hand.people[seat]) and seat not in hand.unknown_stacks:
                others = setup.stacks[:seat] + setup.stacks[seat + 1 :]
                depths.append(min(stack, median(others)) / setup.big_blind)
    depth = round(median(depths or [100]) / 10) * 10
    seats = mode([len(hand.played.players) for hand in hands])
    return seats, min(MOST_STACK, max(LEAST_STACK, depth))


def _workers(deals: int | None) -> int:
    """A core is left to the tables, unless that would double the wait."""
    if deals is not None and deals < _WORTH_PROCESSES:
        return 1
    return max(core_count() - 1, min(core_count(), 2))


@dataclass(frozen=True)
class PlanTask:
    id: str
    library: Path
    heading: Document
    """What is known before the work. It lacks the `opponent_toml` if that is yet to be cloned."""
    likely: Likely | None
    table: Json
    """`seats`, `stack` and perhaps `deals`."""

    def __call__(self, report: Report) -> Json:
        from railbird.study.planning.plan import make_plan  # Only the job needs the planner.

        document, start = dict(self.heading), 0.0
        if "opponent_toml" not in document:
            assert self.likely is not None
            # Every guest may read a plan, so it rests on no sealed card.
            with Library(self.library, holders=()) as library:
                fitted = fit_clone(library, self.likely, staged(report, 0, start := _CLONING))
            described = fitted.to_json()
            del described["toml"]
            document |= {"clone": described, "opponent_toml": fitted.config.to_toml()}
        bot = BotSpec(document["bot"], config_of(document["opponent_toml"]))
        workers = _workers(self.table.get("deals"))
        plan = make_plan(bot, **self.table, workers=workers, progress=staged(report, start))
        made = datetime.now(UTC).isoformat(timespec="seconds")
        document |= {"made": made, "plan": plan.to_json(), "counter_toml": plan.toml}
        Plans(self.library.parent).save(self.id, document)
        return {"id": self.id}
