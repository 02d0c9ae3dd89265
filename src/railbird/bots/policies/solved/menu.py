"""The bets and raises that g6 chooses among, each in a slot that its networks know."""

from dataclasses import dataclass
from typing import Final

from railbird.bots.policies.sizing import can_raise
from railbird.game.action import CALL, FOLD, RAISE, RIVER, Action, Street
from railbird.game.view import View
from railbird.solver.sizes import Size, Sizing

FOLDS: Final = 0
PASSES: Final = 1
SMALL: Final = 2
MEDIUM: Final = 3
"""Also every raise that is not all-in, and so every size before the flop."""
LARGE: Final = 4
ALL_IN: Final = 5
SLOTS: Final = 6

Options = dict[int, Action]
"""By slot, in their order."""

BETS: Final = "33%,75%,150%,a; flop: 33%,75%,a"
RAISES: Final = "60%,a"
PUSH_OR_FOLD: Final = 10.5
"""In big blinds."""

_SMALL_BELOW: Final = 0.5
_LARGE_ABOVE: Final = 1.05
_COMMITS: Final = 0.62
COMMITS_PREFLOP: Final = 0.36
"""Of the effective stack. A raise to more leaves too little to fold, and is made all-in."""
PREFLOP_SHOVE_POTS: Final = 10.5


@dataclass(frozen=True)
class Menu(Sizing):
    """Sizes as a player keeps to them: none that all but commits, and no absurd shove."""

    street: Street = RIVER
    """After this one there is a raise at most."""
    shove_pots: float = 3.0

    def offered(self, player: int, view: View) -> tuple[Size, ...]:
        if view.street > self.street and view.raises > 1:
            return ()
        if view.raises > 2:
            return (Size("a"),)
        listed, stack = super().offered(player, view), view.effective_stack
        sizes = [size for size in listed if size.total(view) < _COMMITS * stack]
        shoves = any(size.text == "a" for size in listed)
        commits = len(sizes) + shoves < len(listed)
        if commits or (shoves and pots_raised(view, stack) <= self.shove_pots):
            sizes.append(Size("a"))
        return tuple(sizes)


_MENU: Final = Menu(BETS, RAISES)


def pots_raised(view: View, total: int) -> float:
    """A bet or raise to this total, in pots after a call."""
    owed = view.legal.to_call
    return (min(total, view.effective_stack) - view.me.bet - owed) / max(1, view.pot + owed)


def slot_of(view: View, action: Action) -> int:
    if action.kind is not RAISE:
        return FOLDS if action.kind is FOLD else PASSES
    if action.to >= (_COMMITS if view.board else COMMITS_PREFLOP) * view.effective_stack:
        return ALL_IN
    if view.legal.to_call or not view.board:
        return MEDIUM
    pots = pots_raised(view, action.to)
    return SMALL if pots < _SMALL_BELOW else LARGE if pots > _LARGE_ABOVE else MEDIUM


def options(view: View, stretch: float = 1.0) -> Options:
    """`stretch` multiplies the size of a raise before the flop."""
    legal = view.legal
    found = {FOLDS: Action.fold()} if legal.to_call else {}
    raises = can_raise(view)
    if view.board or not raises or not _never_limps(view):
        found[PASSES] = legal.check_or_call()
    if not raises:
        return found
    if view.board:
        totals = [size.total(view) for size in _MENU.offered(0, view)]
    else:
        totals = _preflop_totals(view, stretch)
    for total in totals:
        action = legal.raise_near(total)
        slot = slot_of(view, action)
        found[slot] = legal.raise_near(view.effective_stack) if slot == ALL_IN else action
    return dict(sorted(found.items()))


def blind_of(view: View) -> int:
    """A straddle halves the stacks."""
    return max(view.big_blind, max(view.setup.blinds))


def _never_limps(view: View) -> bool:
    """First in, it raises or folds, unless only the blind is left and there is room to play."""
    if view.raises or not view.legal.to_call or any(a.kind is CALL for a in view.actions):
        return False
    return len(view.opponents) > 1 or view.effective_stack <= PUSH_OR_FOLD * blind_of(view)


def _preflop_totals(view: View, stretch: float) -> list[int]:
    blind, stack, raises = blind_of(view), view.effective_stack, view.raises
    level = view.me.bet + view.legal.to_call
    entered = [seat for seat in view.opponents if view.players[seat].bet >= level]
    first = bool(entered) and max(entered) > view.seat  # To act, after the flop.
    if not raises:
        limpers = sum(acted.kind is CALL for acted in view.actions)
        deep = stack > 35 * blind
        total = blind * (2 + limpers + deep * (1.0 if limpers or first else 0.4))
    elif raises == 1:
        total = level * ((4.2 if first else 3.2) - 0.8 * (stack <= 45 * blind) + len(entered) - 1)
    else:
        total = level * ((2.5 if first else 2.2) + 0.5 * (len(entered) - 1))
    sized = round(total * stretch)
    if raises > 2 or stack <= PUSH_OR_FOLD * blind or sized >= COMMITS_PREFLOP * stack:
        return [stack]
    return [sized, stack] if pots_raised(view, stack) <= PREFLOP_SHOVE_POTS else [sized]
