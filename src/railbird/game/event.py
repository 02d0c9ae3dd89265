"""What the whole table sees happen. No event holds a card that was not shown."""

from typing import Final

from mypy_extensions import mypyc_attr

from railbird.cards.card import Cards
from railbird.game.action import CALL, RAISE, Action, Kind, Street
from railbird.game.rules import Setup
from railbird.game.value import Value


@mypyc_attr(acyclic=True)
class HandStarted(Value):
    def __init__(self, number: int, setup: Setup) -> None:
        self.number: Final = number
        self.setup: Final = setup


@mypyc_attr(acyclic=True)
class Acted(Value):
    """An action, with what the player faced."""

    def __init__(
        self,
        seat: int,
        street: Street,
        kind: Kind,
        to: int,
        paid: int,
        to_call: int,
        pot: int,
        stack: int,
        raises: int,
        in_hand: int,
        could_raise: bool,
    ) -> None:
        self.seat: Final = seat
        self.street: Final = street
        self.kind: Final = kind
        self.to: Final = to  # The player's total for the street, afterwards.
        self.paid: Final = paid  # What this action added to the pot.
        # The rest is how things stood before the action.
        self.to_call: Final = to_call
        self.pot: Final = pot
        self.stack: Final = stack
        self.raises: Final = raises  # Bets and raises on this street; blinds are neither.
        self.in_hand: Final = in_hand
        self.could_raise: Final = could_raise

    @property
    def all_in(self) -> bool:
        return self.paid == self.stack

    @property
    def action(self) -> Action:
        return Action(self.kind, self.to if self.kind is RAISE else 0)

    def called_by(self, seat: int, stack: int, bet: int) -> "Acted":
        """The call of this raise, if a seat with this stack and bet were the next to answer it."""
        owed = max(0, min(stack, self.to - bet))
        return Acted(
            seat,
            self.street,
            CALL,
            to=bet + owed,
            paid=owed,
            to_call=owed,
            pot=self.pot + self.paid,
            stack=stack,
            raises=self.raises + 1,
            in_hand=self.in_hand,
            could_raise=stack > owed and (not self.all_in or self.in_hand > 2),
        )


@mypyc_attr(acyclic=True)
class BoardDealt(Value):
    """The cards that begin `street`."""

    def __init__(self, street: Street, cards: Cards) -> None:
        self.street: Final = street
        self.cards: Final = cards


@mypyc_attr(acyclic=True)
class Shown(Value):
    def __init__(self, seat: int, cards: Cards) -> None:
        self.seat: Final = seat
        self.cards: Final = cards


@mypyc_attr(acyclic=True)
class Mucked(Value):
    def __init__(self, seat: int) -> None:
        self.seat: Final = seat


@mypyc_attr(acyclic=True)
class HandEnded(Value):
    """The last event, and the whole public record of the hand."""

    def __init__(
        self,
        number: int,
        setup: Setup,
        actions: tuple[Acted, ...],
        board: Cards,
        shown: tuple[Cards, ...],
        folded: tuple[bool, ...],
        pot: int,
        rake: int,
        stacks: tuple[int, ...] | None,
    ) -> None:
        self.number: Final = number
        self.setup: Final = setup
        self.actions: Final = actions
        self.board: Final = board
        self.shown: Final = shown  # By seat; empty where nothing was shown.
        self.folded: Final = folded
        self.pot: Final = pot  # After uncalled bets went back, before rake.
        self.rake: Final = rake
        self.stacks: Final = stacks  # None when unknown cards leave the winner open.

    @property
    def showdown(self) -> bool:
        return self.folded.count(False) > 1

    def won(self, seat: int) -> int:
        """The seat's net result in chips; 0 when the winner is unknown."""
        return 0 if self.stacks is None else self.stacks[seat] - self.setup.stacks[seat]


Event = HandStarted | Acted | BoardDealt | Shown | Mucked | HandEnded
