"""Measures the personas.

    python benchmarks/personas.py cast [--write]   statistics, and telling characters apart
    python benchmarks/personas.py styles           each style's statistics at a mixed table
    python benchmarks/personas.py skill            win rate at five levels of skill
    python benchmarks/personas.py games            Omaha and short deck against chumps
    python benchmarks/personas.py tells            how far a tell can be trusted
    python benchmarks/personas.py audit [HANDS...] groans and moods at the wildest table

`cast --write` rebuilds the statistics that ship with the cast. `audit` also counts the known cards
in each folder of recorded HANDS.
"""

import argparse
import json
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from railbird.arena.duplicate import Lineup, Rotations, seat_bots
from railbird.arena.match import match
from railbird.arena.stakes import Stakes
from railbird.arena.table import Table
from railbird.bots.files import preset_files
from railbird.bots.personas.cast import STATS_FILE, cast_names
from railbird.bots.personas.mood import LABELS
from railbird.bots.spec import BotSpec
from railbird.cards.variant import HOLDEM
from railbird.cli.output import progress_bar
from railbird.game.dealer import shuffled_deals
from railbird.game.rewind import turns
from railbird.history.sources import distinct_hands
from railbird.opponents.stats import STATISTICS, Tally
from railbird.study.audit import audit
from railbird.study.groans import GROANS, groans_at
from railbird.study.tells import tell_reliability

SEATS = 6
SAMPLE_HANDS = 500
FIELD = ["abacus", "granite", "wildfire", "magpie", "sheriff"]
WILDEST = ["granite", "barnacle", "wildfire", "magpie", "kettle", "firecracker"]


def sit(names: list[str], rng: np.random.Generator) -> dict[str, Tally]:
    """One fresh table plays 500 fresh deals, with a moving button."""
    seeds = rng.integers(2**32, size=SEATS).tolist()
    table = Table([BotSpec.parse(name) for name in names], names, seeds)
    setups = [Stakes().setup(names[turn:] + names[:turn]) for turn in range(SEATS)]
    deals = shuffled_deals(rng, SEATS, HOLDEM)
    for number in range(SAMPLE_HANDS):
        table.play(setups[number % SEATS], next(deals), number)
    return {name: table.observer.tally(name) for name in names}


