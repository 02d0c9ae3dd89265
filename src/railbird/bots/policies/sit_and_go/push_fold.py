"""A push before the flop, and the ranges that call it, each a best answer to the other.

Ranges are the best so-many hands, and at most one player calls.
"""

from typing import Final

from railbird.bots.policies.sit_and_go.showdowns import (
    STEPS,
    Numbers,
    Showdowns,
    showdowns,
    step_at,
    width_at,
)
from railbird.bots.policies.sit_and_go.worth import Worth


class Caller:
    """Somebody who may call: the share of hands that they `hold`, and what a call means to both."""

    def __init__(self, seat: int, holds: float, pusher: int, ours: Worth, theirs: Worth) -> None:
        stacks = ours.setup.stacks
        level = min(stacks[seat], stacks[pusher])
        self.seat: Final = seat
        self.holds: Final = holds
        self.needed: Final[float] = theirs.needed(seat, [pusher], level)
        self.won: Final[float] = ours.showdown(pusher, [pusher, seat], level)
        self.lost: Final[float] = ours.showdown(pusher, [seat, pusher], level)


class Push:
    """`holds` has each opponent's range so far, in the order that they will answer.

    `worths` has how each seat values the hand. If the pusher folds,
    the pot is taken to go to `favourite`.
    """

    def __init__(
        self, pusher: int, holds: dict[int, float], favourite: int, worths: list[Worth]
    ) -> None:
        ours = worths[pusher]
        self.table: Final[Showdowns] = showdowns(ours.setup.variant)
        self.callers: Final[list[Caller]] = [
            Caller(s, holds[s], pusher, ours, worths[s]) for s in holds
        ]
        self.stolen: Final[float] = ours.unopposed(pusher, pusher)
        self.folded: Final[float] = ours.unopposed(pusher, favourite)
        step, part = self._balance()
        self._step: Final[int] = step
        self._part: Final[float] = part
        self.width: Final[float] = width_at(step + part)

    def gains(self, looseness: dict[int, float]) -> Numbers:
        """What pushing gains over folding, for each kind of hand, if we are read for `width`."""
        narrow, wide = self._gains(self._step, looseness), self._gains(self._step + 1, looseness)
        return narrow + self._part * (wide - narrow)

    def _gains(self, step: int, looseness: dict[int, float]) -> Numbers:
        stakes: list[float] = []
        rows: list[int] = []
        sure, nobody = -self.folded, 1.0
        for caller in self.callers:
            calls = self.table.share_beating(step, caller.needed)
            calls = min(caller.holds, calls * looseness.get(caller.seat, 1.0))
            chance = nobody * calls / caller.holds
            stakes.append(chance * (caller.won - caller.lost))
            rows.append(step_at(calls))
            sure += chance * caller.lost
            nobody -= chance
        return self.table.staked(stakes, rows) + (sure + nobody * self.stolen)

    def _balance(self) -> tuple[int, float]:
        """A wider push is called wider, which narrows the hands that gain: find where they meet.

        That is a step, and a part of the way to the next. Weak hands gain so nearly the same that
        one step can tip most of them, so the callers are taken to mix their answers to the two.
        """
        low, high = 0, STEPS
        while high - low > 1:
            middle = (low + high) // 2
            if self.table.share_above(self._gains(middle, {}), 0.0) >= width_at(middle):
                low = middle
            else:
                high = middle
        narrow = self._gains(low, {})
        change, part = self._gains(high, {}) - narrow, 0.5
        for halving in range(2, 8):
            too_few = self.table.share_above(narrow + part * change, 0.0) >= width_at(low + part)
            part += 0.5**halving if too_few else -(0.5**halving)
        return low, part
