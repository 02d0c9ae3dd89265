"""A persona's bets and raises: a few sizes, each with its chance.

After the flop they come from two fixed menus. A bet is its usual size or one next to that, unless
it takes one of the five that most people choose among: small, 1/2, 3/4, the pot, or an overbet.
"""

from typing import Final

from railbird.bots.decision import Choices
from railbird.bots.personas.preflop_model import lapse_of
from railbird.bots.personas.values import Traits
from railbird.bots.policies import sizing
from railbird.bots.policies.situation import Situation
from railbird.game.action import RIVER, TURN, Action, Street
from railbird.game.view import View

BET_MENU: Final = [1 / 12, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1.0, 1.5, 2.0, 3.0]
"""Shares of the pot. All-in is on both menus."""
RAISE_MENU: Final = [2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0, 9.0, 12.0, 16.0]
"""Multiples of the bet faced."""
SPREAD_SHARE: Final = 0.2
"""Of the raises of a persona with a spread, the share at each end of it."""
_HALF: Final = BET_MENU.index(1 / 2)
_THREE_QUARTERS: Final = BET_MENU.index(3 / 4)
_POT: Final = BET_MENU.index(1.0)
_COMMITTED: Final = 0.4  # Of the stack: past this, a raise cannot fold to a shove.
_RAREST: Final = 0.002  # Of its bets: a rarer size would only lengthen the mix.


def is_short(traits: Traits, situation: Situation) -> bool:
    return situation.stack_bb <= (traits.reshove_bb if situation.raises else traits.open_shove_bb)


def preflop_raises(
    traits: Traits, view: View, situation: Situation, rank: float, chance: float
) -> Choices:
    if is_short(traits, situation):
        return [(sizing.shove(view), chance)]
    usual = usual_preflop_raise(traits, view, situation)
    usual *= 1 + (traits.size_tell + traits.preflop_tell) * preflop_showing(rank)
    blind = situation.blind
    choices: Choices = []
    for scale, share in preflop_scales(traits, situation):
        if share > 0:
            # Even the most exact of people raise in tenths of a big blind.
            total = rounded(round(10 * usual * scale / blind) * blind / 10, traits.preflop_rounding)
            _add(choices, sizing.raise_to(view, total, _COMMITTED), chance * share)
    return choices


def preflop_scales(traits: Traits, situation: Situation) -> list[tuple[float, float]]:
    """Its raises as multiples of the usual one, smallest first, each with its share."""
    if situation.raises:
        far, aside = 1 + traits.reraise_spread, SPREAD_SHARE if traits.reraise_spread else 0.0
        return [(1 / far, aside), (1.0, 1 - 2 * aside), (far, aside)]
    return [
        (traits.small_open_size, traits.small_opens),
        (1.0, 1 - traits.small_opens - traits.big_opens),
        ((1 + traits.big_open_size) / 2, traits.big_opens / 2),
        (traits.big_open_size, traits.big_opens / 2),
    ]


def usual_preflop_raise(traits: Traits, view: View, situation: Situation) -> float:
    if not situation.raises:
        dead = sum(view.setup.antes) / 2
        return (traits.open_size + traits.limper_size * situation.callers) * situation.blind + dead
    multiple = traits.three_bet_size if situation.raises == 1 else traits.four_bet_size
    return (multiple + situation.callers) * situation.raised_to


def postflop_bets(
    traits: Traits, view: View, score: float, for_value: bool, mood: float, chance: float
) -> Choices:
    if view.effective_stack <= traits.shove_spr * view.pot:
        return [(sizing.shove(view), chance)]
    shares = bet_shares(traits, view.street, score, for_value, mood)
    return _from_menu(traits, view, BET_MENU, view.pot, shares, chance)


