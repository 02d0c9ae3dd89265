"""A player's recorded bets and raises, with how strong the hand behind each may have been."""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.personas.preference import preference
from railbird.bots.personas.traits import RATINGS
from railbird.equity.percentile import percentile
from railbird.game.view import View
from railbird.tuning.cloning.likelihood import Likelihood, Values

_CLEAR: Final = 3.0  # Standard errors: chance alone gives one player in 370 such a slope.
_FEWEST_SHOWN: Final = 30


@dataclass(frozen=True)
class Raise:
    view: View
    to: int
    strengths: NDArray[np.float64]
    """Of each candidate holding: its rank before the flop, and its score after it."""
    chances: NDArray[np.float64]
    """Of each candidate, given all the folds, calls and raises of its hand."""

    @property
    def all_in(self) -> bool:
        return self.to >= self.view.effective_stack

    @property
    def faced(self) -> int:
        return self.view.me.bet + self.view.legal.to_call

    @property
    def shown(self) -> bool:
        return bool(self.view.hole)


def weighed_raises(likelihood: Likelihood, values: Values) -> list[Raise]:
    """The evidence's bets and raises, as a persona with these traits would have come to them."""
    evidence, shares = likelihood.evidence, likelihood.of(values)[1]
    ratings = tuple([float(values[name]) for name in RATINGS])
    taste = preference(ratings, values["strict_dominance"], evidence.variant)
    ranks = np.array([taste.rank(hole) for hole in evidence.holes])
    found = []
    for raised in evidence.raises:
        view = raised.view
        spot = len(view.board), len(view.opponents) + 1, evidence.variant
        scores = [percentile(equity, *spot) for equity in raised.equities]
        strengths = np.array(scores) if view.board else ranks[evidence.hands[raised.candidates]]
        found.append(Raise(view, raised.to, strengths, shares[raised.candidates]))
    return found


def shows_strength(
    sizes: list[float], signs: list[list[float]], settings: list[list[float]]
) -> bool | None:
    """Whether sizes clearly follow any one sign of strength. None, if they are too few to say.

    `settings` are what else may move both a size and the hands that bet, such as the street.
    """
    if len(sizes) < _FEWEST_SHOWN:
        return None
    known = np.column_stack([np.ones(len(sizes)), np.array(settings)])
    both = np.column_stack([np.log(sizes), np.array(signs)])
    rest = both - known @ np.linalg.lstsq(known, both)[0]
    # Each product is one hand's vote on the slope, so a few odd sizes cannot carry it.
    votes = rest[:, :1] * rest[:, 1:]
    return bool(np.any(np.abs(votes.sum(axis=0)) > _CLEAR * np.sqrt((votes**2).sum(axis=0)) + 1e-6))
