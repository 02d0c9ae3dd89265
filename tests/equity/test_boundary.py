"""The kernel answers or refuses whatever it is handed. The sanitizers' run leans on this."""

from random import Random

import numpy as np
import pytest

from railbird.equity import _kernel
from railbird.errors import UsageError


class Arguments:
    """Mostly sound values, so that a bad one gets past the checks before it."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.numbers = np.random.default_rng(seed)
        self.game = self.mostly(seed % 4, -1, 4)
        self.held = 4 if self.game == 1 else 2
        self.deck = self.random.sample(range(16 * (self.game > 1), 52), 36)

    def mostly(self, sound, *odd):
        return self.random.choice(odd) if self.random.random() < 0.06 else sound

    def cards(self, count):
        count = self.mostly(count, 0, 1, 6, 30)
        cards, self.deck = self.deck[:count], self.deck[count:]
        return self.mostly(cards, [*cards[1:], self.random.choice([-1, 0, 51, 52, 2**70, None])])

    def hole(self):
        return self.cards(self.held)

    def board(self, fewest=3):
        return self.cards(self.random.randint(fewest, 5))

    def lookahead(self):
        return self.mostly(self.random.randint(0, 2), -1, 3)

    def weights(self):
        weights = self.numbers.random(1326, dtype=np.float32) ** 30
        weights[self.random.randrange(1326)] = self.mostly(1, np.nan, np.inf, -1, 3e38)
        return self.mostly(weights, weights[:169], np.zeros_like(weights), weights[::-1])

    def seat(self):
        size = self.random.choice([0, 1, 2, 40])
        # Most of these rows repeat a card or leave the deck.
        wild = self.numbers.integers(self.random.choice([52, 256]), size=(size, self.held))
        sound = [self.random.sample(range(16, 52), self.held) for _ in range(size)]
        hands = np.array(self.mostly(sound, wild), dtype=np.uint8).reshape(size, self.held)
        weights = self.numbers.random(size) ** 40 + 1e-300
        return hands, self.mostly(self.random.choice([None, weights]), np.ones(3), weights * np.nan)

    def several(self, make, fewest):
        return [make() for _ in range(self.mostly(self.random.randint(fewest, 3), 0, 10, 11))]

    def seats(self):
        return self.several(self.seat, 2)

    def out(self, dtype):
        return np.zeros(self.mostly(1326, 0, 1325), dtype=dtype)

    def batch(self):
        width = self.mostly(self.held + self.random.randint(3, 5), 0, 4, 10)
        rows = np.array([self.deck[start : start + width] for start in range(3)], dtype=np.int64)
        rows[1:, :1] = self.mostly(rows[1:, :1], -1, 52, 256 + 7)
        return rows, np.zeros(self.mostly(3, 2), dtype=np.int16)


TABLES = np.ones((169, 2, 169), dtype=np.float32)
SAME_SUITS = [[0, 1, 2, 3]]
CALLS = {
    "rank_hand": lambda a: (a.hole(), a.board()),
    "rank_batch": Arguments.batch,
    "draws": lambda a: (a.hole(), a.board()),
    "standing": lambda a: (a.hole(), a.board()),
    "holding_ranks": lambda a: (a.board(), a.out(np.int16)),
    "holding_draws": lambda a: (a.board(), a.out(np.uint8)),
    "holding_outs": lambda a: (a.board(), a.out(np.float32)),
    "strengths_against": lambda a: (a.board(4), a.weights(), True, a.out(np.float32)),
    "weighted_mean": lambda a: (a.out(np.float32), a.weights(), a.board()),
    "class_equities": lambda a: (TABLES, a.weights(), a.out(np.float32)[:169]),
    "potential": lambda a: (a.hole(), a.board(), a.several(a.weights, 1), a.lookahead()),
    "nut_potential": lambda a: (a.hole(), a.board(), a.lookahead()),
    "random_equity": lambda a: (a.hole(), a.board(), a.random.randint(1, 11)),
    "sample_potential": lambda a: (a.seats(), a.board(), a.lookahead(), 20, 1, a.game % 2 == 0),
    "sample_equity": lambda a: (a.seats(), a.board(0), 20, 1),
    "showdown_shares": lambda a: (
        a.several(a.hole, 1),
        a.board(),
        a.cards(3),
        a.mostly(0, 20, -1),
        1,
    ),
    "enumerate_deals": lambda a: (a.seats(), a.board(), a.mostly(0, 9, 2**63), 5),
    "enumerate_boards": lambda a: (
        *(
            a.weights(),
            a.weights(),
            a.board(4),
            a.mostly(SAME_SUITS, [], [[0, 0, 0, 0]], [[7] * 4]),
        ),
        *(a.mostly(0, -1, 5000), 5000),
    ),
}


@pytest.mark.parametrize("name", CALLS)
def test_any_arguments_get_finite_numbers_or_an_error(name):
    answered = refused = 0
    for seed in range(250):
        arguments = Arguments(seed)
        given = CALLS[name](arguments)
        try:
            answer = getattr(_kernel, name)(arguments.game, *given)
        except (UsageError, TypeError):  # TypeError is the binding's word for a wrong shape.
            refused += 1
        else:
            answered += 1
            assert np.isfinite(given[-1] if answer is None else answer).all(), seed
    assert answered > 25 and refused > 10
