"""Is A better than B? And what does one bot win against a field?"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import tee
from math import isfinite
from pathlib import Path
from typing import Any

from railbird.arena.comparing.field import Field, gather_fields
from railbird.arena.comparing.matchup import head_to_head, in_field
from railbird.arena.comparing.reruns import check_reruns
from railbird.arena.comparing.rounds import plan_rounds, play_rounds, weighted_rate
from railbird.arena.comparing.totals import Totals
from railbird.arena.comparing.verdict import Comparison
from railbird.arena.run import Playing, Progress, pool_for, run
from railbird.arena.schedule import ENOUGH_SAMPLES
from railbird.arena.stakes import Stakes
from railbird.arena.structure import find_structure
from railbird.arena.units import RERUNS, length_of, units_of
from railbird.bots.spec import BotLike, BotSpec, distinct_names
from railbird.cards.variant import Variant, find_variant
from railbird.errors import UsageError
from railbird.game.rules import MIN_SEATS
from railbird.game.tournament import Structure
from railbird.interval import Estimate, Rate

Fields = str | Path | Field | Sequence[str | Path | Field] | None


def compare(
    a: BotLike,
    b: BotLike,
    hands: int | None = None,
    seed: int = 0,
    *,
    vs: Sequence[BotLike] = (),
    field: Fields = None,
    seats: int | None = None,
    game: str | Variant = "holdem",
    stack: float | None = None,
    ante: float | None = None,
    button_blind: bool | None = None,
    sng: str | Path | Structure | None = None,
    tournaments: int | None = None,
    until: bool = False,
    require: float | None = None,
    seeds: int = 1,
    sitting: int | None = None,
    independent: bool = False,
    reruns: int = RERUNS,
    forgive: bool = False,
    clock: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play A and B on the same cards, `hands` each for every field and seed.

    With `vs` or `field` they take turns in one seat. With neither they meet: heads-up, or in
    alternate `seats`. `until` stops as soon as the answer is clear, and makes `hands` a limit.
    With the structure `sng`, they play `tournaments` instead. The result has `passed` if A minus B
    is shown to be above the margin `require`, which is then what `until` waits to settle.
    """
    if require is not None and not isfinite(require):
        raise UsageError(f"the margin cannot be {require}: it takes a number, such as -2")
    variant, units = find_variant(game), units_of(sng)
    cash: dict[str, Any] = {"stack": stack, "ante": ante, "button_blind": button_blind}
    hands = length_of(sng, hands, tournaments, sitting=sitting, **cash)
    structure = find_structure(sng, seats) if sng else None
    pair = BotSpec.parse(a, clock), BotSpec.parse(b, clock)
    fields = gather_fields(
        field, vs, variant, seats=seats, structure=structure, clock=clock, **cash
    )
    check_reruns(reruns)
    matchups = [in_field(pair, one, forgive) for one in fields]
    if not fields:
        seats = structure.seats if structure else MIN_SEATS if seats is None else seats
        stakes = Stakes(variant, **{key: value for key, value in cash.items() if value is not None})
        matchups = [head_to_head(pair, seats, stakes, structure, forgive)]
    matchups = [replace(one, independent=independent, reruns=reruns) for one in matchups]
    if seeds < 1:
        raise UsageError(f"the number of seeds cannot be {seeds}: it takes 1 or more")
    if hands is None:
        hands = units.until_limit if until else units.usual_length
    shortest, rotations = units.shortest_sitting, max([one.rotations for one in matchups])
    if until and sitting is None and hands > ENOUGH_SAMPLES * shortest * rotations:
        sitting = shortest
    plan, labels = tee(
        (round_, each if seeds > 1 else None)
        for each in range(seed, seed + seeds)
        for round_ in plan_rounds(matchups, hands, each, sitting, seeds)
    )
    totals = Totals(matchups, distinct_names(pair), anytime=until, margin=require)
    pool = pool_for(
        [bot for one in matchups for side in one.sides for bot in side.specs], workers, scheduler
    )

    def play() -> Playing:
        for results in play_rounds(pool, matchups, (round_ for round_, _ in plan)):
            yield totals.add(results, next(labels)[1])
            if until and totals.is_clear:
                return

    return run(pool, play(), totals.result, progress)


def win_rate(
    bot: BotLike,
    hands: int | None = None,
    seed: int = 0,
    *,
    vs: Sequence[BotLike] = (),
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
    matchups = [in_field([spec], one) for one in fields]
    hands = units_of(sng).usual_length if hands is None else hands
    rate = Rate()
    with pool_for(
        [bot for one in matchups for bot in one.sides[0].specs], workers, scheduler
    ) as pool:
        for results in play_rounds(pool, matchups, plan_rounds(matchups, hands, seed, sitting)):
            rate.add(results[0].plays * weighted_rate(matchups, results), results[0].plays)
    return Estimate.of(rate)
