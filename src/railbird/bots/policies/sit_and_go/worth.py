"""What the ways that a hand can end are worth to a player."""

from collections.abc import Sequence
from typing import Final

from railbird.game.icm import prize_equity, stacks_after
from railbird.game.rules import Setup
from railbird.game.view import View


def chips_are_money(setup: Setup) -> bool:
    """With one prize to play for, ICM is the share of the chips."""
    return len(setup.payouts) < 2 or len(setup.stacks) == 2


def worth_now(view: View, awareness: float) -> "Worth":
    stacks = view.setup.stacks
    paid = [stacks[seat] - player.stack for seat, player in enumerate(view.players)]
    return Worth(view.setup, paid, awareness)


class Worth:
    """A hand in which each seat has `paid` so much. At an `awareness` of 0, chips are money."""

    def __init__(self, setup: Setup, paid: Sequence[int], awareness: float) -> None:
        self.setup: Final = setup
        self.paid: Final = paid
        self.awareness: Final[float] = 0.0 if chips_are_money(setup) else awareness

    def unopposed(self, seat: int, winner: int) -> float:
        """To `seat`, if `winner` takes the pot as it is."""
        return self.showdown(seat, [winner], self.setup.stacks[winner])

    def showdown(self, seat: int, ranking: Sequence[int], level: int) -> float:
        """To `seat`, if those in `ranking` each put in up to `level`, and finish in that order."""
        stacks, payouts = self.setup.stacks, self.setup.payouts
        paid = list(self.paid)
        for player in ranking:
            paid[player] = max(paid[player], min(level, stacks[player]))
        after = stacks_after(stacks, paid, ranking)
        chips = sum(payouts) * after[seat] / sum(stacks)
        if not self.awareness:
            return chips
        return chips + self.awareness * (prize_equity(after, payouts, seat) - chips)

    def needed(self, seat: int, rivals: Sequence[int], level: int) -> float:
        """The equity at which calling to `level` against `rivals` is worth as much as folding."""
        won = self.showdown(seat, [seat, *rivals], level)
        lost = folded = 0.0
        for winner in rivals:
            ranking = [winner, *[rival for rival in rivals if rival != winner]]
            lost += self.showdown(seat, [*ranking, seat], level) / len(rivals)
            folded += self.showdown(seat, ranking, level) / len(rivals)
        return (folded - lost) / (won - lost) if won > lost else 0.0
