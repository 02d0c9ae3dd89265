"""A sit-and-go: one table, rising blinds, and play until one player has every chip."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Final, Literal

from railbird.cards.variant import HOLDEM, Variant
from railbird.errors import RuleError
from railbird.game.event import HandEnded
from railbird.game.icm import prize_equity
from railbird.game.pots import split
from railbird.game.rules import MIN_SEATS, HouseRules, Setup, check_payouts

MOST_SEATS: Final = 9
Posting = Literal["blinds", "big_blind_ante", "button_blind"]

_USUAL_PAYOUTS: Final = ((7, (50, 30, 20)), (5, (65, 35)), (0, (100,)))


@dataclass(frozen=True)
class Level:
    small_blind: int
    big_blind: int
    ante: int = 0


@dataclass(frozen=True)
class Structure:
    name: str
    seats: int
    stack: int
    levels: tuple[Level, ...]
    payouts: tuple[float, ...] = (100,)
    """Percentages of the prize pool, by place."""
    hands_per_level: int = 10
    buy_in: int = 100
    posting: Posting = "blinds"
    """Who posts. With `button_blind` all ante, and the button alone posts the big blind."""
    description: str = ""

    def __post_init__(self) -> None:
        if not MIN_SEATS <= self.seats <= MOST_SEATS:
            raise RuleError(f"a sit-and-go seats {MIN_SEATS} to {MOST_SEATS}, not {self.seats}")
        for name in ("stack", "hands_per_level", "buy_in"):
            if getattr(self, name) < 1:
                raise RuleError(f"{name} cannot be {getattr(self, name)}: it takes 1 or more")
        check_payouts(self.payouts, self.seats)
        if abs(sum(self.payouts) - 100) > 0.1:
            raise RuleError(f"the payouts add up to {sum(self.payouts):g}%, not 100%")
        if not self.levels:
            raise RuleError("a structure needs at least one level")
        for number, level in enumerate(self.levels, 1):
            if fault := self._fault(level, self.levels[max(0, number - 2)]):
                raise RuleError(f"level {number}: {fault}")

    def _fault(self, level: Level, before: Level) -> str:
        # With only one forced bet, players who always fold would pass it round for ever.
        if self.posting == "button_blind":
            if level.small_blind or level.ante < 1 or level.big_blind < 1:
                return "a button blind takes a small blind of 0, a big blind and an ante"
        elif not 1 <= level.small_blind <= level.big_blind:
            return "the small blind must be from 1 to the big blind"
        if level.ante < 0:
            return "the ante is negative"
        return "the big blind falls" if level.big_blind < before.big_blind else ""

    @property
    def prizes(self) -> tuple[int, ...]:
        """By place, in the buy-in's units. What rounding leaves goes to the top places."""
        pool = self.seats * self.buy_in
        prizes = [int(pool * share / sum(self.payouts) + 1e-9) for share in self.payouts]
        extras = split(pool - sum(prizes), len(prizes))
        return tuple([prize + extra for prize, extra in zip(prizes, extras, strict=True)])

    def level(self, index: int) -> Level:
        """Counted from 0. Past the last one everything doubles, so that a tournament must end."""
        past = index - len(self.levels) + 1
        if past <= 0:
            return self.levels[index]
        last = self.levels[-1]
        factor = 1 << min(past, (self.seats * self.stack).bit_length())
        return Level(last.small_blind * factor, last.big_blind * factor, last.ante * factor)

    def for_seats(self, seats: int) -> "Structure":
        """The same levels at a table of another size, with that size's usual payouts."""
        if seats == self.seats:
            return self
        payouts = next(shares for fewest, shares in _USUAL_PAYOUTS if max(seats, 0) >= fewest)
        return replace(self, seats=seats, payouts=payouts)


@dataclass(frozen=True)
class Finish:
    seat: int
    name: str
    place: int
    """From 1. Players who tie have the same place, and share its prizes."""
    prize: int
    hand: int


@dataclass(frozen=True)
class Checkpoint:
    """Where a tournament stands between two hands. Live tables store it."""

    hands: int
    stacks: tuple[int, ...]
    finishes: tuple[Finish, ...]
    button: int
    small_blind_seat: int
    big_blind_seat: int


