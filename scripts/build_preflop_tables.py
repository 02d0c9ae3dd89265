"""Rebuilds the preflop tables and orders: `python scripts/build_preflop_tables.py [PART...]`.

The parts are `tables` (all-in equities), `order` (hold'em and short deck), `omaha` and `playing`
(Omaha's two orders). All take about four minutes of one core. Rebuild the percentiles after
`tables`.
"""

import argparse
import json
from functools import cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from railbird.cards.card import DECK, Cards
from railbird.cards.holdings import CLASS_COMBOS, CLASS_NAMES, CLASS_OF, HOLDINGS, live_mask
from railbird.cards.order import ORDER_FILE
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK, Variant
from railbird.cli.output import progress_bar
from railbird.equity import _kernel
from railbird.equity.equity import equity, showdown_shares
from railbird.equity.evaluate import game_code
from railbird.equity.omaha import ALL_IN, PLAYING, prospects
from railbird.equity.seats import MAX_PLAYERS, KernelSeat
from railbird.equity.tables import load_table, save_tables

RANDOM_TRIALS = 100_000
# An order comes from pots against two opponents, who play these top shares of the round before.
ORDER_ROUNDS = ((1.0, 20_000), (0.3, 50_000), (0.3, 500_000))
OMAHA_ROUNDS = ((1.0, 1_000), (0.3, 30_000))
PLAYING_FLOPS, PLAYING_RIVALS, PLAYS_ON = 3000, 4, 0.22


def class_hands(variant: Variant) -> dict[int, Cards]:
    """One hand of each class in the deck."""
    live = np.flatnonzero(live_mask((), variant))
    return {int(CLASS_OF[index]): tuple(DECK[card] for card in HOLDINGS[index]) for index in live}


def all_in_table(variant: Variant) -> NDArray[np.float32]:
    """Each class against each other, over every way to deal the two."""

    @cache
    def share(ours: Cards, theirs: Cards) -> float:
        return showdown_shares([ours, theirs], (), variant)[0]

    table = np.zeros((len(CLASS_NAMES),) * 2, dtype=np.float32)
    hands = class_hands(variant)
    with progress_bar(f"{variant.name} all-ins", len(hands)) as advance:
        for row, ours in hands.items():
            mirrors = [
                suits
                for suits in permutations(range(4))
                if mirrored(ours, suits) == mirrored(ours, (0, 1, 2, 3))
            ]
            live = live_mask(ours, variant) > 0
            table[row, row] = 0.5
            for column in (column for column in hands if column > row):
                against = HOLDINGS[live & (column == CLASS_OF)].tolist()
                alike = [min(mirrored(theirs, suits) for suits in mirrors) for theirs in against]
                mean = np.mean([share(ours, theirs) for theirs in alike])
                table[row, column], table[column, row] = mean, 1 - mean
            advance(1)
    return table


def mirrored(cards: Cards, suits: tuple[int, ...]) -> Cards:
    return tuple(sorted(DECK[card & ~3 | suits[card & 3]] for card in cards))


