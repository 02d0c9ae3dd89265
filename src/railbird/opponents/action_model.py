"""How likely each kind of hand is to fold, call or raise: a few small logistic models.

A decision is a chain of gates: go on or fold, then raise or call, then how much. A gate's
log-odds add up terms of the form coefficient × circumstance × feature of the hand.
`scripts/fit_action_model.py` fits the coefficients.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards
from railbird.cards.holdings import CLASS_OF, Weights
from railbird.cards.variant import Variant
from railbird.errors import RailbirdError
from railbird.game.action import FOLD, RAISE
from railbird.game.event import Acted
from railbird.game.rules import Setup
from railbird.opponents.circumstances import (
    Circumstances,
    StyleSteps,
    faced_features,
    faced_in,
    style_features,
    style_of,
)
from railbird.opponents.habits import size_class
from railbird.opponents.hand_kinds import hand_kinds, kind_features
from railbird.opponents.tendencies import Tendencies

Coefficients: TypeAlias = dict[str, dict[str, dict[str, float]]]
"""Gate, then circumstance, then feature of the hand. What is absent is 0."""
Table: TypeAlias = NDArray[np.float32]

MODEL_FILE: Final = Path(__file__).with_name("action_model.json")
MODEL_VERSION: Final = 1

LAPSE: Final = 0.002
"""Every gate goes the unlikely way at least this often, so no holding is ever ruled out."""

# A move is one of these, or `RAISED` plus the raise's size class.
FOLDED: Final = 0
PASSED: Final = 1
RAISED: Final = 2

# The gates in each kind of spot: going on, raising, and each step up in size.
_UNRAISED: Final = ("enter", "open", "shove")
_BLINDS_OPTION: Final = ("enter", "option", "shove")
_FACING_RAISE: Final = ("defend", "reraise", "shove")
_CHECKED_TO: Final = ("continue", "bet", "large_bet", "overbet")
_FACING_BET: Final = ("continue", "raise", "large_bet", "overbet")

_CACHE_SIZE = 8192
_LEAST_LIKELIHOOD: Final = np.float32(1e-5)


def move_of(acted: Acted) -> int:
    """An action as the model sees it."""
    if acted.kind is RAISE:
        return RAISED + size_class(acted)
    return FOLDED if acted.kind is FOLD and acted.to_call else PASSED


def gates_of(faced: Circumstances) -> tuple[str, ...]:
    """The names of the gates in these circumstances, in order."""
    if faced[0]:
        return _FACING_BET if faced[1] else _CHECKED_TO
    return _FACING_RAISE if faced[1] else _UNRAISED if faced[2] else _BLINDS_OPTION


def gates_met(faced: Circumstances, move: int) -> list[tuple[int, bool]]:
    """The places of the gates that a move came to, and whether it went through each."""
    first = 0 if faced[2] else 1  # Nobody folds for free.
    last = min(move, len(gates_of(faced)) - 1) if faced[3] else 0
    return [(gate, gate < move) for gate in range(first, last + 1)]


class ActionModel:
    """The coefficients, and bounded caches of the tables that they give."""

    def __init__(self, coefficients: Coefficients, variant: Variant) -> None:
        self._coefficients: Final = coefficients
        self._variant: Final = variant
        self._terms: Final[dict[tuple[str, str], Table]] = {}
        self._bases: Final[dict[Circumstances, Table]] = {}
        self._styles: Final[dict[tuple[str, StyleSteps], Table]] = {}
        self._likelihoods: Final[dict[tuple[Circumstances, StyleSteps, int], Table]] = {}

    def gate_chances(self, faced: Circumstances, style: StyleSteps) -> Table:
        """The chance of going through each gate (rows) for each kind of hand (columns)."""
        gates = gates_of(faced)
        base = self._bases.get(faced)
        if base is None:
            _make_room(self._bases)
            base = self._bases[faced] = self._half_log_odds(faced, "faced", faced_features(faced))
        by_style = self._styles.get((gates[1], style))
        if by_style is None:
            _make_room(self._styles)
            by_style = self._half_log_odds(faced, "style", style_features(style, faced[0] == 0))
            self._styles[gates[1], style] = by_style
        # The logistic function, in the form that cannot overflow.
        chances: Table = np.tanh(base + by_style)
        chances *= 0.5 - LAPSE
        chances += 0.5
        return chances

    def likelihood(self, faced: Circumstances, style: StyleSteps, move: int) -> Table:
        """How likely each kind of hand is to make a move, with the likeliest at 1."""
        key = (faced, style, move)
        table = self._likelihoods.get(key)
        if table is None:
            chances = self.gate_chances(faced, style)
            for gate, through in gates_met(faced, move):
                factor = chances[gate] if through else 1 - chances[gate]
                table = factor if table is None else table * factor
            if table is None:
                table = np.ones_like(chances[0])
            table = np.maximum(table / table[table.argmax()], _LEAST_LIKELIHOOD)
            _make_room(self._likelihoods)
            self._likelihoods[key] = table
        return table

    def responses(self, faced: Circumstances, style: StyleSteps) -> Table:
        """Rows of the chance to fold, to check or call, and to raise, for each kind of hand."""
        chances = self.gate_chances(faced, style)
        table = np.zeros((3, chances.shape[1]), dtype=np.float32)
        table[1] = chances[0] if faced[2] else 1
        table[0] = 1 - table[1]
        if faced[3]:
            table[2] = table[1] * chances[1]
            table[1] -= table[2]
        return table

    def _half_log_odds(
        self, faced: Circumstances, source: str, circumstances: dict[str, float]
    ) -> Table:
        gates = gates_of(faced)
        terms = self._terms.get((gates[1], source))
        if terms is None:
            features = kind_features(faced[0] == 0, self._variant)
            terms = np.zeros((len(circumstances), len(gates), len(features["any"])), np.float32)
            for row, circumstance in enumerate(circumstances):
                for column, gate in enumerate(gates):
                    for name, value in self._coefficients[gate].get(circumstance, {}).items():
                        terms[row, column] += value / 2 * features[name]
            terms = self._terms[gates[1], source] = terms.reshape(len(circumstances), -1)
        total: Table = np.array(list(circumstances.values()), dtype=np.float32).dot(terms)
        return total.reshape(len(gates), -1)


def _make_room(tables: dict[Any, Table]) -> None:
    if len(tables) >= _CACHE_SIZE:
        tables.clear()


@cache
def shipped_coefficients() -> Coefficients:
    stored = json.loads(MODEL_FILE.read_text(encoding="utf-8"))
    if stored["version"] != MODEL_VERSION:
        raise RailbirdError(f"{MODEL_FILE} has version {stored['version']}, not {MODEL_VERSION}")
    gates: Coefficients = stored["gates"]
    return gates


_SHIPPED: Final[dict[str, ActionModel]] = {}


def shipped_model(variant: Variant) -> ActionModel:
    """The fitted model for a game. Every table in the process shares its caches."""
    model = _SHIPPED.get(variant.name)
    if model is None:
        model = _SHIPPED[variant.name] = ActionModel(shipped_coefficients(), variant)
    return model


class ActionLikelihood:
    """The action model as a `Likelihood`, for players with these tendencies."""

    def __init__(
        self, tendencies: Callable[[str], Tendencies], model: ActionModel | None = None
    ) -> None:
        self._tendencies: Final = tendencies
        self._model: Final = model

    def __call__(
        self, setup: Setup, board: Cards, actions: tuple[Acted, ...], index: int
    ) -> Weights:
        acted = actions[index]
        style = style_of(self._tendencies(setup.names[acted.seat]), not board)
        model = self._model or shipped_model(setup.variant)
        table = model.likelihood(faced_in(setup, actions, index), style, move_of(acted))
        return table.take(hand_kinds(board, setup.variant) if board else CLASS_OF)
