"""Is A better than B? And what does one bot win against a field?"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path
from typing import Any

from railbird.arena.contest import head_to_head, in_field
from railbird.arena.field import Field, gather_fields
from railbird.arena.interval import Estimate, Rate
from railbird.arena.match import default_workers
from railbird.arena.measure import length_of, measure_of
from railbird.arena.pool import Pool
from railbird.arena.reruns import MOST_RERUNS, RERUNS
from railbird.arena.sample import Contest, Sample, play
from railbird.arena.schedule import ENOUGH_SAMPLES, Round, rounds
from railbird.arena.stakes import Stakes
from railbird.arena.structure import find_structure
from railbird.arena.verdict import Comparison, Ledger, shares
from railbird.bots.spec import BotSpec, distinct_names
from railbird.cards.variant import Variant, find_variant
from railbird.errors import Interrupted, UsageError
from railbird.game.rules import MIN_SEATS
from railbird.game.tournament import Structure

Fields = str | Path | Field | Sequence[str | Path | Field] | None


def compare(
    a: object,
    b: object,
    hands: int | None = None,
    seed: int = 0,
    *,
    vs: Sequence[object] = (),
    field: Fields = None,
    seats: int | None = None,
    game: str | Variant = "holdem",
    stack: float | None = None,
    ante: float | None = None,
    button_blind: bool | None = None,
    sng: str | Path | Structure | None = None,
    tournaments: int | None = None,
    until: bool = False,
    seeds: int = 1,
    sitting: int | None = None,
    independent: bool = False,
    reruns: int = RERUNS,
    forgive: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Comparison:
    """Play A and B on the same cards, `hands` each for every field and seed.

    With `vs` or `field` they take turns in one seat. With neither they meet: heads-up, or in
    alternate `seats`. `until` stops as soon as the answer is clear, and makes `hands` a limit.
    With the structure `sng`, they play `tournaments` instead.
    """
    variant, measure = find_variant(game), measure_of(sng)
    cash: dict[str, Any] = {"stack": stack, "ante": ante, "button_blind": button_blind}
    hands = length_of(sng, hands, tournaments, sitting=sitting, **cash)
    structure = find_structure(sng, seats) if sng else None
    first, second = BotSpec.parse(a), BotSpec.parse(b)
    fields = gather_fields(field, vs, variant, seats=seats, structure=structure, **cash)
    if not 0 <= reruns <= MOST_RERUNS:
        raise UsageError(f"the number of reruns cannot be {reruns}: it takes 0 to {MOST_RERUNS}")
    manner: dict[str, Any] = {"independent": independent, "forgive": forgive, "reruns": reruns}
    contests = [in_field([first, second], one, **manner) for one in fields]
    if not fields:
        seats = structure.seats if structure else MIN_SEATS if seats is None else seats
        stakes = Stakes(variant, **{key: value for key, value in cash.items() if value is not None})
        contests = [head_to_head(first, second, seats, stakes, structure, **manner)]
    if seeds < 1:
        raise UsageError(f"the number of seeds cannot be {seeds}: it takes 1 or more")
    if hands is None:
        hands = measure.until_limit if until else measure.usual_length
    shortest = measure.shortest_sitting
    if until and sitting is None and hands > ENOUGH_SAMPLES * shortest * _rotations(contests):
        sitting = shortest
    plan, labels = tee(
        (round_, each if seeds > 1 else None)
        for each in range(seed, seed + seeds)
        for round_ in plan_rounds(contests, hands, each, sitting, seeds)
    )
    ledger, names = Ledger(contests, anytime=until), distinct_names([first, second])
    everyone = [first, second, *(bot for one in fields for bot in one.opponents)]
    started = time.perf_counter()
    with Pool(default_workers(everyone, workers), scheduler) as pool:
        try:
            for samples in play_rounds(pool, contests, (round_ for round_, _ in plan)):
                ledger.add(samples, next(labels)[1])
                if progress is not None:
                    progress(sum([sample.hands for sample in samples]))
                if until and ledger.is_clear:
                    break
        except KeyboardInterrupt:
            result = ledger.result(names[0], names[1], time.perf_counter() - started, True)
            raise Interrupted(result) from None
        return ledger.result(names[0], names[1], time.perf_counter() - started)


def win_rate(
    bot: object,
    hands: int | None = None,
    seed: int = 0,
    *,
    vs: Sequence[object] = (),
    field: Fields = None,
    seats: int | None = None,
    game: str | Variant = "holdem",
    stack: float | None = None,
    ante: float | None = None,
    button_blind: bool | None = None,
    sng: str | Path | Structure | None = None,
    tournaments: int | None = None,
    sitting: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Estimate:
    """One bot's luck-corrected bb/100 over `hands` against each field, or its return in percent."""
    cash: dict[str, Any] = {"stack": stack, "ante": ante, "button_blind": button_blind}
    hands = length_of(sng, hands, tournaments, sitting=sitting, **cash)
    spec, structure = BotSpec.parse(bot), find_structure(sng, seats) if sng else None
    fields = gather_fields(field, vs, find_variant(game), seats=seats, structure=structure, **cash)
    if not fields:
        raise UsageError("a win rate needs opponents: give a field, or bots as vs")
    contests = [in_field([spec], one) for one in fields]
    hands = measure_of(sng).usual_length if hands is None else hands
    everyone = [spec, *(bot for one in fields for bot in one.opponents)]
    rate = Rate()
    with Pool(default_workers(everyone, workers), scheduler) as pool:
        for samples in play_rounds(pool, contests, plan_rounds(contests, hands, seed, sitting)):
            played = samples[0].hands
            rate.add(played * weighted_rate(contests, samples), played)
    return Estimate.of(rate)


def plan_rounds(
    contests: Sequence[Contest], hands: int, seed: int, sitting: int | None, runs: int = 1
) -> Iterator[Round]:
    return rounds(hands, _rotations(contests), seed, sitting, contests[0].measure, runs)


def _rotations(contests: Sequence[Contest]) -> int:
    return max([contest.rotations for contest in contests])


def play_rounds(
    pool: Pool, contests: Sequence[Contest], plan: Iterable[Round]
) -> Iterator[list[Sample]]:
    """Each round's samples, one for each contest."""
    samples: list[Sample] = []
    for sample in pool.map(play, ((contest, round_) for round_ in plan for contest in contests)):
        samples.append(sample)
        if len(samples) == len(contests):
            yield samples
            samples = []


def weighted_rate(contests: Sequence[Contest], samples: Sequence[Sample]) -> float:
    """The first candidate's rate in one round, over all the contests."""
    pairs = zip(shares(contests), samples, strict=True)
    return sum([share * sample.won[0] / sample.hands for share, sample in pairs])
