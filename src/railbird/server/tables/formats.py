"""Who is dealt in, at what blinds and with what stacks: a cash game, or a sit-and-go."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Final, Protocol

from railbird.arena.structure import find_structure
from railbird.cards.variant import find_variant
from railbird.game.event import HandEnded
from railbird.game.rules import Setup
from railbird.game.tournament import Tournament
from railbird.game.wire import Json
from railbird.history.replayed import stakes_key
from railbird.server.refusals import Refusal
from railbird.server.tables import entropy
from railbird.server.tables.seats import Seat
from railbird.server.tables.state import SERIALS_PER_TABLE, RoomState


class Format(Protocol):
    @property
    def stakes(self) -> str:
        """The key under which this game's profiles are kept."""

    @property
    def buy_in(self) -> int:
        """The chips that a newcomer gets."""

    @property
    def seats_fixed(self) -> bool:
        """Every chair stays with its player, even one who has left or lost."""

    @property
    def phh_fields(self) -> dict[str, object]:
        """What a history says of the hand that is being played."""

    def next_hand(self, seats: Sequence[Seat]) -> tuple[list[Seat], Setup] | None:
        """From the seats in chair order, those to deal in, in the setup's order; None to wait."""

    def settle(self, dealt_in: Sequence[Seat], result: HandEnded) -> None:
        """Carry a finished hand into the stacks."""

    def forfeit(self, seat: Seat) -> None:
        """A player leaves, during a hand or between two."""

    def to_json(self) -> Json | None:
        """The `tournament` of a table message."""

    def to_state(self) -> Json:
        """Its fields of a `RoomState`, as they were before any hand in progress."""


def format_of(state: RoomState) -> Format:
    return LiveCashGame(state) if state.options.tournament is None else LiveSitAndGo(state)


class LiveCashGame:
    """Fixed blinds and play money: whoever goes broke buys in again."""

    seats_fixed = False

    def __init__(self, state: RoomState) -> None:
        options = state.options
        self._options: Final = options
        self._button = state.button
        self.buy_in: Final = options.stack * options.big_blind
        self.stakes: Final = stakes_key(self._setup(("a", "b"), (1, 1)))
        self.phh_fields: Final[dict[str, object]] = {"seat_count": options.chairs}

    def next_hand(self, seats: Sequence[Seat]) -> tuple[list[Seat], Setup] | None:
        ready = [seat for seat in seats if seat.ready]
        if len(ready) < 2 or not any(seat.holder for seat in ready):
            return None
        button = next((at for at, seat in enumerate(ready) if seat.chair > self._button), 0)
        order = ready[button + 1 :] + ready[: button + 1]
        return order, self._setup([seat.name for seat in order], [seat.stack for seat in order])

    def settle(self, dealt_in: Sequence[Seat], result: HandEnded) -> None:
        self._button = dealt_in[-1].chair
        for place, seat in enumerate(dealt_in):
            seat.won += result.won(place)
            seat.stack += result.won(place)
            if self._options.reset_stacks or not seat.stack:
                seat.stack = self.buy_in

    def forfeit(self, seat: Seat) -> None:
        """Nothing is lost by leaving a cash game."""

    def to_json(self) -> None:
        return None

    def to_state(self) -> Json:
        return {"button": self._button}

    def _setup(self, names: Sequence[str], stacks: Sequence[int]) -> Setup:
        posts = self._options.model_dump(
            include={"small_blind", "big_blind", "ante", "button_blind"}
        )
        return Setup.standard(names, stacks, variant=find_variant(self._options.game), **posts)


class LiveSitAndGo:
    """It starts once every chair is ready. From then on the absent post their blinds and fold."""

    def __init__(self, state: RoomState) -> None:
        options = state.options
        try:
            self._structure = find_structure(options.tournament or "", options.chairs, files=False)
        except ValueError as error:
            raise Refusal(422, str(error), "tournament") from None
        self._variant: Final = find_variant(options.game)
        self._tournament = self._start([str(chair) for chair in range(options.chairs)])
        self._forfeits: list[int] | None = None  # A list while a hand is being played.
        self._event: Final = f"{self._structure.name} {state.serials // SERIALS_PER_TABLE}"
        self.seats_fixed = state.tournament is not None
        self.buy_in: Final = self._structure.stack
        self.stakes: Final = stakes_key(self._tournament.setup(), tournament=True)
        if state.tournament:
            self._tournament = self._start([seat.name for seat in state.seats])
            self._tournament.resume(state.tournament)

    @property
    def phh_fields(self) -> dict[str, object]:
        """The library tells one tournament's chips from another's by the `event`."""
        return self._tournament.phh_fields | {"event": self._event}

    def next_hand(self, seats: Sequence[Seat]) -> tuple[list[Seat], Setup] | None:
        if not self.seats_fixed:
            full = len(seats) == self._structure.seats and all(seat.ready for seat in seats)
            if not full or not any(seat.holder for seat in seats):
                return None
            self._tournament, self.seats_fixed = self._start([seat.name for seat in seats]), True
        guests = [seat for seat in seats if seat.holder and seat.stack]
        if self._tournament.over or (guests and not any(seat.ready for seat in guests)):
            return None
        self._forfeits = []
        return [seats[chair] for chair in self._tournament.order], self._tournament.setup()

    def settle(self, dealt_in: Sequence[Seat], result: HandEnded) -> None:
        self._tournament.record(result, self._forfeits or ())
        self._forfeits = None
        for seat in dealt_in:
            self._count_chips(seat)

    def forfeit(self, seat: Seat) -> None:
        if not self.seats_fixed or self._tournament.over or not seat.stack:
            return
        if self._forfeits is None:
            self._tournament.forfeit(seat.chair)
            self._count_chips(seat)
        elif seat.chair not in self._forfeits:
            self._forfeits.append(seat.chair)

    def to_json(self) -> Json:
        tournament = self._tournament
        return {
            "started": self.seats_fixed,
            "over": tournament.over,
            "level": tournament.level_number,
            **asdict(tournament.level),
            "hands_left": tournament.hands_to_next_level,
            "buy_in": self._structure.buy_in,
            "prizes": self._structure.prizes,
            "finishers": [
                {"name": out.name, "place": out.place, "prize": out.prize, "hand": out.hand}
                for out in tournament.finishes
            ],
        }

    def to_state(self) -> Json:
        progress = self._tournament.progress if self.seats_fixed else None
        return {"tournament": progress, "forfeits": self._forfeits or []}

    def _count_chips(self, seat: Seat) -> None:
        seat.stack = self._tournament.stacks[seat.chair]
        seat.won = seat.stack - self.buy_in

    def _start(self, names: Sequence[str]) -> Tournament:
        button = entropy.SOURCE.randrange(len(names))
        return Tournament(self._structure, names, self._variant, button)
