"""A decision and its actions, in a player's words."""

from typing import Final

from railbird.game.action import CALL, FOLD, PREFLOP, RAISE, Action
from railbird.game.event import Acted
from railbird.game.view import View
from railbird.opponents.tracker import BET_SIZES, POTS, kind_of_pot, size_of_bet

_PREFLOP_SIZES: Final = (2.25, 3.2, 5.0)
"""As a multiple of the bet before. Like the tracker's, they lie between the usual sizes."""


def spot_name(view: View) -> str:
    """The kind of spot."""
    raises = view.raises
    if view.street is not PREFLOP:
        facing = ("no bet yet", "facing a bet", "facing a raise")[min(raises, 2)]
    elif raises:
        facing = "facing a raise" if raises == 1 else "facing a re-raise"
    else:
        facing = "after limpers" if any([a.kind is CALL for a in view.actions]) else "first in"
    return f"{view.street.label}, {facing}"


def splits_of(view: View) -> dict[str, str]:
    """The seat, the kind of pot so far, and the size of the bet that is faced, or `none`."""
    setup = view.setup
    pot = POTS[kind_of_pot(view.actions, setup.rules.bomb_pot)] if view.actions else "walk"
    return {
        "seat": setup.position(view.seat),
        "pot": "unopened" if pot == "walk" else pot,
        "size": _size_faced(view),
    }


def pot_of(view: View) -> float:
    """After a call, in big blinds."""
    return (view.winnable_pot + view.legal.to_call) / view.big_blind


def pots_faced(view: View) -> float:
    """What the last bet or raise added, as far as it can be called, in pots after its own call."""
    if not view.raises or not view.legal.to_call:
        return 0.0
    bet, called, total = _faced(view)
    return (total - called) / max(1, bet.pot + bet.to_call)


def _size_faced(view: View) -> str:
    if not view.raises or not view.legal.to_call:
        return "none"
    if view.board:
        return BET_SIZES[size_of_bet(pots_faced(view))]
    _, called, total = _faced(view)
    return BET_SIZES[sum([total > limit * called for limit in _PREFLOP_SIZES])]


def _faced(view: View) -> tuple[Acted, int, int]:
    """The last bet or raise, with the totals that it went from and to."""
    bet = next(acted for acted in reversed(view.actions) if acted.kind is RAISE)
    return bet, bet.to - bet.paid + bet.to_call, min(bet.to, view.me.bet + view.legal.to_call)


def verb(view: View, action: Action) -> str:
    """Fold, check, limp, call, bet or raise."""
    opens = not view.raises
    if action.kind is RAISE:
        return "bet" if opens and view.board else "raise"
    if action.kind is FOLD:
        return "fold"
    return "check" if not view.legal.to_call else "limp" if opens else "call"


def verbs(view: View, played: Action, advised: Action) -> tuple[str, str]:
    """Two raises are told apart by their sizes."""
    if played.kind is not RAISE or advised.kind is not RAISE:
        return verb(view, played), verb(view, advised)
    sizes = ("big", "smaller") if played.to > advised.to else ("small", "bigger")
    return f"{verb(view, played)} {sizes[0]}", f"{verb(view, advised)} {sizes[1]}"


def button_for(view: View, action: Action) -> tuple[str, int]:
    """Its words, and the chips that follow them."""
    word = verb(view, action).capitalize()
    if action.kind is not RAISE:
        return word, view.preview(action).paid
    if action.to >= view.effective_stack:
        return "All-in", view.effective_stack
    return "Raise to" if word == "Raise" else word, action.to


def label(view: View, action: Action) -> str:
    """As on a button, in big blinds: `Call 4.5 bb`, `Raise to 9 bb`."""
    words, chips = button_for(view, action)
    amount = f" {round(chips / view.big_blind, 1):,g} bb" if chips else ""
    return words + amount
