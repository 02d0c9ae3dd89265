"""Tune the presets' own values for Omaha and short deck, and write them into the presets.

    python scripts/tune_games.py                     # all three, in about 15 minutes of one core
    python scripts/tune_games.py g48-omaha           # g5 plays Omaha by these values too

Each is CMA-ES from fixed starting values. Every generation is saved, so a stopped run resumes.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from cmaes import SepCMA
from tune_presets import write_values

from railbird import win_rate
from railbird.arena.comparing.field import Field, find_field, gather_fields
from railbird.bots.spec import BotSpec
from railbird.cards.variant import find_variant
from railbird.files import write_whole
from railbird.workers.pool import Pool

SEED = 300
HANDS, SITTING = 480, 80
POPULATION = 12
REACH = 1.5
"""In steps. Further out, these fields reward play that any person would punish."""
# The starting value, and the step.
AXES = {
    "g48-omaha": {
        "cold_call_share": (0.75, 0.12),
        "blind_defence_share": (1.5, 0.3),
        "three_bet_share": (0.25, 0.04),
        "defend_share": (0.8, 0.1),
        "bet_base": (0.55, 0.06),
        "bet_river_base": (0.74, 0.06),
        "fold_equity_weight": (0.3, 0.12),
        "bluff_share": (0.5, 0.2),
        "bluff_fold_min": (0.4, 0.08),
        "early_raise": (0.24, 0.05),
        "multiway_margin": (0.05, 0.015),
        "later_bets": (0.09, 0.02),
        "overfold_bluffs": (0.45, 0.08),
        "sizing_base": (0.72, 0.08),
    },
    "g48-shortdeck": {
        "cold_call_share": (0.6, 0.12),
        "blind_defence_share": (1.5, 0.3),
        "three_bet_share": (0.2, 0.05),
        "bet_base": (0.39, 0.04),
        "bet_river_base": (0.78, 0.06),
        "fold_equity_weight": (1.0, 0.1),
        "draw_ppot": (0.16, 0.04),
        "draw_equity": (0.8, 0.12),
        "raise_base": (0.85, 0.04),
        "call_base": (0.39, 0.04),
        "overfold_bluffs": (0.45, 0.08),
        "sizing_base": (0.5, 0.12),
    },
    "g5-shortdeck": {
        "open_score_late": (0.45, 0.07),
        "open_score_heads_up": (0.25, 0.1),
        "realised_base": (0.84, 0.05),
        "three_bet_equity": (0.51, 0.025),
        "big_bet_doubt": (0.16, 0.05),
        "flop_size": (0.45, 0.12),
        "turn_size": (0.65, 0.12),
        "flop_value": (0.5, 0.07),
        "turn_value": (0.54, 0.06),
        "raise_value": (0.67, 0.05),
        "slow_play": (0.35, 0.12),
        "flop_bluffs": (2.8, 0.8),
        "equity_leak": (0.08, 0.05),
        "defence": (1.0, 0.1),
    },
}


def bot_at(job: str, point: list[float]) -> tuple[BotSpec, dict[str, float]]:
    preset, game = job.split("-")
    values = {
        f"{game}.{name}": round(start + step * min(max(distance, -REACH), REACH), 3)
        for (name, (start, step)), distance in zip(AXES[job].items(), point, strict=True)
    }
    return BotSpec.parse(preset).overridden(values), values


def start_of(job: str) -> BotSpec:
    return bot_at(job, [0.0] * len(AXES[job]))[0]


def fields_of(job: str) -> list[Field]:
    """Characters, and the bot itself as it starts, which punishes what they let pass."""
    game = find_variant(job.split("-")[1])
    other = {"ante": 1, "button_blind": True, "weight": 0.3} if game.lowest_rank else {"stack": 50}
    return [
        find_field("personas", game),
        *gather_fields(None, [start_of(job)], game, seats=2),
        *gather_fields(None, [start_of(job)] * 3, game, **other),
    ]


def play(trial: tuple[str, list[float], int]) -> float:
    job, point, seed = trial
    bot, fields = bot_at(job, point)[0], fields_of(job)
    return win_rate(bot, HANDS, seed, field=fields, sitting=SITTING, workers=1).mean


def tune(job: str, generations: int, saved: Path, workers: int | None) -> None:
    # The search is seeded, so the win rates alone take it back to where it stopped.
    plan = json.dumps([AXES[job], SEED, HANDS, SITTING, POPULATION, REACH])
    earlier = json.loads(saved.read_text("utf-8")) if saved.exists() else {}
    played: list[list[float]] = earlier.get(plan, [])
    search = SepCMA(np.zeros(len(AXES[job])), 1.0, seed=SEED, population_size=POPULATION)
    centres = []
    with Pool(workers) as pool:
        for generation in range(generations):
            points = [search.ask() for _ in range(POPULATION)]
            if generation == len(played):
                trials = [(job, point.tolist(), SEED + generation) for point in points]
                played.append(list(pool.map(play, trials)))
                write_whole(saved, json.dumps({plan: played}))
            losses = [-won for won in played[generation]]
            search.tell(list(zip(points, losses, strict=True)))
            centres.append(np.mean([points[at] for at in np.argsort(losses)[: POPULATION // 2]], 0))
            print(f"{job} {generation + 1}: wins {-np.mean(losses):.0f}", flush=True)
    values = bot_at(job, np.mean(centres[len(centres) // 2 :], 0).tolist())[1]
    note = f"The mean of the later half of {generations} generations."
    print(job, note, values)
    write_values(job.split("-")[0], f"{Path(__file__).name} {job}", note, values)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"of {', '.join(AXES)}")
    parser.add_argument("--generations", type=int, default=5)
    parser.add_argument("--studies", type=Path, default=Path("sweeps"), help="to resume from")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    if unknown := set(arguments.jobs) - set(AXES):
        parser.error(f"{unknown.pop()!r} is not a job: choose from {', '.join(AXES)}")
    if arguments.generations < 1:
        parser.error("--generations takes 1 or more")
    arguments.studies.mkdir(parents=True, exist_ok=True)
    for job in arguments.jobs or AXES:
        tune(job, arguments.generations, arguments.studies / f"{job}.json", arguments.workers)


if __name__ == "__main__":
    main()
