"""Rebuilds the percentile tables, in about two minutes: `python scripts/build_percentiles.py`.

For each game, street and number of players, it deals hands at random and keeps evenly spaced
quantiles of their `random_equity`.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

from railbird.cards.variant import BOARD_SIZES, VARIANTS, Variant
from railbird.cli.output import progress_bar
from railbird.equity.percentile import random_equity
from railbird.equity.seats import MAX_PLAYERS
from railbird.equity.tables import save_tables

QUANTILES = np.linspace(0, 1, 257)
PLAYERS = range(2, MAX_PLAYERS + 1)
OMAHA_SHARE = 0.15  # Of the deals, since each of Omaha's is itself sampled.


def build(variant: Variant, deals: int) -> NDArray[np.float64]:
    random = np.random.default_rng(1)
    table = np.empty((len(BOARD_SIZES), len(PLAYERS), len(QUANTILES)))
    held = variant.hole_cards
    with progress_bar(variant.name, len(BOARD_SIZES) * len(PLAYERS)) as advance:
        for street, size in enumerate(BOARD_SIZES):
            decks = random.permuted(np.tile(np.array(variant.deck, np.uint8), (deals, 1)), axis=1)
            spots = [(cards[:held], cards[held:]) for cards in decks[:, : held + size].tolist()]
            for row, players in enumerate(PLAYERS):
                equities = [random_equity(hole, board, players, variant) for hole, board in spots]
                table[street, row] = np.quantile(equities, QUANTILES, method="nearest")
                advance(1)
    return table


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100_000, help="for each street")
    deals = parser.parse_args().deals
    save_tables(
        "percentiles",
        {
            name: build(variant, deals if variant.hole_cards == 2 else int(deals * OMAHA_SHARE))
            for name, variant in VARIANTS.items()
        },
    )
    print("built percentiles")
