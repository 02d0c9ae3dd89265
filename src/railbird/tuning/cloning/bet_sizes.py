"""The traits that make a player's bets after the flop likeliest, by the persona's own formula."""

import math
from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.personas.preflop_model import lapse_of
from railbird.bots.personas.sizes import BET_MENU, bet_shares, postflop_showing, value_bet_scale
from railbird.bots.personas.values import traits_of
from railbird.bots.policies import sizing
from railbird.game.action import FLOP, RIVER, TURN
from railbird.tuning.cloning.fit import PERSONA
from railbird.tuning.cloning.likelihood import Values
from railbird.tuning.cloning.raises import Raise, shows_strength
from railbird.tuning.cloning.size_stats import bet_class

BLUFF_SCORE: Final = 0.65
"""A bet with a score under this is taken for a bluff."""
_STREETS: Final = (FLOP, TURN, RIVER)
# Hands are grouped by score, and one score stands for each group. The first group is the bluffs,
# and the second is as weak to `size_tell` but bets for value.
_EDGES: Final = (BLUFF_SCORE, 0.76, 0.82, 0.87, 0.92, 0.96)
_SCORES: Final = (0.4, 0.72, 0.79, 0.845, 0.895, 0.94, 0.98)
_CHOICES: Final = ("small_bets", "half_pot_bets", "three_quarter_bets", "pot_bets", "overbets")
# How far players differ, on the log of each size. "bluffs" is a bluff's size over a value bet's.
_SPREADS: Final = {
    "bet_size": 0.5,
    "small_bet_size": 0.5,
    "overbet_size": 0.5,
    "turn_size": 0.25,
    "river_size": 0.25,
}
_TELLS: Final = ("size_tell", "bluffs")
_PRIOR_BETS: Final = 12  # The prior counts as this many more bets.
_TELL_COST: Final = 4.5  # The log likelihood that each kind of tell must earn.
_USUAL_PULL: Final = 1.0  # Of two fits alike, the one that leaves more to the usual size wins.
_OVERBET: Final = 1.2
_STEPS: Final = (0.64, 0.32, 0.16, 0.08, 0.04, 0.02)
_RARE: Final = 0.004

Point = dict[str, float]


def fitted_bets(bets: Sequence[Raise], prior: Values, *, tells: bool) -> dict[str, float]:
    """`bets` are those that the stack left free. Without `tells`, no size depends on the hand."""
    search = _Search(bets, prior)
    shown = _shows_strength(bets) if tells else False
    start = search.start if shown is None else search.start | {"size_tell": 0.0, "bluffs": 1.0}
    if not bets:
        return search.traits(start)
    usual = float(np.median([bet.to / bet.view.pot for bet in bets])) / search.value_scale
    plain = start | dict.fromkeys(_CHOICES, _RARE) | {"bet_size": usual}
    starts = [start, plain, plain | dict.fromkeys(_CHOICES, 1.0)]
    trials = [search.climb(point, ()) for point in starts]
    if shown:
        best = max(trials, key=search.score)
        starts = [best, *[plain | {"size_tell": tell} for tell in (-0.4, 0.4, 0.8)]]
        trials += [search.climb(point, ("size_tell",)) for point in starts]
        starts = [best, plain | {"bluffs": 0.7}, plain | {"bluffs": 1.4}]
        trials += [search.climb(point, ("bluffs",)) for point in starts]
        trials.append(search.climb(max(trials, key=search.score), _TELLS))
    return search.traits(max(trials, key=search.score))


def _shows_strength(bets: Sequence[Raise]) -> bool | None:
    shown = [bet for bet in bets if bet.shown and not bet.all_in]
    sizes = [bet.to / bet.view.pot for bet in shown]
    signs = [[postflop_showing(bet.strengths[0]), bet.strengths[0] < BLUFF_SCORE] for bet in shown]
    settings = [
        [view.street is TURN, view.street is RIVER, math.log(view.pot / view.setup.big_blind)]
        for view in [bet.view for bet in shown]
    ]
    # Small bluffs and small monsters would hide one another, so look also with the bluffs apart.
    apart = [[*setting, bluff] for setting, (_, bluff) in zip(settings, signs, strict=True)]
    return shows_strength(sizes, signs, settings) or shows_strength(sizes, signs, apart)


