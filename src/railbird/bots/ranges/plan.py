"""A decision made for every holding at once, and the memory that chains them through a hand."""

from typing import Final

import numpy as np

from railbird.bots.decision import Choices, Facts
from railbird.cards.holdings import Weights
from railbird.game.action import FOLD, RAISE, Action
from railbird.game.event import Acted
from railbird.game.view import View

_SLIP: Final = 0.001
"""Every holding keeps this much, so that a range is never empty."""


class Plan:
    """Each holding's chances. Before the flop the arrays go by class.

    `stays` is the chance not to fold, and includes `raises`.
    """

    __slots__ = ("by_holding", "facts", "ours", "raise_", "raises", "stays", "value")

    def __init__(self, ours: Weights) -> None:
        self.ours: Final = ours  # Our range before this decision; it adds up to 1.
        self.stays: Weights | None = None  # None: nobody folds.
        self.raises: Weights | None = None
        self.value: Weights | None = None  # How far a raise is for value, in 0..1.
        self.raise_ = Action.check()
        self.facts: Facts = {}
        self.by_holding: dict[str, Weights] = {}  # Facts that depend on the cards.

    def choices(self, view: View, index: int) -> Choices:
        stays = 1.0 if self.stays is None else float(self.stays[index])
        raises = 0.0 if self.raises is None else float(self.raises[index])
        every = [
            (Action.fold(), 1 - stays),
            (view.legal.check_or_call(), stays - raises),
            (self.raise_, raises),
        ]
        return [choice for choice in every if choice[1] > 0]

    def facts_of(self, index: int) -> Facts:
        facts = {name: float(values[index]) for name, values in self.by_holding.items()}
        facts.update(self.facts)
        return facts

    def after(self, acted: Acted) -> Weights | None:
        """The range that acts so; None if this plan all but never does."""
        if acted.kind is RAISE:
            chances = self.raises
        elif acted.kind is FOLD:
            chances = None
        elif self.raises is None:
            if self.stays is None:
                return self.ours
            chances = self.stays
        else:
            chances = 1 - self.raises if self.stays is None else self.stays - self.raises
        if chances is None or float(self.ours.dot(chances)) < _SLIP:
            return None
        return self.ours * (chances + _SLIP)


class Notebook:
    """This hand's spots and plans, by their place in the action.

    It saves work and changes nothing: whatever is missing is worked out again from the view.
    """

    def __init__(self) -> None:
        self._views: Final[dict[int, View]] = {}
        self._plans: Final[dict[int, Plan]] = {}
        self._opened_at: View | None = None
        self._beliefs: object = None

    def open(self, view: View, beliefs: object) -> None:
        """Note a spot. `beliefs` is an object that is replaced whenever anything is learnt."""
        first = self._opened_at
        if (
            first is None
            or beliefs is not self._beliefs
            or first.setup is not view.setup
            or first.seat != view.seat
        ):
            self._views.clear()
            self._plans.clear()
            self._opened_at, self._beliefs = view, beliefs
        index = len(view.actions)
        if self.view_at(view, index) is None:
            self._views[index] = view
            self._plans.pop(index, None)

    def view_at(self, view: View, index: int) -> View | None:
        """The noted spot that led to `view` after this many actions."""
        noted = self._views.get(index)
        if noted is None or noted.actions != view.actions[:index]:
            return None
        return noted if noted.board == view.board[: len(noted.board)] else None

    def plan(self, view: View) -> Plan | None:
        return self._plans.get(len(view.actions))

    def keep(self, view: View, plan: Plan) -> None:
        self._plans[len(view.actions)] = plan


def last_turn(view: View) -> int:
    """Where our latest action stands among the hand's, or -1."""
    index = len(view.actions) - 1
    while index >= 0 and view.actions[index].seat != view.seat:
        index -= 1
    return index


def ramp(values: Weights, middle: float, width: float) -> Weights:
    """0 well below `middle`, 1 well above it, and a straight line between."""
    steps: Weights = (values - (middle - width / 2)) * (1 / width)
    np.maximum(steps, 0, out=steps)
    return np.minimum(steps, 1, out=steps)


def normalised(weights: Weights) -> Weights:
    return weights * (1 / float(weights.sum()))
