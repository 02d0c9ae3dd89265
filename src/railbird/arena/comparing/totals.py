"""From rounds to a verdict. Nothing here knows what was played."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Final

from railbird.arena.comparing.matchup import Matchup, RoundResult
from railbird.arena.comparing.rounds import shares
from railbird.arena.comparing.verdict import VERDICTS, Comparison, Point
from railbird.arena.units import CASH
from railbird.interval import Z95, Estimate, Rate

FEWEST_TO_STOP: Final = 8
"""Rounds before an early stop: fewer say too little about the tails."""
_CURVE_POINTS: Final = 400
_LABEL_ORDER: Final = (
    *("preflop", "flop", "turn", "river"),
    *("early", "bubble", "in the money"),
    *("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB"),
)


class Totals:
    """Adds up rounds, in constant memory. A round has one result from each matchup."""

    def __init__(
        self,
        matchups: Sequence[Matchup],
        names: Sequence[str],
        anytime: bool = False,
        margin: float | None = None,
    ) -> None:
        self.a, self.b = names
        self.tables = [matchup.name for matchup in matchups]
        self.shares, self.anytime, self.margin = shares(matchups), anytime, margin
        self.units, self.swing = matchups[0].units, max([one.swing for one in matchups])
        self.plays = self.parted = self.reruns = self.sitting = 0
        self.lead, self.raw_lead, self.luck = Rate(), Rate(), Rate()
        self.rates, self.raw_rates = (Rate(), Rate()), (Rate(), Rate())
        self.parts: dict[tuple[str, str], Rate] = {}
        self.slices: dict[tuple[str, str], Rate] = defaultdict(Rate)
        self.scatters = [[Rate(), Rate(), Rate()] for _ in matchups]
        self.forgiven: Counter[str] = Counter()
        self.curve: list[Point] = []
        self._nothing = Rate()  # What a part that first shows up now has had so far.
        self._stride = 1

    def add(self, results: Sequence[RoundResult], seed: int | None = None) -> int:
        """Take in a round, and say how many plays it had. `seed` labels it, among several."""
        plays = sum([result.plays for result in results])
        won, raw = [0.0, 0.0], [0.0, 0.0]
        parts: dict[tuple[str, str], float] = defaultdict(float)
        for index, result in enumerate(results):
            scale = self.shares[index] * plays / result.plays
            for side in (0, 1):
                won[side] += scale * result.won[side]
                raw[side] += scale * result.raw[side]
            for key, lead in result.parts.items():
                parts[key] += scale * lead
            for place, scatter in enumerate((*result.plain, result.paired)):
                self.scatters[index][place] += scatter
            if len(results) > 1:
                lead = result.won[0] - result.won[1]
                self.slices["field", self.tables[index]].add(lead, result.plays)
            self.forgiven += result.forgiven
            self.parted += result.parted
            self.reruns += result.reruns
            self.sitting = max(self.sitting, result.sitting)
        self.plays += plays
        self.lead.add(won[0] - won[1], plays)
        self.raw_lead.add(raw[0] - raw[1], plays)
        self.luck.add(raw[0] - raw[1] - won[0] + won[1], plays)
        if seed is not None:
            self.slices["seed", str(seed)].add(won[0] - won[1], plays)
        for side in (0, 1):
            self.rates[side].add(won[side], plays)
            self.raw_rates[side].add(raw[side], plays)
        for key in parts:
            self.parts.setdefault(key, replace(self._nothing))
        for key, rate in self.parts.items():
            rate.add(parts[key], plays)
        self._nothing.add(0, plays)
        if self.lead.blocks % self._stride == 0:
            self.curve.append(self._point())
            if len(self.curve) == _CURVE_POINTS:
                self.curve, self._stride = self.curve[1::2], 2 * self._stride
        return plays

    @property
    def difference(self) -> Estimate:
        return Estimate(self.lead.mean, self.lead.anytime95 if self.anytime else self.lead.ci95)

    @property
    def is_clear(self) -> bool:
        if self.lead.blocks < FEWEST_TO_STOP:
            return False
        if self.plays < self.units.usual_length:
            return self.difference.widened(self._unseen).side_of(self.margin or 0) != 0
        return not self.parted or self._is_settled

    @property
    def _unseen(self) -> float:
        """The rule of three: a fault that has not shown yet may still come 3 times in as many."""
        return 3 * self.swing / max(1, self.plays)

    @property
    def _is_settled(self) -> bool:
        return self.difference.side_of(self.margin or 0) != 0

    def result(self, seconds: float, interrupted: bool = False) -> Comparison:
        difference = self.difference
        breakdown: dict[str, dict[str, Estimate]] = {}
        for kind, label in [*sorted(self.parts, key=_reading_order), *self.slices]:
            rate = self.parts.get((kind, label)) or self.slices[kind, label]
            breakdown.setdefault(kind, {})[label] = Estimate.of(rate)
        curve = [point for point in self.curve if point.hands < self.plays]
        return Comparison(
            self.a,
            self.b,
            self.tables,
            self.plays,
            self.lead.blocks,
            seconds,
            difference.mean,
            difference.ci95,
            VERDICTS[difference.sign],
            self.anytime,
            self._variance_reduction(),
            None if self._is_settled else self._more_plays(),
            Estimate.of(self.rates[0]),
            Estimate.of(self.rates[1]),
            Estimate.of(self.raw_lead),
            breakdown,
            [*curve, self._point()],
            dict(self.forgiven),
            interrupted,
            self.units != CASH,
            self.reruns,
            self.sitting,
            self.parted,
            self.margin,
            self._unseen,
            Estimate.of(self.luck),
        )

    def _point(self) -> Point:
        a, b, raw_a, raw_b = [rate.mean for rate in (*self.rates, *self.raw_rates)]
        return Point(self.plays, a, b, raw_a, raw_b, self.difference.ci95)

    def _variance_reduction(self) -> float | None:
        """Both variances come from single deals, of which there are far more than rounds."""
        plain = paired = 0.0
        for share, (first, second, deals) in zip(self.shares, self.scatters, strict=True):
            plain += share**2 * (first.variance_of_total + second.variance_of_total)
            paired += share**2 * deals.variance_of_total
        return plain / paired if paired > 1e-12 * plain else None

    def _more_plays(self) -> int | None:
        error, gap = self.lead.standard_error, abs(self.lead.mean - (self.margin or 0))
        if not error or gap < 1e-9:
            return None
        # Standard errors to clear: the interval's own, and 0.84 for four chances in five.
        errors = (3.1 if self.anytime else Z95) + 0.84
        more = max(self.plays * ((errors * error / gap) ** 2 - 1), self.plays / 2)
        step = 10 ** max(0, len(str(ceil(more))) - 2)
        return int(ceil(more / step) * step)


def _reading_order(key: tuple[str, str]) -> tuple[int, int, str]:
    kind, label = key
    place = _LABEL_ORDER.index(label) if kind != "opponent" and label in _LABEL_ORDER else 0
    return kind == "opponent", place, label
