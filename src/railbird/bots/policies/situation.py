"""What has happened before the flop, in the terms that preflop policies use."""

from typing import Final

from railbird.game.action import CALL, RAISE
from railbird.game.hand import NOBODY
from railbird.game.rules import Setup
from railbird.game.view import View


class Situation:
    def __init__(self, view: View) -> None:
        setup = view.setup
        # A straddle is the new blind.
        self.blind: Final[int] = max(setup.big_blind, max(setup.blinds))
        self.behind: Final = seats_behind(setup, view.seat)
        self.stack_bb: Final[float] = view.effective_stack / self.blind
        self.raises = 0
        self.callers = 0  # Of the last raise; in an unraised pot, the limpers.
        self.opener = self.raiser = NOBODY
        self.raised_to: int = self.blind
        self.our_raise = 0  # Which raise was our last: 1 for an open, 2 for a 3-bet.
        self.entered = False
        for acted in view.actions:
            ours = acted.seat == view.seat
            if acted.kind is RAISE:
                self.raises += 1
                self.callers = 0
                self.raiser, self.raised_to = acted.seat, acted.to
                if self.opener == NOBODY:
                    self.opener = acted.seat
                if ours:
                    self.our_raise = self.raises
            elif acted.kind is CALL and not ours:
                self.callers += 1
            self.entered = self.entered or ours


def seats_behind(setup: Setup, seat: int) -> int:
    """Players still to act behind a seat; the last to act counts as having one, like the SB."""
    return max(1, setup.players_behind(seat))
