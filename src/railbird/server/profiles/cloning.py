"""The job that fits a persona to a player of the uploaded hands."""

from pathlib import Path
from typing import Any

from railbird.history.sources import distinct_hands
from railbird.opponents.summary import stakes_variant
from railbird.workers.jobs import Report


def clone_player(files: list[Path], stakes: str, name: str, report: Report) -> dict[str, Any]:
    """The clone's report, with a `draft` that the studio's routes take."""
    from railbird.tuning.cloning.clone import clone  # The server itself never needs the optimiser.

    def advance(stage: str, share: float) -> None:
        report({"stage": stage, "done": share, "total": 1})

    hands = (hand for hand in distinct_hands(files) if hand.stakes == stakes)
    fitted = clone(hands, name, game=stakes_variant(stakes).name, progress=advance)
    config = fitted.config
    draft = {
        "bot": "tight_aggressive",
        "changes": config.values,
        "description": config.description[:300],
    }
    return fitted.to_json() | {"draft": draft}
