"""The result of a comparison."""

from dataclasses import asdict, dataclass
from operator import attrgetter
from typing import Annotated, Any, Final, Literal

from pydantic import Field

from railbird.arena.units import CASH, Units, units_of
from railbird.interval import Estimate
from railbird.text import counted, printable

Verdict = Literal["a", "b", "undecided"]
VERDICTS: Final[tuple[Verdict, ...]] = ("undecided", "a", "b")
"""By the sign of A's lead."""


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
    """A against B. `ci95` is half the width of the 95% interval.

    Plays are hands, and rates are in bb/100. In a `sit_and_go` they are tournaments, and the return
    in percent. The aliases are the keys under which a study stores either.
    """

    a: str
    b: str
    tables: list[str]
    plays: Annotated[int, Field(alias="hands")]
    """For each candidate."""
    rounds: int
    seconds: float
    lead: Annotated[float, Field(alias="difference_bb_per_100")]
    """A's rate less B's."""
    ci95: float | None
    verdict: Verdict
    anytime: bool
    """The interval is the wider one that allows for stopping early."""
    variance_reduction: float | None
    """None where there was no variance left."""
    more_plays: Annotated[int | None, Field(alias="more_hands")]
    """For an open verdict or gate: what would settle a gap of the size seen, four times in five."""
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
    """Hands played out again on other cards, at all the tables. They are not in `plays`."""
    sitting: int = 0
    """The most hands that a cash-game bot had to learn its table in."""
    parted: int | None = None
    """The plays in which A and B acted differently."""
    margin: float | None = None
    """What the difference was required to be above."""
    unseen: float = 0
    """What a fault too rare to have shown in these plays could still cost."""
    luck: Estimate | None = None
    """What was taken out of the difference. Its true mean is 0."""

    hands = property(attrgetter("plays"))
    difference_bb_per_100 = property(attrgetter("lead"))
    more_hands = property(attrgetter("more_plays"))

    @property
    def measure(self) -> Units:
        return units_of(self.sit_and_go)

    @property
    def difference(self) -> Estimate:
        return Estimate(self.lead, self.ci95)

    @property
    def identical(self) -> bool:
        return self.plays > 0 and self.parted == 0

    @property
    def passed(self) -> bool | None:
        """Whether the whole interval is above the margin, if one was required."""
        if self.margin is None:
            return None
        if self.interrupted:
            return False
        return self.margin < 0 if self.identical else self.difference.side_of(self.margin) > 0

    @property
    def conclusion(self) -> str:
        return f"{self._verdict_in_words()} {self._gate_in_words()}".strip()

    def _verdict_in_words(self) -> str:
        if self.identical:
            return "Identical: the two never acted differently."
        if self.verdict != "undecided":
            return f"{self.a if self.verdict == 'a' else self.b} is better."
        if self.ci95 is None:
            return "Undecided: too little play for an interval."
        if self.margin is not None:
            return "Neither is shown to be better."
        if self.more_plays is None:
            return "Undecided: no difference showed."
        return f"Undecided: about {self._more} would settle a gap of this size."

    def _gate_in_words(self) -> str:
        if self.margin is None:
            return ""
        margin = f"{self.margin:g} {self.measure.unit}"
        if self.passed:
            return f"Passed: the difference is above {margin}."
        if self.interrupted:
            return "Failed: the run was cut short."
        if self.identical or self.difference.side_of(self.margin):
            return f"Failed: the difference is not above {margin}."
        more = f" About {self._more} would settle it." if self.more_plays else ""
        return f"Failed: the difference is not shown to be above {margin}.{more}"

    @property
    def _more(self) -> str:
        return f"{self.more_plays:,} more {self.measure.plays}"

    @property
    def caution(self) -> str:
        cautions = []
        luck, margin = self.luck, self.margin or 0
        if luck and luck.widened((luck.ci95 or 0) + self.unseen).sign:
            cautions.append(
                f"The luck taken out, {luck}, is too far from zero for chance. A bot that gives "
                "mixes may be remembering what it is asked: try --reruns 0."
            )
        if self.passed and self.difference.widened(self.unseen).side_of(margin) <= 0:
            cautions.append(
                f"A fault too rare to show in so few {self.measure.plays} could still cost "
                f"{self.unseen:,.1f} {self.measure.unit}."
            )
        if 0 < self.sitting < CASH.shortest_sitting / 2:
            cautions.append(
                f"Each bot sat for only {counted(self.sitting, 'hand')}, which is too few for "
                "one that learns. Play more hands, or set --sitting."
            )
        return " ".join(cautions)

    def to_json(self) -> dict[str, Any]:
        plays, rate = self.measure.plays, self.measure.key
        keys = {"plays": plays, "lead": f"difference_{rate}", "more_plays": f"more_{plays}"}
        found = asdict(self) | {"identical": self.identical, "passed": self.passed}
        found["caution"] = self.caution
        return {keys.get(key, key): value for key, value in found.items() if key != "curve"}

    def __str__(self) -> str:
        lines = [
            f"{self.a} minus {self.b}: {self.difference} {self.measure.unit} "
            f"({counted(self.plays, self.measure.plays[:-1])} each; {', '.join(self.tables)})",
            self.conclusion,
        ]
        return "\n".join(map(printable, lines))
