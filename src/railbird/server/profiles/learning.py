"""The job that adds uploaded hands to the profiles."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from railbird.arena.reads import views_to_read
from railbird.history.replayed import Replayed
from railbird.history.sources import distinct, read_hands, total_bytes
from railbird.opponents.accuracy import Accuracy, check_read
from railbird.opponents.ledger import MAX_WAITING, UNNAMED_TABLE, Ledger
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.profile_file import ProfileKey
from railbird.opponents.store import ProfileStore
from railbird.server.jobs.job import Report
from railbird.server.profiles.uploads import Uploads

PROBLEMS_LISTED: Final = 200


def learn_files(
    uploads: Uploads, names: Mapping[Path, str], profiles: Path, report: Report
) -> dict[str, Any]:
    """Add these files' hands to the profiles. `names` is what their owner calls them."""
    ledger = Ledger(ProfileStore(profiles))
    observer_at = lru_cache(16)(lambda stakes: Observer(LIVE_HALF_LIFE))
    gained: Counter[ProfileKey] = Counter()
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

    try:
        for hand in distinct(hand for file in names for hand in hands_of(file, names[file])):
            counts["hands"] += 1
            if result := hand.played.result:
                ledger.add(
                    result,
                    hand.stakes,
                    hand.table or hand.site or UNNAMED_TABLE,
                    identity=hand.identity,
                    skip=hand.anonymous,
                    accuracy=_check_reads(hand, observer_at(hand.stakes)),
                )
            if counts["hands"] % (MAX_WAITING // 2) == 0:
                gained.update(ledger.save())
    finally:
        gained.update(ledger.save())
    return counts | {
        "new_hands": sum([count for key, count in gained.items() if key.kind == "table"]),
        "players": sum([key.kind == "player" for key in +gained]),
        "problems": problems,
    }


def _check_reads(replayed: Replayed, observer: Observer) -> dict[str, Accuracy]:
    """Read those who showed down, from the hands before this one alone; then learn from it."""
    hand = replayed.played
    result, names, checked = hand.result, hand.setup.names, {}
    assert result is not None
    for view in views_to_read(hand) if result.showdown else ():
        if len(shown := result.shown[view.seat]) == 2 and not result.folded[view.seat]:
            weights = observer.reader.range_of(view, view.seat)
            checked[names[view.seat]] = check_read(weights, shown, view.board, hand.setup.variant)
    observer.record(result)
    for seat in replayed.anonymous:
        observer.forget(names[seat])
    return checked