def bet_shares(
    traits: Traits, street: Street, score: float, for_value: bool, mood: float
) -> list[float]:
    """How its bets divide among the entries of `BET_MENU`."""
    lean = 1 + traits.size_tell * postflop_showing(score)
    lean *= traits.river_size if street is RIVER else traits.turn_size if street is TURN else 1.0
    size = traits.bluff_size
    if for_value:
        size = traits.bet_size * value_bet_scale(lapse_of(traits, mood))
    others = traits.small_bets + traits.half_pot_bets + traits.three_quarter_bets
    others += traits.pot_bets + traits.overbets
    shares = [0.0] * len(BET_MENU)
    _vary(shares, nearest(BET_MENU, size * lean), max(0.0, 1 - others), traits.size_variety)
    if not others:
        return shares
    # Half the pot stays half the pot: whatever makes it bet more makes the larger ones likelier.
    square = lean * lean
    shares[nearest(BET_MENU, traits.small_bet_size)] += traits.small_bets / (square * lean)
    shares[_HALF] += traits.half_pot_bets
    shares[_THREE_QUARTERS] += traits.three_quarter_bets * square
    shares[_POT] += traits.pot_bets * square * square
    shares[nearest(BET_MENU, traits.overbet_size)] += traits.overbets * square * square * lean
    least = _RAREST * sum(shares)
    total = sum([share for share in shares if share >= least])
    return [share / total if share >= least else 0.0 for share in shares]


def postflop_raises(traits: Traits, view: View, score: float, chance: float) -> Choices:
    to_call = view.legal.to_call
    faced = view.me.bet + to_call
    if view.effective_stack - faced <= traits.shove_spr * (view.pot + to_call):
        return [(sizing.shove(view), chance)]
    usual = traits.raise_size * (1 + traits.size_tell * postflop_showing(score))
    usual = max(usual, 0.5 * view.pot / faced)  # A multiple of a token bet would be no raise.
    shares = [0.0] * len(RAISE_MENU)
    aside = SPREAD_SHARE if traits.raise_spread else 0.0
    shares[nearest(RAISE_MENU, usual / (1 + traits.raise_spread))] += aside
    shares[nearest(RAISE_MENU, usual * (1 + traits.raise_spread))] += aside
    _vary(shares, nearest(RAISE_MENU, usual), 1 - 2 * aside, traits.size_variety)
    return _from_menu(traits, view, RAISE_MENU, faced, shares, chance)


def preflop_showing(rank: float) -> float:
    """The share by which a tell of 1 enlarges the raise of a hand of this rank."""
    return 0.6 if rank < 0.05 else 0.2 if rank < 0.12 else 0.0


def postflop_showing(score: float) -> float:
    """The share by which a tell of 1 enlarges the bet of a hand with this score."""
    return max(-0.5, 4 * (score - 0.85))


def value_bet_scale(lapse: float) -> float:
    """Weak players bet their good hands too small."""
    return 1.15 - 0.5 * lapse


def nearest(menu: list[float], size: float) -> int:
    """The place of the entry that is nearest in ratio."""
    place = 0
    while place + 1 < len(menu) and menu[place] * menu[place + 1] < size * size:
        place += 1
    return place


def rounded(chips: float, reach: float) -> float:
    """The roundest amount within this share of `chips`, in steps of 5, 10, 25, 50, 100, 250..."""
    found, power = chips, 1
    while reach and power < chips:
        for step in [2.5 * power, 5.0 * power, 10.0 * power]:
            near = step * int(chips / step + 0.5)
            if step > 2.5 and abs(near - chips) <= reach * chips:
                found = near
        power *= 10
    return found


def _vary(shares: list[float], place: int, share: float, variety: float) -> None:
    aside = share * variety / 2
    shares[max(place - 1, 0)] += aside
    shares[place] += share - 2 * aside
    shares[min(place + 1, len(shares) - 1)] += aside


def _from_menu(
    traits: Traits, view: View, menu: list[float], unit: int, shares: list[float], chance: float
) -> Choices:
    choices: Choices = []
    for place, share in enumerate(shares):
        if share > 0:
            total = rounded(menu[place] * unit, traits.postflop_rounding)
            _add(choices, sizing.raise_to(view, total), chance * share)
    return choices


def _add(choices: Choices, action: Action, chance: float) -> None:
    """The limits of the table, and rounding, can make two sizes one."""
    if choices and choices[-1][0].to >= action.to:
        choices[-1] = choices[-1][0], choices[-1][1] + chance
    else:
        choices.append((action, chance))
