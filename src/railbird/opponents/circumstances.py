"""A decision's circumstances and its player's style, rounded so that tables can be cached."""

from math import log, log2
from typing import Final, TypeAlias

from railbird.game.action import CALL, FOLD, PREFLOP, RAISE, Action
from railbird.game.event import Acted
from railbird.game.rules import Setup
from railbird.game.view import View
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, Tendencies

Circumstances: TypeAlias = tuple[int, ...]
"""The street, the raises faced, whether anything is owed, whether a raise is legal, and more."""
StyleSteps: TypeAlias = tuple[int, ...]
"""Rates as steps of log-odds away from the defaults'."""

_STYLE_STEP: Final = 0.4

# Who made the latest bet or raise before this street.
_NOBODY_LED: Final = 0
_WE_LED: Final = 1
_LEADER_TO_ACT: Final = 2
_LEADER_ACTED: Final = 3


def faced_in(setup: Setup, actions: tuple[Acted, ...], index: int) -> Circumstances:
    """What the player of `actions[index]` faced. The action itself plays no part."""
    if actions[index].street is PREFLOP:
        return _preflop(setup, actions, index)
    return _postflop(setup, actions, index)


def faced_now(view: View) -> Circumstances:
    """What the player to act faces."""
    actions = (*view.actions, view.preview(Action.call()))
    return faced_in(view.setup, actions, len(view.actions))


def faced_after_bet(view: View, seat: int, size: float) -> Circumstances:
    """What a seat would face if the viewer now bet, or raised by, `size` pots."""
    me, them = view.me, view.players[seat]
    owed = max([player.bet for player in view.players]) - me.bet
    paid = min(me.stack, owed + max(1, round(size * (view.pot + owed))))
    bet = view.preview(Action(RAISE, me.bet + paid))
    actions = (*view.actions, bet, bet.called_by(seat, them.stack, them.bet))
    return faced_in(view.setup, actions, len(view.actions) + 1)


def _half_octaves(ratio: float, least: int, most: int) -> int:
    return max(least, min(most, round(2 * log2(ratio)))) if ratio > 0 else least


def _preflop(setup: Setup, actions: tuple[Acted, ...], index: int) -> Circumstances:
    acted = actions[index]
    seat = acted.seat
    callers = entered = 0
    raiser = -1
    for before in range(index):
        earlier = actions[before]
        if earlier.kind is RAISE:
            raiser, callers = earlier.seat, 0
        elif earlier.kind is CALL:
            callers += 1
        if earlier.seat == seat:
            entered = 2 if earlier.kind is RAISE else 1
    blind = max(setup.big_blind, max(setup.blinds))  # A straddle halves the stacks.
    posted = setup.blinds[seat]
    level = acted.to - acted.paid + acted.to_call
    depth = min(acted.stack, sorted(setup.stacks)[-2])
    return (
        0,
        min(acted.raises, 3),
        int(acted.to_call > 0),
        int(acted.could_raise),
        len(setup.names),
        setup.players_behind(seat if raiser < 0 else raiser),
        0 if not posted else 2 if posted >= setup.big_blind else 1,
        min(callers, 2),
        entered,
        int(0 <= raiser < seat),
        _half_octaves(level / blind, 0, 14),
        _half_octaves(depth / blind, 4, 11),
    )


def _postflop(setup: Setup, actions: tuple[Acted, ...], index: int) -> Circumstances:
    acted = actions[index]
    seat, street = acted.seat, acted.street
    behind = (1 << len(setup.names)) - (2 << seat)  # A bit for each later seat that can act.
    leader = leader_street = -1
    preflop_raises = barrels = 0
    for before in range(index):
        earlier = actions[before]
        if earlier.kind is FOLD or earlier.paid == earlier.stack:
            behind &= ~(1 << earlier.seat)
        if earlier.kind is RAISE and earlier.street is not street:
            leader, leader_street = earlier.seat, int(earlier.street)
            if earlier.street is PREFLOP:
                preflop_raises += 1
            else:
                barrels += 1
    if leader < 0 or leader_street < street - 1:
        initiative = _NOBODY_LED
    elif leader == seat:
        initiative = _WE_LED
    else:
        initiative = _LEADER_TO_ACT if leader > seat else _LEADER_ACTED
    # Against a larger stack's shove, only the part that this player can match counts.
    pot = acted.pot
    if acted.to_call == acted.stack:
        pot -= _unmatched(actions, index)
    return (
        int(street),
        min(acted.raises, 2),
        int(acted.to_call > 0),
        int(acted.could_raise),
        min(acted.in_hand, 4),
        int(not behind),
        initiative,
        min(preflop_raises, 2),
        min(barrels, 2),
        _half_octaves(acted.to_call / max(1, pot - acted.to_call), -6, 5) if acted.to_call else 0,
        _half_octaves(acted.stack / max(1, pot), -2, 6) // 2,
    )


