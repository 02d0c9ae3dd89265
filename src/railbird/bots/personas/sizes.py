"""A persona's bets and raises. After the flop they come from two fixed menus."""

from typing import Final

from railbird.bots.decision import Choices
from railbird.bots.personas.preflop_model import lapse_of
from railbird.bots.personas.values import Traits
from railbird.bots.policies import sizing
from railbird.bots.policies.situation import Situation
from railbird.game.view import View

BET_MENU: Final = [1 / 12, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1.0, 1.5, 2.0, 3.0]
"""Shares of the pot. All-in is on both menus."""
RAISE_MENU: Final = [2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0, 9.0, 12.0, 16.0]
"""Multiples of the bet faced."""
_COMMITTED: Final = 0.4  # Of the stack: past this, a raise cannot fold to a shove.


def is_short(traits: Traits, situation: Situation) -> bool:
    return situation.stack_bb <= (traits.reshove_bb if situation.raises else traits.open_shove_bb)


def preflop_raises(
    traits: Traits, view: View, situation: Situation, rank: float, chance: float
) -> Choices:
    blind = situation.blind
    if is_short(traits, situation):
        return [(sizing.shove(view), chance)]
    if not situation.raises:
        dead = sum(view.setup.antes) / 2
        total = (traits.open_size + traits.limper_size * situation.callers) * blind + dead
    else:
        multiple = traits.three_bet_size if situation.raises == 1 else traits.four_bet_size
        total = (multiple + situation.callers) * situation.raised_to
    total *= 1 + traits.size_tell * (0.6 if rank < 0.05 else 0.2 if rank < 0.12 else 0.0)
    # People raise in round numbers: tenths of a big blind at the finest.
    return [(sizing.raise_to(view, round(10 * total / blind) * blind / 10, _COMMITTED), chance)]


def postflop_bets(
    traits: Traits, view: View, score: float, for_value: bool, mood: float, chance: float
) -> Choices:
    size = traits.bluff_size
    if for_value:
        size = traits.bet_size * value_bet_scale(lapse_of(traits, mood))
    return _sized(traits, view, size * _tell(traits, score), chance)


def postflop_raises(traits: Traits, view: View, score: float, chance: float) -> Choices:
    return _sized(traits, view, traits.raise_size * _tell(traits, score), chance)


def _tell(traits: Traits, score: float) -> float:
    return 1 + traits.size_tell * max(-0.5, 4 * (score - 0.85))


def nearest(menu: list[float], size: float) -> int:
    """The place of the entry that is nearest in ratio."""
    place = 0
    while place + 1 < len(menu) and menu[place] * menu[place + 1] < size * size:
        place += 1
    return place


def value_bet_scale(lapse: float) -> float:
    """Weak players bet their good hands too small."""
    return 1.15 - 0.5 * lapse


def _sized(traits: Traits, view: View, wanted: float, chance: float) -> Choices:
    """Bets of about `wanted` pots, or raises to about `wanted` bets, that share `chance`."""
    to_call = view.legal.to_call
    faced = view.me.bet + to_call
    if view.effective_stack - faced <= traits.shove_spr * (view.pot + to_call):
        return [(sizing.shove(view), chance)]
    menu, unit = (RAISE_MENU, faced) if to_call else (BET_MENU, view.pot)
    if to_call:
        # A multiple of a token bet would be no raise at all.
        wanted = max(wanted, 0.5 * view.pot / faced)
    place = nearest(menu, wanted)
    usual = sizing.raise_to(view, menu[place] * unit)
    aside = chance * traits.size_variety / 2
    if not aside:
        return [(usual, chance)]
    return [
        (sizing.raise_to(view, menu[max(place - 1, 0)] * unit), aside),
        (usual, chance - 2 * aside),
        (sizing.raise_to(view, menu[min(place + 1, len(menu) - 1)] * unit), aside),
    ]
