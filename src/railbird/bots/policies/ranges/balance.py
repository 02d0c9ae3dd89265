"""The frequencies that leave an opponent nothing to gain, and how far a read may move them."""

from typing import Final

from railbird.bots.policies.adaptation import clamp
from railbird.bots.policies.ranges.parameters import Doubt
from railbird.bots.policies.spot import Spot
from railbird.game.action import RAISE
from railbird.game.event import Acted
from railbird.game.view import View

MOST_BLUFFS: Final = 0.9
_BIG_POT_BB: Final = 40


class Doubts:
    """How far a read must be from break-even before it overrules balance."""

    def __init__(self, params: Doubt) -> None:
        self._stranger: Final[float] = params.stranger_doubt
        self._least: Final[float] = params.least_doubt
        self._hands: Final[float] = params.doubt_hands
        self._defence: Final[float] = params.least_defence
        self._relief: Final[float] = params.passive_relief
        self.big_bet: Final[float] = params.big_bet_doubt

    def about(self, spot: Spot, seat: int) -> float:
        fade = self._hands / (self._hands + spot.tendencies(seat).hands)
        return self._least + (self._stranger - self._least) * fade

    def to_pay(self, view: View, doubt: float) -> float:
        """The doubt before calling more than balance would.

        Reads come from small pots, which are common. A player who is wild there may have it in a
        big one, and a wrong call there costs far more than a wrong fold.
        """
        staked = view.setup.stacks[view.seat] - view.me.stack + view.legal.to_call
        danger = max(4 * view.pot_odds - 1, staked / view.big_blind / _BIG_POT_BB)
        return doubt + self.big_bet * clamp(danger, 0.0, 1.0)

    def least_defence(self, boldness: float) -> float:
        """Of balanced defence, what we keep up against one who bets this often over the usual.

        Whoever seldom bets cannot be bluffing much.
        """
        relief: float = min(1.0, boldness) ** self._relief
        return self._defence * relief


def last_raise(view: View) -> Acted:
    index = len(view.actions) - 1
    while view.actions[index].kind is not RAISE:
        index -= 1
    return view.actions[index]


def minimum_defence(view: View, kept: float, forgone: float) -> float:
    """The share of our range that must play on for a bluff to gain nothing.

    A called bluff still has equity `kept`, and betting gave up `forgone` of the pot. The duty is
    shared between all who had to answer the bet.
    """
    bet, to_call = last_raise(view), view.legal.to_call
    risked = max(1, bet.paid - max(0, bet.to - view.me.bet - to_call))
    loss = risked - kept * (bet.pot + risked + to_call)
    folds = 1 - clamp(bet.pot * (1 - forgone) / max(bet.pot + loss, 1.0), 0.005, 0.97)
    each: float = folds ** (1 / max(1, bet.in_hand - 1))
    return 1 - each


def overfolds(folds: float, break_even: float, doubt: float) -> float:
    """How much more than break-even they fold, or less, beyond all doubt."""
    surplus = folds - break_even
    return surplus - clamp(surplus, -doubt, doubt)


def leaning(bluff_rate: float, lean: float) -> float:
    """A balanced rate of bluffs, added to against a folder and cut against a caller."""
    return bluff_rate + 2 * lean if lean > 0 else bluff_rate * max(0.0, 1 + lean)
