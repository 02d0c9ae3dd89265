"""The job that adds uploaded hands to the library and the profiles, in one pass."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any, Final

from railbird.history.replayed import Replayed
from railbird.history.sources import HISTORY_SUFFIXES, distinct, read_files, total_bytes
from railbird.server.profiles.left_out import LeftOut
from railbird.store.ledger import learn
from railbird.store.library.database import LibraryError
from railbird.store.library.intake import HandSource, Intake
from railbird.store.library.library import Library
from railbird.store.profiles import ProfileStore
from railbird.store.uploads import Uploads
from railbird.workers.jobs import Report, Unfinished, stop_deferred


def learn_files(
    uploads: Uploads,
    files: Sequence[tuple[Path, str]],
    profiles: Path,
    library: Path,
    report: Report,
) -> dict[str, Any] | Unfinished:
    """Each file comes with what its owner calls it."""
    with stop_deferred() as stop, ExitStack() as stack:
        intake, failure = None, None
        try:
            intake = stack.enter_context(Library(library, holders=())).intake()
        except LibraryError as error:  # The uploads stay, and enter it at a later start.
            failure = str(error)
        reading = _Reading(uploads, files, intake, report, stop)
        # The library first, so that however this ends, whoever gained a hand can be cloned.
        gained = learn(ProfileStore(profiles), reading.hands(), before_saving=reading.save)
        result = reading.counts | reading.left_out.to_json()
        result |= {"new_hands": gained.hands, "players": gained.players}
        result |= {"library_hands": intake.new if intake else 0, "library_error": failure}
        names = {key.name for key in gained if key.kind == "player"}  # Each stakes has a profile.
        result["clonable"] = len(names) if intake else 0
        return Unfinished(result) if reading.cut_short else result


class _Reading:
    def __init__(
        self,
        uploads: Uploads,
        files: Sequence[tuple[Path, str]],
        intake: Intake | None,
        report: Report,
        stop: Event,
    ) -> None:
        self.counts: Final = dict.fromkeys(("hands", "skipped", "error", "anonymous", "done"), 0)
        self.counts["total"] = total_bytes([file for file, _ in files])
        self.left_out: Final = LeftOut()
        self.cut_short = False
        self._uploads, self._files, self._intake = uploads, files, intake
        self._report, self._stop = report, stop

    def hands(self) -> Iterator[Replayed]:
        """Each once."""
        for hand in distinct(self._every_hand()):
            self.counts["hands"] += 1
            self.counts["anonymous"] += len(hand.anonymous)
            yield hand

    def save(self) -> None:
        if self._intake:
            self._intake.save()

    def _every_hand(self) -> Iterator[Replayed]:
        handless = {file for file, _ in self._files}
        for place, (file, name) in enumerate(self._files):
            hands = self._read(file, name)
            if self._intake:
                hands = self._intake.add_file(file, HandSource.of_upload(file, name), hands)
            for hand in hands:
                if self._stop.is_set():
                    self.cut_short = True
                    if self._intake:
                        for unread in self._files[place:]:
                            self._intake.set_aside(HandSource.of_upload(*unread))
                    return
                if hand.status == "ok":
                    handless.discard(file)
                    yield hand
                self._report(self.counts)
        for file in handless:
            self._uploads.delete(file)

    def _read(self, file: Path, name: str) -> Iterator[Replayed]:
        def advance(size: int) -> None:
            self.counts["done"] += size

        def leave_out(hand: Replayed) -> None:
            self.left_out.add(replace(hand, file=name + hand.file.removeprefix(str(file))))

        def ignore(member: str) -> None:
            leave_out(Replayed(member, 1, status="skipped", reason="ignored, as no hand history"))

        # As on the command line, a stray file in a folder is no fault.
        is_meant = "/" not in name or name.lower().endswith(HISTORY_SUFFIXES)
        for hand in read_files([(file, is_meant)], advance, ignore):
            if hand.status != "ok":
                self.counts[hand.status] += 1
                leave_out(hand)
            yield hand
