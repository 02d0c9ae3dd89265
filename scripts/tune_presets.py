"""Tune g47's tree and g48's formula with equal effort, and write the values into their presets.

    python scripts/tune_presets.py g47 g48

Each is a `sweep` of twelve parameters, from the same starting values whatever the preset holds now.
"""

import argparse
import re
from pathlib import Path

from railbird import compare
from railbird.bots.files import load_preset
from railbird.tuning.sweeping.sweep import sweep

PRESETS = Path(__file__).parents[1] / "src" / "railbird" / "bots" / "presets"
MARK = "# Written by scripts/"
SEED = 100
# Weak players give away so much that they would drown the other fields.
FIELDS = (
    "g45s",
    "gen3s@seats=2",
    "personas@stack=200",
    "personas@seats=2,stack=20",
    "mixed@seats=9,stack=50,weight=0.3",
)
# The starting value, and the bounds.
AXES = {
    "g47": {
        "bet_flop_base": (0.15, 0.1, 0.75),
        "bet_turn_base": (0.40, 0.3, 0.8),
        "bet_river_base": (0.47, 0.4, 0.85),
        "conti_fold_thresh": (0.25, 0.1, 0.6),
        "semi_bluff_ppot": (0.22, 0.1, 0.35),
        "fold_freq_multiplier": (0.625, 0.4, 1.2),
        "bluff_opp_hs_max": (0.70, 0.55, 0.9),
        "raise_base": (0.80, 0.7, 0.95),
        "call_base": (0.40, 0.15, 0.5),
        "call_w_pot_odds": (0.25, 0.05, 0.35),
        "bet_value_fraction": (0.67, 0.45, 1.0),
        "bet_bluff_fraction": (0.40, 0.3, 0.8),
    },
    "g48": {
        "bet_base": (0.55, 0.3, 0.75),
        "bet_river_base": (0.70, 0.5, 0.85),
        "fold_equity_weight": (0.8, 0.3, 1.8),
        "draw_ppot": (0.15, 0.08, 0.25),
        "fold_freq_mult": (0.625, 0.4, 1.2),
        "bluff_hs_max": (0.05, 0.02, 0.4),
        "raise_base": (0.88, 0.7, 0.95),
        "call_base": (0.30, 0.12, 0.45),
        "call_bs_weight": (0.25, 0.05, 0.35),
        "looseness_weight": (0.4, 0.0, 0.8),
        "sizing_base": (0.50, 0.35, 0.9),
        "bluff_size": (0.40, 0.3, 0.8),
    },
}

# These fields reward play that any person would punish. Without these values, set after the sweep,
# g47 checks a nut draw and g48 bluffs three streets with a pair (tests/bots/test_hand_replays.py).
CORRECTIONS = {
    "g47": {"semi_bluff_hs": 0.7},
    "g48": {"fold_equity_weight": 1.0, "bluff_hs_max": 0.08},
}


def overrides(preset: str, values: dict[str, float]) -> str:
    return f"{preset}@" + ",".join(f"{name}={value}" for name, value in values.items())


def write_values(preset: str, script: str, note: str, values: dict[str, float]) -> None:
    """Replace the values that this script wrote. Such blocks stand last in a preset's file."""
    path = PRESETS / f"{preset}.toml"
    head, *blocks = path.read_text(encoding="utf-8").split(MARK)
    head = re.sub(rf"^({'|'.join(values)}) = .*\n", "", head, flags=re.M)
    by_script = {block.partition("\n")[0]: block for block in blocks}
    lines = [f"{name} = {round(value, 3)}" for name, value in values.items()]
    by_script[script] = "\n".join([script, f"# {note}", *lines])
    parts = [head.rstrip(), *(MARK + block.rstrip() for block in by_script.values())]
    path.write_text("\n\n".join(parts) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="+", choices=AXES)
    parser.add_argument("--studies", type=Path, default=Path("sweeps"), help="to resume from")
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    for preset in arguments.presets:
        axes = AXES[preset]
        declared = load_preset(preset).declared
        uncorrected = {name: declared[name].default for name in CORRECTIONS[preset]}
        start = overrides(preset, uncorrected | {name: axis[0] for name, axis in axes.items()})
        study = sweep(
            start,
            [f"{name}={low}:{high}" for name, (_, low, high) in axes.items()],
            field=FIELDS,
            study=arguments.studies / f"{preset}.json",
            workers=arguments.workers,
            trials=40,
            hands=2700,
            sitting=100,
            confirm_hands=10_800,
            seed=SEED,
        )
        values = {name: round(value, 3) for name, value in study.winner.items()}
        values |= CORRECTIONS[preset]
        tuned, workers = overrides(preset, values), arguments.workers
        gain = compare(tuned, start, 10_800, SEED, field=FIELDS, sitting=100, workers=workers)
        note = f"It gained {gain.difference} bb/100 over its start, in {gain.hands:,} fresh hands."
        print(preset, note, values)
        write_values(preset, Path(__file__).name, note, values)


if __name__ == "__main__":
    main()
