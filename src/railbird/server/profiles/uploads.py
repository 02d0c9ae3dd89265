"""Uploaded hand histories: kept whole, so that players can be cloned, and learnt from."""

import os
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

from railbird.arena.reads import views_to_read
from railbird.errors import UsageError
from railbird.history.replayed import Replayed
from railbird.history.sources import distinct, read_hands, total_bytes
from railbird.opponents.accuracy import Accuracy, check_read
from railbird.opponents.ledger import MAX_WAITING, UNNAMED_TABLE, Ledger
from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
from railbird.opponents.profile_file import ProfileKey
from railbird.opponents.store import ProfileStore

MAX_KEPT_BYTES: Final = 2 * 2**30
PROBLEMS_LISTED: Final = 200
_KEPT_NAME: Final = re.compile(r"[0-9a-f]{24}\.(txt|zip)")
_REPORT_SECONDS: Final = 0.25


class Uploads:
    """Files are named by their content, never by the client."""

    def __init__(self, data: Path) -> None:
        self.folder: Final = data / "uploads"

    def files(self) -> list[Path]:
        return sorted([file for file in self.folder.glob("*") if _KEPT_NAME.fullmatch(file.name)])

    def keep(self, content: bytes) -> str:
        """Store a file, and return its id."""
        suffix = "zip" if content.startswith(b"PK") else "txt"
        file = self.folder / f"{sha256(content).hexdigest()[:24]}.{suffix}"
        if not file.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            if sum([kept.stat().st_size for kept in self.files()]) + len(content) > MAX_KEPT_BYTES:
                raise UsageError(f"the server keeps {MAX_KEPT_BYTES >> 30} GB of uploads, no more")
            handle, draft = tempfile.mkstemp(prefix=".draft", dir=self.folder)
            try:
                with os.fdopen(handle, "wb") as stream:
                    stream.write(content)
                Path(draft).replace(file)
            finally:
                Path(draft).unlink(missing_ok=True)
        return file.name

    def find(self, id: str) -> Path | None:
        return (
            self.folder / id if _KEPT_NAME.fullmatch(id) and (self.folder / id).exists() else None
        )


def learn_files(
    names: Mapping[Path, str], profiles: Path, report: Callable[[Any], None]
) -> dict[str, Any]:
    """Add these files' hands to the profiles. `names` is what their owner calls them."""
    ledger = Ledger(ProfileStore(profiles))
    observer_at = lru_cache(16)(lambda stakes: Observer(LIVE_HALF_LIFE))
    gained: Counter[ProfileKey] = Counter()
    counts = {"hands": 0, "skipped": 0, "error": 0, "read": 0, "bytes": total_bytes(names)}
    problems: list[str] = []
    reported_at = 0.0

    def advance(size: int) -> None:
        nonlocal reported_at
        counts["read"] += size
        if time.monotonic() > reported_at + _REPORT_SECONDS:
            reported_at = time.monotonic()
            report(counts)

    def hands_of(file: Path, name: str) -> Iterator[Replayed]:
        useful = False
        for hand in read_hands([file], advance):
            useful = useful or hand.status == "ok"
            if hand.status != "ok":
                counts[hand.status] += 1
                if len(problems) < PROBLEMS_LISTED:
                    problems.append(str(hand).replace(str(file), name))
            yield hand
        if not useful:
            file.unlink(missing_ok=True)

    for hand in distinct(hand for file, name in names.items() for hand in hands_of(file, name)):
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
