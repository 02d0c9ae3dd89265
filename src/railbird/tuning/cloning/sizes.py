"""A clone's sizes, each held back toward a prior's. `bet_sizes` has the bets after the flop."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Final

import numpy as np

from railbird.bots.personas.preflop_model import lapse_of
from railbird.bots.personas.sizes import (
    BET_MENU,
    SPREAD_SHARE,
    nearest,
    postflop_showing,
    preflop_scales,
    preflop_showing,
    rounded,
    usual_preflop_raise,
    value_bet_scale,
)
from railbird.bots.personas.values import traits_of
from railbird.bots.policies.situation import Situation
from railbird.tuning.cloning.bet_sizes import allowed, fitted_bets
from railbird.tuning.cloning.likelihood import Values
from railbird.tuning.cloning.raises import Raise, shows_strength
from railbird.tuning.cloning.size_stats import is_round

_PRIOR_COUNT: Final = 3  # The prior's size counts as this many more raises,
_PRIOR_SHARE_COUNT: Final = 10  # and its share of a size as this many.
# Of the usual open: the sizes beyond which one is small, or big.
_SMALL_OPEN: Final = 0.93
_BIG_OPEN: Final = 1.25
_NO_SPREAD: Final = 0.05
# Of a tell: the least that rounding the traits cannot cause, and the least that is plain to see.
_UNSEEN: Final = 0.009
_SLIGHT: Final = 0.15
_REACHES: Final = (0.0, 0.01, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1)

Preflop = list[tuple[Raise, Situation]]


def fitted_sizes(raises: Sequence[Raise], prior: Values, *, tells: bool = True) -> dict[str, float]:
    """`prior` holds the clone's other traits too. Without `tells`, no size depends on the hand."""
    before = [(raised, Situation(raised.view)) for raised in raises if not raised.view.board]
    sizes = _postflop([raised for raised in raises if raised.view.board], prior, tells)
    sizes |= _preflop(before, prior, tells)
    sizes["preflop_tell"] -= sizes["size_tell"]
    return {name: allowed(name, size) for name, size in sizes.items()}


def tell_of(values: Values) -> str:
    """What the sizes of a clone with these traits give away, in a sentence."""
    value = values["bet_size"] * value_bet_scale(lapse_of(traits_of(dict(values)), 0.0))
    tells = [
        (values["size_tell"] + values["preflop_tell"], "raises {} with its best starting hands"),
        (values["size_tell"], "bets {} with strong hands after the flop"),
        (values["bluff_size"] - value, "bets {} when it bluffs"),
    ]
    found = [
        words.format("a little " * (abs(by) < _SLIGHT) + ("more" if by > 0 else "less"))
        for by, words in tells
        if abs(by) >= _UNSEEN
    ]
    return f"The clone {', and '.join(found) or 'has no tell in its sizes'}."


def _postflop(raises: list[Raise], prior: Values, tells: bool) -> dict[str, float]:
    shove_spr = _shove_depth([(_spr(each), each.all_in) for each in raises], prior["shove_spr"])
    free = [raised for raised in raises if _spr(raised) > shove_spr]
    sizes = fitted_bets([bet for bet in free if not bet.faced], prior, tells=tells)
    multiples, amounts = [], []
    for raised in [raised for raised in free if not raised.all_in]:
        pot = raised.view.pot
        if raised.faced:
            showing = np.dot(raised.chances, [postflop_showing(s) for s in raised.strengths])
            multiples.append(raised.to / raised.faced / (1 + sizes["size_tell"] * showing))
        else:
            amounts.append((raised.to, BET_MENU[nearest(BET_MENU, raised.to / pot)] * pot))
    usual = _typical(multiples, prior["raise_size"])
    return sizes | {
        "shove_spr": shove_spr,
        "raise_size": usual,
        "raise_spread": _spread([size / usual for size in multiples], prior["raise_spread"]),
        "postflop_rounding": _reach(amounts, prior["postflop_rounding"]),
    }


def _spr(raised: Raise) -> float:
    view = raised.view
    return (view.effective_stack - raised.faced) / (view.pot + view.legal.to_call)


