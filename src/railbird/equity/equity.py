"""Equity: each player's share of the pot at showdown, over all the cards still to come."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Final

import numpy as np

from railbird.cards.card import Cards
from railbird.cards.variant import HOLDEM, Variant, find_variant
from railbird.equity import _kernel
from railbird.equity.evaluate import game_code
from railbird.equity.exact import plan_exact
from railbird.equity.jobs import Progress, sampling_job
from railbird.equity.seats import HandOrRange, read_board, read_seats, undealable
from railbird.errors import UsageError

DEFAULT_TRIALS: Final = 1_000_000
# In the rough seconds of `plan_exact`.
_EXACT_BY_DEFAULT: Final = 1.0
_EXACT_AT_MOST: Final = 3600.0


@dataclass(frozen=True)
class Equity:
    """Shares of the pot and their standard errors, in the order of the players."""

    equity: list[float]
    stderr: list[float]
    exact: bool
    trials: int
    """0 when exact."""
    seconds: float


def equity(
    hands_or_ranges: Sequence[HandOrRange],
    board: str | Sequence[int] = "",
    *,
    game: str | Variant = HOLDEM,
    exact: bool | None = None,
    trials: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Equity:
    """The equity of 2 to 10 hands or ranges: `equity(["AhKh", "QQ+,AKs"], "Qh7h2c")`.

    It is exact where that is quick and sampled otherwise, unless `exact` or `trials` decides.
    """
    if exact and trials is not None:
        raise UsageError("ask for an exact answer or for a number of trials, not both")
    started = perf_counter()
    variant = find_variant(game)
    cards = read_board(board, variant)
    seats = read_seats(hands_or_ranges, cards, variant)

    if exact or (exact is None and trials is None):
        cost, job = plan_exact(seats, cards, variant)
        if cost <= (_EXACT_AT_MOST if exact else _EXACT_BY_DEFAULT):
            pots = job.run(workers, progress).clip(0)
            if not pots.any():
                raise undealable(seats)
            shares = (pots / pots.sum()).tolist()
            return Equity(shares, [0.0] * len(seats), True, 0, perf_counter() - started)
        if exact:
            raise UsageError(
                "these ranges have too many deals to count in an hour: "
                "narrow them, or sample with a number of trials"
            )

    trials = DEFAULT_TRIALS if trials is None else trials
    hands = [seat.for_kernel for seat in seats]
    sample = partial(_kernel.sample_equity, game_code(variant), hands, cards)
    sums = sampling_job(sample, seats, trials, seed).run(workers, progress)
    weight, square = sums[:2]
    won, won_by_square, won_squared = sums[2:].reshape(-1, 3).T
    mean = won / weight
    spread = won_squared - 2 * mean * won_by_square + mean**2 * square
    stderr = np.sqrt(spread.clip(0)) / weight
    return Equity(mean.tolist(), stderr.tolist(), False, trials, perf_counter() - started)


def showdown_shares(
    holes: Sequence[Cards],
    board: Cards,
    variant: Variant = HOLDEM,
    dead: Cards = (),
    *,
    runouts: int = 0,
    seed: int = 0,
) -> list[float]:
    """The equity of known hands, with no `dead` card to come: exact, or over random `runouts`."""
    return _kernel.showdown_shares(game_code(variant), holes, board, dead, runouts, seed)
