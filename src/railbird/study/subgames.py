"""From what a user gives to a subgame: a recorded hand, a one-line spot, or a board and a pot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Final

import numpy as np

from railbird.cards.card import Cards, parse_cards
from railbird.cards.holdings import CLASS_OF, Weights, hand_class
from railbird.cards.range import Range
from railbird.cards.variant import find_variant
from railbird.errors import RuleError, UsageError, suggestion
from railbird.game.action import Street, whole_chips
from railbird.game.hand import Hand
from railbird.game.rewind import rebuild
from railbird.game.rules import HouseRules, Rake, Setup, check_seats
from railbird.history.story import BIG_BLIND, read_story, story_table
from railbird.solver.sizes import (
    DEFAULT_BETS,
    DEFAULT_MAX_RAISES,
    DEFAULT_RAISES,
    PLAYERS,
    STREET_NAMES,
    Sizing,
)
from railbird.solver.subgame import Subgame, bare_hand, open_streets, start_of

if TYPE_CHECKING:
    from railbird.bots.range_mixes import RangeMixes
    from railbird.opponents.observer import Observer

_TAIL: Final = 0.02
"""A read leaves no holding out. Its least likely, up to this share in all, only cost memory."""
_FAINT: Final = 1e-3


@dataclass(frozen=True)
class SpotOptions:
    """The keywords of `solve` that say what the game is. Those left out come from the hand."""

    board: str | Cards | None = None
    pot: int | None = None
    stack: int | Sequence[int] | None = None
    """Behind, in chips. A list runs: out of position, in position, then others at the table."""
    oop: str | Range | None = None
    ip: str | Range | None = None
    game: str | None = None
    seats: int | None = None
    """At the table of a one-line spot."""
    depth: float | Sequence[float] | None = None
    """Its stacks in big blinds: one for all, or a list from the small blind to the button."""
    ante: float | None = None
    street: str | None = None
    bet: str | None = None
    raise_: str | None = None
    max_raises: int | None = None
    rake: float | None = None
    rake_cap: int | None = None
    prizes: Sequence[float] | None = None
    observer: "Observer | None" = None
    """What is known of the players, for reading their ranges."""

    def record_of(self, spot: str | Hand | None) -> Hand:
        try:
            return self._record_of(spot)
        except RuleError as error:
            raise UsageError(str(error)) from None

    def street_of(self, record: Hand) -> Street:
        """By default the last that can be solved, which is the quickest."""
        if self.street is None:
            return record.street if self.board else (open_streets(record) or [record.street])[-1]
        if self.street.lower() not in STREET_NAMES:
            raise UsageError(
                f"unknown street {self.street!r}.{suggestion(self.street, STREET_NAMES)}"
            )
        return STREET_NAMES[self.street.lower()]

    def subgame(self, record: Hand, bot: "RangeMixes | None" = None, seat: str = "") -> Subgame:
        """Unless they are given, the range and sizes of a `bot`'s seat are its own."""
        street = self.street_of(record)
        bets = DEFAULT_BETS.get(street, "") if self.bet is None else self.bet
        raises = DEFAULT_RAISES.get(street, "") if self.raise_ is None else self.raise_
        most = self.max_raises
        if most is None and self.raise_ is None:
            most = DEFAULT_MAX_RAISES.get(street)
        sizing = Sizing(bets, raises, most)
        oop, ip = (self._range(record, street, player, bot, seat) for player in (0, 1))
        subgame = Subgame(record, street, (oop, ip), sizing)
        if bot is None or None not in (self.bet, self.raise_):
            return subgame
        from railbird.study.locked_bot import own_sizing

        own = own_sizing(bot, subgame, find_player(subgame.start, record, seat, bot.name))
        bets = own.bets if self.bet is None else bets
        raises = own.raises if self.raise_ is None else raises
        return replace(subgame, sizing=Sizing(bets, raises, most))

    def _record_of(self, spot: str | Hand | None) -> Hand:
        if not isinstance(spot, str):
            self._refuse(("seats", "depth", "ante"), "only a one-line spot takes")
        if spot is None:
            return self._bare()
        if not isinstance(spot, str | Hand):
            raise UsageError(
                f"a spot is one line, a Hand or a Solution, not a {type(spot).__name__}"
            )
        self._refuse(("board", "pot", "stack"), "the hand already gives")
        if isinstance(spot, str):
            return read_story(spot, self._table())
        setup = spot.setup
        if setup.rules.double_board:
            raise UsageError("this hand has two boards, and the solver knows only one")
        if self.game and find_variant(self.game) != setup.variant:
            raise UsageError(f"this hand is of {setup.variant.name}, not {self.game}")
        rules = replace(setup.rules, rake=self._rake(setup.rules.rake))
        setup = replace(setup, rules=rules, payouts=tuple(self.prizes or setup.payouts))
        return rebuild(spot.view(0).replace(setup=setup), holes=spot.holes)

    def _bare(self) -> Hand:
        needed = ("board", "oop", "ip", "pot", "stack")
        if missing := [name for name in needed if getattr(self, name) is None]:
            raise UsageError(
                f"give a hand or a one-line spot, or else all of {', '.join(needed)}. "
                f"Missing: {', '.join(missing)}"
            )
        stacks = [*self.stack] if isinstance(self.stack, Sequence) else [self.stack]
        return bare_hand(
            parse_cards(self.board) if isinstance(self.board, str) else tuple(self.board or ()),
            whole_chips(self.pot, "a pot of"),
            [whole_chips(stack, "a stack of") for stack in stacks * (1 + (len(stacks) == 1))],
            find_variant(self.game or "holdem"),
            HouseRules(rake=self._rake(Rake())),
            self.prizes or (),
        )

    def _table(self) -> Setup:
        depth = 100 if self.depth is None else self.depth
        depths = [*depth] if isinstance(depth, Sequence) else [depth]
        if len(depths) == 1:
            check_seats(seats := 6 if self.seats is None else self.seats)
            depths *= seats
        if self.seats not in (None, len(depths)):
            raise UsageError(f"there are {len(depths)} depths for {self.seats} seats")
        if not 0 <= (self.ante or 0) <= 10**6:
            raise UsageError(f"an ante cannot be {self.ante} big blinds: give 0 to 1,000,000")
        return story_table(
            depths,
            ante=round(BIG_BLIND * (self.ante or 0)),
            variant=find_variant(self.game or "holdem"),
            rules=HouseRules(rake=self._rake(Rake())),
            payouts=self.prizes or (),
        )

    def _rake(self, own: Rake) -> Rake:
        share = own.share if self.rake is None else self.rake
        return Rake(share, own.cap if self.rake_cap is None else self.rake_cap)

    def _refuse(self, names: Sequence[str], cause: str) -> None:
        if given := [name for name in names if getattr(self, name) is not None]:
            raise UsageError(f"{cause} the {' and '.join(given)}")

    def _range(
        self, record: Hand, street: Street, player: int, bot: "RangeMixes | None", seat: str
    ) -> Range:
        given, variant = (self.oop, self.ip)[player], record.setup.variant
        if isinstance(given, Range):
            return Range(given.weights, variant)
        if given is not None and variant.hole_cards == 2:
            return Range.parse(given, variant)
        from railbird.opponents.observer import LIVE_HALF_LIFE, Observer
        from railbird.study.locked_bot import own_range

        start = start_of(record, street)
        own = start.live[player]
        weights = None
        if bot is not None and find_player(start, record, seat, bot.name) == player:
            weights = own_range(bot, start, own)
        if weights is None:
            weights = (self.observer or Observer(LIVE_HALF_LIFE)).reader.range_of(start.view(), own)
        return Range(_trimmed(weights, record.holes[own]), variant)