class Tournament:
    """Play `setup()` and `record` the result, until it is `over`. It deals no cards.

    Seats here are the table's own, clockwise, and never change. The big blind moves on by one
    player each hand, so the small blind or the button may fall on an empty seat.
    """

    def __init__(
        self, structure: Structure, names: Sequence[str], variant: Variant = HOLDEM, button: int = 0
    ) -> None:
        seats = structure.seats
        if len(names) != seats:
            raise RuleError(f"{structure.name} seats {seats} players, not {len(names)}")
        if not 0 <= button < seats:
            raise RuleError(f"seat {button} cannot have the button: there are {seats} seats")
        self.structure: Final = structure
        self.names: Final = tuple(names)
        self.variant: Final = variant
        self.stacks = [structure.stack] * seats
        self.hands = 0
        self.finishes: list[Finish] = []  # In the order that they left.
        self.button = button
        self._prizes: Final = structure.prizes
        self._rules: Final = HouseRules(trim_antes=structure.posting != "big_blind_ante")
        self._small = button if seats == 2 else self._next(button)
        self._big = button if structure.posting == "button_blind" else self._next(self._small)

    @property
    def over(self) -> bool:
        return len(self.finishes) == len(self.names)

    @property
    def level_number(self) -> int:
        return self.hands // self.structure.hands_per_level + 1

    @property
    def level(self) -> Level:
        return self.structure.level(self.level_number - 1)

    @property
    def hands_to_next_level(self) -> int:
        """The coming hand included."""
        return self.level_number * self.structure.hands_per_level - self.hands

    @property
    def order(self) -> list[int]:
        """The table's seat for each seat of `setup()`."""
        seats = len(self.names)
        clockwise = [(self.button + step) % seats for step in range(1, seats + 1)]
        return [seat for seat in clockwise if self.stacks[seat]]

    @property
    def phh_fields(self) -> dict[str, Any]:
        """What a log of the coming hand says about the tournament."""
        return {
            "event": self.structure.name,
            "level": self.level_number,
            "seat_count": len(self.names),
            "seats": [seat + 1 for seat in self.order],
            "_tournament": True,
        }

    @property
    def progress(self) -> Checkpoint:
        posts = self.button, self._small, self._big
        return Checkpoint(self.hands, tuple(self.stacks), tuple(self.finishes), *posts)

    def resume(self, progress: Checkpoint) -> None:
        """Go on from the `progress` of a tournament with the same structure and players."""
        stacks, seats = progress.stacks, range(len(self.names))
        posts = progress.button, progress.small_blind_seat, progress.big_blind_seat
        if len(stacks) != len(seats) or min(progress.hands, *stacks) < 0 or {*posts} - {*seats}:
            raise RuleError(f"that is not the progress of a tournament of {len(seats)}")
        playing = [seat for seat in seats if stacks[seat]]
        out = [finish.seat for finish in progress.finishes]
        goes_on = len(playing) > 1
        if sorted(out + playing * goes_on) != [*seats] or (goes_on and not stacks[posts[2]]):
            raise RuleError("the tournament's stacks do not fit its finishers and blinds")
        self.hands, self.stacks, self.finishes = progress.hands, [*stacks], [*progress.finishes]
        self.button, self._small, self._big = posts

    def setup(self) -> Setup:
        """The coming hand."""
        if self.over:
            raise RuleError("the tournament is over")
        order, level, posting = self.order, self.level, self.structure.posting
        blinds = {self._small: level.small_blind, self._big: level.big_blind}
        everyone = posting != "big_blind_ante"
        return Setup(
            tuple([self.names[seat] for seat in order]),
            tuple([self.stacks[seat] for seat in order]),
            tuple([blinds.get(seat, 0) for seat in order]),
            tuple([level.ante if everyone or seat == self._big else 0 for seat in order]),
            level.big_blind,
            (order.index(self._big) + 1) % len(order),
            self.variant,
            self._rules,
            payouts=self._prizes[: len(order)],
        )

    def record(self, result: HandEnded | None, forfeits: Sequence[int] = ()) -> list[Finish]:
        """Carry a hand's stacks on. It returns those who finished in it, the last place first.

        `forfeits` are the seats that gave up during the hand, in that order. They finish below
        those who bust in it.
        """
        order, before = self.order, self.stacks
        if result is None or result.stacks is None:
            raise RuleError("a tournament hand must be played to a known result")
        if self.over or result.setup.stacks != tuple([before[seat] for seat in order]):
            raise RuleError("that is not this tournament's coming hand")
        self._check_forfeits(forfeits)
        self.stacks = [0] * len(before)
        for seat, stack in zip(order, result.stacks, strict=True):
            self.stacks[seat] = stack
        self.hands += 1
        known = len(self.finishes)
        for seat in forfeits:
            self._give_up(seat)
            order.remove(seat)
        # Of those who bust together, the larger stack at the start of the hand finishes higher.
        busted = sorted([seat for seat in order if not self.stacks[seat]], key=before.__getitem__)
        for _, tied in groupby(busted, before.__getitem__):
            self._finish(list(tied))
        if len(order) - len(busted) == 1:
            self._finish(self.order)
        elif not self.over:
            self.button, self._small, self._big = self._small, self._big, self._next(self._big)
            self._settle_button()
        return self.finishes[known:]

    def forfeit(self, seat: int) -> list[Finish]:
        """Between hands, a player gives up: they take the lowest open place, and their chips go."""
        self._check_forfeits([seat])
        known = len(self.finishes)
        self._give_up(seat)
        if len(self.order) == 1:
            self._finish(self.order)
        else:
            if seat == self._big:
                self._big = self._next(seat)
            self._settle_button()
        return self.finishes[known:]

    def equity(self, seat: int) -> float:
        """The prize that a seat has won, or the ICM value of its stack."""
        for finish in self.finishes:
            if finish.seat == seat:
                return float(finish.prize)
        return prize_equity(self.stacks, self._prizes, seat)

    def equities(self) -> list[float]:
        return [self.equity(seat) for seat in range(len(self.names))]

    def _check_forfeits(self, seats: Sequence[int]) -> None:
        for at, seat in enumerate(seats):
            if self.over or seat not in self.order or seat in seats[:at]:
                raise RuleError(f"seat {seat} cannot give up: it is not in the tournament")

    def _give_up(self, seat: int) -> None:
        self.stacks[seat] = 0
        self._finish([seat])

    def _finish(self, tied: list[int]) -> None:
        above = len(self.names) - len(self.finishes) - len(tied)
        prizes = split(sum(self._prizes[above : above + len(tied)]), len(tied))
        for seat, prize in zip(tied, prizes, strict=True):
            self.finishes.append(Finish(seat, self.names[seat], above + 1, prize, self.hands))

    def _settle_button(self) -> None:
        if self.structure.posting == "button_blind":
            self.button = self._big
        elif len(self.order) == 2:  # Heads-up, the button posts the small blind.
            self.button = self._small = self._next(self._big)

    def _next(self, seat: int) -> int:
        seat = (seat + 1) % len(self.stacks)
        return seat if self.stacks[seat] else self._next(seat)
