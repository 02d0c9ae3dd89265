"""Reading a command's PATHs: progress, a warning for each bad hand, and the exit status."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Final

import typer

from railbird.cli.output import progress_bar, warn
from railbird.history.replayed import Replayed
from railbird.history.sources import Ignored, Progress, distinct, read_hands, total_bytes

Reading = Callable[[Sequence[Path], Progress, Ignored], Iterator[Replayed]]

_NAMED_FILES: Final = 5


class HandReader:
    """The hands under some paths. Leave the `with` block after printing: it sets the exit status.

    with HandReader(paths) as hands:
        for replayed in hands:
            ...
        print_json(...)
    """

    def __init__(self, paths: Sequence[Path], label: str = "Reading hands") -> None:
        self.counts: Final[Counter[str]] = Counter()
        """Hands met so far by status, repeats included."""
        self.distinct = 0
        """Hands given out so far by iterating."""
        self._bar = ExitStack()
        self._paths = paths
        self._label = label
        self._size = total_bytes(paths)

    def __iter__(self) -> Iterator[Replayed]:
        """The hands that replay, each once."""
        for hand in distinct(self.every_hand()):
            self.distinct += 1
            yield hand

    def every_hand(
        self, read: Reading | None = None, may_be_none: Callable[[], object] = bool
    ) -> Iterator[Replayed]:
        """All hands met, with the repeated, skipped and broken ones."""
        ignored: list[str] = []
        with self._bar:
            advance = self._bar.enter_context(progress_bar(self._label, self._size or None))
            for hand in (read or read_hands)(self._paths, advance, ignored.append):
                self.counts[hand.status] += 1
                if hand.status != "ok":
                    warn(f"{hand.status.capitalize()}: {hand}")
                yield hand
        if ignored:
            more = len(ignored) - _NAMED_FILES
            names = ", ".join(ignored[:_NAMED_FILES]) + (f" and {more:,} more" if more > 0 else "")
            warn(f"Ignored, as no hand history: {names}")
        if not self.counts and not may_be_none():
            self.counts["error"] += 1
            warn(f"Error: there are no hands in {', '.join(map(str, self._paths))}")

    def clear_progress(self) -> None:
        """Take the bar away, though the reading has not ended."""
        self._bar.close()

    def __enter__(self) -> "HandReader":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.clear_progress()
        if kind is KeyboardInterrupt:
            warn(f"Interrupted after reading {self.counts.total():,} hands.")
        if kind is None and self.counts["error"]:
            raise typer.Exit(1)
