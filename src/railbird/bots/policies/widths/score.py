"""Gen 4.7 preflop: one score for each hand, against a threshold on a position² gradient."""

from functools import lru_cache
from typing import ClassVar, Final

import numpy as np
from mypy_extensions import mypyc_attr

from railbird.bots.parameters import BotSettings, Parameters
from railbird.bots.policies.ranking import class_ranks
from railbird.bots.policies.widths.parameters import Score, Widths
from railbird.bots.policies.widths.policy import WidthPolicy
from railbird.cards.holdings import CLASS_COUNT, hand_class
from railbird.cards.order import class_order, class_percentile, ranks_in
from railbird.cards.variant import HOLDEM, SHORT_DECK, Variant
from railbird.equity.omaha import ALL_IN, PLAYING, omaha_percentile
from railbird.equity.tables import load_table
from railbird.game.rules import MAX_SEATS
from railbird.game.view import View


@lru_cache(maxsize=64)
def _ranks(variant: Variant, pair: float, suited: float, connected: float) -> list[float]:
    """1 − score for each class, with scores spread evenly over the holdings."""
    percentile = class_percentile(variant).astype(np.float64)
    dealt = np.array(sorted(class_order(variant)))
    if variant.lowest_rank:
        # Against the best hands alone, a short deck's aces and pairs are nearly always blocked.
        heads_up = load_table("preflop", "shortdeck_random")[0, dealt]
        percentile = (percentile + ranks_in(dealt[np.argsort(-heads_up)].tolist())) / 2
    row, column = np.divmod(np.arange(CLASS_COUNT), 13)
    bonus = pair * (row == column) + suited * (row < column) + connected * (abs(row - column) == 1)
    # A bonus counts in full for a marginal hand, and fades among the premium ones.
    scores = percentile - bonus * np.minimum(1, percentile / 0.3)
    order = dealt[np.argsort(scores[dealt], kind="stable")]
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
        bonuses = (score.pair_bonus, score.suited_bonus, score.connected_bonus)
        self._playing_order: Final[bool] = score.playing_order
        self._ranks: Final = _ranks(HOLDEM, *bonuses)
        self._short_deck_ranks: Final = (
            _ranks(SHORT_DECK, *bonuses) if score.playing_order else class_ranks(SHORT_DECK)
        )

    def ranks_of(self, variant: Variant) -> list[float]:
        """Of each class, in a game of two cards."""
        return self._short_deck_ranks if variant.lowest_rank else self._ranks

    def rank(self, view: View) -> float:
        hole = view.hole
        if len(hole) > 2:
            return omaha_percentile(hole, PLAYING if self._playing_order else ALL_IN)
        return self.ranks_of(view.setup.variant)[hand_class(hole[0], hole[1])]
