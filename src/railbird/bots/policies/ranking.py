"""Starting hands in any game: how they rank, and their equity against the best of them."""

from functools import cache
from typing import Final

from railbird.cards.card import Cards
from railbird.cards.holdings import hand_class
from railbird.cards.order import class_percentile
from railbird.cards.variant import Variant
from railbird.equity.equity import equity
from railbird.equity.omaha import omaha_percentile
from railbird.equity.preflop import preflop_equity
from railbird.game.view import View
from railbird.opponents.ranges import top_range

_OMAHA_TRIALS: Final = 2000


@cache
def class_ranks(variant: Variant) -> list[float]:
    return [float(rank) for rank in class_percentile(variant)]


def hand_rank(view: View) -> float:
    """The share of starting hands that are better than ours."""
    if len(view.hole) > 2:
        return omaha_percentile(view.hole)
    return class_ranks(view.setup.variant)[hand_class(view.hole[0], view.hole[1])]


def equity_against_top(view: View, width: float) -> float:
    """Our all-in equity against the best `width` of starting hands."""
    width, variant = round(width, 2), view.setup.variant
    if len(view.hole) > 2:
        hands: list[Cards | str] = [view.hole, f"{100 * max(width, 0.05):.0f}%"]
        return equity(hands, game=variant, trials=_OMAHA_TRIALS, workers=1).equity[0]
    return preflop_equity(view.hole, top_range(width, width / 2, 0.003, variant), variant)
