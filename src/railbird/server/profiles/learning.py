"""The job that adds uploaded hands to the profiles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any, Final

from railbird.history.replayed import Replayed
from railbird.history.sources import NO_HANDS, distinct, read_hands, total_bytes
from railbird.server.profiles.left_out import LeftOut
from railbird.store.ledger import learn
from railbird.store.profiles import ProfileStore
from railbird.store.uploads import Uploads
from railbird.workers.jobs import Report, Unfinished, stop_deferred


def learn_files(
    uploads: Uploads, files: Sequence[tuple[Path, str]], profiles: Path, report: Report
) -> dict[str, Any] | Unfinished:
    """Add these files' hands to the profiles. Each comes with what its owner calls it."""
    with stop_deferred() as stop:
        reading = _Reading(uploads, files, report, stop)
        # Indexed first, so that however this ends, whoever gained a hand can be cloned.
        gained = learn(ProfileStore(profiles), reading.hands(), before_saving=reading.index)
        result = reading.counts | reading.left_out.to_json()
        result |= {"new_hands": gained.hands, "players": gained.players}
        result["clonable"] = sum([key.kind == "player" for key in gained])
        return Unfinished(result) if reading.cut_short else result


class _Reading:
    def __init__(
        self, uploads: Uploads, files: Sequence[tuple[Path, str]], report: Report, stop: Event
    ) -> None:
        self.counts: Final = dict.fromkeys(("hands", "skipped", "error", "anonymous", "done"), 0)
        self.counts["total"] = total_bytes([file for file, _ in files])
        self.left_out: Final = LeftOut()
        self.cut_short = False
        self._uploads, self._files, self._report, self._stop = uploads, files, report, stop
        self._unindexed: Final[defaultdict[Path, set[tuple[str, str]]]] = defaultdict(set)

    def hands(self) -> Iterator[Replayed]:
        """Each once."""
        for hand in distinct(self._every_hand()):
            self.counts["hands"] += 1
            self.counts["anonymous"] += len(hand.anonymous)
            yield hand

    def index(self) -> None:
        for file, players in self._unindexed.items():
            self._uploads.index(file, players)
        self._unindexed.clear()

    def _every_hand(self) -> Iterator[Replayed]:
        handless = {file for file, _ in self._files}
        for file, name in self._files:
            for hand in self._read(file, name):
                if self._stop.is_set():
                    self.cut_short = True
                    return
                if hand.status == "ok":
                    handless.discard(file)
                    self._unindexed[file].update(_named_players(hand))
                    yield hand
                self._report(self.counts)
        for file in handless:
            self._uploads.delete(file)

    def _read(self, file: Path, name: str) -> Iterator[Replayed]:
        def advance(size: int) -> None:
            self.counts["done"] += size

        def leave_out(hand: Replayed) -> None:
            self.counts[hand.status] += 1
            self.left_out.add(replace(hand, file=name + hand.file.removeprefix(str(file))))

        def ignore(member: str) -> None:
            leave_out(Replayed(member, 1, status="error", reason=NO_HANDS))

        for hand in read_hands([file], advance, ignore):
            if hand.status != "ok":
                leave_out(hand)
            yield hand


def _named_players(hand: Replayed) -> list[tuple[str, str]]:
    """Those who can be cloned from this hand, as (stakes, name)."""
    stakes, anonymous = hand.stakes, hand.anonymous
    names = hand.played.setup.names if hand.played.result else ()
    return [(stakes, name) for seat, name in enumerate(names) if seat not in anonymous]
