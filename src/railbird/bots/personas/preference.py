"""The preference score of a starting hand, and its rank among all hands by that score."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from railbird.bots.personas.traits import PREFERENCES
from railbird.cards.card import DECK, Cards
from railbird.cards.holdings import CLASS_COUNT, CLASS_NAMES, hand_class
from railbird.cards.order import ranks_in
from railbird.cards.variant import HOLDEM, Variant

ACE: Final = 12
COEFFICIENTS: Final = [0.05, 0.008, 0.002, 0.0028, 0.0002, 0.0004, 0.0002]
"""What one point of rating is worth for each of the seven features."""

PREMIUMS: Final = frozenset([CLASS_NAMES.index(name) for name in ("AA", "KK", "QQ", "AKs", "AKo")])
_NEXT_BEST: Final = frozenset([CLASS_NAMES.index(name) for name in ("JJ", "TT", "AQs", "AQo")])
_NEXT_BEST_RANK: Final = 0.06

Features = tuple[float, float, float, float, float, float, float]
_OMAHA_SAMPLE: Final = 8192


@cache
def connectivity(high: int, low: int, lowest_rank: int = 0) -> int:
    """The number of straights that hold both ranks; 0 for a pair."""
    straights = [set(range(start, start + 5)) for start in range(lowest_rank, ACE - 3)]
    straights.append({ACE, *range(lowest_rank, lowest_rank + 4)})
    return 0 if high == low else sum([{high, low} <= straight for straight in straights])


def class_shape(cell: int) -> tuple[int, int, bool]:
    """The higher rank of a cell of the grid, its lower rank, and whether it is suited."""
    row, column = divmod(cell, 13)
    return ACE - min(row, column), ACE - max(row, column), row < column


def example_of(cell: int) -> Cards:
    """Two cards of that class."""
    high, low, suited = class_shape(cell)
    return DECK[4 * high + 3], DECK[4 * low + (3 if suited else 2)]


@cache
def class_features(variant: Variant = HOLDEM) -> NDArray[np.float64]:
    """The seven features of each class. A short deck's ranks are stretched over 0 to 12."""
    lowest = variant.lowest_rank
    rows = []
    for cell in range(CLASS_COUNT):
        high, low, suited = class_shape(cell)
        top, kicker = [(rank - lowest) * ACE / (ACE - lowest) for rank in (high, low)]
        straights = connectivity(high, low, lowest)
        rows.append((high == low, suited, straights, top, top**2, kicker, kicker**2))
    features = np.array(rows, dtype=np.float64)
    features.setflags(write=False)
    return features


def omaha_features(hole: Sequence[int]) -> Features:
    """The same seven for four cards, of which exactly two play.

    Their scales are set so that the neutral taste follows the order by equity.
    """
    ranks = sorted([card >> 2 for card in hole], reverse=True)
    distinct = sorted(set(ranks), reverse=True)
    pairs = 0.0
    for rank in distinct:
        copies = ranks.count(rank)
        if copies > 1:
            # Small pairs make losing sets, and a third copy is one of the pair's own outs.
            pairs += (0.15 + 0.85 * (rank / ACE) ** 3) * (1.0 if copies == 2 else 0.3)
    suits = 0.0
    for suit in range(4):
        held = [card >> 2 for card in hole if card & 3 == suit]
        if len(held) > 1:
            top = max(held)
            suits += (4.4 if top == ACE else 1.6 + 1.4 * top / ACE) * 0.8 ** (len(held) - 2)
    rundown = sum([connectivity(high, low) for high, low in combinations(distinct, 2)]) * 1.6
    # Third and fourth copies of a rank are dead cards.
    live = [rank for place, rank in enumerate(ranks) if place < 2 or ranks[place - 2] != rank]
    a, b, c, d = [*live, 0, 0][:4]
    return pairs, suits, rundown, (a + b) / 3, (a * a + b * b) / 3, (c + d) / 4, (c * c + d * d) / 4


