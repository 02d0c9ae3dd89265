"""Measures the bots' card shortcuts on random deals: `python scripts/measure_card_errors.py`.

Each is compared with an exact count, or with whole deals sampled without bias. It prints the
table of `docs/reference/poker/equity.md`, in about half a minute.
"""

import random
from collections.abc import Callable
from functools import partial

import numpy as np

from railbird.cards.card import Cards
from railbird.cards.holdings import HOLDINGS, live_mask
from railbird.cards.range import Range
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK, Variant
from railbird.equity.board import range_summary
from railbird.equity.equity import equity
from railbird.equity.percentile import random_equity
from railbird.equity.potential import hand_metrics, omaha_metrics, strength

SPOTS = 90  # A third on each street.
TRIALS = 100_000
TOP = 0.3

Errors = dict[str, float]


def metrics_errors(opponents: int, variant: Variant, hole: Cards, board: Cards) -> Errors:
    ranges = [f"{TOP:.0%}"] * opponents
    truth = strength(hole, board, ranges, lookahead=1, game=variant, trials=TRIALS, workers=1)
    if variant is OMAHA:
        found = omaha_metrics(hole, board, [TOP] * opponents)
    else:
        found = hand_metrics(hole, board, [Range.parse(text).weights for text in ranges])
    return {"`hs`": found.hs - truth.hs, "`ehs`": found.ehs - truth.ehs}


def random_errors(opponents: int, variant: Variant, hole: Cards, board: Cards) -> Errors:
    players = [hole, *["random"] * opponents]
    truth = equity(players, board, game=variant, trials=TRIALS, workers=1).equity[0]
    return {"equity": random_equity(hole, board, opponents + 1, variant) - truth}


def summary_errors(variant: Variant, _: Cards, board: Cards) -> Errors:
    board = board[:4]  # The river has no potential to get wrong.
    weights, anyone = Range.parse(f"{TOP:.0%}").without(board).weights, [live_mask()]
    ppots = [hand_metrics(hole, board, anyone).ppot for hole in HOLDINGS[weights > 0].tolist()]
    return {"mean `ppot`": range_summary(board, weights, variant)[1] - float(np.mean(ppots))}


def report(call: str, variant: Variant, measure: Callable[[Variant, Cards, Cards], Errors]) -> None:
    shuffler, held = random.Random(1), variant.hole_cards
    deals = [tuple(shuffler.sample(variant.deck, held + 3 + spot % 3)) for spot in range(SPOTS)]
    errors = [measure(variant, cards[:held], cards[held:]) for cards in deals]
    for key in errors[0]:
        sizes = np.abs([error[key] for error in errors])
        print(f"| {call} | {variant.name} | {key} | {sizes.mean():.4f} | {sizes.max():.3f} |")


if __name__ == "__main__":
    print("| Call | Game | Number | Mean error | Largest |\n|---|---|---|---|---|")
    for count in (2, 5):
        report(f"`hand_metrics`, {count} opponents", HOLDEM, partial(metrics_errors, count))
    report("`omaha_metrics`, 2 opponents", OMAHA, partial(metrics_errors, 2))
    for game, count in ((HOLDEM, 2), (HOLDEM, 9), (SHORT_DECK, 5), (SHORT_DECK, 9), (OMAHA, 2)):
        report(f"`random_equity`, {count} opponents", game, partial(random_errors, count))
    report("`range_summary`", HOLDEM, summary_errors)
