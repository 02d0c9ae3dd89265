"""A `.phhs` file of many hands."""

import re
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Final

from railbird.history.phh_reader import FORMAT_VERSION
from railbird.history.replayed import OWN_SITE
from railbird.outputs import writing

_MARKS: Final = re.compile(
    rb"(?P<hands>variant =)|(?P<ours>_railbird = %d\s)|(?P<live>venue = '%s')"
    rb"|(?P<bots>table = '(?:sitting \d+ rotation|tournament) \d+')"
    % (FORMAT_VERSION, OWN_SITE.encode())
)


class PhhLog:
    """It is written hand by hand, so that an interrupted match keeps its hands.

    A conversion can be made again, so a part of one replaces nothing.
    """

    def __init__(self, path: Path, *, conversion: bool = False) -> None:
        self.path: Final = path
        self.hands = 0
        self._file: Final = ExitStack()
        is_ours = _is_converted if conversion else _is_match_log
        self._write: Final = self._file.enter_context(
            writing(Path(path), is_ours, log=not (conversion and path.exists()))
        )

    def add(self, text: str) -> None:
        """Append a hand from `format_phh`, as the next numbered table."""
        self._write(f"[{self.hands + 1}]\n{text}\n")
        self.hands += 1

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> "PhhLog":
        return self

    def __exit__(self, *failure: Any) -> None:
        self._file.__exit__(*failure)


def _marks(path: Path) -> Counter[str | None]:
    with path.open("rb") as file:
        return Counter(mark.lastgroup for mark in map(_MARKS.match, file) if mark)


def _is_match_log(path: Path) -> bool:
    marks = _marks(path)
    return 0 < marks["hands"] == marks["ours"] == marks["bots"]


def _is_converted(path: Path) -> bool:
    """A table's download may be the only record of its hands."""
    marks = _marks(path)
    return 0 < marks["hands"] == marks["ours"] and not marks["live"]