def _preflop(raises: Preflop, prior: Values, tells: bool) -> dict[str, float]:
    """Its `preflop_tell` is the whole tell before the flop."""
    sizes = {}
    for count, name in enumerate(["open_shove_bb", "reshove_bb"]):
        depths = [(at.stack_bb, raised.all_in) for raised, at in raises if at.raises == count]
        sizes[name] = _shove_depth(depths, prior[name])
    raises = [(raised, at) for raised, at in raises if not raised.all_in]
    tell = sizes["preflop_tell"] = _preflop_tell(raises, prior) if tells else 0.0
    totals = _without_tell(raises, prior, tell)
    sizes |= _usual_raises(raises, totals, prior)

    usual = _expected(raises, {**prior, **sizes})
    odd = [(total / size, at) for total, size, (_, at) in zip(totals, usual, raises, strict=True)]
    opens = [ratio for ratio, at in odd if not at.raises]
    small = [ratio for ratio in opens if ratio < _SMALL_OPEN]
    big = [ratio for ratio in opens if ratio > _BIG_OPEN]
    for name, found in [("small_opens", small), ("big_opens", big)]:
        imagined = _PRIOR_SHARE_COUNT * prior[name]
        sizes[name] = (len(found) + imagined) / (len(opens) + _PRIOR_SHARE_COUNT)
    sizes["small_open_size"] = _typical(small, prior["small_open_size"])
    # Only the larger half of its big opens go the whole way.
    sizes["big_open_size"] = _typical(sorted(big)[len(big) // 2 :], prior["big_open_size"])
    reraises = [ratio for ratio, at in odd if at.raises]
    sizes["reraise_spread"] = _spread(reraises, prior["reraise_spread"])

    amounts, traits = [], traits_of({**prior, **sizes})
    for (raised, at), total, size in zip(raises, totals, usual, strict=True):
        scales = [scale for scale, _ in preflop_scales(traits, at)]
        wanted = size * min(scales, key=lambda by: abs(by * size - total)) * raised.to / total
        amounts.append((raised.to, round(10 * wanted / at.blind) * at.blind / 10))
    return sizes | {"preflop_rounding": _reach(amounts, prior["preflop_rounding"])}


def _usual_raises(raises: Preflop, totals: Sequence[float], prior: Values) -> dict[str, float]:
    opens, three_bets, four_bets, over_limpers = [], [], [], []
    for (raised, at), total in zip(raises, totals, strict=True):
        blinds = (total - sum(raised.view.setup.antes) / 2) / at.blind
        if at.raises == 1:
            three_bets.append(total / at.raised_to - at.callers)
        elif at.raises:
            four_bets.append(total / at.raised_to - at.callers)
        elif at.callers:
            over_limpers.append((blinds, at.callers))
        else:
            opens.append(blinds)
    open_size = _typical(opens, prior["open_size"])
    added = [(blinds - open_size) / limpers for blinds, limpers in over_limpers]
    sizes = {
        "open_size": open_size,
        "limper_size": _typical(added, prior["limper_size"]),
        "three_bet_size": _typical(three_bets, prior["three_bet_size"]),
        "four_bet_size": _typical(four_bets, prior["four_bet_size"]),
    }
    return {name: allowed(name, size) for name, size in sizes.items()}


def _expected(raises: Preflop, values: Values) -> list[float]:
    traits = traits_of(dict(values))
    return [usual_preflop_raise(traits, raised.view, at) for raised, at in raises]


def _preflop_tell(raises: Preflop, prior: Values) -> float:
    """The tell that leaves the shown raises most alike, where they show one."""
    shown = [(raised, at) for raised, at in raises if raised.shown]
    totals = [float(raised.to) for raised, _ in shown]
    ratios = np.divide(totals, _expected(shown, {**prior, **_usual_raises(shown, totals, prior)}))
    signs = np.array([preflop_showing(raised.strengths[0]) for raised, _ in shown])
    kinds = np.array([min(at.raises, 2) for _, at in shown])
    settings = [
        [at.raises == 1, at.raises > 1, at.callers, at.behind, math.log(at.stack_bb)]
        for _, at in shown
    ]
    clear = shows_strength(ratios.tolist(), signs[:, None].tolist(), settings)
    if not clear:
        return 0.0 if clear is False else float(prior["size_tell"] + prior["preflop_tell"])

    def scatter(tell: float) -> float:
        logs = np.log(ratios / (1 + tell * signs))
        groups = [logs[kinds == kind] for kind in set(kinds.tolist())]
        return sum([float(np.abs(group - np.median(group)).sum()) for group in groups])

    return min(sorted([step / 50 for step in range(-50, 51)], key=abs), key=scatter)


def _without_tell(raises: Preflop, prior: Values, tell: float) -> list[float]:
    """What each raise would have been with an ordinary hand. A hidden one's size hints at it."""
    if not tell:
        return [float(raised.to) for raised, _ in raises]
    scales = [
        1 + tell * np.array([preflop_showing(rank) for rank in raised.strengths])
        for raised, _ in raises
    ]
    shown = [place for place, (raised, _) in enumerate(raises) if raised.shown]
    totals = [raises[place][0].to / scales[place][0] for place in shown]
    usual = _expected(raises, {**prior, **_usual_raises([raises[p] for p in shown], totals, prior)})
    found = []
    for (raised, _), scale, size in zip(raises, scales, usual, strict=True):
        apart = np.abs(np.log(raised.to / scale / size))
        found.append(float(raised.to / scale[np.argmax(raised.chances * np.exp(-apart / 0.03))]))
    return found


def _typical(sizes: Sequence[float], prior: float) -> float:
    return median([*sizes, *[prior] * _PRIOR_COUNT])


def _spread(ratios: list[float], prior: float) -> float:
    """From sizes over their usual: the spread whose ends are the middles of the outer shares."""
    if not ratios:
        return prior
    low, high = np.quantile(ratios, [SPREAD_SHARE / 2, 1 - SPREAD_SHARE / 2])
    found = len(ratios) * (math.sqrt(high / low) - 1) + _PRIOR_SHARE_COUNT * prior
    found /= len(ratios) + _PRIOR_SHARE_COUNT
    return found if found >= _NO_SPREAD else 0.0


def _reach(amounts: list[tuple[int, float]], prior: float) -> float:
    """From each real amount and the clone's exact one: the rounding that makes as many round."""
    if not amounts:
        return prior
    real = sum([is_round(chips) for chips, _ in amounts])

    def miss(reach: float) -> float:
        cloned = sum([is_round(int(rounded(exact, reach) + 0.5)) for _, exact in amounts])
        return abs(cloned - real) + _PRIOR_COUNT * (reach != prior)

    return min([prior, *_REACHES], key=miss)


def _shove_depth(raises: list[tuple[float, bool]], prior: float) -> float:
    """The depth that best parts the all-ins from the other raises, if it clearly beats `prior`."""
    if not raises:
        return prior
    depths, all_in = np.array(sorted(raises)).T
    # For a limit just above each depth: all-ins that it catches, less sized raises that it spoils.
    gains = np.append(0, (2 * all_in - 1).cumsum())
    limits = np.append(0, depths)
    best = gains[depths.searchsorted(limits, side="right")]
    kept = gains[depths.searchsorted(prior, side="right")]
    return float(limits[best.argmax()]) if best.max() >= kept + _PRIOR_COUNT else prior
