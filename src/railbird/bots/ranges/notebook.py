"""The spots and plans of the hand in play, so that each is worked out once."""

from typing import Final

from railbird.bots.ranges.plan import Plan
from railbird.game.rewind import view_before
from railbird.game.view import View


class _Page:
    __slots__ = ("beliefs", "plan", "view")

    def __init__(self, view: View, beliefs: object) -> None:
        self.view: Final = view
        self.beliefs: Final = beliefs
        self.plan: Plan | None = None


class Notebook:
    """It saves work and changes nothing: whatever is missing is rebuilt from the view.

    `beliefs` is any object that is replaced whenever the bot learns something.
    """

    def __init__(self) -> None:
        self._pages: Final[dict[int, _Page]] = {}  # By the number of actions before the spot.

    def turn_to(self, view: View, beliefs: object) -> Plan | None:
        """Note a spot, and give its plan if one was made."""
        page = self._page(view, len(view.actions), beliefs)
        if page is None:
            self._pages[len(view.actions)] = _Page(view, beliefs)
            return None
        return page.plan

    def clear(self) -> None:
        if self._pages:
            self._pages.clear()

    def keep(self, plan: Plan) -> None:
        self._pages[len(plan.view.actions)].plan = plan

    def earlier(self, view: View, index: int, beliefs: object) -> View:
        """Our spot before `view.actions[index]`."""
        page = self._page(view, index, beliefs)
        return view_before(view, index) if page is None else page.view

    def _page(self, view: View, index: int, beliefs: object) -> _Page | None:
        page = self._pages.get(index)
        if page is None or page.beliefs is not beliefs:
            return None
        noted = page.view
        if noted is view or (
            noted.setup is view.setup
            and noted.seat == view.seat
            and noted.actions == view.actions[:index]
            and noted.board == view.board[: len(noted.board)]
        ):
            return page
        return None


def last_turn(view: View) -> int:
    """Where our latest action stands among the hand's, or -1."""
    index = len(view.actions) - 1
    while index >= 0 and view.actions[index].seat != view.seat:
        index -= 1
    return index
