"""The traits that make the recorded actions likeliest, each held back toward a prior's."""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.config import BotConfig
from railbird.bots.parameters import declarations
from railbird.bots.personas import traits
from railbird.tuning.cloning.likelihood import Likelihood, Values

PERSONA: Final = BotConfig("persona", "persona")
UNKNOWN_PLAYER: Final = PERSONA.overridden(
    {
        "limp_width": 0.28,
        "mixing": 0.35,
        "raise_mixing": 0.1,
        "steal_bluff": 0.03,
        "reraise_bluff": 0.08,
        "postflop_mixing": 0.5,
        "call_mixing": 0.1,
    },
    "clone",
)
"""The prior of a pool: the default persona, blurred, and with a few limps."""

_SHOVES: Final = ("pair_shove", "big_card_shove", "limper_shove", "steal_shove", "tilt_shove")
_BANDS: Final = ("three_bet_width", "open_width", "limp_defend_width", "limp_width")
_ENTERING: Final = (*_BANDS, "cold_call", "blind_defence")
# How far players differ in each trait, on the logit of its place between its bounds.
_SPREADS: Final = {
    **dict.fromkeys(("skill", "position", "mixing", "raise_mixing"), 0.4),
    **dict.fromkeys(traits.RATINGS, 0.5),
    **dict.fromkeys(("four_bet_width", "stack_off_width", "tilt", *_SHOVES), 0.7),
    **dict.fromkeys(declarations(traits.PreflopLeanings), 0.4),
    **dict.fromkeys(declarations(traits.BoardTaste), 0.12),
    **dict.fromkeys(declarations(traits.Betting), 0.3),
    **dict.fromkeys(declarations(traits.Calling), 0.3),
    **dict.fromkeys(("bet_width", "call_width"), 0.5),
    **dict.fromkeys((*_BANDS, "bluff", "raise_width", "raise_bluff"), 1.0),
}
_POOL_SPREAD: Final = 2  # Pools differ from one another more than players do from their pool.
_TAILS: Final = 4  # The prior is Student's t, so that a player who never raises is believed.
_INSIDE: Final = 0.01  # A trait on its bound could never leave it.
_RAREST: Final = 0.002
_LONGEST_STEP: Final = 1.0
_MAX_ROUNDS: Final = 30
_SETTLED: Final = (
    1e-4  # A round that gains less log likelihood than this for each line is the last.
)


class Fit:
    """A search by Gauss-Newton steps, with the lines' own slopes for the curvature (BHHH)."""

    def __init__(self, likelihood: Likelihood, prior: BotConfig, *, pool: bool) -> None:
        self._likelihood = likelihood
        # Omaha's ranks are too slow to work out afresh for every trial of the ratings.
        fixed: tuple[str, ...] = (
            () if likelihood.evidence.variant.hole_cards == 2 else traits.RATINGS
        )
        # In a pool, loose players lose more big pots, and that would pass for tilt.
        fixed += ("tilt", "tilt_shove") if pool else ()
        self._names = [name for name in _SPREADS if name not in fixed]
        self._prior = _unnested(prior.values)
        declared = [PERSONA.declared[name] for name in self._names]
        self._low = np.array([trait.low for trait in declared])
        self._span = np.array([trait.high for trait in declared]) - self._low
        inside = (np.array([self._prior[name] for name in self._names]) - self._low) / self._span
        inside = inside.clip([_RAREST if n in _SHOVES else _INSIDE for n in self._names], 0.99)
        self._centre = self._point = np.log(inside / (1 - inside))
        self._spread = np.array([_SPREADS[n] for n in self._names]) * (_POOL_SPREAD if pool else 1)

    @property
    def values(self) -> Values:
        return self._values_at(self._point)

    def improve(self, lines: NDArray[np.bool_], progress: Callable[[float], None]) -> None:
        """Go on from the last point, fitting these lines."""
        if not lines.any():
            return
        best, shares = self._judge(self._point, lines)
        for done in range(1, _MAX_ROUNDS + 1):
            step, before = self._step(shares, lines), best
            for length in (1, 0.4, 0.12, 0.03):
                score, found = self._judge(self._point + length * step, lines)
                if score > best:
                    best, shares, self._point = score, found, self._point + length * step
                    break
            progress(1 - 0.9**done)
            if best - before < max(0.05, _SETTLED * lines.sum()):
                return

    def calibrate(self, blind: Likelihood, progress: Callable[[float], None]) -> None:
        """Refit only how often it enters a pot, to first decisions with no card known.

        With cards hidden, the fit can explain bold play after the flop by a tighter range before
        it. How often a player enters is plain to see, so it should not pay for that.
        """
        entering = [name in _ENTERING for name in self._names]
        self._likelihood, self._centre = blind, self._point
        self._spread = np.where(entering, 0.3, 1e-4)
        self.improve(blind.evidence.counts > 0, progress)

    def traits(self) -> dict[str, Any]:
        """The fitted traits, as a person would write them."""
        values = self.values
        found = {name: round(values[name], 3) + 0.0 for name in self._names}
        found |= {name: 0.0 for name in _SHOVES if values[name] < 0.005}
        found["open_defend_width"] = min(found["limp_defend_width"], found["open_width"])
        for limps in ("limp_defend_width", "limp_width"):
            if found[limps] <= found["open_width"]:
                found[limps] = 0.0
        return found

    def _values_at(self, point: NDArray[np.float64]) -> Values:
        fitted = self._low + self._span / (1 + np.exp(-point))
        return self._prior | dict(zip(self._names, fitted.tolist(), strict=True))

    def _judge(
        self, point: NDArray[np.float64], lines: NDArray[np.bool_]
    ) -> tuple[float, NDArray[np.float64]]:
        logs, shares = self._likelihood.of(self._values_at(point))
        strays = ((point - self._centre) / self._spread) ** 2
        return float(logs[lines].sum() - (_TAILS + 1) / 2 * np.log1p(strays / _TAILS).sum()), shares

    def _step(self, shares: NDArray[np.float64], lines: NDArray[np.bool_]) -> NDArray[np.float64]:
        inside = 1 / (1 + np.exp(-self._point))
        slopes = self._likelihood.slopes(self.values, self._names, shares)[lines]
        slopes *= self._span * inside * (1 - inside)
        away = self._point - self._centre
        pull = (_TAILS + 1) / (_TAILS * self._spread**2 + away**2)
        uphill = slopes.sum(axis=0) - pull * away
        curvature, damping = slopes.T @ slopes, 0.0
        while True:
            step = np.linalg.solve(curvature + np.diag(pull + damping), uphill)
            if np.abs(step).max() <= _LONGEST_STEP or damping > 1e9:
                return np.asarray(step, dtype=np.float64)
            damping = 2 * damping + 1


def _unnested(values: Values) -> dict[str, Any]:
    """Much the same style, with no band hidden inside another, where it would have no slope."""
    opens = max(values["three_bet_width"], values["open_defend_width"], values["open_width"])
    return {
        **values,
        "open_defend_width": 0.0,
        "open_width": min(1.0, max(opens, 1.1 * values["three_bet_width"])),
        "limp_defend_width": max(
            values["open_defend_width"], values["limp_defend_width"], values["three_bet_width"]
        ),
        "limp_width": min(1.0, max(values["limp_width"], values["limp_defend_width"], 1.1 * opens)),
    }
