"""Measuring sets of rules on seeded deals, on any number of cores."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Final

from railbird.arena.seeds import Stream, derive_seed
from railbird.interval import Estimate, Rate
from railbird.study.planning.evidence import Sightings
from railbird.study.planning.forks import Batch, RuleSet, Sparring, Takings, play_batch
from railbird.workers.pool import Pool

_SITTING: Final = 200
_FEWEST_SITTINGS: Final = 20
_TURNS: Final = 1.1
"""The hero's decisions after the flop that a deal should yield. They take most of the time."""
_MOST_BOARDS: Final = 4

Share = Callable[[float], None]
"""Called with the share of a step that is finished."""


def _quietly(_share: float) -> None:
    pass


class Step(IntEnum):
    """Each has deals of its own."""

    WATCH = 0
    SCREEN = 1
    CONFIRM = 2
    RUN_OFF = 3
    CONTROL = 4
    MEASURE = 5


@dataclass(frozen=True)
class Gain:
    """Of a set of rules over sound play, in bb/100."""

    rate: Rate
    changed: float
    """The deals that it played otherwise."""

    @property
    def mean(self) -> float:
        return self.rate.mean

    @property
    def error(self) -> float:
        return self.rate.standard_error or 0.0

    @property
    def estimate(self) -> Estimate:
        return Estimate.of(self.rate)

    def __add__(self, other: "Gain") -> "Gain":
        return Gain(self.rate + other.rate, self.changed + other.changed)


def watch(
    pool: Pool, sparring: Sparring, deals: int, seed: int, progress: Share = _quietly
) -> tuple[Sightings, Sparring]:
    """What the opponent does against sound play, and the table with as many boards as it needs."""
    seen, turns = Sightings(), 1
    for takings in _played(pool, Batch(sparring, (), deals, seed, True), Step.WATCH, progress):
        seen.merge(takings.seen)
        turns += sum(takings.turns)
    boards = min(_MOST_BOARDS, max(1, round(_TURNS * deals / turns)))
    return seen, replace(sparring, boards=boards)


def measure(
    pool: Pool,
    sparring: Sparring,
    rule_sets: Sequence[RuleSet],
    deals: int,
    seed: int,
    step: Step = Step.MEASURE,
    *,
    seen: Sightings | None = None,
    progress: Share = _quietly,
) -> list[Gain]:
    """Sittings are the samples. What the opponent does in them is added to `seen`."""
    rates, changed = [Rate() for _ in rule_sets], [0.0] * len(rule_sets)
    whole = Batch(sparring, rule_sets, deals, seed, seen is not None)
    for takings in _played(pool, whole, step, progress) if rule_sets else ():
        for place, rate in enumerate(rates):
            rate.add(100 * float(takings.gains[place]), len(takings.turns))
            changed[place] += float(takings.changed[place])
        if seen is not None:
            seen.merge(takings.seen)
    return [Gain(*each) for each in zip(rates, changed, strict=True)]


def _played(pool: Pool, whole: Batch, step: Step, progress: Share) -> Iterator[Takings]:
    """It is cut into sittings by its length alone, so the number of workers changes nothing."""
    deals = whole.deals
    count = min(deals, max(_FEWEST_SITTINGS, round(deals / _SITTING)))
    batches = (
        whole._replace(
            deals=deals // count + (number < deals % count),
            seed=derive_seed(whole.seed, Stream.ROUND, step, number),
        )
        for number in range(count)
    )
    progress(0)
    for number, takings in enumerate(pool.map(play_batch, batches), 1):
        yield takings
        progress(number / count)
