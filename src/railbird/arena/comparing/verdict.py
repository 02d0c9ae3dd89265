"""The result of a comparison."""

from dataclasses import asdict, dataclass
from operator import attrgetter
from typing import Annotated, Any, Literal

from pydantic import Field

from railbird.arena.units import CASH, Units, units_of
from railbird.interval import Estimate
from railbird.text import printable

Verdict = Literal["a", "b", "undecided"]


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
    """Big pots played out again on other cards, at all the tables. They are not in `plays`."""
    sitting: int = 0
    """The most hands that a cash-game bot had to learn its table in."""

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
    def conclusion(self) -> str:
        if self.verdict != "undecided":
            return f"{self.a if self.verdict == 'a' else self.b} is better."
        if self.ci95 is None:
            return "Undecided: too little play for an interval."
        if self.more_plays is None:
            return "Undecided: no difference showed."
        more = f"{self.more_plays:,} more {self.measure.plays}"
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
        plays, rate = self.measure.plays, self.measure.key
        keys = {"plays": plays, "lead": f"difference_{rate}", "more_plays": f"more_{plays}"}
        return {keys.get(key, key): value for key, value in asdict(self).items() if key != "curve"}

    def __str__(self) -> str:
        lines = [
            f"{self.a} minus {self.b}: {self.difference} {self.measure.unit} "
            f"({self.plays:,} {self.measure.plays} each; {', '.join(self.tables)})",
            self.conclusion,
        ]
        return "\n".join(map(printable, lines))
