"""The memory that a tree takes, known before any of it is taken."""

from collections.abc import Callable, Sequence
from math import inf, perm
from typing import Final

from railbird.equity import _kernel
from railbird.errors import UsageError
from railbird.solver.betting import BettingTree, Stage, State

EXPLOIT_COPIES: Final = 2.3
"""An exploit keeps the equilibrium, its own strategies, and a model of one seat."""

_CELL_BYTES: Final = 4  # A regret and a sum of strategies, 16 bits each.
_DECISION_BYTES: Final = 24
_NODE_BYTES: Final = 160
_BOARD_BYTES: Final = 600
_LADDER_BYTES: Final = 24  # For each holding on each board.
_HOLDING_BYTES: Final = 210
_ALWAYS_FITS: Final = 50e6
_USABLE: Final = 0.9
_HINTS: Final = 3

Keeps = Callable[[State, int], bool]


class TreeTooBig(UsageError):
    """A tree that this machine cannot hold."""


def padded(holdings: int) -> int:
    return -(-holdings // _kernel.ROW_UNIT) * _kernel.ROW_UNIT


def in_words(size: float) -> str:
    for unit, scale in (("TB", 1e12), ("GB", 1e9)):
        if size >= scale:
            return f"{size / scale:,.1f} {unit}"
    return f"{size / 1e6:,.{0 if size >= 1e7 else 1}f} MB"


class Footprint:
    """`copies` counts the sets of strategies: an exploit keeps its own, and a model."""

    def __init__(
        self, betting: BettingTree, symmetries: Sequence[Sequence[int]], copies: float = 1
    ) -> None:
        subgame = betting.subgame
        self._betting: Final = betting
        self._copies: Final = copies
        self._widths: Final = [padded(int((held > 0).sum())) for held in subgame.weights]
        ranks = len(subgame.variant.deck) // 4
        left = [ranks - [card & 3 for card in subgame.board].count(suit) for suit in range(4)]
        # Burnside: runouts that differ by more than suits are the mean number that a change fixes.
        fixed = [sum(left[s] for s in range(4) if suits[s] == s) for suits in symmetries]
        self._boards: Final = [
            sum(perm(cards, dealt) for cards in fixed) // len(fixed)
            for dealt in range(6 - len(subgame.board))
        ]

    def bytes(self, keeps: Keeps | None = None) -> int:
        held = sum(self._widths)
        total = float(sum(self._boards) * (_BOARD_BYTES + _LADDER_BYTES * held))
        total += _HOLDING_BYTES * held
        for state, lines in self._betting.lines(keeps).items():
            total += lines * _NODE_BYTES
            if state.stage is Stage.DECISION:
                actions = sum(not keeps or keeps(state, index) for index in range(len(state.next)))
                each = _DECISION_BYTES + _CELL_BYTES * actions * self._widths[state.player]
                boards = self._boards[state.street - self._betting.subgame.street]
                total += lines * boards * each * self._copies
        return int(total)

    def check(self, gigabytes: float | None, held: float = 0) -> None:
        """It must fit that limit, and the memory now free. It has `held` of its copies already."""
        needed, most_bytes = self.bytes(), inf if gigabytes is None else gigabytes * 1e9
        if not self._betting.is_whole:
            raise TreeTooBig(
                f"this tree has too many lines to count, and needs over {in_words(needed)} of "
                "memory. Drop the smallest bet and raise sizes, or limit the raises."
            )
        if needed > _ALWAYS_FITS:
            import psutil

            free = _USABLE * psutil.virtual_memory().available
            most_bytes = min(most_bytes, free + needed * held / self._copies)
        if needed > most_bytes:
            raise TreeTooBig(
                f"this tree needs {in_words(needed)} of memory, and there is room for "
                f"{in_words(most_bytes)}. {self._advice(needed)}"
            )

    def _advice(self, needed: int) -> str:
        cuts = sorted((self.bytes(keeps), what) for what, keeps in self._cuts().items())
        hints = [f"{in_words(size)} {what}" for size, what in cuts[:_HINTS] if size < needed]
        later = ", or a later street" * (len(self._boards) > 1)
        measured = f"It would need {', or '.join(hints)}. " if hints else ""
        return f"{measured}Narrower ranges{later}{',' * bool(later)} would take less."

    def _cuts(self) -> dict[str, Keeps]:
        def without(size: tuple[object, ...]) -> Keeps:
            return lambda state, index: not state.sizes or _size_of(state, index) != size

        def one_raise(state: State, index: int) -> bool:
            return state.raises < 2 or index < 2

        cuts: dict[str, Keeps] = {"with one raise a street": one_raise}
        for state in self._betting.states:
            for index, size in enumerate(state.sizes):
                what = (
                    f"the {'all-in' if size == 'a' else size} {('bet', 'raise')[state.raises > 0]}"
                )
                if size:
                    cuts[f"without {what} on the {state.street.label}"] = without(
                        _size_of(state, index)
                    )
        return cuts


def _size_of(state: State, index: int) -> tuple[object, ...]:
    return state.street, state.raises > 0, state.sizes[index]
