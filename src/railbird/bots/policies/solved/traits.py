"""A decision as the numbers that a network reads: a row for the spot, and one for each hand.

They describe ranges and prices, never a line, so that one network serves every size and table.
"""

from collections.abc import Sequence
from functools import cache
from math import log, log1p
from typing import Final

import numpy as np
from numpy.typing import NDArray

from railbird.bots.policies.solved.menu import (
    ALL_IN,
    LARGE,
    MEDIUM,
    PASSES,
    SMALL,
    Options,
    blind_of,
    pots_raised,
)
from railbird.cards.holdings import CLASS_COMBOS, CLASS_COUNT, HOLDING_COUNT, Weights
from railbird.cards.order import class_percentile
from railbird.cards.variant import HOLDEM
from railbird.equity import _kernel
from railbird.equity.board import holding_strengths
from railbird.equity.preflop import removal_tables
from railbird.game.action import RAISE
from railbird.game.view import View

Table = NDArray[np.float32]

DEALT: Final[Table] = (CLASS_COMBOS / HOLDING_COUNT).astype(np.float32)
"""The chance of each class."""

_DEEPEST: Final = 260
_DEEPEST_POTS: Final = 70
"""In big blinds, and in pots. Nothing deeper was solved, so deeper stacks are played as these."""


def layer(given: Table, weights: Table, bias: Table, *, rectified: bool = True) -> Table:
    out = np.empty((len(given), len(bias)), dtype=np.float32)
    _kernel.dense(given, weights, bias, rectified, out)
    return out


def versus(held: Table) -> tuple[Table, Table]:
    """Against a range of classes: each class's equity, and the share that it leaves."""
    tables, zeros = _removal()
    shares = held * DEALT
    both = layer(shares[None] / shares.sum(), tables, zeros)[0]
    left = both[CLASS_COUNT : 2 * CLASS_COUNT]
    return both[:CLASS_COUNT] / left, left


