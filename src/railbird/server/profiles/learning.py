"""The job that adds uploaded hands to the profiles."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final

from railbird.history.replayed import Replayed
from railbird.history.sources import distinct, read_hands, total_bytes
from railbird.store.ledger import hands_and_players, learn
from railbird.store.profiles import ProfileStore
from railbird.store.uploads import Uploads
from railbird.workers.jobs import Report

PROBLEMS_LISTED: Final = 200


def learn_files(
    uploads: Uploads, names: Mapping[Path, str], profiles: Path, report: Report
) -> dict[str, Any]:
    """Add these files' hands to the profiles. `names` is what their owner calls them."""
    counts = {"hands": 0, "skipped": 0, "error": 0, "done": 0, "total": total_bytes(names)}
    problems: list[str] = []

    def advance(size: int) -> None:
        counts["done"] += size

    def hands_of(file: Path, name: str) -> Iterator[Replayed]:
        players: set[tuple[str, str]] = set()
        for hand in read_hands([file], advance):
            if hand.status == "ok":
                stakes = hand.stakes
                players.update([(stakes, player) for player in hand.played.setup.names])
            else:
                counts[hand.status] += 1
                if len(problems) < PROBLEMS_LISTED:
                    problems.append(str(hand).replace(str(file), name))
            report(counts)
            yield hand
        if players:
            uploads.index(file, players)
        else:
            uploads.delete(file)

    def hands() -> Iterator[Replayed]:
        for hand in distinct(hand for file in names for hand in hands_of(file, names[file])):
            counts["hands"] += 1
            yield hand

    new_hands, players = hands_and_players(learn(ProfileStore(profiles), hands()))
    return counts | {"new_hands": new_hands, "players": players, "problems": problems}