def sample(names: list[str], hands: int, seed: int) -> dict[str, list[Tally]]:
    """Samples of 500 hands, at tables of those who have played least, in a random order."""
    rng = np.random.default_rng(seed)
    samples: dict[str, list[Tally]] = defaultdict(list)
    tables = max(hands // SAMPLE_HANDS, -(-len(names) // SEATS))
    with progress_bar("Tables", tables) as advance:
        for _ in range(tables):
            waiting = sorted(rng.permutation(names).tolist(), key=lambda name: len(samples[name]))
            for name, tally in sit(rng.permutation(waiting[:SEATS]).tolist(), rng).items():
                samples[name].append(tally)
            advance(1)
    return samples


def report(samples: dict[str, list[Tally]]) -> dict[str, dict]:
    totals = {name: sum(tallies, Tally()) for name, tallies in samples.items()}
    print(f"{'':20}{'hands':>7}" + "".join(f"{key:>13}" for key in STATISTICS))
    measured = {}
    for name in sorted(totals, key=lambda name: totals[name].rates()["vpip"]):
        rates = {key: round(rate or 0.0, 3) for key, rate in totals[name].rates().items()}
        measured[name] = {"hands": totals[name].hands, "stats": rates}
        print(f"{name:20}{totals[name].hands:7}" + "".join(f"{r:13.3f}" for r in rates.values()))
    return measured


def fingerprint(tally: Tally) -> list[float]:
    """The public statistics, each on a scale where its noise is about even."""
    return [
        np.arcsin(np.sqrt((hits + 0.5) / (chances + (hits if key == "af" else 0) + 1)))
        for key, (hits, chances) in tally.pairs().items()
    ]


def tell_apart(first: np.ndarray, second: np.ndarray) -> float:
    """How often a sample is nearer its own character's mean, each left out of the fit in turn."""
    right = 0
    for own, other in ((first, second), (second, first)):
        for held_out in range(len(own)):
            known = np.delete(own, held_out, axis=0)
            spread = known.var(axis=0) + other.var(axis=0)
            ours, theirs = [
                ((own[held_out] - group.mean(axis=0)) ** 2 / spread).sum()
                for group in (known, other)
            ]
            right += ours < theirs
    return right / (len(first) + len(second))


def measure_cast(options: argparse.Namespace) -> None:
    samples = sample(cast_names(), options.hands or 70_000, options.seed)
    measured = report(samples)
    if options.write:
        shipped = {"format": 1, "seed": options.seed, "cast": measured}
        STATS_FILE.write_text(json.dumps(shipped, indent=1) + "\n", encoding="utf-8")
    prints = {name: np.array([fingerprint(t) for t in found]) for name, found in samples.items()}
    if min(map(len, prints.values())) < 3:
        return
    pairs = sorted((tell_apart(prints[a], prints[b]), a, b) for a, b in combinations(prints, 2))
    print(f"\nTold apart from {SAMPLE_HANDS} hands: {np.mean([p[0] for p in pairs]):.1%}; hardest:")
    for rate, a, b in pairs[:5]:
        print(f"  {a} and {b}: {rate:.1%} of {len(prints[a]) + len(prints[b])} samples")


def measure_styles(options: argparse.Namespace) -> None:
    styles = [name for name, path in preset_files().items() if path.parent.name == "styles"]
    report(sample(styles, options.hands or 15_000, options.seed))


def show_win_rate(bot: str, field: list[str], hands: int, options: argparse.Namespace, game: str):
    with progress_bar(bot, hands) as advance:
        result = match(
            [bot, *field], hands, options.seed, workers=options.workers, game=game, progress=advance
        )
    hero = result.players[0]
    stats = "  ".join(f"{key} {hero.stats[key]:.2f}" for key in ("vpip", "pfr", "af", "wtsd"))
    print(f"{game} {bot:32} {hero.bb_per_100:+7.1f} ± {hero.ci95:.1f}  {stats}", flush=True)


def measure_skill(options: argparse.Namespace) -> None:
    for skill in options.levels:
        bot = f"{options.bot}@skill={skill:g}"
        show_win_rate(bot, options.field, options.hands or 90_000, options, "holdem")


def measure_games(options: argparse.Namespace) -> None:
    for game in ("omaha", "shortdeck"):
        show_win_rate("tight_aggressive", ["chump"] * 5, options.hands or 12_000, options, game)


def measure_tells(options: argparse.Namespace) -> None:
    for level in options.levels:
        tell = tell_reliability(
            f"{options.bot}@tell={level:g}", options.hands or 10_000, options.seed
        )
        found = f"{tell.with_sign:.0%} ± {tell.ci95:.0%} | {tell.without_sign:.0%}"
        print(f"| {level:g} | {tell.signs / tell.bets:.0%} of {tell.bets:,} | {found} |")


def recorded_groans(folder: Path) -> tuple[int, Counter]:
    hands, counts = 0, Counter()
    for replayed in distinct_hands([folder]):
        known = [(view, acted) for view, acted in turns(replayed.played) if view.hole and acted]
        found = {(groan.key, turn[0].seat) for turn in known for groan in groans_at(*turn)}
        hands += 1
        counts.update(key for key, _ in found)
    return hands, counts


def measure_audit(options: argparse.Namespace) -> None:
    hands = options.hands or 60_000
    with progress_bar("Hands", hands) as advance:
        found = audit(WILDEST, hands, options.seed, workers=options.workers, progress=advance)
    columns = {"cast": (hands, Counter({g.key: found.count([g.key]) for g in GROANS}))}
    columns |= {folder.name: recorded_groans(folder) for folder in options.folders}
    print(
        "| Per 100 hands |", " | ".join(f"{name}: {n:,}" for name, (n, _) in columns.items()), "|"
    )
    for groan in GROANS:
        rates = [f"{100 * counts[groan.key] / n:.2f}" for n, counts in columns.values()]
        print(f"| {groan.description} |", " | ".join(rates), "|")
    print("| All |", " | ".join(f"{100 * c.total() / n:.2f}" for n, c in columns.values()), "|")

    rotations = Rotations(Lineup(seat_bots(WILDEST, HOLDEM), Stakes()), options.seed, [(0,)])
    moods = Counter()
    for _ in rotations.cash_hands(hands // 10):
        moods.update(
            (name, chair.bot.mood.label) for name, chair in rotations.tables[0].chairs.items()
        )
    for name in WILDEST:
        print(name, *[f"{label} {moods[name, label] / (hands // 10):.0%}" for label in LABELS])


MEASURES = {
    "cast": measure_cast,
    "styles": measure_styles,
    "skill": measure_skill,
    "games": measure_games,
    "tells": measure_tells,
    "audit": measure_audit,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("folders", nargs="*", type=Path, metavar="HANDS")
    parser.add_argument("--hands", type=int, help="in all; for skill and games, in each match")
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--bot", default="loose_aggressive")
    parser.add_argument("--field", nargs="+", default=FIELD)
    parser.add_argument("--levels", nargs="+", type=float, default=[0, 0.25, 0.5, 0.75, 1])
    arguments = parser.parse_args()
    MEASURES[arguments.measure](arguments)
