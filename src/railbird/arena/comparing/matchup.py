"""Seating candidates: in turn among a field's bots, or against each other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from railbird.arena.comparing.field import Field
from railbird.arena.duplicate import Lineup, Rotations
from railbird.arena.stakes import Stakes
from railbird.arena.units import RERUNS, Units
from railbird.bots.spec import BotSpec
from railbird.errors import UsageError
from railbird.game.rules import MAX_SEATS, MIN_SEATS
from railbird.game.tournament import Structure
from railbird.interval import Rate


@dataclass(frozen=True)
class Matchup:
    """One candidate, or two, at one kind of table. Each side plays the same seats and cards."""

    name: str
    sides: tuple[Lineup, ...]
    owners: tuple[tuple[int | None, ...], ...]
    """For each side's bots: the candidate that each plays for, if any."""
    weight: float = 1.0
    mirrored: bool = False
    """The candidates share a table, and the second side is the first with their seats swapped."""
    independent: bool = False
    """Each side draws its own random numbers."""
    reruns: int = RERUNS

    @property
    def units(self) -> Units:
        return self.sides[0].units

    @property
    def rotations(self) -> int:
        """The hands, or tournaments, that one deal counts for."""
        return 2 if self.mirrored else 1 if self.sides[0].structure else len(self.sides[0].specs)

    @property
    def swing(self) -> float:
        """What a lost stack, or a first prize, does to a rate over one play."""
        lineup = self.sides[0]
        if lineup.structure is None:
            return 100 * lineup.stakes.stack
        return 100 * lineup.structure.payouts[0] / lineup.structure.buy_in

    def candidates(self, side: int) -> dict[str, int]:
        """Which candidate each of a side's bots plays for, by its name at the table."""
        pairs = zip(self.sides[side].names, self.owners[side], strict=True)
        return {name: owner for name, owner in pairs if owner is not None}


@dataclass
class RoundResult:
    """One round of one matchup. Totals are scaled so that a total over `plays` is the rate."""

    plays: int = 0
    won: list[float] = field(default_factory=lambda: [0.0, 0.0])
    """By candidate, less luck."""
    raw: list[float] = field(default_factory=lambda: [0.0, 0.0])
    """By candidate, as the chips fell."""
    parts: defaultdict[tuple[str, str], float] = field(default_factory=lambda: defaultdict(float))
    """A's lead over B, split in several ways: ("street", "flop") and so on."""
    plain: tuple[Rate, Rate] = field(default_factory=lambda: (Rate(), Rate()))
    """What each play of each side would add to the lead in independent, uncorrected play."""
    paired: Rate = field(default_factory=Rate)
    """What each deal did add to it."""
    parted: int = 0
    """The plays in which the two sides acted differently."""
    reruns: int = 0
    sitting: int = 0
    """The most hands that a cash-game bot played."""
    forgiven: Counter[str] = field(default_factory=Counter)

    def add(self, candidate: int, won: float, raw: float) -> tuple[float, float]:
        """Book what a candidate won, and give what both amounts add to A's lead."""
        self.won[candidate] += won
        self.raw[candidate] += raw
        return (-won, -raw) if candidate else (won, raw)

    def count_forgiven(self, rotations: Rotations) -> None:
        for table in rotations.tables:
            self.forgiven += {name: chair.forgiven for name, chair in table.chairs.items()}


def in_field(candidates: Sequence[BotSpec], field: Field, forgive: bool = False) -> Matchup:
    """One candidate, or two in turn, in every seat of a table of the field's bots."""
    specs = [(*field.opponents, bot.check_game(field.stakes.variant)) for bot in candidates]
    sides = tuple([Lineup(seated, field.stakes, field.structure, forgive) for seated in specs])
    owners = tuple([(*[None] * len(field.opponents), side) for side in range(len(sides))])
    return Matchup(field.name, sides, owners, field.weight)


def head_to_head(
    pair: Sequence[BotSpec], seats: int, stakes: Stakes, structure: Structure | None, forgive: bool
) -> Matchup:
    """A and B in alternate seats, and then in each other's."""
    if structure is None and (seats % 2 or not MIN_SEATS <= seats <= MAX_SEATS):
        raise UsageError(f"two bots cannot share {seats} seats: take 2, 4, 6, 8 or 10")
    owners = tuple([tuple([(seat + first) % 2 for seat in range(seats)]) for first in (0, 1)])
    specs = [tuple([pair[owner].check_game(stakes.variant) for owner in side]) for side in owners]
    sides = tuple([Lineup(seated, stakes, structure, forgive) for seated in specs])
    name = "heads-up" if seats == 2 else f"{(seats + 1) // 2} against {seats // 2}"
    return Matchup(name, sides, owners, mirrored=True)