def find_player(start: Hand, record: Hand, who: str, bot: str) -> int:
    """From `oop`, `ip`, a name or a position.

    With none, it is whoever the bot is named for, or else the one whose cards are not known.
    """
    setup, wanted = start.setup, (who or bot.partition("@")[0]).casefold()
    for names in (
        PLAYERS,
        [setup.names[seat] for seat in start.live],
        [setup.position(seat) for seat in start.live],
    ):
        plain = [name.casefold() for name in names]
        if plain.count(wanted) == 1:
            return plain.index(wanted)
    unknown = [player for player, seat in enumerate(start.live) if not record.holes[seat]]
    if not who and len(unknown) == 1:
        return unknown[0]
    both = " or ".join(f"{PLAYERS[p]} ({setup.names[s]})" for p, s in enumerate(start.live))
    fault = f"{who[:40]!r} is neither player" if who else f"say which seat {bot} takes"
    raise UsageError(f"{fault}: {both}")


def _trimmed(weights: Weights, hole: Cards) -> Weights:
    """Without its faintest holdings, but with the class of the one that was really held."""
    weights = np.round(weights / weights.max(), 5)  # Suits that differ by rounding are alike.
    ordered = np.sort(weights)
    least = ordered[np.searchsorted(ordered.cumsum(), _TAIL * ordered.sum())]
    kept: Weights = weights * (weights >= least)
    if len(hole) == 2:
        kept[(hand_class(*hole) == CLASS_OF) & (kept == 0)] = min(least, _FAINT)
    return kept
