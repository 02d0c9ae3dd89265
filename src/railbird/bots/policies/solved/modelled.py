"""A read, laid over a search's tree: the chances of each of the opponent's hands, everywhere."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.policies.solved.reads import MOVES, Expectation
from railbird.bots.policies.solved.traits import Table
from railbird.cards.card import Cards
from railbird.cards.holdings import HOLDINGS
from railbird.cards.variant import HOLDEM
from railbird.equity import _kernel
from railbird.game.event import Acted
from railbird.opponents.action_model import FOLDED, PASSED, RAISED, move_of
from railbird.opponents.hand_kinds import hand_kinds
from railbird.solver.betting import Stage, State
from railbird.solver.tree import GameTree


def modelled_cells(tree: GameTree, player: int, read: Expectation) -> NDArray[np.int16]:
    """The read is asked once about each line, and its answer serves every card to come."""
    kernel, held, width = tree.kernel, tree.holdings[player], tree.widths[player]
    streets: list[list[tuple[int, Cards]]] = [[(0, tree.subgame.board)]]
    while len(streets[-1][0][1]) < 5:
        streets.append(
            [
                (number, (*board, HOLDEM.deck[card]))
                for parent, board in streets[-1]
                for number, card in kernel.following(parent)
            ]
        )
    asked: Final[list[list[tuple[int, Table]]]] = [[] for _ in streets]

    def walk(state: State, node: int, line: tuple[Acted, ...]) -> None:
        view, first = state.view, kernel.first_child(node)
        if view is None:
            if state.stage is Stage.DEAL:
                walk(state.next[0], first, line)
            return
        actions = [view.preview(action) for action in state.actions]
        if state.player == player:
            street = state.street - tree.subgame.street
            moves = read.moves(view.replace(actions=line, board=streets[street][0][1]))
            asked[street].append((node, _shared_out(moves, [move_of(each) for each in actions])))
        for index, acted in enumerate(actions):
            walk(state.next[index], first + index, (*line, acted))

    walk(tree.betting.root, 0, tree.subgame.start.actions)
    cells = np.zeros(kernel.cells[player], dtype=np.int16)
    kinds = np.zeros(width, dtype=np.intp)
    for boards, decisions in zip(streets, asked, strict=True):
        if not decisions:
            continue
        # A board's cells follow one another in the order of this walk.
        rows = (np.vstack([chances for _, chances in decisions]) * _kernel.WHOLE).astype(np.int16)
        for number, board in boards:
            kinds[: len(held)] = _kinds(board, held, dealt=bool(number))
            start = kernel.cell(number, decisions[0][0])
            cells[start : start + len(rows) * width] = rows.take(kinds, axis=1).ravel()
    return cells


def _shared_out(moves: Table, offered: list[int]) -> Table:
    """Each move goes to the tree's actions that are nearest to it."""
    chances = np.zeros((len(offered), moves.shape[1]), dtype=np.float32)
    raises = [each for each in offered if each >= RAISED]
    for move in range(MOVES):
        if move >= RAISED and raises:
            nearest = min(raises, key=lambda each: abs(each - move))
        else:
            nearest = FOLDED if move == FOLDED and FOLDED in offered else PASSED
        rows = [row for row, each in enumerate(offered) if each == nearest]
        for row in rows:
            chances[row] += moves[move] / len(rows)
    return chances


def _kinds(board: Cards, held: NDArray[np.intp], *, dealt: bool) -> NDArray[np.intp]:
    """In a sketch a hand may hold the last card too, and then sees it in another suit."""
    kinds = hand_kinds(board, HOLDEM)[held]
    last = board[-1]
    others = [card for card in HOLDEM.deck[last & ~3 :][:4] if card not in board]
    if dealt and others:
        spare = min(others, key=lambda card: sum(card.suit == each.suit for each in board))
        clashes = (HOLDINGS[held] == last).any(axis=1)
        kinds[clashes] = hand_kinds((*board[:-1], spare), HOLDEM)[held[clashes]]
    return kinds
