"""Times our code and a peer's in turns, so that both meet the same machine."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median
from time import process_time

import numpy as np

_SHORTEST_TURN = 0.05  # Seconds. Quicker work is repeated, to rise above the clock's grain.


@dataclass(frozen=True)
class Work:
    """Something to time. One call of `run` does `count` of whatever is being compared."""

    name: str
    run: Callable[[], object]
    count: int = 1


@dataclass(frozen=True)
class Comparison:
    """One row of a benchmark, in CPU seconds for each unit of work."""

    task: str
    peer: str
    ours: float
    theirs: float
    ratio: float
    """How many times as fast we are: the median over the turns."""

    def cells(self) -> list[str]:
        times = [format_seconds(self.ours), f"{self.peer}, {format_seconds(self.theirs)}"]
        ratio = f"{self.ratio:,.{1 if self.ratio >= 1 else 2}f}"
        return [self.task, *times, ratio]


def cpu_seconds(work: Work) -> float:
    """The CPU time of one unit of work. All threads count, so more cores are no advantage."""
    calls, started = 0, process_time()
    while (spent := process_time() - started) < _SHORTEST_TURN:
        work.run()
        calls += 1
    return spent / calls / work.count


def compare(task: str, ours: Work, *peers: Work, turns: int = 5) -> Comparison:
    """Time each side in turn after a warm-up, and report against the fastest peer."""
    sides = (ours, *peers)
    for work in sides:
        work.run()
    our_times, *peer_times = zip(
        *([cpu_seconds(work) for work in sides] for _ in range(turns)), strict=True
    )
    peer, times = min(zip(peers, peer_times, strict=True), key=lambda pair: median(pair[1]))
    ratio = median(theirs / mine for mine, theirs in zip(our_times, times, strict=True))
    return Comparison(task, peer.name, median(our_times), median(times), ratio)


def format_seconds(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def print_markdown(rows: Iterable[Comparison]) -> None:
    """A table for the docs, each row printed as soon as it is measured."""
    print("| Work, one core | Railbird | Peer | Times as fast |\n|---|---|---|---|")
    for row in rows:
        print(f"| {' | '.join(row.cells())} |", flush=True)


def waiting(seconds: list[float]) -> str:
    middle, rare, longest = 1000 * np.quantile(seconds, [0.5, 0.99, 1])
    return f"{len(seconds):,} waits; median {middle:.1f} ms, 99% {rare:.0f}, longest {longest:.0f}"
