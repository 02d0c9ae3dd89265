"""From samples to a verdict. Nothing here knows what was played."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import ceil
from typing import Any, Final, Literal

from railbird.arena.interval import Estimate, Rate
from railbird.arena.measure import CASH, Measure, measure_of
from railbird.arena.sample import Contest, Sample, Scatter
from railbird.text import printable

Verdict = Literal["a", "b", "undecided"]

FEWEST_TO_STOP: Final = 8
"""Rounds before an early stop: fewer say too little about the tails."""
_CURVE_POINTS: Final = 400
_LABEL_ORDER: Final = (
    *("preflop", "flop", "turn", "river"),
    *("early", "bubble", "in the money"),
    *("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB"),
)


@dataclass(frozen=True)
class Point:
    """How things stood after some hands. All are rates."""

    hands: int
    a: float
    b: float
    raw_a: float
    raw_b: float
    ci95: float | None


@dataclass(frozen=True)
class Comparison:
    """A against B. Rates are in bb/100, and `ci95` is half the width of the 95% interval.

    In a `sit_and_go`, `hands` counts tournaments and rates are the return in percent.
    """

    a: str
    b: str
    tables: list[str]
    hands: int
    """For each candidate."""
    rounds: int
    seconds: float
    difference_bb_per_100: float
    ci95: float | None
    verdict: Verdict
    anytime: bool
    """The interval is the wider one that allows for stopping early."""
    variance_reduction: float | None
    """None where there was no variance left."""
    more_hands: int | None
    """For an open verdict: what would settle a difference of the size seen, four times in five."""
    rate_a: Estimate
    rate_b: Estimate
    raw_difference: Estimate
    """On the same deals, without luck correction."""
    breakdown: dict[str, dict[str, Estimate]]
    """Shares of the difference by position, street and opponent; its size by field and seed."""
    curve: list[Point]
    forgiven: dict[str, int]
    interrupted: bool = False
    sit_and_go: bool = False
    reruns: int = 0
    """Big pots played out again on other cards, at all the tables. They are not in `hands`."""
    sitting: int = 0
    """The most hands that a cash-game bot had to learn its table in."""

    @property
    def measure(self) -> Measure:
        return measure_of(self.sit_and_go)

    @property
    def difference(self) -> Estimate:
        return Estimate(self.difference_bb_per_100, self.ci95)

    @property
    def conclusion(self) -> str:
        if self.verdict != "undecided":
            return f"{self.a if self.verdict == 'a' else self.b} is better."
        if self.ci95 is None:
            return "Undecided: too little play for an interval."
        if self.more_hands is None:
            return "Undecided: no difference showed."
        more = f"{self.more_hands:,} more {self.measure.plays}"
        return f"Undecided: about {more} would settle a gap of this size."

    @property
    def caution(self) -> str:
        if not 0 < self.sitting < CASH.shortest_sitting / 2:
            return ""
        return (
            f"Each bot sat for only {self.sitting} hands, so one that learns had little time to. "
            "Play more hands, or set --sitting."
        )

    def to_json(self) -> dict[str, Any]:
        keys = {key: value for key, value in asdict(self).items() if key != "curve"}
        return self.measure.keyed(keys)

    def __str__(self) -> str:
        lines = [
            f"{self.a} minus {self.b}: {self.difference} {self.measure.unit} "
            f"({self.hands:,} {self.measure.plays} each; {', '.join(self.tables)})",
            self.conclusion,
        ]
        return "\n".join(map(printable, lines))


def shares(contests: Sequence[Contest]) -> list[float]:
    total = sum([contest.weight for contest in contests])
    return [contest.weight / total for contest in contests]


class Ledger:
    """Adds up rounds, in constant memory. A round has one sample from each contest."""

    def __init__(self, contests: Sequence[Contest], anytime: bool = False) -> None:
        self.tables = [contest.name for contest in contests]
        self.shares, self.anytime = shares(contests), anytime
        self.sit_and_go = contests[0].measure != CASH
        self.hands = self.reruns = self.sitting = 0
        self.lead, self.raw_lead = Rate(), Rate()
        self.rates, self.raw_rates = (Rate(), Rate()), (Rate(), Rate())
        self.parts: dict[tuple[str, str], Rate] = {}
        self.slices: dict[tuple[str, str], Rate] = defaultdict(Rate)
        self.scatters = [(Scatter(), Scatter(), Scatter()) for _ in contests]
        self.forgiven: Counter[str] = Counter()
        self.curve: list[Point] = []
        self._nothing = Rate()  # What a part that first shows up now has had so far.
        self._stride = 1

    def add(self, samples: Sequence[Sample], seed: int | None = None) -> None:
        """`seed` labels the round, in a run of several seeds."""
        hands = sum([sample.hands for sample in samples])
        won, raw = [0.0, 0.0], [0.0, 0.0]
        parts: dict[tuple[str, str], float] = defaultdict(float)
        for index, sample in enumerate(samples):
            scale = self.shares[index] * hands / sample.hands
            for side in (0, 1):
                won[side] += scale * sample.won[side]
                raw[side] += scale * sample.raw[side]
            for key, lead in sample.parts.items():
                parts[key] += scale * lead
            for total, new in zip(
                self.scatters[index], (*sample.plain, sample.paired), strict=True
            ):
                total.absorb(new)
            if len(samples) > 1:
                lead = sample.won[0] - sample.won[1]
                self.slices["field", self.tables[index]].add(lead, sample.hands)
            self.forgiven += sample.forgiven
            self.reruns += sample.reruns
            self.sitting = max(self.sitting, sample.sitting)
        self.hands += hands
        self.lead.add(won[0] - won[1], hands)
        self.raw_lead.add(raw[0] - raw[1], hands)
        if seed is not None:
            self.slices["seed", str(seed)].add(won[0] - won[1], hands)
        for side in (0, 1):
            self.rates[side].add(won[side], hands)
            self.raw_rates[side].add(raw[side], hands)
        for key in parts:
            self.parts.setdefault(key, Rate(**vars(self._nothing)))
        for key, rate in self.parts.items():
            rate.add(parts[key], hands)
        self._nothing.add(0, hands)
        if self.lead.blocks % self._stride == 0:
            self.curve.append(self._point())
            if len(self.curve) == _CURVE_POINTS:
                self.curve, self._stride = self.curve[1::2], 2 * self._stride

    @property
    def difference(self) -> Estimate:
        return Estimate(self.lead.mean, self.lead.anytime95 if self.anytime else self.lead.ci95)

    @property
    def is_clear(self) -> bool:
        return self.lead.blocks >= FEWEST_TO_STOP and self.difference.sign != 0

    def result(self, a: str, b: str, seconds: float, interrupted: bool = False) -> Comparison:
        difference = self.difference
        verdicts: tuple[Verdict, ...] = ("undecided", "a", "b")
        breakdown: dict[str, dict[str, Estimate]] = {}
        for kind, label in [*sorted(self.parts, key=_reading_order), *self.slices]:
            rate = self.parts.get((kind, label)) or self.slices[kind, label]
            breakdown.setdefault(kind, {})[label] = Estimate.of(rate)
        curve = [point for point in self.curve if point.hands < self.hands]
        return Comparison(
            a,
            b,
            self.tables,
            self.hands,
            self.lead.blocks,
            seconds,
            difference.mean,
            difference.ci95,
            verdicts[difference.sign],
            self.anytime,
            self._variance_reduction(),
            None if difference.sign else self._more_hands(),
            Estimate.of(self.rates[0]),
            Estimate.of(self.rates[1]),
            Estimate.of(self.raw_lead),
            breakdown,
            [*curve, self._point()],
            dict(self.forgiven),
            interrupted,
            self.sit_and_go,
            self.reruns,
            self.sitting,
        )

    def _point(self) -> Point:
        a, b, raw_a, raw_b = [rate.mean for rate in (*self.rates, *self.raw_rates)]
        return Point(self.hands, a, b, raw_a, raw_b, self.difference.ci95)

    def _variance_reduction(self) -> float | None:
        """Both variances come from single deals, of which there are far more than rounds."""
        plain = paired = 0.0
        for share, (first, second, deals) in zip(self.shares, self.scatters, strict=True):
            plain += share**2 * (first.variance_of_total + second.variance_of_total)
            paired += share**2 * deals.variance_of_total
        return plain / paired if paired > 1e-12 * plain else None

    def _more_hands(self) -> int | None:
        error, gap = self.lead.standard_error, abs(self.lead.mean)
        if not error or gap < 1e-9:
            return None
        # Standard errors to clear: the interval's own, and 0.84 for four chances in five.
        errors = (3.1 if self.anytime else 1.96) + 0.84
        more = max(self.hands * ((errors * error / gap) ** 2 - 1), self.hands / 2)
        step = 10 ** max(0, len(str(ceil(more))) - 2)
        return int(ceil(more / step) * step)


def _reading_order(key: tuple[str, str]) -> tuple[int, int, str]:
    kind, label = key
    place = _LABEL_ORDER.index(label) if kind != "opponent" and label in _LABEL_ORDER else 0
    return kind == "opponent", place, label
