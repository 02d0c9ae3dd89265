"""Card arithmetic beside eval7, xiapl and poker-equity: `python benchmarks/cards.py`.

Each function in `ROWS` first checks that both sides give the same answer. Nothing that is timed
here keeps results between calls, so every call is cold.
"""

import ctypes
from collections.abc import Callable
from itertools import combinations
from pathlib import Path

import eval7
import numpy as np
import poker_equity
from timing import Comparison, Work, compare, print_markdown
from xiapl import simulation
from xiapl.card import Card as XiaplCard
from xiapl.range import Range as XiaplRange
from xiapl.utils import cards_to_mask

from railbird.cards.card import DECK, parse_cards
from railbird.cards.holdings import live_mask
from railbird.equity.equity import equity
from railbird.equity.evaluate import rank_batch
from railbird.equity.potential import hand_metrics
from railbird.text import counted

HOLE, FLOP = parse_cards("AdQc"), parse_cards("3h4cJh")
ANY_HAND = [live_mask()]
TRIALS = 1_000_000


def _mask(cards: str) -> int:
    return cards_to_mask([XiaplCard.from_string(str(card)) for card in parse_cards(cards)])


def _options(trials: int | None = None) -> simulation.SimulationOptions:
    kinds = simulation.SimulationOptions
    options = kinds.mc_seeded(trials, 1) if trials else kinds.exact()
    options.threads = 1
    return options


def _xiapl_ranges(first: XiaplRange, second: XiaplRange, board: str) -> Callable[[], float]:
    mode, shown = simulation.RangeEquityMode.AggregateOnly, _mask(board)
    return lambda: (
        simulation.calculate_range_equity(
            first, second, shown, _options(), mode
        ).hero_aggregate_equity
    )


def _same_answer(task: str, *sides: Work, within: float = 1e-6) -> Comparison:
    ours, *others = (side.run() for side in sides)
    np.testing.assert_allclose(others, ours, atol=within, err_msg=task)
    return compare(task, *sides)


def range_against_range() -> Comparison:
    return _same_answer(
        "Exact equity, random against random on Qh7h2c",
        Work("", lambda: equity(["random", "random"], "Qh7h2c", exact=True, workers=1).equity[0]),
        Work("xiapl", _xiapl_ranges(XiaplRange.all(), XiaplRange.all(), "Qh7h2c")),
    )


def preflop_all_in() -> Comparison:
    holes = [_mask("AhKh"), _mask("QsQd")]
    return _same_answer(
        "Exact equity, AhKh against QsQd preflop",
        Work("", lambda: equity(["AhKh", "QsQd"], exact=True, workers=1).equity[0]),
        Work("xiapl", lambda: simulation.calculate_equity(holes, 0, _options()).players[0].equity),
    )


def potential_to_the_river() -> Comparison:
    return _same_answer(
        "Exact potential to the river, AdQc on 3h4cJh (the peer: plain equity)",
        Work("", lambda: hand_metrics(HOLE, FLOP, ANY_HAND, 2).ehs),
        Work("xiapl", _xiapl_ranges(XiaplRange.from_string("AdQc"), XiaplRange.all(), "3h4cJh")),
    )


def one_card_potential() -> Comparison:
    hole, flop = ([eval7.Card(str(card)) for card in cards] for cards in (HOLE, FLOP))
    unseen = [card for card in eval7.Deck().cards if card not in hole + flop]

    def enumerate_ppot() -> float:
        now = eval7.evaluate(hole + flop)
        turns = [([card], eval7.evaluate([*hole, *flop, card])) for card in unseen]
        gained = trailed = 0
        for a, b in combinations(unseen, 2):
            theirs = [a, b, *flop]
            rank = eval7.evaluate(theirs)
            before = (now > rank) + (now >= rank)
            for turn, ours in turns:
                if turn[0] is not a and turn[0] is not b:
                    rank = eval7.evaluate(theirs + turn)
                    after = (ours > rank) + (ours >= rank)
                    trailed += 2 - before
                    if after > before:
                        gained += after - before
        return gained / trailed

    return _same_answer(
        "Exact one-card potential, AdQc on 3h4cJh",
        Work("", lambda: hand_metrics(HOLE, FLOP, ANY_HAND, 1).ppot),
        Work("eval7", enumerate_ppot),
    )


