"""The solver beside postflop-solver: `python benchmarks/solver.py --peer DRIVER`.

DRIVER is a program of your own around that library, with nothing added to its trees or merged. It
is called as `DRIVER BOARD OOP IP POT STACK BETS RAISES RAKE RAKE_CAP TARGET_PERCENT`, and prints
`{"cpu_seconds": ..., "iterations": ..., "bytes": ...}`: the time from reading the ranges to
meeting the target, the least of as many solves as fit in 0.3 s, and the library's `memory_usage`.

`--values` checks the cases' values, `--threads` the gain from a second core, and `--schedules`
compares ways to discount.
"""

import argparse
import json
import os
import random
import subprocess
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean, median
from time import perf_counter, process_time

import numpy as np
from timing import format_seconds

import railbird
from railbird.solver.strategies import StrategyPair, discounts

CASES = json.loads((Path(__file__).parents[1] / "tests/cases/solver.json").read_text("utf-8"))
KEYS = ("board", "oop", "ip", "pot", "stack", "bet", "raise", "rake", "rake_cap")
TARGET = 0.5
SHORTEST = 0.3


def solve(case, workers=1, **more):
    options = {key.replace("raise", "raise_"): case[key] for key in KEYS}
    return railbird.solve(**options, **{"target": TARGET, **more}, workers=workers)


def ours(case):
    times = []
    while sum(times) < SHORTEST:
        started = process_time()
        play = solve(case).play
        times.append(process_time() - started)
    held = sum(cells.nbytes for cells in play.cells) + play.scales.nbytes
    size = held + play.tree.kernel.bytes + play.working_bytes
    return {"cpu_seconds": min(times), "iterations": play.iterations, "bytes": size}


def theirs(case, driver):
    arguments = [driver, *(str(case[key]) for key in KEYS), str(TARGET)]
    return json.loads(
        subprocess.check_output(arguments, env={**os.environ, "RAYON_NUM_THREADS": "1"})
    )


def speed(driver, turns):
    print("| Case | Iterations | Peer's | CPU | Peer's | Ratio | Memory, of the peer's |")
    print("|---|---|---|---|---|---|---|")
    ratios = []
    for case in CASES:
        pairs = [(ours(case), theirs(case, driver)) for _ in range(turns)]
        ratios.append(median(peer["cpu_seconds"] / own["cpu_seconds"] for own, peer in pairs))
        own, peer = pairs[0]
        times = [
            format_seconds(median(run["cpu_seconds"] for run in side))
            for side in zip(*pairs, strict=True)
        ]
        cells = [case["name"], own["iterations"], peer["iterations"], *times]
        cells += [f"{ratios[-1]:.1f}×", f"{own['bytes'] / peer['bytes']:.0%}"]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
    print(f"Geometric mean: {geometric_mean(ratios):.1f}×")


def values():
    for case in CASES:
        solution = solve(case, workers=None, target=0.1)
        error = max(abs(own - known) for own, known in zip(solution.ev, case["ev"], strict=True))
        print(f"{case['name']}: off by {error / case['pot']:.3%} of the pot", flush=True)


def wall_seconds(case, workers=1):
    started = perf_counter()
    solve(case, workers)
    return perf_counter() - started


def threads(turns):
    """Two processes show what the machine allows: its cores may share a cache or a floor."""
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(wall_seconds, CASES[:2]))
        for case in (case for case in CASES if len(case["board"]) < 10):
            gains = []
            for _ in range(turns):
                alone, both = wall_seconds(case), wall_seconds(case, 2)
                gains.append((alone / both, 2 * alone / max(pool.map(wall_seconds, [case] * 2))))
            by_threads, by_processes = map(median, zip(*gains, strict=True))
            print(
                f"{case['name']}: threads {by_threads:.2f}×, processes {by_processes:.2f}×",
                flush=True,
            )


def discounted(alpha, beta, gamma, horizon=1000):
    """Brown and Sandholm's three powers. Each may be a pair, to slide between over the horizon."""

    def schedule(iteration):
        along, past = np.minimum(iteration / horizon, 1), np.maximum(iteration - 1, 1)
        a, b, g = (
            np.interp(along, (0, 1), np.broadcast_to(power, 2)) for power in (alpha, beta, gamma)
        )
        return past**a / (past**a + 1), past**b / (past**b + 1), np.cumprod((iteration / past) ** g)

    return schedule


SCHEDULES = {
    "Ours": discounts,
    "Plain: α 1.5, β 0, γ 2": discounted(1.5, 0, 2),
    "α 1 to 4, β −1 to −3, γ 30 to 25, over 1,000": discounted((1, 4), (-1, -3), (30, 25)),
    "The same, with γ 15 to 10": discounted((1, 4), (-1, -3), (15, 10)),
    "That, over 200": discounted((1, 4), (-1, -3), (15, 10), 200),
}


def schedules(seed):
    """On random boards, stacks and sizes, with the cases' ranges."""
    rng, deck = random.Random(seed), [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]

    def tree(cards):
        case = rng.choice(CASES[:4] if cards == 5 else CASES[5:7]) | {"rake": 0}
        case["board"], case["stack"] = (
            "".join(rng.sample(deck, cards)),
            case["pot"] * rng.choice([2, 3, 6]),
        )
        case["bet"] = rng.choice(["33%,75%,a", "50%,125%", "66%"])
        case["raise"] = rng.choice(["3x", "a"])
        return solve(case, iterations=1).play.tree

    def iterations(tree, schedule):
        play, counts = StrategyPair.fresh(tree, 1), []
        for target in (0.5, 0.1):
            while play.exploitability_percent > target:
                play.learn(target, play.iterations + 2 + play.iterations // 30, schedule=schedule)
            counts.append(play.iterations)
        return counts

    streets = [[tree(5) for _ in range(30)], [tree(4) for _ in range(10)]]
    print(
        "| Iterations | River, to 0.5% | To 0.1% | Turn, to 0.5% | To 0.1% |\n|---|---|---|---|---|"
    )
    for name, schedule in SCHEDULES.items():
        counts = [
            zip(*(iterations(one, schedule) for one in trees), strict=True) for trees in streets
        ]
        means = [f"{geometric_mean(column):.0f}" for columns in counts for column in columns]
        print(f"| {name} | {' | '.join(means)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="DRIVER")
    for flag in ("--values", "--threads", "--schedules"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--seed", type=int, default=7)
    asked = parser.parse_args()
    if not (asked.peer or asked.values or asked.threads or asked.schedules):
        parser.error("give --peer, --values, --threads or --schedules")
    if asked.peer:
        speed(asked.peer, asked.turns)
    if asked.values:
        values()
    if asked.threads:
        threads(asked.turns)
    if asked.schedules:
        schedules(asked.seed)


if __name__ == "__main__":
    main()
