"""Tune g5 to win from several fields and to lose little to the probe, and write its preset.

    python scripts/tune_g5.py

`sweep` scores by win rate alone, which would trade balance away. This runs CMA-ES on both. The
candidates of one generation share their deals, and each generation has new ones.
"""

import argparse
from pathlib import Path
from statistics import fmean

import numpy as np
from cmaes import SepCMA
from tune_presets import write_values

from railbird import exploit, win_rate
from railbird.bots.files import load_preset
from railbird.workers.pool import Pool

SEED = 200
FIELDS = (
    "g48@seats=2",
    "gen3s@seats=2",
    "g47@seats=2,stack=25,weight=0.5",
    "g45s@weight=2",
    "personas@stack=200,weight=0.5",
    "mixed@seats=9,stack=50,weight=0.2",
)
HANDS = 540
PROBE_HANDS = 300
PROBE_WEIGHT = 0.25
"""What a chip lost to the probe counts for, beside one won from the fields."""
POPULATION = 40
# Each starts from its declared default, and is first tried about this far from it.
STEPS = {
    "stranger_doubt": 0.03,
    "least_doubt": 0.015,
    "big_bet_doubt": 0.07,
    "least_defence": 0.15,
    "open_score_late": 0.06,
    "open_score_heads_up": 0.08,
    "open_size": 0.25,
    "realised_base": 0.06,
    "three_bet_equity": 0.03,
    "four_bet_width": 0.03,
    "preflop_bluffs": 0.2,
    "preflop_lean": 1.5,
    "flop_size": 0.12,
    "turn_size": 0.14,
    "river_size": 0.16,
    "sticky_size": 0.3,
    "flop_value": 0.08,
    "turn_value": 0.07,
    "river_value": 0.07,
    "raise_value": 0.06,
    "trap_share": 0.12,
    "trap_last": 0.08,
    "trap_aggressor": 0.2,
    "slow_play": 0.2,
    "flop_bluffs": 0.9,
    "turn_bluffs": 0.5,
    "river_bluffs": 0.25,
    "raise_bluffs": 0.3,
    "bluff_lean": 2.5,
    "equity_leak": 0.1,
    "defence": 0.09,
}


def values_at(point: np.ndarray) -> dict[str, float]:
    declared = load_preset("g5").declared
    values = {}
    for (name, step), distance in zip(STEPS.items(), point.tolist(), strict=True):
        one = declared[name]
        values[name] = round(min(max(one.default + step * distance, one.low), one.high), 4)
    return values


def play(trial: tuple[dict[str, float], int]) -> tuple[float, float]:
    """What a candidate wins from the fields, and what the probe wins from it."""
    values, seed = trial
    bot = "g5@" + ",".join(f"{name}={value}" for name, value in values.items())
    won = win_rate(bot, HANDS, seed, field=FIELDS, sitting=HANDS // 2, workers=1)
    probed = exploit(bot, PROBE_HANDS, seed, sitting=PROBE_HANDS // 2, workers=1)
    return won.mean, probed.bb_per_100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    search = SepCMA(np.zeros(len(STEPS)), 1.0, seed=SEED, population_size=POPULATION)
    centres = []
    with Pool(arguments.workers) as pool:
        for generation in range(arguments.generations):
            points = [search.ask() for _ in range(POPULATION)]
            results = list(pool.map(play, [(values_at(one), SEED + generation) for one in points]))
            losses = [PROBE_WEIGHT * probed - won for won, probed in results]
            search.tell(list(zip(points, losses, strict=True)))
            centres.append(np.mean([points[at] for at in np.argsort(losses)[: POPULATION // 2]], 0))
            won, probed = map(fmean, zip(*results, strict=True))
            print(f"{generation + 1}: wins {won:.0f}, the probe {probed:.0f}", flush=True)
    # Noise moves any one generation's centre further than it moves the mean of several.
    values = values_at(np.mean(centres[len(centres) // 2 :], 0))
    note = f"The mean of the later half of {len(centres)} generations."
    write_values("g5", Path(__file__).name, note, values)


if __name__ == "__main__":
    main()
