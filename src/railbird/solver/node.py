"""One point in a solved tree. Its arrays end in an axis of 1,326, in the order of `HOLDINGS`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Card, Cards
from railbird.cards.holdings import live_mask
from railbird.cards.notation import format_weights
from railbird.cards.range import Range
from railbird.equity.board import equities_against
from railbird.errors import UsageError
from railbird.game.action import Action
from railbird.solver.betting import Stage
from railbird.solver.steps import find_action, find_card, split_line, step_label, step_name
from railbird.solver.strategies import Aim, Basis, Floats, StrategyPair
from railbird.solver.subgame import met
from railbird.solver.tree import Place

_EXPORTED_DIGITS: Final = 4
_RARE: Final = 0.002


class Node:
    """A value is what a holding takes from the final pot, less what it adds from here on.

    With prizes it is the player's prize equity. Values and equities are NaN for a holding that is
    not in the player's first range, or that meets no opposing hand here.
    """

    def __init__(
        self,
        play: StrategyPair,
        sources: Sequence[Basis],
        place: Place,
        reach: Floats,
        line: tuple[str, ...] = (),
        chance: float = 1.0,
    ) -> None:
        self._play: Final = play
        self._sources: Final = sources
        self._subgame: Final = play.tree.subgame
        self.place: Final = place
        self.reach: Final = reach
        """For each player: each holding's first weight, times its chance of playing this way."""
        self.line: Final = line
        self.chance: Final = chance
        """Of the line's actions, given its cards."""

    @property
    def is_rare(self) -> bool:
        """Errors here hardly count toward exploitability, and so are left in."""
        return self.chance < _RARE

    @property
    def board(self) -> Cards:
        return self.place.cards

    @property
    def pot(self) -> int:
        """With the bets of this street."""
        return self._subgame.start.pot + sum(self.place.state.paid)

    @property
    def player(self) -> int | None:
        """Who is to act, with 0 out of position. None when a card is due or the hand is over."""
        return self.place.state.player if self.actions else None

    @property
    def actions(self) -> list[Action]:
        return self.place.state.actions

    @property
    def labels(self) -> list[str]:
        return [step_label(self.place.state, index, self.pot) for index in range(len(self.actions))]

    @property
    def cards(self) -> list[Card]:
        """Those that can come, if one is due."""
        due = self.place.state.stage is Stage.DEAL
        return [card for card in self._subgame.variant.deck if due and card not in self.board]

    def after(self, line: str) -> "Node":
        """The node that these actions and cards lead to, as in `check, bet 400, call, 9s`."""
        node = self
        for step in split_line(line):
            try:
                node = node._after(step)
            except UsageError as error:
                place = f"after {', '.join(node.line)}: " if node.line else ""
                raise UsageError(f"{place}{error}") from None
        return node

    @cached_property
    def holds(self) -> NDArray[np.bool_]:
        """For each player, the holdings of their first range that the board has left."""
        return np.array(self._subgame.weights) * live_mask(self.board) > 0

    @cached_property
    def strategy(self) -> Floats:
        """A row of chances for each action."""
        if self.player is None:
            return np.zeros((0, self.reach.shape[1]))
        rows = self._play.chances(self.place, self._sources[self.player])
        chances = self._play.tree.by_holding(self.player, rows, self.place)
        return np.where(self.holds[self.player], chances, 0.0)

    @cached_property
    def weights(self) -> Floats:
        """For each player, how likely each holding is here, given the other's range too."""
        return np.nan_to_num(_over(joint := self.reach * self._met, joint.sum(1, keepdims=True)))

    @property
    def frequencies(self) -> Floats:
        """How often the range takes each action."""
        shares: Floats = self.strategy @ self.weights[self.player or 0]
        return shares

    @cached_property
    def action_values(self) -> Floats:
        """A row for each action, if both players then go on as solved."""
        if self.player is None:
            return self.strategy
        places = [self._play.tree.after(self.place, index) for index in range(len(self.actions))]
        values = np.array([self._values(self.player, place) for place in places])
        if self._sources[self.player] is Basis.MODEL:  # It was not asked how it would go on.
            values[(self.strategy == 0) | (self.reach[self.player] == 0)] = np.nan
        return values

    @cached_property
    def values(self) -> Floats:
        """For each player."""
        return np.array([self._values(player, self.place) for player in (0, 1)])

    @cached_property
    def equity(self) -> Floats:
        """For each player, each holding's share of the pot if nobody bet again."""
        shares = np.full(self.reach.shape, np.nan)
        for player, theirs in enumerate(self._scaled[::-1].astype(np.float32)):
            meets = self.holds[player] * self._met[player] > 0
            if meets.any():
                found = equities_against(self.board, theirs, self._subgame.variant)
                shares[player, meets] = found[meets]
        return shares

    def range(self, player: int, action: str | None = None) -> Range:
        """What a player holds here, or the part of it that takes an action."""
        weights = self.reach[player] if action is None else self.after(action).reach[player]
        return Range(weights, self._subgame.variant)

    def export(self, player: int, action: str | None = None) -> str:
        """`range` as other solvers read it: `AA,AKs:0.5,QhJh:0.25`, with its likeliest at 1."""
        weights = self.range(player, action).weights
        rounded = np.round(weights / (weights.max() or 1), _EXPORTED_DIGITS).astype(np.float32)
        return format_weights(rounded, self._subgame.variant, spans=False)

    def _after(self, step: str) -> "Node":
        tree, state, reach = self._play.tree, self.place.state, self.reach.copy()
        chance = self.chance
        if self.actions:
            index = find_action(state, step, self.pot)
            place, name = tree.after(self.place, index), step_name(state, index)
            reach[state.player] *= self.strategy[index]
            chance *= float(self.frequencies[index])
        elif self.cards:
            card = find_card(step, self.cards)
            place, name = tree.dealt(self.place, card), str(card)
            reach *= live_mask([card])
        else:
            raise UsageError(f"the hand is over, so {step[:40]!r} cannot follow")
        return Node(self._play, self._sources, place, reach, (*self.line, name), chance)

    @cached_property
    def _scaled(self) -> Floats:
        return np.nan_to_num(_over(self.reach, self.reach.max(axis=1, keepdims=True)))

    @cached_property
    def _met(self) -> Floats:
        return np.array([met(self._scaled[1]), met(self._scaled[0])])

    def _values(self, player: int, place: Place) -> Floats:
        tree, subgame = self._play.tree, self._subgame
        theirs = tree.rows(1 - player, self._scaled[1 - player, None], place)
        aim, sources = Aim(self._sources[player]), [self._sources[1 - player]]
        sums = tree.by_holding(
            player, self._play.values(place, player, aim, sources, theirs), place
        )
        stakes = _over(sums, self._met[player] * self.holds[player])
        sunk = 0 if subgame.for_prizes else self.place.state.paid[player]
        return tree.floors[player] + stakes * subgame.stake + sunk


def _over(amounts: Floats, totals: Floats) -> Floats:
    shares: Floats = np.divide(
        amounts, totals, out=np.full(amounts.shape, np.nan), where=totals > 0
    )
    return shares


def mean(numbers: Floats, weights: Floats) -> float | None:
    """Over the holdings that have a number; None if there are none."""
    known = weights * ~np.isnan(numbers)
    return float(np.nan_to_num(numbers) @ known / known.sum()) if known.any() else None
