"""How good a hand is now, and how that may change, in the terms of the manual's page on equity."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from railbird.cards.card import Cards
from railbird.cards.holdings import Weights
from railbird.cards.variant import HOLDEM, OMAHA, Variant, find_variant
from railbird.equity import _kernel
from railbird.equity.equity import DEFAULT_TRIALS, equity
from railbird.equity.evaluate import game_code
from railbird.equity.jobs import sampling_job
from railbird.equity.omaha import ANY_FOUR, OMAHA_TRIALS, omaha_hands
from railbird.equity.percentile import percentile, random_equity
from railbird.equity.seats import (
    HandOrRange,
    KernelSeat,
    read_board,
    read_hole,
    read_seats,
)
from railbird.errors import CardError, UsageError


class Metrics:
    """A hand's strength and potential. `ehs` follows from the others unless it is given."""

    def __init__(
        self,
        hs: float,
        ppot: float = 0.0,
        npot: float = 0.0,
        nutpot: float = 0.0,
        rpot: float = 0.0,
        ehs: float | None = None,
    ) -> None:
        self.hs = hs
        self.ppot = ppot
        self.npot = npot
        self.nutpot = nutpot
        self.rpot = rpot
        self.ehs = hs * (1 - npot) + (1 - hs) * ppot if ehs is None else ehs

    def as_dict(self) -> dict[str, float]:
        return {
            "hs": self.hs,
            "ppot": self.ppot,
            "npot": self.npot,
            "nutpot": self.nutpot,
            "rpot": self.rpot,
            "ehs": self.ehs,
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Metrics) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        return (
            f"Metrics({', '.join(f'{key}={value:.4f}' for key, value in self.as_dict().items())})"
        )


@dataclass(frozen=True)
class Strength:
    """The `Metrics`, with the hand's equity against the same ranges and its percentile."""

    hs: float
    ppot: float
    npot: float
    nutpot: float
    rpot: float
    ehs: float
    equity: float
    percentile: float
    """Among all hands and boards of this street, against as many random hands: 1 is best."""
    exact: bool
    stderr: float
    """Of `hs` and `ehs`, at most. 0 when exact."""


def strength_and_potential(
    hole: Cards, board: Cards, ranges: Sequence[Weights], lookahead: int, variant: Variant
) -> tuple[float, float, float]:
    """The `hs`, `ppot` and `npot` of `hand_metrics`, without the cost of the rest."""
    return _kernel.potential(game_code(variant), hole, board, ranges, lookahead)


def hand_metrics(
    hole: Cards,
    board: Cards,
    ranges: Sequence[Weights],
    lookahead: int = 1,
    variant: Variant = HOLDEM,
) -> Metrics:
    """A bot's metrics against one range for each opponent, looking 0, 1 or 2 cards ahead.

    Exact against one opponent, close against more, and never sampled. A range that the cards in
    view leave empty counts as a random hand.
    """
    game = game_code(variant)
    hs, ppot, npot = _kernel.potential(game, hole, board, ranges, lookahead)
    nutpot, rpot = _kernel.nut_potential(game, hole, board, lookahead)
    return Metrics(hs, ppot, npot, nutpot, rpot)


def omaha_metrics(
    hole: Cards,
    board: Cards,
    tops: Sequence[float],
    seed: int = 0,
    lookahead: int = 1,
    trials: int = OMAHA_TRIALS,
) -> Metrics:
    """A bot's metrics in Omaha, sampled. Each opponent holds a top share of hands, in 0..1."""
    if trials < 1 or not all(0 <= top <= 1 for top in tops):
        raise UsageError(f"shares run from 0 to 1 and trials from 1, unlike {tops} and {trials}")
    ranges = [(omaha_hands(0, top) if top < 1 else ANY_FOUR, None) for top in tops]
    return omaha_metrics_against(hole, board, ranges, seed, lookahead, trials)


def omaha_metrics_against(
    hole: Cards, board: Cards, ranges: Sequence[KernelSeat], seed: int, lookahead: int, trials: int
) -> Metrics:
    """`omaha_metrics`, where each opponent's hands are listed with their weights."""
    game = game_code(OMAHA)
    nutpot, rpot = _kernel.nut_potential(game, hole, board, lookahead)
    seats: list[KernelSeat] = [(np.array([hole], dtype=np.uint8), None), *ranges]
    sums = _kernel.sample_potential(game, seats, board, lookahead, trials, int(seed) % 2**64, True)
    return _sampled_metrics(sums, nutpot, rpot)


def _sampled_metrics(sums: Sequence[float], nutpot: float, rpot: float) -> Metrics:
    weight, _, led, gained, lost = sums
    ppot = min(gained / (weight - led), 1.0) if weight > led else 0.0
    return Metrics(led / weight, ppot, lost / led if led else 0.0, nutpot, rpot)


def strength(
    hole: str | Sequence[int],
    board: str | Sequence[int],
    ranges: Sequence[HandOrRange] = ("random",),
    *,
    lookahead: int = 2,
    game: str | Variant = HOLDEM,
    trials: int = DEFAULT_TRIALS,
    seed: int = 0,
    workers: int | None = None,
) -> Strength:
    """All about a hand after the flop: `strength("AdQc", "3h4cJh", ["15%", "random"])`.

    Exact against one opponent with two cards. Otherwise it samples whole deals.
    """
    variant = find_variant(game)
    code, held, shown = game_code(variant), read_hole(hole, variant), read_board(board, variant)
    if not shown:
        raise CardError("strength needs a board of 3 to 5 cards: before the flop, ask for equity")
    players: list[HandOrRange] = [held, ranges] if isinstance(ranges, str) else [held, *ranges]
    seats = read_seats(players, shown, variant)
    exact = len(seats) == 2 and variant.hole_cards == 2
    if exact:
        weights = seats[1].listed(variant).holding_weights()
        metrics = hand_metrics(held, shown, [weights], lookahead, variant)
        share, stderr = hand_metrics(held, shown, [weights], 2, variant).ehs, 0.0
    else:
        nuts = _kernel.nut_potential(code, held, shown, lookahead)
        hands = [seat.for_kernel for seat in seats]
        sample = partial(_kernel.sample_potential, code, hands, shown, lookahead)
        job = sampling_job(lambda size, stream: sample(size, stream, False), seats, trials, seed)
        sums = job.run(workers).tolist()
        metrics, stderr = _sampled_metrics(sums, *nuts), 0.5 * sums[1] ** 0.5 / sums[0]
        sampled = equity(players, shown, game=variant, trials=trials, seed=seed, workers=workers)
        share = sampled.equity[0]
    against_random = random_equity(held, shown, len(seats), variant)
    place = percentile(against_random, len(shown), len(seats), variant)
    return Strength(**metrics.as_dict(), equity=share, percentile=place, exact=exact, stderr=stderr)