def sampled_hand_against_range() -> Comparison:
    text = "22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo"
    hole, board = ([eval7.Card(str(card)) for card in cards] for cards in (HOLE, FLOP))
    theirs = eval7.HandRange(text)
    return _same_answer(
        "Sampled equity, a hand against a range on the flop, per trial",
        Work("", lambda: equity([HOLE, text], FLOP, trials=TRIALS, workers=1).equity[0], TRIALS),
        Work(
            "eval7", lambda: eval7.py_hand_vs_range_monte_carlo(hole, theirs, board, TRIALS), TRIALS
        ),
        within=0.005,
    )


def batch_ranking() -> Comparison:
    decks = np.tile(np.arange(52, dtype=np.uint8), (TRIALS, 1))
    batch = np.ascontiguousarray(np.random.default_rng(1).permuted(decks, axis=1)[:, :7])
    cards = [eval7.Card(str(card)) for card in DECK]
    hands = [[cards[index] for index in row] for row in batch[:100_000].tolist()]

    def loop() -> list[int]:
        return [eval7.evaluate(hand) for hand in hands]

    orders = [
        np.unique(ranks, return_inverse=True)[1]
        for ranks in (rank_batch(batch[: len(hands)]), loop())
    ]
    np.testing.assert_array_equal(*orders)
    return compare(
        "Seven-card ranking of a NumPy batch, per hand",
        Work("", lambda: rank_batch(batch), len(batch)),
        Work("eval7 in a loop", loop, len(hands)),
    )


def sampled_omaha() -> Comparison:
    hands, trials = ["AhKhQdJd", "9s9c8s7c"], TRIALS // 2
    holes, plo = [_mask(hand) for hand in hands], simulation.GameType.Plo

    def with_xiapl() -> float:
        return simulation.calculate_equity(holes, 0, _options(trials), game=plo).players[0].equity

    def with_poker_equity() -> float:
        sums = poker_equity.chunk_from_text("omaha", hands, samples=trials, seed=1, threads=1)
        return sums["share_sum"][0] / sums["weight_sum"]

    return _same_answer(
        "Sampled Omaha equity, two hands preflop, per trial",
        Work("", lambda: equity(hands, game="omaha", trials=trials, workers=1).equity[0], trials),
        Work("xiapl", with_xiapl, trials),
        Work("poker-equity", with_poker_equity, trials),
        within=0.005,
    )


def beside_ompeval(library: Path, others: int) -> Comparison:
    """`library` is your own build of OMPEval, with one more function, which uses one thread:

        extern "C" double sampled_equity(const char* ranges, uint64_t trials);

    The ranges are parted by spaces, and it returns the first one's equity.
    """
    sample = ctypes.CDLL(str(library.resolve())).sampled_equity
    sample.argtypes, sample.restype = (ctypes.c_char_p, ctypes.c_uint64), ctypes.c_double
    ranges, trials = ["AK,QQ+", *["random"] * others], 1 << 22
    return _same_answer(
        f"Sampled equity, `AK,QQ+` against {counted(others, 'random hand')}, per trial",
        Work("", lambda: equity(ranges, trials=trials, workers=1).equity[0], trials),
        Work("OMPEval", lambda: sample(" ".join(ranges).encode(), trials), trials),
        within=0.005,
    )


ROWS = (
    range_against_range,
    preflop_all_in,
    potential_to_the_river,
    one_card_potential,
    sampled_hand_against_range,
    batch_ranking,
    sampled_omaha,
)

if __name__ == "__main__":
    print_markdown(row() for row in ROWS)
