"""A decision made for every kind of hand at once."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.decision import Choices
from railbird.bots.policies.adaptation import clamp
from railbird.cards.holdings import Weights
from railbird.equity.groups import group_shares, reweighed
from railbird.game.action import FOLD, RAISE, Action
from railbird.game.event import Acted
from railbird.game.view import View

SLIP: Final = 0.001
"""Every holding keeps this much of its weight, so that a range is never empty."""
_EDGE: Final = 0.008
"""The width, in equity, over which calls turn into folds."""


def ramp(value: float, middle: float, width: float) -> float:
    """0 well below `middle`, 1 well above it, and a straight line between."""
    return clamp(0.5 + (value - middle) / width, 0.0, 1.0)


class Defence:
    """What plays on against a bet: the best `balanced` of our range, unless the read is clear.

    A hand that misses the price by `to_fold` folds, and one that beats it by `to_pay` plays on,
    wherever they stand. The best `least` of the range plays on whatever the read says.
    """

    def __init__(
        self, price: float, balanced: float, least: float, to_fold: float, to_pay: float
    ) -> None:
        self.price: Final = price
        self.balanced: Final = balanced
        self.least: Final = least
        self.to_fold: Final = to_fold
        self.to_pay: Final = to_pay


class RangePlan:
    """Our range in one spot, by kind of hand. Subclasses say how each kind plays."""

    def __init__(
        self, view: View, ours: Weights, kinds: NDArray[np.intp], order: list[int]
    ) -> None:
        """`kinds` gives each holding's kind, and `order` lists the kinds, best first."""
        self.view: Final = view
        self.ours: Final = ours
        self._kinds: Final = kinds
        self._order: Final = order
        self._shares: list[float] = []
        self._better: list[float] = []

    def chances(self, kind: int) -> tuple[float, float]:
        """A kind's chance not to fold, and the part of that which raises."""
        raise NotImplementedError

    def after(self, acted: Acted) -> Weights | None:
        """The range that acts so; None if this plan all but never does."""
        if acted.kind is FOLD:
            return None
        raised, shares = acted.kind is RAISE, self.shares()
        factors = [SLIP] * len(shares)
        total = 0.0
        for kind in range(len(shares)):
            share = shares[kind]
            if share > 0:
                stays, raises = self.chances(kind)
                chance = raises if raised else stays - raises
                if chance > SLIP:
                    factors[kind] = chance
                    total += share * chance
        return reweighed(self.ours, self._kinds, factors) if total > SLIP else None

    def shares(self) -> list[float]:
        """The share of our range that each kind makes up."""
        if not self._shares:
            self._shares = group_shares(self.ours, self._kinds, len(self._order))
        return self._shares

    def place(self, kind: int) -> float:
        """The share of our range that is of a better kind."""
        if not self._better:
            shares = self.shares()
            better, total = [0.0] * len(shares), 0.0
            for each in self._order:
                share = shares[each]
                if share > 0:
                    better[each] = total
                    total += share
            self._better = better
        return self._better[kind]

    def within(self, kind: int, best: float) -> float:
        """How much of a kind lies in the `best` share of our range."""
        return clamp((best - self.place(kind)) / max(self._shares[kind], 1e-9), 0.0, 1.0)

    def stays(self, defence: Defence, kind: int, worth: float) -> float:
        """The chance that a hand plays on, if it is worth this share of the pot."""
        edge = worth - defence.price
        chance = ramp(edge, defence.to_pay, _EDGE)
        if chance < 1 and defence.to_pay + defence.to_fold > 0:
            near = ramp(edge, -defence.to_fold, _EDGE)
            if near > 0:
                chance = max(chance, near * self.within(kind, defence.balanced))
        if chance < 1 and defence.least > 0:
            chance = max(chance, self.within(kind, defence.least))
        return chance

    def choices(self, stays: float, raises: float, raise_: Action) -> Choices:
        choices: Choices = []
        if stays < 1:
            choices.append((Action.fold(), 1 - stays))
        if stays > raises:
            choices.append((self.view.legal.check_or_call(), stays - raises))
        if raises > 0:
            choices.append((raise_, raises))
        return choices


def defence_branch(defence: Defence, stays: float, worth: float) -> str:
    """`defend` is a call that does not pay by itself, made so that a bluff does not either."""
    if stays < 0.5:
        return "fold"
    return "call" if worth >= defence.price else "defend"
