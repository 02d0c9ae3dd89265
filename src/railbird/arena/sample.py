"""What a unit of play reports. The statistics need nothing else, so any game can supply it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Protocol

from railbird.arena.measure import Measure
from railbird.arena.schedule import Round
from railbird.bots.spec import BotSpec


@dataclass
class Scatter:
    """Sums for the variance of single results."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def absorb(self, other: "Scatter") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    @property
    def variance_of_total(self) -> float:
        if self.count < 2:
            return 0.0
        return max(0.0, self.squares - self.total**2 / self.count) * self.count / (self.count - 1)


@dataclass
class Sample:
    """One round of one contest. Totals are scaled so that a total over `hands` is the rate."""

    hands: int
    won: list[float]
    """By candidate, less luck."""
    raw: list[float]
    """By candidate, as the chips fell."""
    parts: dict[tuple[str, str], float] = field(default_factory=dict)
    """A's lead over B, split in several ways: ("street", "flop") and so on."""
    plain: tuple[Scatter, Scatter] = field(default_factory=lambda: (Scatter(), Scatter()))
    """What each hand of each side would add to the lead in independent, uncorrected play."""
    paired: Scatter = field(default_factory=Scatter)
    """What each deal did add to it."""
    reruns: int = 0
    sitting: int = 0
    """The most hands that a cash-game bot played."""
    forgiven: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Side:
    """A table's bots, and for each the candidate that it plays for, if any."""

    specs: tuple[BotSpec, ...]
    owners: tuple[int | None, ...]


class Contest(Protocol):
    """One candidate, or two, at one kind of table. It is sent to workers, so it must pickle."""

    @property
    def name(self) -> str: ...

    @property
    def weight(self) -> float: ...

    @property
    def measure(self) -> Measure: ...

    @property
    def rotations(self) -> int:
        """The hands that one deal takes."""

    def play(self, round_: Round) -> Sample: ...


def play(task: tuple[Contest, Round]) -> Sample:
    return task[0].play(task[1])