def preflop_traits(view: View, options: Options, ranges: Sequence[Table]) -> tuple[Table, Table]:
    """`ranges` has each seat's weight for each class."""
    setup, seat, players = view.setup, view.seat, view.players
    blind, owed, opponents = blind_of(view), view.legal.to_call, view.opponents
    level, pot = view.me.bet + owed, view.winnable_pot
    acted = {each.seat for each in view.actions}
    entered = [other for other in opponents if other in acted]
    waiting = [other for other in opponents if other not in acted]
    raiser = view.aggressor if view.aggressor in entered else None
    chief = raiser if raiser is not None else entered[0] if entered else None
    plain, fixed = _class_traits()

    against = {other: versus(ranges[other]) for other in entered}
    equity, left = (plain, np.full_like(plain, 0.92)) if chief is None else against[chief]
    odds = sum((1 / each - 1 for each, _ in against.values()), 0 if against else 1 / plain - 1)
    ours = ranges[seat] * DEALT
    ours /= ours.sum()
    order = np.argsort(equity, kind="stable")
    place = np.empty_like(ours)
    place[order] = ours[order].cumsum()
    price, share = owed / (pot + owed), 1 / (1 + odds)
    hands = np.column_stack([fixed, equity, share, np.tanh(12 * (share - price)), left, place])

    def depth(others: list[int], pick: int) -> float:
        stacks = sorted(players[other].stack + players[other].bet for other in others)
        chips = min(stacks[pick], view.effective_stack) if stacks else view.effective_stack
        return min(chips, _DEEPEST * max(blind, level // 8))

    stack = depth(opponents, -1)
    facing = stack if chief is None else depth([chief], 0)
    rake = setup.rules.rake
    cap = float("inf") if rake.cap is None else rake.cap
    spot = [
        *(view.raises > count for count in range(4)),
        *(len(waiting) > count for count in range(3)),
        len(waiting),
        *(len(entered) > count for count in range(3)),
        min(3, sum(players[other].bet == level for other in entered)),
        min(3, sum(players[other].bet < level and players[other].stack > 0 for other in entered)),
        min(3, sum(other > seat for other in waiting)),
        min(2, sum(other > seat and players[other].stack > 0 for other in entered)),
        chief is not None and chief > seat,
        any(other < seat for other in waiting),
        seat in acted,
        any(each.seat == seat and each.kind is RAISE for each in view.actions),
        setup.blinds[seat] / blind,
        price,
        owed == 0,
        log(min(max(level, 1) / blind, _DEEPEST)),
        log(min(pot / max(level, 1), 12)),
        min((sum(setup.antes) + setup.dead_money) / blind, 2.5),
        *(log(max(chips / blind, 1)) for chips in (stack, facing, depth(opponents, 0))),
        *(log1p(max(0, chips - level) / (pot + owed)) for chips in (stack, facing)),
        *(min(1.5, (pot + owed) / chips) for chips in (stack, facing)),
        stack <= level,
        facing <= level,
        *(min(rake.share, cap / chips, 0.12) for chips in (8 * blind, 2 * stack)),
        *(slot in options for slot in (PASSES, MEDIUM, ALL_IN)),
        pots_raised(view, options[MEDIUM].to) if MEDIUM in options else 0,
        *((ours * trait).sum() for trait in (plain, equity, share, fixed[:, -1])),
        *(equity[cell] for cell in _MARKERS),
    ]
    return np.array(spot, dtype=np.float32), hands.astype(np.float32, copy=False)


_MARKERS: Final = (13, 28, 112, 99, 41)
"""AKo, QQ, 66, 76s and QJo: how these fare says what kind of range is faced."""


def postflop_traits(
    view: View, options: Options, ours: Weights, theirs: Weights, holdings: NDArray[np.intp]
) -> tuple[Table, Table]:
    """`theirs` is without their bets on this street, which the network reads for itself.

    So an answer to a size that nobody should use never hangs on a range that nobody should have.
    """
    owed, pot, cards = view.legal.to_call, view.winnable_pot, len(view.board)
    depth = min(_DEEPEST_POTS, max(0, view.effective_stack - view.me.bet - owed) / (pot + owed))
    sizes = (SMALL, MEDIUM, LARGE)
    betting = [
        cards == 3,
        cards == 5,
        view.in_position if depth else view.seat > max(view.opponents),
        *(view.raises > count for count in range(3)),
        owed / (pot + owed),
        log1p(min(_DEEPEST_POTS, owed / max(1, pot - owed))),
        view.me.bet / pot,
        log1p(depth),
        depth / (depth + 1),
        depth == 0,
        *(slot in options for slot in (*sizes, ALL_IN)),
        *(log1p(pots_raised(view, options[slot].to)) if slot in options else 0 for slot in sizes),
    ]
    spot = np.empty(_kernel.SPOT_TRAITS + len(betting), dtype=np.float32)
    spot[_kernel.SPOT_TRAITS :] = betting
    hands = np.empty((len(holdings), _kernel.HAND_TRAITS), dtype=np.float32)
    plain = holding_strengths(view.board)
    _kernel.spot_traits(
        view.board, plain, ours, theirs, holdings, spot[: _kernel.SPOT_TRAITS], hands
    )
    return spot, hands


@cache
def _removal() -> tuple[Table, Table]:
    """As a layer, whose outputs come in sixteens."""
    tables = np.pad(removal_tables(HOLDEM).reshape(CLASS_COUNT, -1), ((0, 0), (0, 14)))
    return tables, np.zeros(tables.shape[1], dtype=np.float32)


@cache
def _class_traits() -> tuple[Table, Table]:
    """Each class's equity against random cards, and all its traits that no range changes."""
    row, column = np.divmod(np.arange(CLASS_COUNT), 13)
    high, low = 12 - np.minimum(row, column), 12 - np.maximum(row, column)
    equities = [versus((class_percentile() <= top).astype(np.float32))[0] for top in (1, 0.2, 0.04)]
    traits = [
        *(high == rank for rank in range(3, 13)),
        *(low == rank for rank in range(13)),
        *(high - low == gap for gap in range(5)),
        row < column,
        *equities,
    ]
    return equities[0], np.column_stack(traits).astype(np.float32)
