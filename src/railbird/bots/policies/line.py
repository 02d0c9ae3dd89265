"""Our part in the hand: what the betting so far says of it, and what a mix would add."""

from typing import Final

from railbird.bots.decision import Mix
from railbird.game.action import CALL, CHECK, PREFLOP, RAISE, RIVER, Kind
from railbird.game.view import View

_HANDS_PER_BET: Final = 1.2
_HANDS_PER_CALL: Final = 0.5


def street_progress(view: View) -> float:
    """0 on the flop, 0.5 on the turn, 1 on the river."""
    return (len(view.board) - 3) / 2


def has_initiative(view: View) -> bool:
    return view.aggressor == view.seat


def has_raised(view: View) -> bool:
    """We have already bet or raised on this street."""
    for acted in view.actions:
        if acted.seat == view.seat and acted.street is view.street and acted.kind is RAISE:
            return True
    return False


def raiser_is_behind(view: View) -> bool:
    """Whoever bet last on the street before has a turn after ours, and is likely to bet again."""
    for acted in reversed(view.actions):
        if acted.kind is RAISE:
            return acted.seat > view.seat and acted.street == view.street - 1 and not acted.all_in
    return False


def has_checked_and_never_bet(view: View) -> bool:
    """Since the flop we have checked, and never bet or raised."""
    checked = False
    for acted in view.actions:
        if acted.seat == view.seat and acted.street is not PREFLOP:
            if acted.kind is RAISE:
                return False
            checked = checked or acted.kind is CHECK
    return checked


def hands_shown(view: View) -> float:
    """Where no range is narrowed, those who bet or call hold the best of this many more hands."""
    extra, opponents = 0.0, view.opponents
    for acted in view.actions:
        if acted.street is not PREFLOP and acted.seat in opponents:
            if acted.kind is RAISE:
                extra += _HANDS_PER_BET * (1 + acted.raises)
            elif acted.kind is CALL:
                extra += _HANDS_PER_CALL
    return extra


def chance_of(mix: Mix, kind: Kind) -> float:
    total = 0.0
    for action, chance in mix.choices:
        if action.kind is kind:
            total += chance
    return total


def cards_to_come(view: View) -> bool:
    return view.street is not RIVER
