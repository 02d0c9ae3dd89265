"""The spots and plans of the hand in play, so that each is worked out once."""

from typing import Final

from railbird.bots.policies.ranges.plan import RangePlan
from railbird.game.rewind import view_before
from railbird.game.view import View


class _Entry:
    def __init__(self, view: View, beliefs: object) -> None:
        self.view: Final = view
        self.beliefs: Final = beliefs
        self.plan: RangePlan | None = None


class PlanCache:
    """It saves work and changes nothing: whatever is missing is rebuilt from the view.

    `beliefs` is any object that is replaced whenever the bot learns something.
    """

    def __init__(self) -> None:
        self._entries: Final[dict[int, _Entry]] = {}  # By the number of actions before the spot.

    def plan_for(self, view: View, beliefs: object) -> RangePlan | None:
        """Note a spot, and give its plan if one was made."""
        entry = self._entry(view, len(view.actions), beliefs)
        if entry is None:
            self._entries[len(view.actions)] = _Entry(view, beliefs)
            return None
        return entry.plan

    def clear(self) -> None:
        if self._entries:
            self._entries.clear()

    def keep(self, plan: RangePlan) -> None:
        self._entries[len(plan.view.actions)].plan = plan

    def earlier(self, view: View, index: int, beliefs: object) -> View:
        """Our spot before `view.actions[index]`."""
        entry = self._entry(view, index, beliefs)
        return view_before(view, index) if entry is None else entry.view

    def _entry(self, view: View, index: int, beliefs: object) -> _Entry | None:
        entry = self._entries.get(index)
        if entry is None or entry.beliefs is not beliefs:
            return None
        noted = entry.view
        if noted is view or (
            noted.setup is view.setup
            and noted.seat == view.seat
            and noted.actions == view.actions[:index]
            and noted.board == view.board[: len(noted.board)]
        ):
            return entry
        return None


def last_turn(view: View) -> int:
    """Where our latest action stands among the hand's, or -1."""
    index = len(view.actions) - 1
    while index >= 0 and view.actions[index].seat != view.seat:
        index -= 1
    return index
