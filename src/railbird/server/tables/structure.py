"""Who is dealt in, at what blinds, with what stacks. Another kind of game replaces only this."""

from collections.abc import Callable, Sequence
from typing import Final, Protocol

from railbird.cards.variant import find_variant
from railbird.game.event import HandEnded
from railbird.game.rules import Setup
from railbird.history.replayed import stakes_key
from railbird.server.tables.messages import TableOptions
from railbird.server.tables.seats import Seat


class Structure(Protocol):
    @property
    def stakes(self) -> str:
        """The key under which this game's profiles are kept."""

    def admit(self, seat: Seat) -> None:
        """Give a newcomer chips, or raise a `RailbirdError` to turn them away."""

    def next_hand(
        self, seats: Sequence[Seat], is_ready: Callable[[Seat], bool]
    ) -> tuple[list[Seat], Setup] | None:
        """From the seats in chair order, those to deal in, in the setup's order; or None to wait."""

    def settle(self, dealt_in: Sequence[Seat], result: HandEnded) -> None:
        """Carry a finished hand into the stacks."""


class CashGame:
    """Fixed blinds and play money: whoever goes broke buys in again."""

    def __init__(self, options: TableOptions) -> None:
        self._options: Final = options
        self._buy_in: Final = options.stack * options.big_blind
        self._button = -1
        self.stakes: Final = stakes_key(self._setup(("a", "b"), (1, 1)))

    def admit(self, seat: Seat) -> None:
        seat.stack = self._buy_in

    def next_hand(
        self, seats: Sequence[Seat], is_ready: Callable[[Seat], bool]
    ) -> tuple[list[Seat], Setup] | None:
        ready = [seat for seat in seats if is_ready(seat)]
        if len(ready) < 2 or not any(seat.holder for seat in ready):
            return None
        button = next((at for at, seat in enumerate(ready) if seat.chair > self._button), 0)
        self._button = ready[button].chair
        order = ready[button + 1 :] + ready[: button + 1]
        return order, self._setup([seat.name for seat in order], [seat.stack for seat in order])

    def settle(self, dealt_in: Sequence[Seat], result: HandEnded) -> None:
        for place, seat in enumerate(dealt_in):
            seat.won += result.won(place)
            seat.stack += result.won(place)
            if self._options.reset_stacks or not seat.stack:
                seat.stack = self._buy_in

    def _setup(self, names: Sequence[str], stacks: Sequence[int]) -> Setup:
        options = self._options
        big, variant = options.big_blind, find_variant(options.game)
        if options.button_blind:
            blinds, antes = (0,) * (len(names) - 1) + (big,), (options.ante,) * len(names)
            return Setup(tuple(names), tuple(stacks), blinds, antes, big, 0, variant)
        return Setup.standard(
            names, stacks, options.small_blind, big, ante=options.ante, variant=variant
        )
