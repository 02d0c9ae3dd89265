"""The learners' environments: their speed, and what the corrected reward is worth.

pip install ".[peers]"
python benchmarks/learning.py steps     # side by side with PettingZoo's no-limit hold'em
python benchmarks/learning.py reward    # the example's learner on each reward; 20 minutes
"""

import argparse
import runpy
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from time import process_time

import gymnasium
import numpy as np
from timing import Comparison, Work, compare, print_markdown

import railbird.rl
from railbird.interval import Estimate, Rate

EXAMPLE = Path(__file__).parents[1] / "examples" / "learning" / "train.py"
STEPS = 1000
REWARDS = ("won", "corrected")
LOOKS, STEPS_A_LOOK = 6, 20_480
SCORING_TABLES, SCORING_HANDS = 32, 100
SEEDS_APART = 1000  # A learner's tables take the seeds that follow its own.


def any_open(mask: np.ndarray, rng: Random) -> int:
    return rng.choice(mask.nonzero()[0].tolist())


def self_play(name: str, env) -> Work:
    """Only decisions count as steps. Deals and the agents' last looks are timed with them."""
    rng = Random(1)
    env.reset(seed=1)

    def run() -> None:
        left = STEPS
        while left:
            if not env.agents:
                env.reset()
            seen, _, over, _, _ = env.last()
            env.step(None if over else any_open(seen["action_mask"], rng))
            left -= not over

    return Work(name, run, STEPS)


def against_kettle(**options) -> Work:
    env, rng = gymnasium.make("railbird.rl:Holdem-v0", opponents=["kettle"], **options), Random(1)

    def run() -> None:
        for _ in range(STEPS):
            if env.step(any_open(env.unwrapped.action_masks(), rng))[2]:
                env.reset()

    env.reset(seed=1)
    return Work("Railbird", run, STEPS)


def speeds() -> Iterator[Comparison]:
    from pettingzoo.classic import texas_holdem_no_limit_v6 as peer

    for seats in (2, 6):
        ours = self_play("Railbird", railbird.rl.env(seats=seats))
        for name, make in (("`env`", peer.env), ("`raw_env`", peer.raw_env)):
            theirs = self_play(name, make(num_players=seats))
            yield compare(f"Self-play, {seats} seats", ours, theirs, turns=9)
    theirs = self_play("`env`", peer.env())
    yield compare("Against `kettle`, with his play", against_kettle(), theirs, turns=9)
    rich = against_kettle(features=["strength", "potential"], reward="corrected")
    yield compare("The same, as the example sets it", rich, theirs, turns=9)


def score(model, make_env: Callable, seed: int) -> tuple[float, np.ndarray]:
    """Its likeliest actions' bb/100 on deals that it has not seen, and each hand's two rewards."""
    tables = [make_env().unwrapped for _ in range(SCORING_TABLES)]
    seen = {table: table.reset(seed=seed + at)[0] for at, table in enumerate(tables)}
    left, results = dict.fromkeys(tables, SCORING_HANDS), []
    while playing := [table for table in tables if left[table]]:
        masks = np.array([table.action_masks() for table in playing])
        observations = np.array([seen[table] for table in playing])
        actions, _ = model.predict(observations, action_masks=masks, deterministic=True)
        for table, action in zip(playing, actions, strict=True):
            seen[table], reward, over, _, info = table.step(action)
            if over:
                results.append((info["won"], reward))
                seen[table], left[table] = table.reset()[0], left[table] - 1
    return 100 * np.mean(results, axis=0)[1], np.array(results)


def estimate(samples: np.ndarray) -> Estimate:
    rate = Rate()
    for sample in samples:
        rate.add(float(sample), 1)
    return Estimate.of(rate)


def steps_to_break_even(curves: np.ndarray) -> float:
    """Where the seeds' mean curve first reaches zero, between two looks; NaN if it never does."""
    mean = curves.mean(axis=0)
    look = int(np.argmax(mean >= 0))
    if look == 0:
        return STEPS_A_LOOK if mean[0] >= 0 else np.nan
    return STEPS_A_LOOK * (look + mean[look - 1] / (mean[look - 1] - mean[look]))


def reward_experiment(seeds: int) -> None:
    """A seed's two learners start from one network, and are scored on the same fresh deals."""
    example = runpy.run_path(str(EXAMPLE))
    curves, seconds, hands = np.zeros((2, seeds, LOOKS)), np.zeros(2), []
    for run in range(seeds):
        for side, reward in enumerate(REWARDS):
            model = example["make_model"](run * SEEDS_APART, reward)
            for look in range(LOOKS):
                started = process_time()
                model.learn(STEPS_A_LOOK, reset_num_timesteps=False)
                seconds[side] += process_time() - started
                fresh = (seeds + run * LOOKS + look) * SEEDS_APART
                curves[side, run, look], results = score(model, example["make_env"], fresh)
                hands.append(results)
            print(f"seed {run}, {reward}: {curves[side, run].round(1).tolist()}", flush=True)

    print("\n| Steps | `won` | `corrected` | Gain |\n|---|---|---|---|")
    rows = {f"{(look + 1) * STEPS_A_LOOK:,}": curves[:, :, look] for look in range(LOOKS)}
    for label, (won, corrected) in (rows | {"Mean of these": curves.mean(axis=2)}).items():
        cells = [str(estimate(samples)) for samples in (won, corrected, corrected - won)]
        print(f"| {label} | {' | '.join(cells)} |")
    for side, reward in enumerate(REWARDS):
        cost = 1e6 * seconds[side] / (seeds * LOOKS * STEPS_A_LOOK)
        steps = steps_to_break_even(curves[side])
        print(f"{reward}: breaks even after {steps:,.0f} steps, of {cost:.0f} µs with training")
    resampled = [curves[:, runs] for runs in np.random.default_rng(0).choice(seeds, (4000, seeds))]
    ratios = [steps_to_break_even(won) / steps_to_break_even(other) for won, other in resampled]
    low, high = np.quantile(ratios, [0.025, 0.975])
    print(f"The ratio of those steps, with the seeds resampled: {low:.2f} to {high:.2f} (95%)")
    plain, corrected = np.concatenate(hands).var(axis=0)
    print(f"A hand's variance is {plain / corrected:.2f} times smaller when corrected")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("section", choices=["steps", "reward"])
    parser.add_argument("--seeds", type=int, default=10, help="of the reward experiment")
    arguments = parser.parse_args()
    if arguments.section == "steps":
        print_markdown(speeds())
    else:
        reward_experiment(arguments.seeds)
