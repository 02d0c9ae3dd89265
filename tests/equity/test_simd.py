import os
import subprocess
import sys

from railbird.equity import _kernel

LEVELS = ["portable", "avx2", "avx512"]
DIGEST = """
import hashlib, pickle, random
import numpy as np
from railbird.equity import _kernel
from railbird.cards.variant import HOLDEM, OMAHA, SHORT_DECK
from railbird.equity import board, equity, evaluate, percentile, potential, preflop

shuffler, results = random.Random(5), []
ranges = (np.random.default_rng(5).random((3, 1326)) ** 8).astype(np.float32)
for deal in range(120):
    game = (HOLDEM, SHORT_DECK)[deal % 2]
    cards = shuffler.sample(game.deck, 9)
    hole, shown = cards[:2], cards[4 : 7 + deal % 3]
    against = ranges[: 1 + deal % 5 // 2]
    results += [
        potential.hand_metrics(hole, shown, against, deal % 4 % 3, game).as_dict(),
        potential.omaha_metrics(cards[:4], shown, [0.3, 1], deal, trials=50).as_dict(),
        percentile.random_equity(hole, shown, 2 + deal % 9, game),
        board.strengths_against(shown, ranges[0], game),
        board.range_summary(shown, ranges[1], game),
        preflop.class_equities(ranges[deal % 3], game),
        evaluate.rank_batch([cards], OMAHA),
    ]
results.append(equity.equity(ranges[:2], "Qh7h2c", exact=True).equity)
results.append(equity.equity(ranges, trials=5000).equity)
print(_kernel.SIMD, hashlib.sha256(pickle.dumps(results)).hexdigest())
"""


def run_with(level, code):
    environment = {**os.environ, "RAILBIRD_SIMD": level}
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=False
    )


def test_every_instruction_set_gives_the_same_bits():
    levels = LEVELS[: LEVELS.index(_kernel.BEST_SIMD) + 1]
    used, digests = zip(*(run_with(level, DIGEST).stdout.split() for level in levels), strict=True)
    assert list(used) == levels
    assert len(set(digests)) == 1


def test_an_unknown_instruction_set_is_refused():
    assert "RAILBIRD_SIMD must be one" in run_with("mmx", "import railbird.equity._kernel").stderr
