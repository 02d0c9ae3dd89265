"""A learner's actions, by number: fold, check or call, and then each size."""

from operator import index
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.errors import UsageError
from railbird.game.action import FLOP, RAISE, Action
from railbird.game.view import View
from railbird.solver.sizes import read_menus

DEFAULT_SIZES: Final = "33%,75%,150%,a"

Mask = NDArray[np.int8]


class Offer(NamedTuple):
    """The menu at one turn."""

    actions: list[Action]
    """What each number plays. A masked one plays what an open one does, and never folds."""
    is_open: list[bool]

    @property
    def mask(self) -> Mask:
        """In the one type that `Discrete.sample` takes."""
        return np.array(self.is_open, np.int8)

    def number(self, given: Any) -> int:
        """An action's number, once it is clear that the menu has it."""
        try:
            if 0 <= (number := index(given)) < len(self.actions):
                return number
        except TypeError:
            pass
        last = len(self.actions) - 1
        raise UsageError(f"{given!r:.60} is no action: give a whole number from 0 to {last}")


class SizeMenu:
    def __init__(self, sizes: str = DEFAULT_SIZES) -> None:
        if not isinstance(sizes, str) or ":" in sizes or ";" in sizes:
            raise UsageError(
                f"cannot read the sizes {sizes!r:.60}: "
                f"give one list for every street and seat, as in {DEFAULT_SIZES!r}"
            )
        self._sizes: Final = read_menus(sizes, "raise").get((0, FLOP), ())
        self.labels: Final = ("fold", "call", *[size.text for size in self._sizes])

    def offer(self, view: View) -> Offer:
        legal = view.legal
        call = legal.check_or_call()
        actions, is_open = [legal.check_or_fold(), call], [legal.to_call > 0, True]
        faces_bet = legal.to_call > 0 or view.me.bet > 0
        taken: dict[int, int] = {}
        for number, size in enumerate(self._sizes, 2):
            if not legal.can_raise or (size.text[-1] == "x" and not faces_bet):
                actions.append(call)
                is_open.append(False)
                continue
            to = min(size.total(view), legal.max_to)
            actions.append(Action(RAISE, to))
            is_open.append(to not in taken or size.text == "a")
            if is_open[number]:
                if to in taken:  # All-in keeps its own number, however short the stacks are.
                    is_open[taken[to]] = False
                taken[to] = number
        return Offer(actions, is_open)
