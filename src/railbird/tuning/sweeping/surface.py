"""A smooth picture of the gain over the parameters, fitted to noisy trials.

It is a Gaussian process that weighs each trial by its own standard error. A curve or a map is its
partial dependence: the fit averaged over the trials' values of all the other parameters.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.parameters import Setting
from railbird.interval import Z95
from railbird.tuning.sweeping.space import Axis
from railbird.tuning.sweeping.study import Study

_Matrix = NDArray[np.float64]

LENGTH_SCALE: Final = 0.25
"""As a share of an axis."""
MOST_TRIALS: Final = 600


class Surface:
    """The gain is modelled as a sum of one term for each axis and one for each pair of axes."""

    def __init__(self, study: Study) -> None:
        self.axes = {axis.name: axis for axis in study.axes}
        trials = [trial for trial in study.trials if trial.rates]
        trials = trials[:: 1 + len(trials) // MOST_TRIALS]
        self.values = {name: [trial.values[name] for trial in trials] for name in self.axes}
        leads = [study.lead(trial, study.trials[0]) for trial in trials]
        gains = np.array([lead.mean for lead in leads])
        noise = np.array([(lead.standard_error or 0) ** 2 for lead in leads])
        self.centre, spread = float(gains.mean()), float(gains.var()) + 1e-9
        self.spread = spread
        self.near = {name: self._near(name, values) for name, values in self.values.items()}
        self.sums, self.squares = _sums(list(self.near.values()))
        # A few rounds can put an error at nearly zero, so none is trusted below the typical one.
        noise = np.maximum(noise, np.median(noise)) / spread + 0.01
        covariance = self._covariance(self.sums, self.squares) + np.diag(noise)
        self.inverse = np.linalg.inv(covariance)
        self.weights = self.inverse @ (gains - self.centre)

    def effect(self, names: Sequence[str], points: Sequence[Sequence[Setting]]) -> list[float]:
        """The gain at each point, which has a value for each of `names`."""
        fitted = self.centre + self._with_trials(names, points) @ self.weights
        return [float(gain) for gain in fitted]

    def ci95(self, names: Sequence[str], points: Sequence[Sequence[Setting]]) -> list[float]:
        """Half the width of the fit's own 95% band around each `effect`."""
        rest, rest_squares = self._without(names)
        prior = self._covariance(len(names) + rest, len(names) + rest_squares).mean()
        shared = self._with_trials(names, points)
        left = (prior - ((shared @ self.inverse) * shared).sum(axis=1)).clip(0)
        return [float(half) for half in Z95 * np.sqrt(self.spread * left)]

    def _without(self, names: Sequence[str]) -> tuple[_Matrix, _Matrix]:
        sums, squares = _sums([self.near[name] for name in names])
        return self.sums - sums, self.squares - squares

    def _with_trials(self, names: Sequence[str], points: Sequence[Sequence[Setting]]) -> _Matrix:
        """The covariance of the effect at each point with each trial."""
        columns = [self._near(name, [p[i] for p in points]) for i, name in enumerate(names)]
        sums, squares = _sums(columns)
        rest, rest_squares = self._without(names)
        # The mean of (sums + rest)² over the trials needs the variance of `rest`, too.
        squares = squares + rest_squares.mean(axis=0) - rest.var(axis=0)
        return self._covariance(sums + rest.mean(axis=0), squares)

    def importance(self) -> dict[str, float]:
        """Each parameter's share of the variation that the curves show, largest first."""
        spreads = {
            name: float(np.var(self.effect([name], [[value] for value in values])))
            for name, values in self.values.items()
        }
        total = sum(spreads.values()) or 1.0
        return {name: spreads[name] / total for name in sorted(spreads, key=lambda n: -spreads[n])}

    def _covariance(self, sums: _Matrix, squares: _Matrix) -> _Matrix:
        count = len(self.axes)
        return sums / count + (sums**2 - squares) / max(1, count * (count - 1)) / 2

    def _near(self, name: str, values: Sequence[Setting]) -> _Matrix:
        """How alike each of `values` is to each trial's, from 0 to 1."""
        axis: Axis = self.axes[name]
        if not axis.is_numeric:
            return np.array([[float(a == b) for b in self.values[name]] for a in values])
        low, high = axis.span
        apart = np.subtract.outer(np.array(values, float), np.array(self.values[name], float))
        alike: _Matrix = np.exp(-0.5 * (apart / (LENGTH_SCALE * (high - low))) ** 2)
        return alike


def _sums(columns: list[_Matrix]) -> tuple[_Matrix, _Matrix]:
    return np.sum(columns, axis=0), np.sum(np.square(columns), axis=0)
