"""Can compare and sweep be trusted? Every figure in docs/{compare,sweep,tournaments}.md.

python benchmarks/verdicts.py                 # all; the exit status is 1 if a check fails
python benchmarks/verdicts.py coverage bias   # some
"""

import argparse
import sys
from collections.abc import Iterator

from railbird.arena.comparing.compare import compare, win_rate
from railbird.arena.comparing.field import gather_fields
from railbird.arena.comparing.matchup import in_field
from railbird.arena.comparing.rounds import plan_rounds, play_rounds
from railbird.arena.structure import find_structure
from railbird.bots.spec import BotSpec
from railbird.interval import Estimate, Rate
from railbird.tuning.sweeping.sweep import sweep
from railbird.workers.pool import Pool

Checks = Iterator[tuple[bool, str]]

COMPARISONS = 200
MOODY = "kettle"
"""It mixes its play, and tilts, so that its hands are not independent."""


def coverage(workers: int | None) -> Checks:
    """A bot against itself, with other random numbers: the true difference is 0."""
    for name, most, settings in (
        ("one look", 0.98, {"hands": 1200}),
        ("--until", 1.0, {"hands": 2000, "sitting": 25, "until": True}),
    ):
        results = [
            compare(MOODY, MOODY, seed=seed, independent=True, workers=1, **settings)
            for seed in range(COMPARISONS)
        ]
        covered = sum(result.verdict == "undecided" for result in results)
        yield (
            0.92 <= covered / COMPARISONS <= most,
            f"{name}: the interval covers 0 in {covered} of {COMPARISONS} comparisons",
        )


def bias(workers: int | None) -> Checks:
    """The luck that is taken out must average 0."""
    for sng, length in ((None, 60_000), ("sng_6max", 400)):
        [field] = gather_fields("mixed", structure=sng and find_structure(sng))
        matchups = [in_field([BotSpec.parse("g48")], field)]
        raw, won, luck = Rate(), Rate(), Rate()
        with Pool(workers) as pool:
            for [sample] in play_rounds(pool, matchups, plan_rounds(matchups, length, 1, None)):
                raw.add(sample.raw[0], sample.plays)
                won.add(sample.won[0], sample.plays)
                luck.add(sample.raw[0] - sample.won[0], sample.plays)
        measure = matchups[0].units
        yield (
            Estimate.of(luck).sign == 0,
            f"g48 in mixed, {length:,} {measure.plays}: raw {Estimate.of(raw)}, corrected "
            f"{Estimate.of(won)}, luck {Estimate.of(luck)} {measure.unit}",
        )


def variance(workers: int | None) -> Checks:
    for field in ("mixed", None):
        for reruns in (3, 0):
            found = compare("g48", "gen3", 24_000, 1, field=field, reruns=reruns, workers=workers)
            yield (
                not reruns or found.variance_reduction >= 5,
                f"g48 against gen3, {found.tables[0]}, --reruns {reruns}: "
                f"{found.variance_reduction:.1f} times fewer hands "
                f"({found.difference} bb/100; {found.reruns:,} reruns; {found.seconds:.0f} s)",
            )


def spoiled(workers: int | None) -> Checks:
    shipped = BotSpec.parse("g48").values["bet_base"]
    study = sweep(
        "g48@bet_base=0.99",
        ["bet_base"],
        field="chumps@seats=2",
        trials=12,
        hands=1200,
        workers=workers,
    )
    found = study.winner["bet_base"]
    yield (
        study.confirmation.verdict == "a" and abs(found - shipped) < abs(found - 0.99),
        f"bet_base, spoiled from {shipped} to 0.99, came back to {found}: "
        f"{study.confirmation.difference} bb/100 in {study.confirmation.hands:,} fresh hands",
    )


def sit_and_go(workers: int | None) -> Checks:
    found = win_rate(
        "g48", seed=1, field="personas", sng="sng_9max", tournaments=1000, workers=workers
    )
    yield found.sign > 0, f"g48 against personas, 1,000 of sng_9max: {found} % ROI"


def short_stacks(workers: int | None) -> Checks:
    """What push-or-fold and ICM add to a bot's cash game."""
    plain = "g48@sng_push_bb=0,icm_awareness=0"
    found = compare(
        "g48",
        plain,
        seed=2,
        field="personas",
        sng="sng_9max_turbo",
        tournaments=1000,
        workers=workers,
    )
    yield found.verdict != "b", str(found).splitlines()[0]


SECTIONS = {f.__name__: f for f in (coverage, bias, variance, spoiled, sit_and_go, short_stacks)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    if unknown := set(given.sections) - set(SECTIONS):
        parser.error(f"unknown section {unknown.pop()}")
    failed = False
    for name in given.sections or SECTIONS:
        for passed, line in SECTIONS[name](given.workers):
            print(f"{'ok  ' if passed else 'FAIL'} {name}: {line}", flush=True)
            failed |= not passed
    sys.exit(failed)


if __name__ == "__main__":
    main()
