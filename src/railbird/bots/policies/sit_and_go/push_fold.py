"""A push before the flop, and the ranges that call it, each a best answer to the other.

Ranges are the best so-many hands, and at most one player calls.
"""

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

    If the pusher folds, the pot is taken to go to `favourite`.
    """

    def __init__(
        self, pusher: int, holds: dict[int, float], favourite: int, ours: Worth, theirs: Worth
    ) -> None:
        self.table: Final = showdowns(ours.setup.variant)
        self.callers: Final = [Caller(s, width, pusher, ours, theirs) for s, width in holds.items()]
        self.stolen: Final = ours.unopposed(pusher, pusher)
        self.folded: Final = ours.unopposed(pusher, favourite)
        self.width: Final = self._balanced_width()

    def gains(self, width: float, looseness: dict[int, float]) -> Numbers:
        """What pushing gains over folding, for each kind of hand, if we are read for `width`."""
        table = self.table
        their_equity = table.against(width)
        gains, nobody = table.shares * 0.0, 1.0
        for caller in self.callers:
            calls = table.share_above(their_equity, caller.needed)
            calls = min(caller.holds, calls * looseness.get(caller.seat, 1.0))
            chance = nobody * calls / caller.holds
            gains += chance * (caller.won - caller.lost) * table.against(calls)
            gains += chance * caller.lost
            nobody -= chance
        return gains + (nobody * self.stolen - self.folded)

    def _balanced_width(self) -> float:
        """A wider push is called wider, which narrows the hands that gain: find where they meet."""
        low, high = 0, STEPS
        while high - low > 1:
            middle = (low + high) // 2
            if self.table.share_above(self.gains(width_at(middle), {}), 0.0) >= width_at(middle):
                low = middle
            else:
                high = middle
        return (width_at(low) + width_at(high)) / 2
