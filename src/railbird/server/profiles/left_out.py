"""What an import left out, by file and reason."""

from typing import Any, Final

from railbird.history.replayed import Replayed

PROBLEMS_LISTED: Final = 200
REASONS_LISTED: Final = 10
"""For each file. A reason may quote a name or an amount, so there can be one for every hand."""
LINES_LISTED: Final = 5


class LeftOut:
    """Every file is listed, and every hand is counted."""

    def __init__(self) -> None:
        self._first: Final[list[str]] = []
        self._files: Final[dict[str, dict[str, dict[str, Any]]]] = {}

    def add(self, hand: Replayed) -> None:
        if len(self._first) < PROBLEMS_LISTED:
            self._first.append(str(hand))
        reasons = self._files.setdefault(hand.file, {})
        has_room = hand.reason in reasons or len(reasons) < REASONS_LISTED
        reason = hand.reason if has_room else "other reasons, which `railbird replay` lists"
        group = reasons.setdefault(reason, {"reason": reason, "count": 0, "lines": []})
        group["count"] += 1
        if len(group["lines"]) < LINES_LISTED:
            group["lines"].append(hand.line)

    def to_json(self) -> dict[str, Any]:
        files = [{"file": file, "reasons": [*by.values()]} for file, by in self._files.items()]
        return {"problems": self._first, "left_out": files}
