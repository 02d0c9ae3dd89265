"""Measuring sets of rules on seeded deals, on any number of cores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Final

from railbird.arena.seeds import Stream, derive_seed
from railbird.interval import Estimate, Rate
from railbird.study.planning.evidence import Sightings
from railbird.study.planning.forks import Batch, RuleSet, Sparring, play_batch
from railbird.workers.pool import Pool

_SITTING: Final = 200
_FEWEST_SITTINGS: Final = 20


class Step(IntEnum):
    """Each has deals of its own."""

    WATCH = 0
    SCREEN = 1
    CONFIRM = 2
    CONTROL = 3
    MEASURE = 4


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


def measure(
    pool: Pool,
    sparring: Sparring,
    rule_sets: Sequence[RuleSet],
    deals: int,
    seed: int,
    step: Step = Step.MEASURE,
    *,
    seen: Sightings | None = None,
    progress: Callable[[float], None] = lambda _share: None,
) -> list[Gain]:
    """Sittings are the samples. What the opponent does in them is added to `seen`."""
    count = min(deals, max(_FEWEST_SITTINGS, round(deals / _SITTING)))
    lengths = [deals // count + (number < deals % count) for number in range(count)]
    batches = (
        Batch(sparring, rule_sets, length, derive_seed(seed, Stream.ROUND, step, n), bool(seen))
        for n, length in enumerate(lengths)
    )
    rates, changed = [Rate() for _ in rule_sets], [0.0] * len(rule_sets)
    for number, takings in enumerate(pool.map(play_batch, batches)):
        for place, rate in enumerate(rates):
            rate.add(100 * float(takings.gains[place]), lengths[number])
            changed[place] += float(takings.changed[place])
        if seen:
            seen.merge(takings.seen)
        progress((number + 1) / count)
    return [Gain(*each) for each in zip(rates, changed, strict=True)]
