"""What a table needs to go on after a restart. A hand in progress is no part of it."""

from typing import Annotated, Final, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import from_json

from railbird.bots.personas.mood import Mood
from railbird.bots.strategy import Strategy
from railbird.errors import RailbirdError
from railbird.game.tournament import Checkpoint
from railbird.game.wire import Json
from railbird.server.tables.messages import Chair, TableOptions
from railbird.server.tables.seats import Seat
from railbird.validation import checked

FORMAT_VERSION: Final = 1
"""Of the state, and of its table's replays."""
SERIALS_PER_TABLE: Final = 10**6

_Count = Annotated[int, Field(ge=0, lt=2**62)]


class SeatState(BaseModel):
    """The fields of a `Seat` that last."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    chair: Chair
    name: str
    holder: str | None
    bot: str | None
    alias: str | None
    stack: _Count
    won: int
    away: bool
    leaving: bool
    mood: Json | None

    @staticmethod
    def of(seat: Seat) -> "SeatState":
        mood = seat.strategy.mood if seat.strategy else None
        fields = {name: getattr(seat, name) for name in SeatState.model_fields.keys() - {"mood"}}
        return SeatState(**fields, mood=mood and mood.to_json())

    def to_seat(self, strategy: Strategy | None) -> Seat:
        """A guest's seat waits for them to connect."""
        if strategy and strategy.mood and self.mood:
            strategy.mood = Mood.from_json(self.mood)
        fields = self.model_dump(exclude={"mood"})
        return Seat(**fields, strategy=strategy, connected=strategy is not None)


class RoomState(BaseModel):
    """People appear only as holders: a secret is never stored."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format: int = FORMAT_VERSION
    options: TableOptions
    host: str
    serials: _Count
    """Histories number the hands from here, so that no two tables' can be taken for one."""
    hands: _Count = 0
    seats: list[SeatState] = []
    removed: list[str] = []
    rematch: str | None = None
    paused: bool = False
    button: int = -1
    """A cash game's, in its last finished hand."""
    tournament: Checkpoint | None = None
    """A sit-and-go's, once it has started."""
    forfeits: list[Chair] = []
    """Who gave it up during the hand in progress, in that order."""

    @model_validator(mode="after")
    def _playable(self) -> Self:
        chairs = [seat.chair for seat in self.seats]
        fitting = [chair for chair in range(self.options.chairs) if chair in chairs]
        if chairs != fitting or (self.tournament and len(chairs) < self.options.chairs):
            raise ValueError("the seats do not fit the chairs")
        if any(bool(seat.holder) == bool(seat.bot) for seat in self.seats):
            raise ValueError("a seat is either a guest's or a bot's")
        if not self.tournament and not all(seat.stack for seat in self.seats):
            raise ValueError("a seat has no chips")
        return self


def decode_state(saved: bytes) -> RoomState:
    try:
        version = from_json(saved)["format"]
    except (ValueError, TypeError, KeyError):
        raise RailbirdError("its saved state is damaged") from None
    if version != FORMAT_VERSION:
        cause = f"its saved state has format {version!r:.40}; this Railbird reads {FORMAT_VERSION}"
        raise RailbirdError(cause)
    return checked(
        RoomState.model_validate_json,
        saved,
        lambda fault: RailbirdError(f"its saved state is damaged: {fault}"),
    )