def random_table(variant: Variant, all_in: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each class against 1 to 9 random hands. The first row is exact."""
    table = np.zeros((MAX_PLAYERS - 1, len(CLASS_NAMES)), dtype=np.float32)
    for cell, hole in class_hands(variant).items():
        table[0, cell] = np.average(all_in[cell, CLASS_OF], weights=live_mask(hole, variant))
        for opponents in range(2, MAX_PLAYERS):
            players = [hole, *["random"] * opponents]
            sampled = equity(players, game=variant, trials=RANDOM_TRIALS, seed=cell, workers=1)
            table[opponents - 1, cell] = sampled.equity[0]
    return table


def build_tables() -> None:
    tables = {}
    for variant in (HOLDEM, SHORT_DECK):
        tables[variant.name] = all_in_table(variant)
        tables[f"{variant.name}_random"] = random_table(variant, tables[variant.name])
    save_tables("preflop", tables)


def three_way_equities(
    hands: NDArray[np.uint8], field: NDArray[np.uint8], variant: Variant, trials: int
) -> NDArray[np.float64]:
    """Each hand's equity against two from `field`."""
    shares = np.empty(len(hands))
    with progress_bar(f"{variant.name} order", len(hands)) as advance:
        for index, hand in enumerate(hands):
            seats: list[KernelSeat] = [(hand[None], None), (field, None), (field, None)]
            sums = _kernel.sample_equity(game_code(variant), seats, (), trials, index)
            shares[index] = sums[2] / sums[0]
            advance(1)
    return shares


def class_order(variant: Variant) -> list[str]:
    hands = class_hands(variant)
    order = np.array(list(hands))
    for top, trials in ORDER_ROUNDS:
        combos = CLASS_COMBOS[order].cumsum()
        field = HOLDINGS[np.isin(CLASS_OF, order[combos <= top * combos[-1]])].astype(np.uint8)
        cards = np.array([hands[cell] for cell in order], dtype=np.uint8)
        order = order[np.argsort(-three_way_equities(cards, field, variant, trials), kind="stable")]
    return [CLASS_NAMES[cell] for cell in order]


def build_order() -> None:
    orders = {variant.name: " ".join(class_order(variant)) for variant in (HOLDEM, SHORT_DECK)}
    ORDER_FILE.write_text(json.dumps({"version": 1, **orders}, indent=1) + "\n", encoding="utf-8")


def omaha_patterns() -> tuple[NDArray[np.uint8], NDArray[np.intp], NDArray[np.intp]]:
    """Every hand, the first of each pattern, and each hand's pattern."""
    hands = np.array(list(combinations(range(52), 4)), dtype=np.uint8)
    # Hands that differ only by the names of their suits have the same sorted suit sets.
    bits = 1 << (hands >> 2).astype(np.int64)
    suit_sets = np.sort([(bits * (hands & 3 == suit)).sum(axis=1) for suit in range(4)], axis=0)
    keys = (suit_sets << 13 * np.arange(4)[:, None]).sum(axis=0)
    _, first, pattern_of = np.unique(keys, return_index=True, return_inverse=True)
    return hands, first, pattern_of


def save_omaha(name: str, patterns: NDArray[np.uint8], scores: NDArray[np.float64]) -> None:
    other = PLAYING if name == ALL_IN else ALL_IN
    order = patterns[np.argsort(-scores, kind="stable")]
    save_tables("omaha", {name: order, other: load_table("omaha", other)})


def build_omaha() -> None:
    hands, first, pattern_of = omaha_patterns()
    shares = np.zeros(len(first))
    for top, trials in OMAHA_ROUNDS:
        field = hands[shares[pattern_of] >= np.quantile(shares[pattern_of], 1 - top)]
        shares = three_way_equities(hands[first], field, OMAHA, trials)
    save_omaha(ALL_IN, hands[first], shares)


def build_playing() -> None:
    """A hand is worth the equity that it flops beyond what would fold to a bet."""
    hands, first, pattern_of = omaha_patterns()
    rng, counts = np.random.default_rng(0), np.bincount(pattern_of).astype(np.float64)
    # In random suits, so that together the patterns stand for the whole deck.
    shuffled = rng.permutation(len(hands))
    dealt = hands[shuffled[np.unique(pattern_of[shuffled], return_index=True)[1]]]
    worth, seen = np.zeros(len(first)), np.zeros(len(first))
    with progress_bar("omaha flops", PLAYING_FLOPS) as advance:
        for _ in range(PLAYING_FLOPS):
            flop = tuple(rng.permutation(52)[:3].tolist())
            chances = prospects(dealt, counts, flop, PLAYING_RIVALS)
            worth += np.maximum(chances - PLAYS_ON, 0)
            seen += chances > 0
            advance(1)
    # Only aces are ahead of everything when the stacks go in before the flop.
    aces = (dealt >> 2 == 12).sum(axis=1) >= 2
    save_omaha(PLAYING, hands[first], worth / seen + aces)


if __name__ == "__main__":
    builders = {
        "tables": build_tables,
        "order": build_order,
        "omaha": build_omaha,
        "playing": build_playing,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parts = parser.parse_args().parts or list(builders)
    if unknown := set(parts) - set(builders):
        parser.error(f"{unknown.pop()!r} is not a part: choose from {', '.join(builders)}")
    for part in parts:
        builders[part]()
        print(f"built {part}")
