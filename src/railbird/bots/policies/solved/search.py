"""One street, solved at the table from both ranges, with the bets that were really made.

The opponent is two players, one of whom sat down unseen: the read's model, with the chance that
it is trusted, and one who plays as well as possible. Later streets are a sketch, with few sizes.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.policies.solved.menu import Menu
from railbird.bots.policies.solved.modelled import modelled_cells
from railbird.bots.policies.solved.network import SolvedPlay, cleaned
from railbird.bots.policies.solved.preflop import OWN_SLIP
from railbird.bots.policies.solved.reads import Expectation
from railbird.cards.card import Cards
from railbird.cards.holdings import SAME_SUITS, SHUFFLED, Weights
from railbird.cards.range import Range
from railbird.equity.board import holding_draws, holding_ranks
from railbird.game.action import FLOP, RIVER, TURN, Action
from railbird.game.hand import Hand
from railbird.solver.betting import BettingTree, Stage, State
from railbird.solver.strategies import Aim, Basis, SeatModel, StrategyPair
from railbird.solver.subgame import Subgame, met
from railbird.solver.tree import GameTree, Place, Rows

_MENUS: Final = {
    FLOP: Menu("33%,75%,a; turn: 75%; river: none", "60%,a; turn river: none", street=FLOP),
    TURN: Menu("40%,100%,a; river: 80%", "60%,a; river: none", street=TURN),
    RIVER: Menu("33%,75%,150%,a", "60%,a", shove_pots=4),
}
"""By the street that is searched. From the flop the river is checked down: its depth limit."""
_LOTS: Final = {3: 100, 4: 120, 5: 250}
"""By the cards on the board."""
_RESIDUE: Final = 0.02
_TREMBLE: Final = 0.004
"""What was played is played this often with every hand, so that all that follows it is solved."""


class Search:
    def __init__(
        self,
        hand: Hand,
        seat: int,
        ranges: dict[int, Weights],
        read: Expectation,
        effort: int,
        before: "Search | None",
        ahead: Hand | None = None,
        detail: int = 1,
        tries_all: bool = False,
    ) -> None:
        """Our choices since the street began are held to what they were `before`.

        The tree also gets the bets of a hand that is `ahead`. More `detail` joins fewer holdings.
        If it `tries_all` of our actions now and then, those that are not played have true values.
        """
        seats, board = hand.live, hand.board
        self._ranges: Final = ranges
        self._us: Final = seats.index(seat)
        self._trust: Final = read.trust
        thinned = [_thinned(ranges[each], board, detail) for each in seats]
        (first, _), (second, _) = thinned
        both = Range(first), Range(second)
        subgame = Subgame(ahead or hand, hand.street, both, _MENUS[hand.street])
        self._tree: Final = GameTree(BettingTree(subgame), [SAME_SUITS], sketched=True)
        self._columns: Final = [
            held.searchsorted(stand_ins)
            for held, (_, stand_ins) in zip(self._tree.holdings, thinned, strict=True)
        ]
        """For each holding, the place of the one that plays for it."""
        model = SeatModel(1 - self._us, modelled_cells(self._tree, 1 - self._us, read), read.trust)
        trembles = dict(self._trembles(self._followed(hand)[1])) if tries_all else {}
        locks = self._locks(hand, before) | trembles
        self._pair: Final = StrategyPair.fresh(self._tree, 1, locks, model)
        self._pair.iterate(effort)
        self._plans: Final[dict[int, SolvedPlay]] = {}

    def has_line(self, hand: Hand) -> bool:
        return self._steps(hand)[1] is not None

    def covers(self, hand: Hand) -> bool:
        """Each action since is in the tree, and often enough for what follows to be solved."""
        steps, place = self._steps(hand)
        if place is None:
            return False
        ours, theirs = self._reach(steps)
        own, other = self._tree.reach[self._us], self._tree.reach[1 - self._us]
        return bool(ours.sum() > _TREMBLE * own.sum() and theirs.sum() > _TREMBLE * other.sum())

    def plan(self, hand: Hand, holdings: NDArray[np.intp]) -> SolvedPlay:
        steps, place = self._followed(hand)
        if place.node not in self._plans:
            self._plans[place.node] = self._plan(steps, place, hand.pot)
        actions, chances, values = self._plans[place.node]
        columns = self._columns[self._us][holdings]
        return SolvedPlay(actions, chances[:, columns], values[:, columns])

    def ranges(self, hand: Hand) -> dict[int, Weights]:
        """By seat."""
        ours, theirs = self._reach(self._followed(hand)[0], 1.0)
        kept = {self._us: ours + OWN_SLIP, 1 - self._us: theirs.sum(axis=0) + 1e-6}
        return {
            seat: self._ranges[seat] * kept[player][self._columns[player]]
            for player, seat in enumerate(self._tree.subgame.seats)
        }

    def _plan(self, steps: list[tuple[Place, int]], place: Place, pot: int) -> SolvedPlay:
        tree, us, state = self._tree, self._us, place.state
        theirs = self._reach(steps)[1]
        sources = [Basis.AVERAGE, Basis.MODEL]
        values = np.array(
            [
                self._pair.values(tree.after(place, action), us, Aim.AVERAGE, sources, theirs)
                for action in range(len(state.actions))
            ]
        )
        faced = tree.rows(us, met(tree.by_holding(1 - us, theirs.sum(axis=0), place)), place)
        shares = np.divide(values, faced, out=np.zeros_like(values), where=faced > 1e-20)
        chips = shares * tree.subgame.stake + state.paid[us]
        return SolvedPlay(state.actions, self._own_chances(place), (chips / pot).astype(np.float32))

    def _own_chances(self, place: Place) -> Rows:
        return cleaned(self._pair.chances(place, Basis.AVERAGE), _RESIDUE)

    def _reach(
        self, steps: list[tuple[Place, int]], start: float | None = None
    ) -> tuple[Rows, Rows]:
        """Ours, and a row for each of the two opponents. `start` replaces the ranges' weights."""
        ours, theirs = (
            self._tree.reach[player]
            if start is None
            else np.full_like(self._tree.reach[player], start)
            for player in (self._us, 1 - self._us)
        )
        theirs = np.stack([theirs * (1 - self._trust), theirs * self._trust])
        for place, action in steps:
            if place.state.player == self._us:
                ours = ours * self._own_chances(place)[action]
            else:
                for row, source in zip(theirs, (Basis.AVERAGE, Basis.MODEL), strict=True):
                    row *= self._pair.chances(place, source)[action]
        return ours, theirs

    def _locks(self, hand: Hand, before: "Search | None") -> dict[tuple[int, int], Rows]:
        locks = {}
        earlier = {} if before is None else dict(enumerate(before._steps(hand)[0]))
        for step, (place, action) in enumerate(self._followed(hand)[0]):
            state = place.state
            least = np.zeros((len(state.actions), self._tree.widths[state.player]), np.float32)
            if before is not None and state.player == self._us and step in earlier:
                then = earlier[step][0]
                if then.state.actions == state.actions:
                    least += before._own_chances(then) * (1 - _TREMBLE)
            least[action] += _TREMBLE
            locks[0, place.node] = least
        return locks

    def _trembles(self, place: Place) -> Iterator[tuple[tuple[int, int], Rows]]:
        """Locks for each turn of ours from here to the end of the street."""
        state = place.state
        if state.stage is Stage.DECISION:
            if state.player == self._us:
                shape = len(state.actions), self._tree.widths[self._us]
                yield (0, place.node), np.full(shape, _TREMBLE, np.float32)
            for action in range(len(state.actions)):
                yield from self._trembles(self._tree.after(place, action))

    def _steps(self, hand: Hand) -> tuple[list[tuple[Place, int]], Place | None]:
        """The street's actions as far as the tree has them, and the place after all of them."""
        place = self._tree.root
        steps: list[tuple[Place, int]] = []
        for acted in hand.actions[len(self._tree.subgame.start.actions) :]:
            action = _index_of(acted.action, place.state)
            if action is None:
                return steps, None
            steps.append((place, action))
            place = self._tree.after(place, action)
        return steps, place

    def _followed(self, hand: Hand) -> tuple[list[tuple[Place, int]], Place]:
        steps, place = self._steps(hand)
        assert place is not None
        return steps, place


