"""What reading one hand of a history gives."""

import re
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from hashlib import blake2b
from typing import Final, Literal

from railbird.errors import RailbirdError
from railbird.game.hand import Hand
from railbird.game.rules import Setup
from railbird.history.faults import HistoryError, NotPlayed
from railbird.history.limits import MAX_DECIMALS
from railbird.history.money import ONE, format_amount, in_file_units, to_number

Status = Literal["ok", "skipped", "error"]

OWN_SITE: Final = "Railbird"
"""The site of our own tables, where every name has a profile: `Player` too."""
LIBRARY: Final = "the library"
"""The `file` of a hand that was read from one. Its `line` is its ID there."""
HERO: Final = "Hero"
"""What rooms call the owner of a record."""
IGNITION: Final = "Ignition"
OWNER_MARK: Final = " [ME]"
"""Ignition names each player for their position, and adds this for the owner of the record."""
_GAME_KEYS: Final = {"holdem": "nl", "omaha": "plo", "shortdeck": "sd"}
_PLACEHOLDER: Final = re.compile(
    r"(?:player|seat|villain|anonymous|anon|incognito|unknown|opponent)[ _#-]*\d{0,2}|p\d\d?|",
    re.IGNORECASE,
)
_POSITION: Final = re.compile(
    r"(?:small|big) blind|dealer|button|utg(?:(?:\+|plus)?\d)?|[sb]b|btn|co|hj|mp\d?", re.I
)
_EITHER: Final = re.compile(f"{_PLACEHOLDER.pattern}|{_POSITION.pattern}", re.IGNORECASE)


