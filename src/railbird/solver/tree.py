"""A subgame as the kernel holds it, and the way from cards and actions to a place in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Card, Cards
from railbird.cards.holdings import HOLDING_COUNT, SAME_SUITS, Suits, with_suits
from railbird.equity import _kernel
from railbird.equity.evaluate import game_code
from railbird.solver.betting import BettingTree, State
from railbird.solver.footprint import padded

Rows = NDArray[np.float32]
"""The kernel's numbers: along the last axis, one for each holding of a range, then padding."""


@dataclass(frozen=True)
class Place:
    state: State
    cards: Cards
    node: int = 0
    board: int = 0
    suits: Suits = SAME_SUITS
    """The change that turns these cards into those of the board that stands for them."""


class GameTree:
    """The kernel counts payoffs in stakes, from what giving up at once would leave.

    A `sketched` tree deals one card of each rank. It is for the play on its first street alone.
    """

    def __init__(
        self, betting: BettingTree, symmetries: Sequence[Suits], *, sketched: bool = False
    ) -> None:
        subgame = betting.subgame
        self.subgame: Final = subgame
        self.betting: Final = betting
        self.symmetries: Final = list(symmetries)
        self.holdings: Final = [np.flatnonzero(weights) for weights in subgame.weights]
        self.widths: Final = [padded(len(held)) for held in self.holdings]
        self.floors: Final = [lost for lost, _, _ in subgame.payoffs(0)]
        self.root: Final = Place(betting.root, subgame.board)
        self.reach: Final = [self.rows(p, subgame.weights[p], self.root) for p in (0, 1)]
        numbers = {state: number for number, state in enumerate(betting.states)}
        payoffs = {chips: self._payoffs(chips) for chips in {min(s.paid) for s in numbers}}
        states = [
            (s.stage.value, s.player, payoffs[min(s.paid)], [numbers[after] for after in s.next])
            for s in numbers
        ]
        holdings = [held.tolist() for held in self.holdings]
        self.kernel: Final = _kernel.Tree(
            game_code(subgame.variant), subgame.board, holdings, self.symmetries, states, sketched
        )

    def after(self, place: Place, action: int) -> Place:
        """The place that the action with this index leads to."""
        node = self.kernel.first_child(place.node) + action
        return replace(place, state=place.state.next[action], node=node)

    def dealt(self, place: Place, card: Card) -> Place:
        board, further = self.kernel.deal(place.board, card & ~3 | place.suits[card & 3])
        suits = tuple(further[suit] for suit in place.suits)
        return replace(self.after(place, 0), cards=(*place.cards, card), board=board, suits=suits)

    def rows(self, player: int, by_holding: NDArray[np.floating], place: Place) -> Rows:
        """From numbers for all 1,326 holdings."""
        held = self._held(player, place)
        rows = np.zeros((*by_holding.shape[:-1], self.widths[player]), dtype=np.float32)
        rows[..., : len(held)] = by_holding[..., held]
        return rows

    def by_holding(self, player: int, rows: Rows, place: Place) -> NDArray[np.float64]:
        held = self._held(player, place)
        numbers = np.zeros((*rows.shape[:-1], HOLDING_COUNT))
        numbers[..., held] = rows[..., : len(held)]
        return numbers

    def _held(self, player: int, place: Place) -> NDArray[np.intp]:
        """The real holding that each of the kernel's stands for."""
        if place.suits == SAME_SUITS:
            return self.holdings[player]
        back = tuple(place.suits.index(suit) for suit in range(4))
        held: NDArray[np.intp] = with_suits(back)[self.holdings[player]]
        return held

    def _payoffs(self, matched: int) -> list[float]:
        both, stake = self.subgame.payoffs(matched), self.subgame.stake
        return [(paid - self.floors[player]) / stake for player in (0, 1) for paid in both[player]]
