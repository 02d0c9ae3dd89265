"""All that one player may know at one moment, with no way back to the deck or the hand."""

from typing import Final

from mypy_extensions import mypyc_attr

from railbird.cards.card import Cards
from railbird.game.action import CALL, CHECK, FOLD, RAISE, Action, Legal, Street
from railbird.game.event import Acted
from railbird.game.rules import Setup
from railbird.game.value import Value


@mypyc_attr(acyclic=True)
class Player(Value):
    """A seat's public state. `stack` is what is behind, and `bet` is this street's."""

    def __init__(self, name: str, stack: int, bet: int, folded: bool) -> None:
        self.name: Final = name
        self.stack: Final = stack
        self.bet: Final = bet
        self.folded: Final = folded


@mypyc_attr(acyclic=True)
class View(Value):
    """What a bot decides from. `pot` includes this street's bets."""

    def __init__(
        self,
        seat: int,
        hole: Cards,
        board: Cards,
        street: Street,
        pot: int,
        legal: Legal,
        players: tuple[Player, ...],
        actions: tuple[Acted, ...],
        setup: Setup,
        number: int,
    ) -> None:
        self.seat: Final = seat
        self.hole: Final = hole
        self.board: Final = board
        self.street: Final = street
        self.pot: Final = pot
        self.legal: Final = legal
        self.players: Final = players
        self.actions: Final = actions
        self.setup: Final = setup
        self.number: Final = number  # Of the hand, at its table.

    @property
    def button(self) -> int:
        return len(self.players) - 1

    @property
    def big_blind(self) -> int:
        return self.setup.big_blind

    @property
    def payouts(self) -> tuple[float, ...]:
        """In a tournament, the prizes still to be won, best first. Empty in a cash game."""
        return self.setup.payouts

    @property
    def me(self) -> Player:
        return self.players[self.seat]

    @property
    def opponents(self) -> list[int]:
        """The other seats that are still in the hand."""
        players = self.players
        return [s for s in range(len(players)) if s != self.seat and not players[s].folded]

    @property
    def effective_stack(self) -> int:
        """The most that this street can come to for us: our bet and stack, if anyone covers."""
        deepest = 0
        for seat, player in enumerate(self.players):
            if seat != self.seat and not player.folded:
                deepest = max(deepest, player.stack + player.bet)
        return min(deepest, self.me.stack + self.me.bet)

    @property
    def winnable_pot(self) -> int:
        """The pot without the part of others' bets that a call of ours cannot match."""
        level = self.me.bet + self.legal.to_call
        pot = self.pot
        for player in self.players:
            pot -= max(0, player.bet - level)
        return pot

    @property
    def pot_odds(self) -> float:
        """The equity at which a call breaks even."""
        to_call = self.legal.to_call
        return to_call / (self.winnable_pot + to_call) if to_call else 0.0

    @property
    def in_position(self) -> bool:
        """After the flop, nobody with chips acts behind us."""
        for seat in range(self.seat + 1, len(self.players)):
            if self.players[seat].stack and not self.players[seat].folded:
                return False
        return True

    @property
    def raises(self) -> int:
        """Bets and raises so far on this street."""
        if not self.actions or self.actions[-1].street is not self.street:
            return 0
        last = self.actions[-1]
        return last.raises + (1 if last.kind is RAISE else 0)

    @property
    def aggressor(self) -> int | None:
        """The seat that made the hand's latest bet or raise."""
        for acted in reversed(self.actions):
            if acted.kind is RAISE:
                return acted.seat
        return None

    def preview(self, action: Action) -> Acted:
        """The event that this action would make, unchecked. `Hand.apply` makes the real one."""
        me, kind, owed = self.me, action.kind, self.legal.to_call
        paid = action.to - me.bet if kind is RAISE else 0 if kind is FOLD else owed
        return Acted(
            self.seat,
            self.street,
            CHECK if kind is CALL and not owed else kind,
            to=me.bet + paid,
            paid=paid,
            to_call=owed,
            pot=self.pot,
            stack=me.stack,
            raises=self.raises,
            in_hand=len(self.opponents) + 1,
            could_raise=self.legal.can_raise,
        )

    def holding(self, hole: Cards) -> "View":
        """The same spot with other hole cards."""
        return View(
            self.seat,
            hole,
            self.board,
            self.street,
            self.pot,
            self.legal,
            self.players,
            self.actions,
            self.setup,
            self.number,
        )
