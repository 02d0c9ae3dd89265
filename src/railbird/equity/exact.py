"""Plans an exact equity: by every deal of the hands, or for two ranges by every runout."""

from collections.abc import Sequence
from math import ceil, comb, prod
from typing import Final

import numpy as np

from railbird.cards.card import Cards
from railbird.cards.holdings import HOLDINGS, Suits, symmetries, with_suits
from railbird.cards.variant import Variant
from railbird.equity import _kernel
from railbird.equity.evaluate import game_code
from railbird.equity.jobs import KernelWork
from railbird.equity.seats import Holdings

# Costs are rough seconds on one core. They choose a method and size its parts, and being fixed
# numbers they choose the same on every machine.
_DEAL_COST: Final = {0: 1e-4, 3: 1e-6, 4: 2e-7, 5: 2e-8}  # For each player, by board size.
_SWEEP_COST: Final = 5e-9  # For each holding on each runout.
_SWEEP_OVERHEAD: Final = 100  # In holdings.
_PART_COST: Final = 0.02
_NOT_WORTH_PLANNING: Final = 1e-3


def plan_exact(
    seats: Sequence[Holdings], board: Cards, variant: Variant
) -> tuple[float, KernelWork]:
    """The cost of the cheaper method, and a job whose sums are in proportion to the equities."""
    known = [*board, *(card for seat in seats if len(seat.hands) == 1 for card in seat.hands[0])]
    seats = [seat if len(seat.hands) else seat.listed(variant).without(known) for seat in seats]
    plain = _by_deals(seats, board, variant)
    if variant.hole_cards != 2 or plain[0] < _NOT_WORTH_PLANNING:
        return plain
    changes = symmetries(board, [seat.holding_weights() for seat in seats])
    widest = max(seats, key=lambda seat: len(seat.hands))
    folded = [_fold_suits(seat, changes) if seat is widest else seat for seat in seats]
    plans = [_by_deals(folded, board, variant)]
    if len(seats) == 2:
        plans.append(_by_runouts(seats, board, variant, changes))
    return min(plans, key=lambda plan: plan[0])


def _by_deals(
    seats: Sequence[Holdings], board: Cards, variant: Variant
) -> tuple[float, KernelWork]:
    deals = prod(len(seat.hands) for seat in seats)
    cost = deals * len(seats) * _DEAL_COST[len(board)] * variant.hole_cards / 2
    parts = min(ceil(cost / _PART_COST), deals)
    game, hands = game_code(variant), [seat.for_kernel for seat in seats]

    def run_part(part: int) -> list[float]:
        start, stop = deals * part // parts, deals * (part + 1) // parts
        return _kernel.enumerate_deals(game, hands, board, start, stop)

    return cost, KernelWork(parts, run_part)


def _by_runouts(
    seats: Sequence[Holdings], board: Cards, variant: Variant, changes: list[Suits]
) -> tuple[float, KernelWork]:
    first, second = (seat.holding_weights() for seat in seats)
    runouts = comb(len(variant.deck) - len(board), 5 - len(board))
    holdings = int(np.count_nonzero(first + second)) + _SWEEP_OVERHEAD
    cost = runouts / len(changes) * holdings * _SWEEP_COST
    # Each part steps over the runouts of all the others, so there should not be too many.
    game, parts = game_code(variant), ceil(cost / _PART_COST / 4)

    def run_part(part: int) -> list[float]:
        return _kernel.enumerate_boards(game, first, second, board, changes, part, parts)

    return cost, KernelWork(parts, run_part)


def _fold_suits(seat: Holdings, changes: list[Suits]) -> Holdings:
    """One holding stands for all that mirror it, and carries their weight."""
    first_alike = np.min([with_suits(suits) for suits in changes], axis=0)
    weights = np.bincount(first_alike, seat.holding_weights())
    kept = np.flatnonzero(weights)
    return Holdings(seat.name, HOLDINGS[kept].astype(np.uint8), weights[kept].astype(np.float64))
