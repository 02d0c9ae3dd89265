"""Long kernel work, cut into parts: threads share them, and Ctrl-C gets in between them."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from railbird.equity.seats import Holdings, undealable
from railbird.errors import UsageError

MAX_TRIALS: Final = 10**11
_TRIALS_PER_PART: Final = 1 << 16
_FEWEST_USEFUL_DEALS: Final = 30
_SEED_SPACING: Final = 0x9E3779B97F4A7C15  # Keeps one seed's parts clear of the next seed's.

Progress: TypeAlias = Callable[[int], None]
"""Called with each further percent of the work that is done."""


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class KernelWork:
    """Sums that come in parts. The parts never depend on the workers, so neither do the sums."""

    parts: int
    run_part: Callable[[int], list[float]]

    def run(self, workers: int | None, progress: Progress | None = None) -> NDArray[np.float64]:
        if workers is not None and workers < 1:
            raise UsageError(f"workers must be 1 or more, not {workers}")
        sums = np.zeros(1)
        threads = min(workers or core_count(), self.parts)
        for done, part in enumerate(self._results(threads)):
            sums = sums + part
            if progress:
                progress(100 * (done + 1) // self.parts - 100 * done // self.parts)
        return sums

    def _results(self, threads: int) -> Iterator[list[float]]:
        if threads == 1:
            yield from map(self.run_part, range(self.parts))
            return
        from concurrent.futures import Future, ThreadPoolExecutor

        pool = ThreadPoolExecutor(threads)
        try:
            waiting: deque[Future[list[float]]] = deque()
            for part in range(self.parts):
                waiting.append(pool.submit(self.run_part, part))
                if len(waiting) > 4 * threads:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)
        finally:
            pool.shutdown(cancel_futures=True)


def sampling_job(
    sample: Callable[[int, int], list[float]], seats: Sequence[Holdings], trials: int, seed: int
) -> KernelWork:
    """`sample(trials, seed)` returns sums: first of the weights, then of their squares."""
    if not 1 <= trials <= MAX_TRIALS:
        raise UsageError(f"trials must be from 1 to {MAX_TRIALS:,}, not {trials:,}")

    def run_part(part: int) -> list[float]:
        size = min(_TRIALS_PER_PART, trials - part * _TRIALS_PER_PART)
        sums = sample(size, (int(seed) * _SEED_SPACING + part) % 2**64)
        # A handful of lucky deals would give an answer, but not an honest error for it.
        if part == 0 and sums[0] ** 2 <= sums[1] * min(_FEWEST_USEFUL_DEALS, size / 100):
            raise undealable(seats)
        return sums

    return KernelWork(-(-trials // _TRIALS_PER_PART), run_part)