@cache
def _omaha_sample() -> NDArray[np.float64]:
    return np.array([omaha_features(hole) for hole in sampled_omaha_hands().tolist()])


def sampled_omaha_hands() -> NDArray[np.int64]:
    """Those among which a taste ranks an Omaha hand."""
    decks = np.random.default_rng(0).permuted(np.tile(np.arange(52), (_OMAHA_SAMPLE, 1)), axis=1)
    return decks[:, :4]


def class_scores(
    ratings: ArrayLike, variant: Variant = HOLDEM, strict_dominance: bool = False
) -> NDArray[np.float64]:
    """Each class's score, rounded so that hands which tie on paper tie here."""
    scores = (class_features(variant) @ np.multiply(ratings, COEFFICIENTS)).round(10)
    if strict_dominance:
        return np.asarray(np.where(_dominates(variant.lowest_rank), scores, -np.inf).max(axis=1))
    return np.asarray(scores)


@cache
def _dominates(lowest_rank: int) -> NDArray[np.bool_]:
    """Row over column: ranks as high and as suited. Pairs are compared only with pairs."""
    high, low, suited = np.array([class_shape(cell) for cell in range(CLASS_COUNT)]).T
    pair = high == low
    over = (high[:, None] >= high) & (low[:, None] >= low) & (suited[:, None] >= suited)
    over &= (pair[:, None] == pair) & (low >= lowest_rank)
    return np.asarray(over | np.eye(CLASS_COUNT, dtype=bool))


def best_first(scores: Sequence[float], variant: Variant = HOLDEM) -> list[int]:
    """The deck's classes by score; ties go to the higher card, the kicker, then to suited."""
    cells = [cell for cell in range(CLASS_COUNT) if class_shape(cell)[1] >= variant.lowest_rank]
    return sorted(cells, key=lambda cell: (scores[cell], *class_shape(cell)), reverse=True)


def known_ranks() -> NDArray[np.float64]:
    """Whatever their taste, everyone knows the best hands, and ranks them at least this high."""
    known = np.ones(CLASS_COUNT)
    known[list(PREMIUMS)], known[list(_NEXT_BEST)] = 0.0, _NEXT_BEST_RANK
    return known


def _ranks_by(order: list[int]) -> list[float]:
    liked = ranks_in(order)
    places: list[float] = np.minimum(liked, known_ranks()).tolist()
    ranks: list[float] = ranks_in(sorted(order, key=places.__getitem__)).tolist()
    return ranks


class Preference:
    """One taste in one game."""

    def __init__(self, ratings: tuple[float, ...], strict: bool, variant: Variant) -> None:
        self.variant: Final = variant
        self._weights: Final = [r * c for r, c in zip(ratings, COEFFICIENTS, strict=True)]
        self._scores: list[float] = []  # By class; in Omaha, a sorted sample.
        self._ranks: list[float] = []
        if variant.hole_cards == 2:
            self._scores = class_scores(ratings, variant, strict).tolist()
            self._ranks = _ranks_by(best_first(self._scores, variant))
        else:
            self._scores = np.sort(_omaha_sample() @ self._weights).tolist()

    def score(self, hole: Sequence[int]) -> float:
        if self._ranks:
            return self._scores[hand_class(hole[0], hole[1])]
        return sum([w * x for w, x in zip(self._weights, omaha_features(hole), strict=True)])

    def rank(self, hole: Sequence[int]) -> float:
        """The share of hands that it likes better."""
        if self._ranks:
            return self._ranks[hand_class(hole[0], hole[1])]
        score, sample = self.score(hole), self._scores
        below = (bisect_left(sample, score - 1e-9) + bisect_right(sample, score + 1e-9)) / 2
        return 1 - below / len(sample)


@lru_cache(64)
def preference(ratings: tuple[float, ...], strict: bool, variant: Variant) -> Preference:
    return Preference(ratings, strict, variant)


def neutral_preference(variant: Variant) -> Preference:
    return preference(PREFERENCES["neutral"], False, variant)
