"""Which values to try next, through Optuna.

Its state is never stored. A resumed sweep asks the same questions and gives the stored answers,
which leaves the sampler exactly where an unbroken run would have had it.
"""

import warnings
from collections.abc import Sequence
from math import ceil, gcd, log, prod
from typing import Any

import optuna
from optuna.distributions import CategoricalDistribution, FloatDistribution, IntDistribution
from optuna.trial import TrialState, create_trial

from railbird.bots.parameters import Setting
from railbird.tuning.sweeping.space import Axis
from railbird.tuning.sweeping.spec import Plan, Values


class Searcher:
    def __init__(self, plan: Plan) -> None:
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._plan = plan
        self._space = {axis.name: _distribution(axis) for axis in plan.axes}
        self._study = optuna.create_study(direction="maximize", sampler=_sampler(plan))
        self._asked: dict[int, tuple[optuna.Trial, Values]] = {}
        if all(axis.holds(plan.start[axis.name]) for axis in plan.axes):
            self._add(plan.start, 0.0)

    def ask(self, number: int) -> Values:
        """The values for a trial; they are numbered from 1."""
        axes = self._plan.axes
        if self._plan.spec.search == "grid":
            self._study.enqueue_trial(self._coded(_grid_point(axes, number - 1)))
        trial = self._study.ask(self._space)
        values = {axis.name: _decode(axis, trial.params[axis.name]) for axis in axes}
        self._asked[number] = trial, values
        return values

    def tell(self, number: int, values: Values, gain: float | None) -> None:
        """`gain` is None for values that could not be played."""
        trial, asked = self._asked.pop(number)
        if gain is not None and values == asked:
            self._study.tell(trial, gain)
            return
        self._study.tell(trial, state=TrialState.FAIL)
        if gain is not None:  # Stored under another version of Optuna, which asked otherwise.
            self._add(values, gain)

    def _add(self, values: Values, gain: float) -> None:
        known = create_trial(params=self._coded(values), distributions=self._space, value=gain)
        self._study.add_trial(known)

    def _coded(self, values: Values) -> dict[str, Any]:
        return {axis.name: _encode(axis, values[axis.name]) for axis in self._plan.axes}


def _distribution(axis: Axis) -> optuna.distributions.BaseDistribution:
    if not axis.is_numeric:
        return CategoricalDistribution(range(len(axis.values)))
    if axis.values:
        return IntDistribution(0, len(axis.values) - 1)
    low, high = axis.span
    return IntDistribution(int(low), int(high)) if axis.whole else FloatDistribution(low, high)


def _encode(axis: Axis, value: Setting) -> float:
    return axis.values.index(value) if axis.values else int(value) if axis.whole else float(value)


def _decode(axis: Axis, coded: Any) -> Setting:
    return axis.values[coded] if axis.values else axis.nearest(coded)


def _grid_point(axes: Sequence[Axis], index: int) -> Values:
    """Points come scattered, so that a part of the grid already covers all of its ground."""
    grid = [axis.points() for axis in axes]
    size = prod(map(len, grid))
    stride = size * 618 // 1000 + 1
    while gcd(stride, size) > 1:
        stride += 1
    place, values = index * stride % size, {}
    for axis, points in zip(axes, grid, strict=True):
        place, digit = divmod(place, len(points))
        values[axis.name] = points[digit]
    return values


def _sampler(plan: Plan) -> optuna.samplers.BaseSampler:
    spec, samplers = plan.spec, optuna.samplers
    seed = spec.seed % 2**32
    with warnings.catch_warnings(action="ignore"):
        if spec.search == "tpe":
            return samplers.TPESampler(
                seed=seed, n_startup_trials=8, multivariate=True, constant_liar=True
            )
        if spec.search == "cmaes":
            numeric = [axis for axis in plan.axes if axis.is_numeric]
            usual = 4 + int(3 * log(max(1, len(numeric))))
            return samplers.CmaEsSampler(
                x0={a.name: _encode(a, a.nearest(float(plan.start[a.name]))) for a in numeric},
                sigma0=0.2,
                popsize=ceil(usual / spec.batch) * spec.batch,
                independent_sampler=samplers.TPESampler(seed=seed),
                warn_independent_sampling=False,
                seed=seed,
            )
        return samplers.RandomSampler(seed=seed)
