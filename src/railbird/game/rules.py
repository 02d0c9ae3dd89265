"""Everything that is fixed before the cards are dealt: seats, stacks, blinds and house rules."""

import copyreg
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Final, SupportsInt

from railbird.cards.variant import HOLDEM, Variant
from railbird.errors import RuleError
from railbird.game.action import whole_chips

MIN_SEATS: Final = 2
MAX_SEATS: Final = 10


@dataclass(frozen=True)
class Rake:
    """The house's share of each pot, rounded down, up to `cap` chips."""

    share: float = 0.0
    cap: int | None = None
    no_flop_no_drop: bool = True

    def __post_init__(self) -> None:
        if not 0 <= self.share <= 1:
            raise RuleError(f"a rake of {self.share} is not a share in 0..1")
        if self.cap is not None and self.cap < 0:
            raise RuleError(f"a rake cap of {self.cap} is negative")

    def taken_from(self, pot: int, saw_flop: bool) -> int:
        if not self.share or (self.no_flop_no_drop and not saw_flop):
            return 0
        # In millionths, because 0.29 * 100 is a hair under 29 in floating point.
        rake = pot * round(self.share * 1_000_000) // 1_000_000
        return rake if self.cap is None else min(rake, self.cap)


@dataclass(frozen=True)
class HouseRules:
    """The points on which card rooms differ."""

    trim_antes: bool = True
    """A player who is short of the ante wins only as much of each other ante."""
    full_straddle: bool = False
    """The minimum raise over a straddle is the straddle, not one big blind."""
    rake: Rake = field(default_factory=Rake)
    short_raises: bool = False
    """Any raise is let through, even if too small or not reopened. `Legal` stays standard."""
    folds_out_of_turn: bool = False
    """A player may leave the hand before their turn."""
    cap: int | None = None
    """The most that a player can put into one hand, and is then all-in."""
    bomb_pot: bool = False
    """Nobody acts before the flop: the antes are the pot."""
    double_board: bool = False
    """Half of each pot goes to a second board, which is given as a `rerun` of all five cards."""

    def __post_init__(self) -> None:
        if self.cap is not None and self.cap <= 0:
            raise RuleError(f"the cap is {self.cap}: it must be above 0")


STANDARD_RULES: Final = HouseRules()