def _unmatched(actions: tuple[Acted, ...], index: int) -> int:
    acted = actions[index]
    level = acted.to - acted.paid + acted.to_call
    bets = {
        earlier.seat: earlier.to for earlier in actions[:index] if earlier.street is acted.street
    }
    return sum([max(0, bet - level) for bet in bets.values()])


def faced_features(faced: Circumstances) -> dict[str, float]:
    """Circumstances as the named numbers that the action model weighs."""
    if faced[0] == 0:
        _, raises, _, can_raise, seats, behind, blind, callers, entered, after, level, depth = faced
        return {
            "base": 1,
            "few_seats": log(6 / seats),
            # Of this player in an unraised pot, and else of the raiser.
            "early_position": log(max(behind, 1) / 3),
            "small_blind": blind == 1 and not entered,
            "big_blind": blind == 2 and not entered,
            "heads_up": seats == 2,
            "blind_against_blind": blind == 1 and behind == 1 and not raises,
            "callers": callers,
            "limped": entered == 1,
            "raised": entered == 2,
            "in_position": after,
            "facing_reraise": raises >= 2,
            "facing_four_bet": raises >= 3,
            "price": (level - 3) / 2 if raises else 0,
            "short_stack": (11 - depth) / 4,
            "all_in_to_call": not can_raise,
        }
    street, raises, _, can_raise, players, last, initiative, preflop, barrels, size, depth = faced
    return {
        "base": 1,
        "turn": street == 2,
        "river": street == 3,
        "facing_raise": raises == 2,
        "price": (size + 1) / 2 if raises else 0,
        "multiway": players - 2,
        "in_position": last,
        "initiative": initiative == _WE_LED,
        "leader_to_act": initiative == _LEADER_TO_ACT,
        "leader_acted": initiative == _LEADER_ACTED,
        "limped_pot": preflop == 0,
        "reraised_pot": preflop == 2,
        "earlier_bets": barrels,
        "short_stack": (3 - depth) / 2,
        "all_in_to_call": not can_raise,
    }


def _steps(rate: float, usual: float) -> int:
    rate = max(0.004, min(0.996, rate))
    return round(log(rate * (1 - usual) / ((1 - rate) * usual)) / _STYLE_STEP)


def style_of(player: Tendencies, preflop: bool) -> StyleSteps:
    """The rates that bear on a player's decisions, before the flop or after it."""
    usual = DEFAULT_TENDENCIES
    if preflop:
        return (
            _steps(player.vpip, usual.vpip),
            _steps(player.pfr / player.vpip, usual.pfr / usual.vpip),
            _steps(player.three_bet, usual.three_bet),
            _steps(player.fold_to_reraise, usual.fold_to_reraise),
            _steps(player.shove, usual.shove),
        )
    return (
        _steps(player.vpip, usual.vpip),
        _steps(player.bet, usual.bet),
        _steps(player.raise_bet, usual.raise_bet),
        _steps(player.fold_to_bet, usual.fold_to_bet),
        _steps(player.bluff, usual.bluff),
        _steps(player.large_bet, usual.large_bet),
        _steps(player.overbet, usual.overbet),
    )


def style_features(style: StyleSteps, preflop: bool) -> dict[str, float]:
    """A style as named numbers. The `very_` ones let extreme players bend the straight line."""
    if preflop:
        vpip, raising, three_bet, folding, shove = [step * _STYLE_STEP for step in style]
        return {
            "vpip": vpip,
            "very_loose": max(0, vpip - 1.2),
            "very_tight": max(0, -vpip - 0.5),
            "raise_share": raising,
            "very_aggressive": max(0, raising - 1),
            "very_passive": max(0, -raising - 1.5),
            "very_loose_aggressive": max(0, min(vpip, raising + 0.8) - 1),
            "three_bet": three_bet,
            "very_wild": max(0, three_bet - 1.5),
            "fold_to_reraise": folding,
            "shove": shove,
        }
    vpip, bet, raising, folding, bluff, large, overbet = [step * _STYLE_STEP for step in style]
    return {
        "vpip": min(vpip, 2),
        "bet": bet,
        "very_wild": max(0, bet - 1),
        "very_passive": max(0, -bet - 0.5),
        "raise_bet": raising,
        "very_quick_to_raise": max(0, raising - 1),
        "fold_to_bet": folding,
        "very_sticky": max(0, -folding - 1),
        "bluff": bluff,
        "very_honest": max(0, -bluff - 0.7),
        "large_bet": large,
        "overbet": overbet,
    }