@dataclass(slots=True)
class Replayed:
    """One hand as it was met in a file, and how it fared under the rules."""

    file: str
    line: int
    """Where the hand starts or, for an error, the line at fault."""
    id: str = ""
    status: Status = "ok"
    reason: str = ""
    hand: Hand | None = None
    """The hand as played, with every known hole card. None unless the status is ok."""
    unit: Decimal = ONE
    """The value of one chip, in the file's units."""
    site: str = ""
    table: str = ""
    tournament: bool = False
    numbered: bool = True
    """`id` is the hand's own number, and not just its place in the file."""
    small_blind: int | None = None
    """The table's, in chips, where the record states it: it is not always posted."""
    table_size: int | None = None
    unknown_stacks: frozenset[int] = frozenset()
    """Seats whose stack is not recorded. Each was given one that covers the table."""
    aliased: frozenset[int] = frozenset()
    """Seats that the site itself made anonymous."""
    time: datetime | None = None
    """When it was dealt, on the clock that the record prints. It has no `tzinfo`."""
    time_zone: str = ""
    """That clock's, as the record names it: `ET`, `UTC`."""
    currency: str = ""
    """An ISO code such as `USD`. Empty for play money, tournament chips, and where not stated."""
    event: str = ""
    """The tournament's number."""
    side_money: tuple[int, ...] = ()
    """Each seat's gain in chips beyond what the cards award, as by a cash-out; empty if none."""
    printed_site: str = ""
    """The record's own name for the site, where it is another than `site`."""

    @property
    def played(self) -> Hand:
        """`hand`, for a hand that is known to be ok."""
        if self.hand is None:
            raise HistoryError(str(self))
        return self.hand

    @property
    def in_library(self) -> bool:
        return self.file == LIBRARY

    @property
    def reference(self) -> str:
        """What a user types to get this hand again: its ID in the library, or else its number."""
        return str(self.line) if self.in_library else self.id

    @property
    def identity(self) -> bytes:
        """16 bytes that are equal for the same hand in any file: hand numbers alone repeat."""
        hand = self.played
        scale = int(self.unit.scaleb(MAX_DECIMALS))
        stacks, unknown = hand.setup.stacks, self.unknown_stacks
        number = self.id if self.numbered else ""
        # Two players' records of one hand at a site differ in the cards that they saw.
        one_sided = self.site and number
        parts = (
            # Profiles store identities, so these must not change as more skins become known.
            (self.printed_site or self.site).casefold(),
            number,
            hand.setup.names,
            [0 if seat in unknown else stack * scale for seat, stack in enumerate(stacks)],
            [(acted.seat, str(acted.kind), acted.to * scale) for acted in hand.actions],
            bytes(hand.board),
            [] if one_sided else [bytes(sorted(hole)) for hole in hand.holes],
        )
        return blake2b(ascii(parts).encode(), digest_size=16).digest()

    @property
    def stakes(self) -> str:
        """The key of the profiles that this hand belongs to."""
        setup = self.played.setup
        return stakes_key(setup, self.unit, self.tournament, self.table_size, self.small_blind)

    @property
    def anonymous(self) -> frozenset[int]:
        """The seats whose names do not stand for one person from hand to hand."""
        if self.site == OWN_SITE:
            return self.aliased
        names = self.played.setup.names
        if self.site == IGNITION and any([name.endswith(OWNER_MARK) for name in names]):
            return frozenset([s for s, name in enumerate(names) if not name.endswith(OWNER_MARK)])
        if not any(map(_EITHER.fullmatch, names)):
            return self.aliased
        seats = {seat for seat, name in enumerate(names) if _PLACEHOLDER.fullmatch(name)}
        # One "Small Blind" is a screen name; a table of positions is an anonymous table.
        positions = {seat for seat, name in enumerate(names) if _POSITION.fullmatch(name)}
        if len(positions) > 1 or (len(names) == 2 and HERO in names):
            seats |= positions
        return self.aliased | seats

    @property
    def people(self) -> tuple[str | None, ...]:
        """Who sat in each seat, under the name that they keep; None where that is not known."""
        anonymous = self.anonymous
        names = self.played.setup.names
        if self.site == IGNITION:
            names = tuple([HERO if name.endswith(OWNER_MARK) else name for name in names])
        if not anonymous:
            return names
        return tuple([None if seat in anonymous else name for seat, name in enumerate(names)])

    def seats_of(self, player: str | None) -> list[int]:
        """A player's seat, or with None the pool's.

        A pool leaves out the record's owner, who sits in every hand and would outweigh the rest.
        """
        people = self.people
        if player is not None:
            return [seat for seat, name in enumerate(people) if name == player]
        return [seat for seat, name in enumerate(people) if name != HERO or self.site == OWN_SITE]

    @property
    def net_chips(self) -> list[int] | None:
        """What each seat really won or lost: after rake, fees, cash-outs and side bets."""
        result = self.hand and self.hand.result
        if not result or result.stacks is None:
            return None
        side = self.side_money or [0] * len(result.stacks)
        return [result.won(seat) + beside for seat, beside in enumerate(side)]

    @property
    def net(self) -> list[int | float] | None:
        """`net_chips` in the file's units, from the left of the button."""
        chips = self.net_chips
        return None if chips is None else [to_number(won, self.unit) for won in chips]

    @property
    def pot(self) -> int | float | None:
        """What was played for, in the file's units: after uncalled bets, before rake."""
        return None if self.hand is None else to_number(self.hand.pot, self.unit)

    @property
    def finishing_stacks(self) -> list[int | float | None] | None:
        """In the file's units, from the left of the button; None for what is not known."""
        if self.hand is None or self.hand.result is None or self.hand.result.stacks is None:
            return None
        return [
            None if seat in self.unknown_stacks else to_number(stack, self.unit)
            for seat, stack in enumerate(self.hand.result.stacks)
        ]

    def refuse(self, fault: RailbirdError) -> "Replayed":
        """Mark the hand as skipped or in error, for this cause."""
        self.status = "skipped" if isinstance(fault, NotPlayed) else "error"
        self.reason, self.hand = str(in_file_units(fault, self.unit)), None
        if isinstance(fault, HistoryError) and fault.line:
            self.line = fault.line
        return self

    def __str__(self) -> str:
        hand = f" hand {self.id}:" if self.id else ""
        return f"{self.file}:{self.line}:{hand} {self.reason or self.status}"


def stakes_key(
    setup: Setup,
    unit: Decimal = ONE,
    tournament: bool = False,
    table_size: int | None = None,
    small_blind: int | None = None,
) -> str:
    """The name of a game's profiles: `cash_nl_0.25_0.5`, `cash_plo_1_2`, `sng_9max`.

    Give a tournament's `table_size`, or its key changes as players leave.
    """
    game = _GAME_KEYS[setup.variant.name]
    if tournament:
        size = f"{table_size or len(setup.names)}max"
        return f"sng_{size}" if game == "nl" else f"sng_{game}_{size}"
    small = posted_small_blind(setup) if small_blind is None else small_blind
    return f"cash_{game}_{format_amount(small, unit)}_{format_amount(setup.big_blind, unit)}"


def posted_small_blind(setup: Setup) -> int:
    """The lower stake as the posts show it: the ante under a button blind."""
    big = setup.big_blind
    for blind in setup.blinds:
        if 0 < blind < big:
            return blind
    if setup.blinds[0] == setup.blinds[1] == big:
        return big
    if setup.blinds[-1] and not any(setup.blinds[:-1]) and setup.antes[-1]:
        return setup.antes[-1]
    return usual_small_blind(big)


def usual_small_blind(big_blind: int) -> int:
    """Half, rounded down, but 10 under 25, in cents or whole units."""
    return big_blind * 2 // 5 if big_blind in (25, 2500) else big_blind // 2
