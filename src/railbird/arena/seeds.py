"""Separate random streams, each a function of the user's seed and of its place in the work."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

import numpy as np

from railbird.bots.code import printing_aside
from railbird.bots.programs.lifetime import programs_stopped
from railbird.errors import UsageError


class Stream(IntEnum):
    DECK = 0
    SEATING = 1
    BOT = 2
    USER_CODE = 3
    ROUND = 4
    SWEEP = 5
    LUCK = 6


def derive_seed(seed: int, stream: Stream, *place: int) -> int:
    if seed < 0:
        raise UsageError(f"the seed cannot be {seed}: it takes whole numbers from 0")
    sequence = np.random.SeedSequence(seed, spawn_key=(int(stream), *place))
    return int(sequence.generate_state(1, np.uint64)[0] >> np.uint64(2))


def stream_rng(seed: int, stream: Stream, *place: int) -> np.random.Generator:
    return np.random.default_rng(derive_seed(seed, stream, *place))


def seed_globals(seed: int) -> None:
    """Seed `random` and `numpy.random`, which users' bots draw from."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


@contextmanager
def users_code(seed: int) -> Iterator[None]:
    """While users' bots play: seed the global generators, and keep what they print out of ours.

    The programs that sit down inside it stop at its end.
    """
    before, numpy_before = random.getstate(), np.random.get_state()
    seed_globals(seed)
    try:
        with printing_aside(), programs_stopped():
            yield
    finally:
        random.setstate(before)
        np.random.set_state(numpy_before)
