"""Expected value against the read: how opponents answer a raise, and how far to trust that."""

from collections.abc import Callable
from math import exp, log
from typing import Final

from railbird.bots.adaptation import clamp
from railbird.bots.spot import Spot
from railbird.cards.holdings import Weights, live_mask
from railbird.game.action import Action

_NEGLIGIBLE: Final = 0.03


def logistic(log_odds: float) -> float:
    """A chance from its log-odds. One that is nearly sure is made sure, so mixes stay short."""
    chance = 1 / (1 + exp(-clamp(log_odds, -30, 30)))
    return clamp((chance - _NEGLIGIBLE) / (1 - 2 * _NEGLIGIBLE), 0, 1)


def logit(chance: float) -> float:
    return log(chance / (1 - chance))


class Answers:
    """How some opponents answer a raise of ours. The three chances add up to 1.

    Our own cards are taken out of their ranges first, so blockers count.
    """

    __slots__ = (
        "all_fold",
        "called",
        "callers_pay",
        "calling_range",
        "cost",
        "equity_called",
        "raised",
        "raising_range",
    )

    def __init__(
        self, spot: Spot, raise_: Action, seats: list[int], equity: Callable[[Weights], float]
    ) -> None:
        view = spot.view
        to_call = view.legal.to_call
        self.cost: Final = raise_.to - view.me.bet
        size = (self.cost - to_call) / (view.pot + to_call)
        unblocked = live_mask(view.hole)
        all_fold = unraised = won = 1.0
        paid = 0.0
        calling: Weights | None = None
        raising: Weights | None = None
        for seat in seats:
            player, weights = view.players[seat], spot.range_of(seat)
            if player.stack:
                answers = spot.model.responses(view, seat, size) * weights
                folds, calls, raises = [float(mass) for mass in answers.dot(unblocked)]
                total = folds + calls + raises
                folds, calls = folds / total, calls / total
                calling = answers[1]
                raising = answers[2] / total if raising is None else raising + answers[2] / total
            else:
                folds, calls, calling = 0.0, 1.0, weights
            all_fold *= folds
            unraised *= folds + calls
            won *= folds + calls * equity(calling)
            paid += calls / (folds + calls) * min(player.stack, raise_.to - player.bet)
        called = max(unraised - all_fold, 1e-9)
        self.all_fold: Final = all_fold
        self.called: Final = called
        self.raised: Final = max(0.0, 1 - unraised)
        self.equity_called: Final = clamp((won - all_fold) / called, 0, 1)
        self.callers_pay: Final = paid * unraised / called
        self.calling_range: Final = calling  # Of the last seat.
        self.raising_range: Final = raising
