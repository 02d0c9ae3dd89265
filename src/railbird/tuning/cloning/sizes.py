"""A clone's sizes, from the medians of the recorded bets and raises."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import Final

import numpy as np

from railbird.bots.personas.postflop import appraised
from railbird.bots.personas.preflop_model import lapse_of
from railbird.bots.personas.sizes import BET_MENU, nearest, value_bet_scale
from railbird.bots.personas.values import traits_of
from railbird.bots.policies.situation import Situation
from railbird.equity.percentile import percentile
from railbird.game.action import PREFLOP
from railbird.game.view import View
from railbird.tuning.cloning.evidence import Turn
from railbird.tuning.cloning.fit import PERSONA
from railbird.tuning.cloning.likelihood import Values

_PRIOR_COUNT: Final = 3  # The prior's size counts as this many more bets.
_WEAK: Final = 0.65  # A bet with a score under this is a bluff.


def fitted_sizes(raises: Sequence[Turn], prior: Values) -> dict[str, float]:
    seen: defaultdict[str, list[float]] = defaultdict(list)
    depths: defaultdict[str, list[tuple[float, bool]]] = defaultdict(list)
    over_limpers: list[tuple[float, int]] = []
    for view, acted in raises:
        all_in, faced = acted.to >= view.effective_stack, view.me.bet + acted.to_call
        if view.street is not PREFLOP:
            spr = (view.effective_stack - faced) / (view.pot + acted.to_call)
            depths["shove_spr"].append((spr, all_in))
            if acted.to_call and not all_in:
                seen["raise_size"].append(acted.to / faced)
            elif not all_in:
                seen["bets"].append(acted.to / view.pot)
                seen[_purpose(view)].append(acted.to / view.pot)
            continue
        situation = Situation(view)
        limit = "reshove_bb" if situation.raises else "open_shove_bb"
        if situation.raises < 2:
            depths[limit].append((situation.stack_bb, all_in))
        if all_in:
            continue
        blinds = (acted.to - sum(view.setup.antes) / 2) / situation.blind
        if situation.raises:
            name = "three_bet_size" if situation.raises == 1 else "four_bet_size"
            seen[name].append(acted.to / situation.raised_to - situation.callers)
        elif situation.callers:
            over_limpers.append((blinds, situation.callers))
        else:
            seen["open_size"].append(blinds)

    plain = ("open_size", "three_bet_size", "four_bet_size", "raise_size")
    sizes = {name: _typical(seen[name], prior[name]) for name in plain}
    added = [(blinds - sizes["open_size"]) / limpers for blinds, limpers in over_limpers]
    sizes["limper_size"] = _typical(added, prior["limper_size"])
    scale = value_bet_scale(lapse_of(traits_of(dict(prior)), 0.0))
    usual = _typical(seen["bets"], prior["bet_size"] * scale)
    sizes["bet_size"] = _typical(seen["value"], usual) / scale
    sizes["bluff_size"] = _typical(seen["bluff"], usual)
    others = sum([nearest(BET_MENU, bet) != nearest(BET_MENU, usual) for bet in seen["bets"]])
    variety = others + _PRIOR_COUNT * prior["size_variety"]
    sizes["size_variety"] = variety / (len(seen["bets"]) + _PRIOR_COUNT)
    sizes |= {name: _shove_depth(found, prior[name]) for name, found in depths.items()}
    return {name: _allowed(name, size) for name, size in sizes.items()}


def _purpose(view: View) -> str:
    if not view.hole:
        return "unknown"
    players, variant = len(view.opponents) + 1, view.setup.variant
    equity, _ = appraised(view.hole, view.board, players, variant)
    return "bluff" if percentile(equity, len(view.board), players, variant) < _WEAK else "value"


def _typical(sizes: list[float], prior: float) -> float:
    return median(sizes + [prior] * _PRIOR_COUNT)


def _shove_depth(raises: list[tuple[float, bool]], prior: float) -> float:
    """The depth that best parts the all-ins from the other raises, if it clearly beats `prior`."""
    depths, all_in = np.array(sorted(raises)).T
    # For a limit just above each depth: all-ins that it catches, less sized raises that it spoils.
    gains = np.append(0, (2 * all_in - 1).cumsum())
    limits = np.append(0, depths)
    best = gains[depths.searchsorted(limits, side="right")]
    kept = gains[depths.searchsorted(prior, side="right")]
    return float(limits[best.argmax()]) if best.max() >= kept + _PRIOR_COUNT else prior


def _allowed(name: str, size: float) -> float:
    trait = PERSONA.declared[name]
    assert trait.low is not None and trait.high is not None
    return round(min(trait.high, max(trait.low, size)), 2)
