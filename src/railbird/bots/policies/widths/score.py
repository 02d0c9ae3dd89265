"""Gen 4.7 preflop: one score for each hand, against a threshold on a position² gradient."""

from functools import lru_cache
from typing import ClassVar, Final

import numpy as np
from mypy_extensions import mypyc_attr

from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.policies.ranking import hand_rank
from railbird.bots.policies.widths.parameters import Score, Widths
from railbird.bots.policies.widths.policy import WidthPolicy
from railbird.cards.holdings import CLASS_COUNT, hand_class
from railbird.cards.order import class_percentile, ranks_in
from railbird.cards.variant import HOLDEM
from railbird.game.rules import MAX_SEATS
from railbird.game.view import View


@lru_cache(maxsize=64)
def _ranks(pair: float, suited: float, connected: float) -> list[float]:
    """1 − score for each class, with scores spread evenly over the holdings."""
    percentile = class_percentile().astype(np.float64)
    row, column = np.divmod(np.arange(CLASS_COUNT), 13)
    bonus = pair * (row == column) + suited * (row < column) + connected * (abs(row - column) == 1)
    # A bonus counts in full for a marginal hand, and fades among the premium ones.
    order = np.argsort(percentile - bonus * np.minimum(1, percentile / 0.3), kind="stable")
    return [float(rank) for rank in ranks_in(order.tolist())]


@mypyc_attr(allow_interpreted_subclasses=True)
class ScorePolicy(WidthPolicy):
    groups: ClassVar[tuple[type[Parameters], ...]] = (Score, Widths)

    def __init__(self, settings: BotSettings) -> None:
        score = settings.of(Score)
        span = score.open_score_late - score.open_score_early
        opens = [1 - score.open_score_heads_up]
        for behind in range(1, MAX_SEATS):
            position = min(1.0, max(0.0, (8 - behind) / 6))
            opens.append(1 - (score.open_score_early + span * position**score.position_exponent))
        super().__init__(settings, opens)
        self._ranks: Final = _ranks(score.pair_bonus, score.suited_bonus, score.connected_bonus)

    def rank(self, view: View) -> float:
        """The bonuses are for hold'em; the other games keep their own order."""
        if view.setup.variant.name != HOLDEM.name:
            return hand_rank(view)
        return self._ranks[hand_class(view.hole[0], view.hole[1])]
