"""A study as plain JSON, at any moment of its run: for the command, the report and the browser."""

from itertools import product
from typing import Any, Final

from railbird.arena.units import CASH, Units
from railbird.errors import UsageError, suggestion
from railbird.tuning.sweeping.study import Study, Trial
from railbird.tuning.sweeping.surface import Surface

CURVE_POINTS: Final = 25
MAP_POINTS: Final = 13
FEWEST_TO_FIT: Final = 3


def summary(study: Study, keys: Units = CASH) -> dict[str, Any]:
    """`keys` has the words for the gain's key and the count's. `unit` says what they hold."""
    surface, confirmation = _surface(study), study.confirmation
    return {
        "bot": study.bot,
        "fields": study.fields,
        "unit": study.spec.measure.unit,
        "plays": study.spec.measure.plays,
        "stage": study.stage,
        "error": study.error,
        "trials_done": study.searched,
        "trials_planned": study.planned,
        f"{keys.plays}_played": study.hands_played,
        "start": study.start,
        "winner": study.winner,
        f"gain_{keys.key}": confirmation and confirmation.lead,
        "ci95": confirmation and confirmation.ci95,
        "confirmed": confirmation and confirmation.verdict == "a",
        "confirmation": confirmation and confirmation.to_json(),
        "earlier_trials": study.earlier_trials,
        "finalists": [finalist.model_dump() for finalist in study.finalists],
        "trials": [_trial(study, trial) for trial in study.trials],
        "importance": surface.importance() if surface else {},
        "curves": _curves(study, surface) if surface else {},
        "winner_toml": study.winner_toml,
        "spec": study.spec.model_dump(mode="json"),
    }


def heat_map(study: Study, x: str, y: str) -> dict[str, Any] | None:
    """The fitted gain over two parameters, as `gain[row of y][column of x]`; None too early."""
    axes = {axis.name: axis for axis in study.axes}
    for name in (x, y):
        if name not in axes:
            raise UsageError(f"{name[:60]!r} is not swept.{suggestion(name, axes)}")
    if x == y:
        raise UsageError(f"a heat map takes two different parameters, not {x} twice")
    surface = _surface(study)
    if surface is None:
        return None
    columns, rows = axes[x].points(MAP_POINTS), axes[y].points(MAP_POINTS)
    points, width = list(product(rows, columns)), len(columns)
    found: dict[str, Any] = {"x": columns, "y": rows}
    for key, fit in (("gain", surface.effect), ("ci95", surface.ci95)):
        cells = fit([y, x], points)
        found[key] = [cells[first : first + width] for first in range(0, len(cells), width)]
    return found


def _surface(study: Study) -> Surface | None:
    played = [trial for trial in study.trials if trial.rates]
    return Surface(study) if len(played) >= FEWEST_TO_FIT else None


def _curves(study: Study, surface: Surface) -> dict[str, Any]:
    curves = {}
    for axis in study.axes:
        points = axis.points(CURVE_POINTS)
        at = [[point] for point in points]
        curves[axis.name] = {
            "numeric": axis.is_numeric,
            "values": points,
            "gain": surface.effect([axis.name], at),
            "ci95": surface.ci95([axis.name], at),
        }
    return curves


def _trial(study: Study, trial: Trial) -> dict[str, Any]:
    gain = study.gain(trial)
    return {
        "number": trial.number,
        "values": trial.values,
        "state": trial.state,
        "hands": sum(study.round_hands[: len(trial.rates)]) * len(study.fields),
        "gain": gain.mean if trial.rates else None,
        "ci95": gain.ci95,
    }