class _Search:
    """Sizes snap to a menu and so have no slope: this steps along one trait at a time.

    At a point, each of `_CHOICES` is its odds against the usual size.
    """

    def __init__(self, bets: Sequence[Raise], prior: Values) -> None:
        self._prior = dict(prior)
        self.value_scale: Final = value_bet_scale(lapse_of(traits_of(self._prior), 0.0))
        usual = max(_RARE, 1 - sum([prior[name] for name in _CHOICES]))
        self.start: Final[Point] = {
            **{name: prior[name] for name in (*_SPREADS, "size_variety", "size_tell")},
            **{name: max(_RARE / 2, prior[name] / usual) for name in _CHOICES},
            "bluffs": prior["bluff_size"] / (prior["bet_size"] * self.value_scale),
        }
        # For each bet: how well it agrees with each street, group of hands and entry of the menu.
        agreement = np.zeros((len(bets), len(_STREETS), len(_SCORES), len(BET_MENU)), np.float32)
        for row, bet in zip(agreement, bets, strict=True):
            groups = np.bincount(np.searchsorted(_EDGES, bet.strengths), bet.chances, len(_SCORES))
            amounts = [sizing.raise_to(bet.view, size * bet.view.pot).to for size in BET_MENU]
            made = min(bet.to, bet.view.effective_stack) / bet.view.pot
            near = _nearness(made, [amount / bet.view.pot for amount in amounts])
            row[bet.view.street - FLOP] = np.outer(groups, near)
        self._agreement = agreement.reshape(len(bets), math.prod(agreement.shape[1:]))
        self._kernel = np.array([_nearness(size, BET_MENU) for size in BET_MENU]).T
        # The prior's own bets, for each street.
        self._imagined = self._shares(self.start).mean(axis=1) * _PRIOR_BETS / len(_STREETS)

    def traits(self, point: Point) -> dict[str, float]:
        odds = 1 + sum([point[name] for name in _CHOICES])
        found = point | {name: point[name] / odds for name in _CHOICES}
        found |= {name: 0.0 for name in _CHOICES if found[name] < _RARE}
        found["bluff_size"] = found.pop("bluffs") * found["bet_size"] * self.value_scale
        return {name: allowed(name, value) for name, value in found.items()}

    def score(self, point: Point) -> float:
        shares = self._shares(point)
        real = np.log(self._agreement @ shares.ravel()).sum(dtype=np.float64)
        imagined = (self._imagined * np.log(shares.mean(axis=1) @ self._kernel)).sum()
        strays = [math.log(point[name] / self.start[name]) / by for name, by in _SPREADS.items()]
        # Two sizes that are alike but for their last digit may still snap apart.
        bluffs_differ = point["bluffs"] != 1 or bool((shares[:, 0] != shares[:, 1]).any())
        cost = _TELL_COST * ((point["size_tell"] != 0) + bluffs_differ)
        cost += _USUAL_PULL * math.log1p(sum([point[name] for name in _CHOICES]))
        return float(real + imagined - np.square(strays).sum() / 2 - cost)

    def climb(self, point: Point, tells: Sequence[str]) -> Point:
        """The best point near this one, with these tells free to move."""
        # A tell that is free pays its cost from the start, or no first step could earn it.
        point = point | {name: point[name] + 1e-6 for name in tells}
        best = self.score(point)
        for step in _STEPS:
            reached = -math.inf
            while best > reached + 0.1:
                reached = best
                for name in (*_CHOICES, *_SPREADS, "size_variety", *tells):
                    for move in (step, -step):
                        trial = point | {name: _moved(name, point[name], move)}
                        if (score := self.score(trial)) > best:
                            point, best = trial, score
                            break
        return point

    def _shares(self, point: Point) -> NDArray[np.float32]:
        traits = traits_of(self._prior | self.traits(point))
        rows = []
        for street in _STREETS:
            row = [bet_shares(traits, street, _SCORES[0], False, 0.0)]
            for score in _SCORES[1:]:
                alike = len(row) > 1 and not traits.size_tell
                row.append(row[-1] if alike else bet_shares(traits, street, score, True, 0.0))
            rows.append(row)
        return np.array(rows, dtype=np.float32)


def _moved(name: str, value: float, step: float) -> float:
    if name in _CHOICES:
        return min(1 / _RARE, max(_RARE / 2, value * math.exp(3 * step)))
    if name == "bluffs":
        return value * math.exp(step)
    return allowed(name, value * math.exp(step) if name in _SPREADS else value + step / 2)


def _nearness(made: float, sizes: Sequence[float]) -> NDArray[np.float64]:
    """How well each size, in pots, explains the bet that was made. Most bets are on the menu.

    A small, a middling and a large size hardly stand for one another, which keeps their shares.
    """
    apart = np.abs(np.log(np.array(sizes) / made))
    alike = np.array([bet_class(size) == bet_class(made) for size in sizes])
    near = np.exp(-apart / 0.04) + 0.25 * np.exp(-apart / 0.5)
    near *= np.where((np.array(sizes) > _OVERBET) == (made > _OVERBET), 1.0, 0.05)
    return np.asarray(near * np.where(alike, 1.0, 0.005), dtype=np.float64)


def allowed(name: str, value: float) -> float:
    """The value within its trait's bounds, as a person would write it."""
    trait = PERSONA.declared[name]
    assert trait.low is not None and trait.high is not None
    return round(min(trait.high, max(trait.low, value)), 3 if name in _CHOICES else 2) + 0.0
