"""What a finished hand pays each learner, in big blinds."""

from collections.abc import Callable
from typing import Final

from railbird.arena.comparing.control_variates import less_luck
from railbird.errors import UsageError, suggestion
from railbird.rl.table import OpenTable

Reward = Callable[[OpenTable], list[float]]


def won(table: OpenTable) -> list[float]:
    result = table.hand.settle()
    return [result.won(seat) / result.setup.big_blind for seat in table.seats]


def corrected(table: OpenTable) -> list[float]:
    """Less the luck of the board and of the bots' draws.

    Each term has a mean of zero whatever was played before it, so no policy gains or loses.
    All of it comes with the last step: paid any sooner, it would tell of the hidden cards.
    """
    hand = table.hand
    chips = less_luck(hand, table.turns, table.seats, table.luck_seed ^ hand.number)
    return [each / hand.setup.big_blind for each in chips]


REWARDS: Final[dict[str, Reward]] = {"won": won, "corrected": corrected}


def find_reward(name: str) -> Reward:
    if name not in REWARDS:
        raise UsageError(f"unknown reward {name!r:.60}.{suggestion(str(name), REWARDS)}")
    return REWARDS[name]
