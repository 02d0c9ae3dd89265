"""Rebuild g6's networks, `equity/data/blueprint.npz`, from nothing but the rules and the solver.

    python scripts/build_blueprint.py

It solves flops, fits what starting hands win on them, solves tables before the flop, and fits a
network to each. Every solve is saved in --work, so a stopped run goes on where it was.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The matrices are small, and each worker has a core.

import argparse
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from blueprint import learning, postflop, preflop, realisation
from platformdirs import user_cache_path

from railbird.arena.table import Table
from railbird.bots.policies.solved.network import TABLES
from railbird.bots.policies.solved.reads import SOUND_SEATS
from railbird.bots.spec import BotSpec
from railbird.cards.variant import HOLDEM
from railbird.equity.tables import save_tables
from railbird.game.dealer import shuffled_deals
from railbird.game.rules import Setup
from railbird.opponents.observer import Observer
from railbird.opponents.tendencies import DEFAULT_TENDENCIES
from railbird.workers.pool import Pool

Item = TypeVar("Item")

FLOPS_FOR_REALISATION = 600
HELD_OUT = 19
"""One solve in this many is kept from the fit, to score it."""
STRAYS = 0.12
"""The share of examples that are hands which a range seldom holds."""


def counted(label: str, items: Iterable[Item], count: int) -> Iterator[Item]:
    for done, item in enumerate(items, 1):
        if done % max(1, count // 20) == 0:
            print(f"{label}: {done:,} of {count:,}", file=sys.stderr, flush=True)
        yield item


def saved(solve: Callable[[int], Any], folder: Path, seed: int) -> Path:
    path = folder / f"{seed}.pickle"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".draft").write_bytes(pickle.dumps(solve(seed)))
        path.with_suffix(".draft").replace(path)
    return path


def fitted(task: tuple[str, list[Path], int]) -> dict[str, Any]:
    network, paths, steps = task
    random = np.random.default_rng(0)

    def examples(held_out: bool) -> Iterator[learning.Examples]:
        strays = 0 if held_out else STRAYS
        for path in paths:
            if (int(path.stem) % HELD_OUT == HELD_OUT - 1) == held_out:
                solved = pickle.loads(path.read_bytes())
                if network == "preflop":
                    for turn in solved:
                        yield from learning.preflop_examples(random, turn, strays)
                else:
                    for decision in solved.decisions:
                        yield from learning.postflop_examples(random, decision, strays)

    learner = learning.Learner(learning.gathered(examples(False)))
    for _ in counted(f"Fitting {network}", learner.fit(steps), steps):
        pass
    scores = learner.score(learning.gathered(examples(True)))
    print(f"Held out, {network}:", ", ".join(f"{name} {x:.4f}" for name, x in scores.items()))
    return learner.tables(network)


def own_rates(seats: int, hands: int = 6_000) -> list[float]:
    """What a tracker shows for solved play, at a table of nothing else."""
    names = [str(seat) for seat in range(seats)]
    spec, observer = BotSpec.parse("g6@effort=0,adaptive_mode=false"), Observer(1e6)
    table = Table([spec] * seats, names, range(seats), observer)
    setup = Setup.standard(names, [10_000] * seats)
    deals = shuffled_deals(np.random.default_rng(seats), seats, HOLDEM)
    for number, deal in zip(range(hands), deals, strict=False):
        table.play(setup, deal, number)
    return observer.table_tendencies().rates


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--flops", type=int, default=1000, help="to solve, each with 4 turns and 8 rivers")
    add("--tables", type=int, default=2400, help="to solve before the flop")
    add("--steps", type=int, default=160_000, help="of each network's fit")
    add("--work", type=Path, default=user_cache_path("railbird") / "blueprint")
    add("--workers", type=int, help="default: every core")
    options = parser.parse_args()
    if min(options.flops, options.tables, options.steps) < HELD_OUT:
        parser.error(f"--flops, --tables and --steps take {HELD_OUT} or more")

    with Pool(options.workers) as pool:

        def solved(name: str, solve: Callable[[int], Any], count: int) -> list[Path]:
            paths = pool.map(partial(saved, solve, options.work / name), range(count))
            return list(counted(f"Solving {name}", paths, count))

        flops = solved("flops", postflop.solve_flop, options.flops)
        values = realisation.fit(
            [pickle.loads(p.read_bytes()) for p in flops[:FLOPS_FOR_REALISATION]]
        )
        tables = solved("tables", partial(preflop.solve_table, fitted=values), options.tables)
        fits = [("preflop", tables, options.steps), ("postflop", flops, options.steps)]
        first, second = pool.map(fitted, fits)
        # Counting its rates takes a bot that plays, though one that has no use for them.
        unused = [DEFAULT_TENDENCIES.rates] * len(SOUND_SEATS)
        save_tables(TABLES, {**first, **second, "rates": unused})
        rates = list(pool.map(own_rates, SOUND_SEATS))
    save_tables(TABLES, {**first, **second, "rates": rates})


if __name__ == "__main__":
    main()