def _index_of(action: Action, state: State) -> int | None:
    """A bet of more than the other has is the same as one of just that much."""
    for index, offered in enumerate(state.actions):
        if offered.kind is action.kind and min(offered.to, state.all_in) == min(
            action.to, state.all_in
        ):
            return index
    return None


def _thinned(weights: Weights, board: Cards, detail: int) -> tuple[Weights, NDArray[np.intp]]:
    """A range of fewer holdings, and for each holding the one that plays for it.

    Holdings that make the same hand and have the same draws are joined, in lots of equal weight.
    """
    groups = holding_ranks(board).astype(np.int32) << 8 | holding_draws(board)
    order = SHUFFLED[np.argsort(groups[SHUFFLED], kind="stable")]
    order = order[weights[order] > 0]
    lined_up = weights[order]
    lots = (lined_up.cumsum() * (detail * _LOTS[len(board)] / lined_up.sum())).astype(np.intp)
    is_first = np.diff(groups[order] * np.int64(1 << 16) + lots, prepend=-1) != 0
    stand_ins = np.full(len(weights), order[0])
    stand_ins[order] = order[is_first][is_first.cumsum() - 1]
    kept = np.bincount(stand_ins, weights, len(weights))
    return np.where(kept > 0, np.maximum(kept / kept.max(), 1e-3), 0).astype(np.float32), stand_ins
