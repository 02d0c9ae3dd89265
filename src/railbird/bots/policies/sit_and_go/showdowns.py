"""Each starting hand's all-in equity against the best so-many hands, in any game."""

from bisect import bisect_left
from functools import cache
from itertools import combinations, pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_COMBOS, CLASS_OF, hand_class
from railbird.cards.order import class_percentile
from railbird.cards.variant import Variant
from railbird.equity.equity import equity
from railbird.equity.omaha import omaha_percentile
from railbird.equity.preflop import class_equities

Numbers = NDArray[np.float64]

STEPS: Final = 48
"""Ranges come in this many widths, which lie closer together among the narrow ones."""
NARROWEST: Final = 3
_ORDERING_WIDTH: Final = 0.45
_OMAHA_BANDS: Final = (0, 2, 6, 15, 30, 50, 70, 85, 95, 100)
_OMAHA_KINDS: Final = 200
_OMAHA_TRIALS: Final = 4000


def width_at(step: float) -> float:
    return (step / STEPS) ** 2


def step_at(width: float) -> int:
    return max(NARROWEST, min(STEPS, int(STEPS * float(width) ** 0.5 + 0.5)))


class Showdowns:
    """Hands come in kinds: the 169 classes, or in Omaha equal slices of the starting order."""

    def __init__(self, counts: Numbers, ranks: Numbers, equities: Numbers) -> None:
        self.counts: Final = counts  # Whole, so that they add up alike in any order.
        self._total: Final = float(counts.sum())
        self.ranks: Final = ranks
        self.equities: Final = equities  # By the step of the range faced, and then by kind.
        order = np.argsort(-equities, axis=1)
        self._losses: Final = (-np.take_along_axis(equities, order, axis=1)).tolist()
        widths = counts[order].cumsum(axis=1) / self._total
        self._widths: Final = np.pad(widths, ((0, 0), (1, 0))).tolist()

    def kind(self, hole: Cards) -> int:
        if len(hole) == 2:
            return hand_class(hole[0], hole[1])
        return min(_OMAHA_KINDS - 1, int(omaha_percentile(hole) * _OMAHA_KINDS))

    def against(self, width: float) -> Numbers:
        row: Numbers = self.equities[step_at(width)]
        return row

    def equity(self, hole: Cards, width: float) -> float:
        return float(self.against(width)[self.kind(hole)])

    def share_beating(self, step: int, equity: float) -> float:
        """The share of all hands that have more than this equity against a step's range."""
        row = max(NARROWEST, step)
        return float(self._widths[row][bisect_left(self._losses[row], -equity)])

    def share_above(self, values: Numbers, least: float) -> float:
        """The share of all hands whose kind has a value above `least`."""
        return float(self.counts.dot(values > least)) / self._total

    def staked(self, stakes: list[float], steps: list[int]) -> Numbers:
        """What each kind of hand takes of these stakes, each against the range of its step."""
        taken: Numbers = np.dot(stakes, self.equities.take(steps, axis=0))
        return taken


@cache
def showdowns(variant: Variant) -> Showdowns:
    return _by_class(variant) if variant.hole_cards == 2 else _by_band(variant)


def _by_class(variant: Variant) -> Showdowns:
    ranks = class_percentile(variant).astype(np.float64)
    counts = np.where(ranks < 1, CLASS_COMBOS, 0).astype(np.float64)
    shares = counts / counts.sum()

    def against(width: float) -> NDArray[np.float32]:
        inside = np.clip((width - ranks) / (shares + 1e-12) + 0.5, 0, 1) * (shares > 0)
        return class_equities(inside[CLASS_OF].astype(np.float32), variant)

    # The usual order pays for how a hand plays after the flop. All-in, only equity counts.
    order = np.argsort(-against(_ORDERING_WIDTH), kind="stable")
    ranks[order] = shares[order].cumsum() - shares[order] / 2
    rows = [against(width_at(step)) for step in range(STEPS + 1)]
    return Showdowns(counts, ranks, np.array(rows, dtype=np.float64))


def _by_band(variant: Variant) -> Showdowns:
    bands = [f"{start}%-{stop}%" for start, stop in pairwise(_OMAHA_BANDS)]
    between = np.full((len(bands), len(bands)), 0.5)
    for ours, theirs in combinations(range(len(bands)), 2):
        found = equity([bands[ours], bands[theirs]], game=variant, trials=_OMAHA_TRIALS, workers=1)
        between[ours, theirs], between[theirs, ours] = found.equity
    edges = np.array(_OMAHA_BANDS) / 100
    ranks = (np.arange(_OMAHA_KINDS) + 0.5) / _OMAHA_KINDS
    rows = []
    for step in range(STEPS + 1):
        inside = np.diff(np.minimum(edges, width_at(max(1, step))))
        by_band = (between * inside).sum(axis=1) / inside.sum()
        rows.append(np.interp(ranks, (edges[1:] + edges[:-1]) / 2, by_band))
    # Single precision, as in the other games, halves the table in an export.
    return Showdowns(np.ones(_OMAHA_KINDS), ranks, np.array(rows, np.float32).astype(np.float64))
