"""Separate random streams, each a function of the user's seed and of its place in the work."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

import numpy as np

from railbird.errors import UsageError


class Stream(IntEnum):
    DECK = 0
    SEATING = 1
    BOT = 2
    USER_CODE = 3


def derive_seed(seed: int, stream: Stream, *place: int) -> int:
    if seed < 0:
        raise UsageError(f"the seed cannot be {seed}: it takes whole numbers from 0")
    sequence = np.random.SeedSequence(seed, spawn_key=(int(stream), *place))
    return int(sequence.generate_state(1, np.uint64)[0] >> np.uint64(2))


def stream_rng(seed: int, stream: Stream, *place: int) -> np.random.Generator:
    return np.random.default_rng(derive_seed(seed, stream, *place))


@contextmanager
def seeded_globals(seed: int) -> Iterator[None]:
    """Seed `random` and `numpy.random`, which users' bots draw from, and restore them after."""
    before, numpy_before = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(before)
        np.random.set_state(numpy_before)
