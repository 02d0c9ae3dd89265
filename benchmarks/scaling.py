"""Workers, memory and start-up, on Unix with two idle cores: `python benchmarks/scaling.py`."""

import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter

from railbird.arena.bench import DEFAULT_TABLE

HANDS = 60_000
_MATCH = """
import resource, sys
from railbird import match
hands, workers = map(int, sys.argv[1:3])
seconds = match(sys.argv[3:], hands, workers=workers).seconds
print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_LEAST_COMMAND = """
import numpy, typer
def command(seed: int = 0): pass
typer.run(command)
"""
_STARTS = {
    "Python importing NumPy and Typer": ["-c", "import numpy, typer"],
    "The same, with Typer parsing one option": ["-c", _LEAST_COMMAND],
    "`railbird --help`": ["-m", "railbird", "--help"],
    "`railbird equity AhKh QsQd`": ["-m", "railbird", "equity", "AhKh", "QsQd"],
}

Row = tuple[str, str]


def timed_match(hands: int, workers: int) -> tuple[float, float]:
    """In a fresh process: the seconds, workers' start included, and the largest worker's MB."""
    command = [sys.executable, "-c", _MATCH, str(hands), str(workers), *DEFAULT_TABLE]
    seconds, peak = map(float, subprocess.check_output(command).split())
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def worker_memory(hands: int = HANDS) -> Iterator[Row]:
    many = 10 * hands
    (_, memory), (_, later_memory) = timed_match(hands, 2), timed_match(many, 2)
    yield f"A worker's peak memory, {hands:,} hands", f"{memory:.0f} MB"
    growth = f"{later_memory:.0f} MB ({later_memory / memory - 1:+.0%})"
    yield f"A worker's peak memory, {many:,} hands", growth


def two_workers(hands: int = 3 * HANDS, turns: int = 3) -> Iterator[Row]:
    """Beside what two cores give this work when nothing is shared: two separate half matches."""
    gains, ceilings = [], []
    for _ in range(turns):
        alone, _ = timed_match(hands, 1)
        gains.append(alone / timed_match(hands, 2)[0])
        with ThreadPoolExecutor(2) as threads:
            halves = threads.map(timed_match, [hands // 2] * 2, [1] * 2)
            ceilings.append(alone / max(seconds for seconds, _ in halves))
    yield f"Two workers against one, {hands:,} hands", f"{median(gains):.2f}×"
    yield "Two separate processes, with half of the hands each", f"{median(ceilings):.2f}×"


def start_up(turns: int = 9) -> Iterator[Row]:
    times: dict[str, list[float]] = {name: [] for name in _STARTS}
    for _ in range(turns):
        for name, arguments in _STARTS.items():
            started = perf_counter()
            subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
            times[name].append(perf_counter() - started)
    for name, seconds in times.items():
        yield name, f"{1000 * median(seconds):.0f} ms"


def main() -> None:
    print("| Measure | Result |\n|---|---|")
    for rows in (worker_memory, two_workers, start_up):
        for row in rows():
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