@dataclass(frozen=True)
class Setup:
    """A table before the deal.

    Seats run clockwise from the left of the button, so the button is the last seat and a later
    seat has position after the flop. Heads-up, seat 0 is the big blind.
    """

    names: tuple[str, ...]
    stacks: tuple[int, ...]
    blinds: tuple[int, ...]
    """Each seat's live blind or straddle, in full even when its stack is shorter."""
    antes: tuple[int, ...]
    """Each seat's dead money."""
    big_blind: int
    """The smallest bet."""
    opener: int
    """The seat that is first to act before the flop."""
    variant: Variant = HOLDEM
    rules: HouseRules = STANDARD_RULES
    dead_money: int = 0
    """Chips that start in the pot and came from no seat, such as a site's cash drop."""
    payouts: tuple[float, ...] = ()
    """In a tournament, the prizes that these players have still to win, best first."""

    def __post_init__(self) -> None:
        seats = len(self.names)
        check_seats(seats)
        for label, amounts in (
            ("stacks", self.stacks),
            ("blinds", self.blinds),
            ("antes", self.antes),
        ):
            if len(amounts) != seats:
                raise RuleError(f"there are {len(amounts)} {label} for {seats} players")
            if min(amounts) < 0:
                raise RuleError(f"the {label} hold a negative amount, {min(amounts)}")
        if 0 in self.stacks:
            raise RuleError(f"{self.names[self.stacks.index(0)]} has no chips")
        if self.big_blind <= 0:
            raise RuleError(f"the big blind is {self.big_blind}: it must be above 0")
        if self.dead_money < 0:
            raise RuleError(f"the dead money is a negative amount, {self.dead_money}")
        if not 0 <= self.opener < seats:
            raise RuleError(f"seat {self.opener} cannot act first: there are {seats} seats")
        if self.payouts:
            check_payouts(self.payouts, seats)

    @staticmethod
    def standard(
        names: Sequence[str],
        stacks: Iterable[SupportsInt],
        small_blind: SupportsInt = 50,
        big_blind: SupportsInt = 100,
        *,
        ante: SupportsInt = 0,
        straddle: SupportsInt = 0,
        button_blind: bool = False,
        variant: Variant = HOLDEM,
        rules: HouseRules = STANDARD_RULES,
        payouts: Sequence[float] = (),
    ) -> "Setup":
        """Two blinds or the button's one, and optionally antes and a straddle under the gun."""
        seats = len(names)
        check_seats(seats)
        small, big, third = [
            whole_chips(b, "a blind of") for b in (small_blind, big_blind, straddle)
        ]
        if small > big:
            raise RuleError(f"the small blind, {small}, is above the big blind, {big}")
        if third and (seats == 2 or third <= big):
            raise RuleError("a straddle needs three players and must be above the big blind")
        if button_blind:
            posts, opener = [0] * (seats - 1) + [big], 0
        elif seats == 2:
            posts, opener = [big, small], 1
        else:
            posts = [small, big, third] + [0] * (seats - 3)
            opener = (3 if third else 2) % seats
        return Setup(
            tuple(names),
            tuple([whole_chips(stack, "a stack of") for stack in stacks]),
            tuple(posts),
            (whole_chips(ante, "an ante of"),) * seats,
            big,
            opener,
            variant,
            rules,
            payouts=tuple(payouts),
        )

    def players_behind(self, seat: int) -> int:
        """How many have their first turn after this seat, before the flop."""
        return (self.opener - 1 - seat) % len(self.names)

    def position(self, seat: int) -> str:
        """The seat's usual name: SB, BB, UTG ... CO, BTN."""
        seats = len(self.names)
        if seats == 2:
            return ("BB", "BTN")[seat]
        from_button = seats - 1 - seat
        seat += self._missing_blinds()
        if seat < 2:
            return ("SB", "BB")[seat]
        if from_button < 2 or (seat > 2 and from_button < 4):
            return ("BTN", "CO", "HJ", "LJ")[from_button]
        return "UTG" if seat == 2 else f"UTG+{seat - 2}"

    def _missing_blinds(self) -> int:
        """Of SB and BB: 1 where the small blind is dead, and 2 under a button blind."""
        first, second, button = self.blinds[0], self.blinds[1], self.blinds[-1]
        big = self.big_blind
        if self.rules.bomb_pot:
            return 0
        if 0 < first < big:
            return 1 if self.opener == 1 and not second else 0
        if first == big and second == big:  # Equal blinds, unless the second is a mere post.
            return 1 if self.opener == 1 else 0
        if self.opener == 0 and (button == big or not any(self.blinds[:-1])):
            return 2
        if first == big and (not second or second > big):
            return 1
        if second == big:
            return 0
        if button == big or (button > big and not second):  # Any other bet is a straddle.
            return 2
        return 1 if self.opener == 1 and not second else 0


def _by_fields(frozen: Any) -> tuple[Any, ...]:
    """Compiled, a frozen dataclass can be unpickled only through its constructor."""
    return type(frozen), tuple([getattr(frozen, part.name) for part in fields(frozen)])


for _kind in (Rake, HouseRules, Setup):
    copyreg.pickle(_kind, _by_fields)


def check_payouts(payouts: Sequence[float], players: int) -> None:
    if len(payouts) > players:
        raise RuleError(f"there are {len(payouts)} payouts for {players} players")
    most = 1e18
    for payout in payouts:
        if not 0 <= payout <= most:
            raise RuleError(f"the payouts {list(payouts)} must run from the largest down to 0")
        most = float(payout)


def check_seats(seats: int) -> None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise RuleError(f"a table seats {MIN_SEATS} to {MAX_SEATS} players, not {seats}")
