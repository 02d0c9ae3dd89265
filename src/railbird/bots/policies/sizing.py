"""From a size that a policy wants to a legal bet or raise."""

from typing import Final

from railbird.game.action import Action
from railbird.game.view import View

# A bet of more than this share of the effective stack leaves too little behind to fold.
_COMMITTED: Final = 0.7


def raise_to(view: View, total: float, committed: float = _COMMITTED) -> Action:
    """A raise to about `total`, or for the whole effective stack if it would commit us."""
    stack = view.effective_stack
    return view.legal.raise_near(stack if total >= committed * stack else total)


def pot_share(view: View, share: float) -> Action:
    """A bet of this share of the pot; or a raise by this share of the pot after our call."""
    to_call = view.legal.to_call
    return raise_to(view, view.me.bet + to_call + share * (view.pot + to_call))


def shove(view: View) -> Action:
    return view.legal.raise_near(view.effective_stack)


def bet_size_ratio(view: View) -> float:
    """What we must call, over the pot before that bet."""
    to_call = view.legal.to_call
    return to_call / max(view.winnable_pot - to_call, 1)


def can_raise(view: View) -> bool:
    """A raise is legal, and somebody has the chips to answer it."""
    return view.legal.can_raise and view.effective_stack > view.me.bet + view.legal.to_call
