"""How likely a persona was to play as recorded, summed over the cards that it may have held."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any, Final

import autograd
import autograd.numpy as traced
import numpy as np
from numpy.typing import NDArray

from railbird.bots.personas.preference import Preference, preference
from railbird.bots.personas.traits import RATINGS
from railbird.tuning.cloning import arrays
from railbird.tuning.cloning.arrays import Array
from railbird.tuning.cloning.evidence import PREFLOP_KINDS, DecisionBlock, Evidence

Values = Mapping[str, Any]
"""Every trait, by name."""

_SLIP: Final = 0.002  # No action is impossible, so one misclick cannot bend the fit.
_RATING_STEP: Final = 0.6


def action_chances(
    evidence: Evidence, block: DecisionBlock, values: Values, liking: Array
) -> tuple[Array, Array, Array, Array]:
    """Each cell's chances of a fold, a check or call, a raise and a sudden all-in."""
    traits, spot = SimpleNamespace(**values), SimpleNamespace(**block.spot)
    hand, rank = SimpleNamespace(**block.hand), arrays.sigmoid(liking)
    if block.kind in PREFLOP_KINDS:
        hand.liking, hand.rank = liking, rank
        cuts = arrays.preflop.cutoffs(traits, spot)
        fold, call, raises, shove, _, _ = arrays.preflop.preflop_chances(traits, spot, hand, cuts)
        return fold, call, raises, shove
    model = arrays.postflop
    felt = model.biased_equity(traits, hand.equity, rank, hand)
    score = arrays.scores(felt, spot.table, evidence.variant)
    if block.kind == "unopened":
        fold, (value, bluff) = 0.0, model.betting_chances(traits, spot, score, hand)
    else:
        width = model.calling_width(traits, spot, hand)
        fold, value, bluff = model.facing_chances(traits, spot, score, hand, width)
    return fold, 1.0 - fold - value - bluff, value + bluff, 0.0


def _log_chance(evidence: Evidence, block: DecisionBlock, values: Values, liking: Array) -> Array:
    chance = _SLIP
    for action, share in enumerate(action_chances(evidence, block, values, liking)):
        if block.played[:, action].any():
            chance = chance + block.played[:, action, None] * share
    return traced.log(chance)


class Likelihood:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence: Final = evidence
        self._firsts = evidence.counts.cumsum() - evidence.counts
        self._likings: tuple[Preference, NDArray[np.float32]] | None = None

    def likings(self, values: Values) -> NDArray[np.float32]:
        """The logit of each starting hand's rank, to this taste."""
        ratings = tuple([float(values[name]) for name in RATINGS])
        taste = preference(ratings, values["strict_dominance"], self.evidence.variant)
        if self._likings is None or self._likings[0] is not taste:
            ranks = np.array([taste.rank(hole) for hole in self.evidence.holes], dtype=np.float32)
            self._likings = taste, arrays.logit(ranks)
        return self._likings[1]

    def of(self, values: Values) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Each line's log likelihood, and each candidate's share of its line's."""
        evidence, likings = self.evidence, self.likings(values)
        logs, values = evidence.log_weights.copy(), _single_precision(values)
        for block in evidence.blocks:
            cells = _log_chance(evidence, block, values, likings[block.hands])
            logs += np.bincount(block.candidates.ravel(), cells.ravel(), len(logs))
        peaks = np.maximum.reduceat(logs, self._firsts)
        shares = np.exp(logs - peaks.repeat(evidence.counts))
        totals = np.add.reduceat(shares, self._firsts)
        return peaks + np.log(totals), shares / totals.repeat(evidence.counts)

    def slopes(
        self, values: Values, names: Sequence[str], shares: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """For each line, the slope of its log likelihood in each named trait.

        Every row gets a copy of each trait, so that one backward pass keeps the rows apart.
        """
        evidence, fixed = self.evidence, _single_precision(values)
        by_rating = {name: self._liking_slope(values, name) for name in names if name in RATINGS}
        likings = self.likings(values)

        def weighted(inputs: list[Array], block: DecisionBlock) -> Array:
            copies = dict(zip(names, inputs[1:], strict=True))
            cells = _log_chance(evidence, block, fixed | copies, inputs[0])
            return traced.sum(cells * shares[block.candidates].astype(np.float32))

        slopes = np.zeros((len(names), len(evidence.counts)))
        for block in evidence.blocks:
            copies = [np.full((len(block.lines), 1), fixed[name]) for name in names]
            by_liking, *by_trait = autograd.grad(weighted)([likings[block.hands], *copies], block)
            for place, name in enumerate(names):
                rows = by_trait[place][:, 0]
                if name in by_rating:
                    rows = rows + (by_liking * by_rating[name][block.hands]).sum(axis=1)
                slopes[place] += np.bincount(block.lines, rows, slopes.shape[1])
        return slopes.T

    def _liking_slope(self, values: Values, rating: str) -> NDArray[np.float32]:
        """Ranks move in jumps, so their slope is taken over a wide step."""
        low, high = max(0.0, values[rating] - _RATING_STEP), values[rating] + _RATING_STEP
        rise = self.likings({**values, rating: high}) - self.likings({**values, rating: low})
        return np.asarray(rise / (high - low), dtype=np.float32)

    def agreement(self, values: Values, lines: NDArray[np.bool_]) -> dict[str, tuple[int, int]]:
        """Of these lines' decisions with known cards: how many took the likeliest action."""
        likings, counts = self.likings(values), {"preflop": [0, 0], "postflop": [0, 0]}
        for block in self.evidence.blocks:
            if block.candidates.shape[1] == 1:
                chances = action_chances(self.evidence, block, values, likings[block.hands])
                fold, call, raises, shove = np.broadcast_arrays(*chances)
                likeliest = np.hstack([fold, call, raises + shove]).argmax(axis=1)
                right = (likeliest == block.played.argmax(axis=1).clip(max=2))[lines[block.lines]]
                count = counts["preflop" if block.kind in PREFLOP_KINDS else "postflop"]
                count[0] += int(right.sum())
                count[1] += len(right)
        return {street: (right, total) for street, (right, total) in counts.items()}


def _single_precision(values: Values) -> dict[str, Any]:
    """So that no product with a trait turns a block's arrays into doubles."""
    return {k: np.float32(v) if isinstance(v, float) else v for k, v in values.items()}
