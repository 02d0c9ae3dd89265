"""Can compare and sweep be trusted? Every figure on their pages, and on that of sit-and-gos.

python benchmarks/verdicts.py                 # all; the exit status is 1 if a check fails
python benchmarks/verdicts.py coverage bias   # some
"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from time import process_time

from railbird.arena.comparing.compare import compare, win_rate
from railbird.arena.comparing.field import find_field, gather_fields
from railbird.arena.comparing.matchup import head_to_head, in_field
from railbird.arena.comparing.rounds import plan_rounds, play_rounds
from railbird.arena.stakes import Stakes
from railbird.arena.structure import find_structure
from railbird.arena.units import RERUNS
from railbird.bots.spec import BotSpec
from railbird.interval import Estimate, Rate
from railbird.tuning.sweeping.sweep import sweep
from railbird.workers.pool import Pool

Checks = Iterator[tuple[bool, str]]

COMPARISONS = 200
MOODY = "kettle"
"""It mixes its play, and tilts, so that its hands are not independent."""
FEWER_HANDS = 25
PAIRS = (
    ("g48", "gen3", "mixed", 24_000),
    ("g48", "gen3", None, 24_000),
    ("kettle", "professional", None, 24_000),
    ("kettle", "professional", "personas", 24_000),
    ("best@effort=0", "g5", None, 12_000),
    ("best", "g5", None, 2400),
)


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
        passed = sum(result.verdict == "a" for result in results)
        yield (
            0.92 <= covered / COMPARISONS <= most,
            f"{name}: the interval covers 0 in {covered} of {COMPARISONS} comparisons, "
            f"and --require 0 would pass {passed}",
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


def rerun_bias(workers: int | None) -> Checks:
    """On the same deals, reruns must move A's lead by 0 on average."""
    for a, b, field, hands in PAIRS[:3]:
        pair = BotSpec.parse(a), BotSpec.parse(b)
        matchup = (
            in_field(pair, find_field(field))
            if field
            else head_to_head(pair, 2, Stakes(), None, False)
        )
        matchups, moved = [matchup, replace(matchup, reruns=0)], Rate()
        with Pool(workers) as pool:
            for both in play_rounds(pool, matchups, plan_rounds(matchups, 4 * hands, 3, None)):
                rerun, plain = [result.won[0] - result.won[1] for result in both]
                moved.add(rerun - plain, both[0].plays)
        yield (
            Estimate.of(moved).sign == 0,
            f"{a} against {b}, {matchup.name}, {moved.hands:,} hands: "
            f"reruns move the difference by {Estimate.of(moved)} bb/100",
        )


def variance(workers: int | None) -> Checks:
    """On one worker, so that the time is this process's own."""
    for a, b, field, hands in PAIRS:
        runs = []
        for reruns in (RERUNS, 0):
            started = process_time()
            found = compare(a, b, hands, 2, field=field, reruns=reruns, workers=1)
            runs.append((found, process_time() - started))
        (found, seconds), (plain, plain_seconds) = runs
        fewer, plain_fewer = found.variance_reduction, plain.variance_reduction
        sooner = fewer / seconds / (plain_fewer / plain_seconds)
        yield (
            fewer >= FEWER_HANDS,
            f"{a} against {b}, {found.tables[0]}, {hands:,} hands ({found.difference} bb/100): "
            f"{fewer:.1f} times fewer hands, and {plain_fewer:.1f} with --reruns 0; "
            f"{found.reruns / hands:.1f} reruns a hand take {seconds / plain_seconds:.1f} times "
            f"as long, so an interval comes {sooner:.2f} times as soon",
        )


def gates(workers: int | None) -> Checks:
    """A harmless change, a harmful one and none, each against the bot as it was."""
    for changed, passes in (
        ("g48@bet_base=0.39", True),
        ("g48@bet_base=0.6", False),
        ("g48", True),
    ):
        found = compare(changed, "g48", field="mixed", until=True, require=-2, workers=workers)
        yield found.passed == passes, " ".join(str(found).splitlines())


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


SECTIONS = {
    f.__name__: f
    for f in (coverage, bias, rerun_bias, variance, gates, spoiled, sit_and_go, short_stacks)
}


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
