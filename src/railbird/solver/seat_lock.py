"""A whole seat, locked: a model is asked about every holding that it can have at every decision."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import Cards
from railbird.cards.holdings import HOLDINGS, SAME_SUITS
from railbird.equity import _kernel
from railbird.game.action import FOLD, RAISE, Action
from railbird.game.dealer import deal_street
from railbird.game.hand import Hand
from railbird.game.view import View
from railbird.solver.betting import Stage, State
from railbird.solver.strategies import Floats, Progress
from railbird.solver.tree import GameTree

Mixes = Sequence[Sequence[tuple[Action, float]]]
Model = Callable[
    [View, Sequence[Cards], NDArray[np.intp], NDArray[np.bool_]], tuple[Mixes, NDArray[np.intp]]
]
"""Given a view, boards to put in it, holdings, and a table of which are wanted on each board.

It gives some mixes, and the place among them of each wanted one, in the table's order.
"""


class _Boards(NamedTuple):
    """Those of one street."""

    numbers: list[int]
    cards: list[Cards]
    parents: list[int]
    live: NDArray[np.bool_]


def model_cells(
    tree: GameTree, player: int, model: Model, report: Callable[[Progress], None] | None
) -> NDArray[np.int16]:
    """It goes line by line, so that one call covers every turn and river."""
    asking = _Asking(tree, player, model, report)
    start = tree.subgame.start_for_bots
    asking.walk(tree.betting.root, 0, start.fork(), asking.streets[0].live)
    return asking.cells


class _Asking:
    def __init__(
        self, tree: GameTree, player: int, model: Model, report: Callable[[Progress], None] | None
    ) -> None:
        self._tree: Final = tree
        self._player: Final = player
        self._model: Final = model
        self._report: Final = report
        self._held: Final = tree.holdings[player]
        self.cells: Final = np.zeros(tree.kernel.cells[player], dtype=np.int16)
        board = tree.subgame.board
        self.streets: Final = [_Boards([0], [board], [], np.ones((1, len(self._held)), dtype=bool))]
        for _ in range(5 - len(board)):
            self.streets.append(self._following(self.streets[-1]))
        self._done = 0
        self._work: Final[dict[State, int]] = {}  # From each state on, in decisions on a board.
        for state in tree.betting.states:
            own = len(self._boards(state).cards) * self._is_asked(state)
            self._work[state] = own + sum(self._work[after] for after in state.next)

    def walk(self, state: State, node: int, hand: Hand, alive: NDArray[np.bool_]) -> None:
        if not self._work[state] or not alive.any():
            self._done += self._work[state]
            return
        first = self._tree.kernel.first_child(node)
        if state.stage is Stage.DEAL:
            boards = self._boards(state.next[0])
            deal_street(hand, boards.cards[0])
            self.walk(state.next[0], first, hand, alive[boards.parents] & boards.live)
            return
        taken = self._ask(state, node, hand.view(), alive) > 0 if self._is_asked(state) else None
        for index, action in enumerate(state.actions):
            following = hand.fork()
            following.apply(action)
            still = alive if taken is None else taken[:, index]
            self.walk(state.next[index], first + index, following, still)

    def _ask(
        self, state: State, node: int, view: View, alive: NDArray[np.bool_]
    ) -> NDArray[np.int16]:
        boards, width = self._boards(state), self._tree.widths[self._player]
        mixes, which = self._model(view, boards.cards, self._held, alive)
        answers = np.rint(_in_tree(mixes, state) * _kernel.WHOLE).astype(np.int16)
        chances = np.zeros((len(boards.cards), len(state.actions), width), dtype=np.int16)
        board, holding = alive.nonzero()
        chances[board, :, holding] = answers[which]
        for number, rows in zip(boards.numbers, chances, strict=True):
            first = self._tree.kernel.cell(number, node)
            self.cells[first : first + rows.size] = rows.ravel()
        self._done += len(boards.cards)
        if self._report:
            self._report(Progress("model", self._done / self._work[self._tree.betting.root]))
        return chances[:, :, : len(self._held)]

    def _is_asked(self, state: State) -> bool:
        return state.stage is Stage.DECISION and state.player == self._player

    def _boards(self, state: State) -> _Boards:
        return self.streets[state.street - self._tree.subgame.street]

    def _following(self, before: _Boards) -> _Boards:
        numbers, cards, parents = [], [], []
        for parent, board in enumerate(before.cards):
            for card in self._tree.subgame.variant.deck:
                if card not in board:
                    number, suits = self._tree.kernel.deal(before.numbers[parent], card)
                    if tuple(suits) == SAME_SUITS:
                        numbers.append(number)
                        cards.append((*board, card))
                        parents.append(parent)
        last = np.array([board[-1] for board in cards])[:, None]
        high, low = HOLDINGS[self._held].T
        return _Boards(numbers, cards, parents, (last != high) & (last != low))


def _in_tree(mixes: Mixes, state: State) -> Floats:
    """A bet between two of the tree's is shared between them, so that it keeps its mean size.

    One beyond them is the nearest, and where the tree has none it is a check or call.
    """
    totals = [action.to for action in state.actions if action.kind is RAISE]
    passive = len(state.actions) - len(totals) - 1
    columns: dict[int, int] = {}
    places, chances = [], []
    for row, mix in enumerate(mixes):
        for action, chance in mix:
            total = action.to if action.kind is RAISE else -(action.kind is FOLD)
            places.append((row, columns.setdefault(total, len(columns))))
            chances.append(chance)
    given = np.zeros((len(mixes), len(columns)))
    np.add.at(given, tuple(np.array(places).T), chances)
    shares = np.zeros((len(columns), len(state.actions)))
    for total, column in columns.items():
        if total > 0 and totals:
            shares[column, passive + 1 :] = [
                np.interp(total, totals, y) for y in np.eye(len(totals))
            ]
        else:
            shares[column, 0 if total < 0 else passive] = 1
    found: Floats = given @ shares
    found /= found.sum(axis=1, keepdims=True)
    return found
