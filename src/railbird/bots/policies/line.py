"""Our part in the hand: what the betting so far says of it, and what a mix would add."""

from railbird.bots.decision import Mix
from railbird.game.action import CHECK, PREFLOP, RAISE, RIVER, Kind
from railbird.game.view import View


def street_progress(view: View) -> float:
    """0 on the flop, 0.5 on the turn, 1 on the river."""
    return (len(view.board) - 3) / 2


def has_initiative(view: View) -> bool:
    return view.aggressor == view.seat


def has_checked_and_never_bet(view: View) -> bool:
    """Since the flop we have checked, and never bet or raised."""
    checked = False
    for acted in view.actions:
        if acted.seat == view.seat and acted.street is not PREFLOP:
            if acted.kind is RAISE:
                return False
            checked = checked or acted.kind is CHECK
    return checked


def chance_of(mix: Mix, kind: Kind) -> float:
    total = 0.0
    for action, chance in mix.choices:
        if action.kind is kind:
            total += chance
    return total


def cards_to_come(view: View) -> bool:
    return view.street is not RIVER
