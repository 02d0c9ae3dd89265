"""A push before the flop, and the ranges that call it, each a best answer to the other.

Ranges are the best so-many hands, and at most one player calls.
"""

from functools import cache
from typing import Final

from railbird.bots.policies.sit_and_go.showdowns import STEPS, Numbers, showdowns, width_at
from railbird.bots.policies.sit_and_go.worth import Worth


class Caller:
    """Somebody who may call: the share of hands that they `hold`, and what a call means to both."""

    def __init__(self, seat: int, holds: float, pusher: int, ours: Worth, theirs: Worth) -> None:
        stacks = ours.setup.stacks
        level = min(stacks[seat], stacks[pusher])
        self.seat: Final = seat
        self.holds: Final = holds
        self.needed: Final = theirs.needed(seat, [pusher], level)
        self.won: Final = ours.showdown(pusher, [pusher, seat], level)
        self.lost: Final = ours.showdown(pusher, [seat, pusher], level)


class Push:
    """`holds` has each opponent's range so far, in the order that they will answer.

    `worths` has how each seat values the hand. If the pusher folds,
    the pot is taken to go to `favourite`.
    """

    def __init__(
        self, pusher: int, holds: dict[int, float], favourite: int, worths: list[Worth]
    ) -> None:
        ours = worths[pusher]
        self.table: Final = showdowns(ours.setup.variant)
        self.callers: Final = [Caller(s, holds[s], pusher, ours, worths[s]) for s in holds]
        self.stolen: Final = ours.unopposed(pusher, pusher)
        self.folded: Final = ours.unopposed(pusher, favourite)
        self._step, self._part = self._balance()
        self.width: Final = width_at(self._step + self._part)

    def gains(self, looseness: dict[int, float]) -> Numbers:
        """What pushing gains over folding, for each kind of hand, if we are read for `width`."""
        narrow, wide = self._gains(self._step, looseness), self._gains(self._step + 1, looseness)
        return narrow + self._part * (wide - narrow)

    def _gains(self, step: int, looseness: dict[int, float]) -> Numbers:
        table = self.table
        their_equity = table.against(width_at(step))
        gains, nobody = table.shares * 0.0, 1.0
        for caller in self.callers:
            calls = table.share_above(their_equity, caller.needed)
            calls = min(caller.holds, calls * looseness.get(caller.seat, 1.0))
            chance = nobody * calls / caller.holds
            gains += chance * (caller.won - caller.lost) * table.against(calls)
            gains += chance * caller.lost
            nobody -= chance
        return gains + (nobody * self.stolen - self.folded)

    def _balance(self) -> tuple[int, float]:
        """A wider push is called wider, which narrows the hands that gain: find where they meet.

        That is a step, and a part of the way to the next. Weak hands gain so nearly the same that
        one step can tip most of them, so the callers are taken to mix their answers to the two.
        """
        low, high = 0, STEPS
        gains = cache(lambda step: self._gains(step, {}))
        while high - low > 1:
            middle = (low + high) // 2
            if self.table.share_above(gains(middle), 0.0) >= width_at(middle):
                low = middle
            else:
                high = middle
        narrow, change = gains(low), gains(high) - gains(low)
        part = 0.5
        for halving in range(2, 8):
            too_few = self.table.share_above(narrow + part * change, 0.0) >= width_at(low + part)
            part += 0.5**halving if too_few else -(0.5**halving)
        return low, part
