"""What clients send: a new table's options and the socket's messages. And how one is refused."""

import unicodedata
from typing import Annotated, Final, Literal, Self

from pydantic import AfterValidator, Field, TypeAdapter, model_validator

from railbird.bots.messages import StrictMessage, Verb, Whole, WireAction
from railbird.errors import RailbirdError
from railbird.game.wire import MAX_NAME, Json
from railbird.server.refusals import refusal_of, status_of
from railbird.validation import checked

MAX_CHAIRS: Final = 9


def _tidy_name(name: str) -> str:
    """One spelling for names that look alike, because a name is the key of a profile."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    joinerless = name.replace("\u200d", "").replace("\u200c", "")  # Emoji and Persian need these.
    if not joinerless or len(name) > MAX_NAME or not joinerless.isprintable():
        raise ValueError(f"a name is 1 to {MAX_NAME} printable characters")
    return name


Name = Annotated[str, AfterValidator(_tidy_name)]
BotName = Annotated[str, Field(max_length=2000)]
Chair = Annotated[Whole, Field(ge=0, lt=MAX_CHAIRS)]


class TableOptions(StrictMessage):
    name: Name = Field("Home game", description="The table's profile is kept under it.")
    game: Literal["holdem", "omaha", "shortdeck"] = "holdem"
    chairs: Whole = Field(6, ge=2, le=MAX_CHAIRS)
    bots: list[BotName] = Field([], description="Presets or saved personas, with overrides.")
    host_name: Name | None = Field(None, description="Seat the host at once, under this name.")
    adviser: BotName = Field("best", description="The bot that gives hints.")
    tournament: str | None = Field(
        None, max_length=100, description="A sit-and-go's structure, which sets blinds and stacks."
    )
    small_blind: Whole = Field(5, ge=1, le=10**6)
    big_blind: Whole = Field(10, ge=1, le=10**6)
    ante: Whole = Field(0, ge=0, le=10**6)
    button_blind: bool = Field(False, description="Only the button posts a blind, the big one.")
    stack: Whole = Field(100, ge=1, le=10_000, description="The buy-in, in big blinds.")
    reset_stacks: bool = Field(False, description="Start every hand with the buy-in.")
    clock: float = Field(60, gt=0, le=600, description="Seconds for each decision.")
    pace: float = Field(1, ge=0, le=3, description="Scales every pause. 0 suits programs.")

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if len(self.bots) >= self.chairs:
            raise ValueError(f"{len(self.bots)} bots leave none of the {self.chairs} chairs free")
        if self.small_blind > self.big_blind:
            raise ValueError("small_blind is above big_blind")
        if self.button_blind and not self.ante:
            raise ValueError("button_blind needs an ante")
        return self


class Hello(StrictMessage):
    type: Literal["hello"]
    secret: str | None = Field(None, pattern=r"^[A-Za-z0-9_-]{22,100}$")


class Sit(StrictMessage):
    type: Literal["sit"]
    name: Name
    chair: Chair | None = None


class Act(WireAction):
    type: Literal["act"]
    turn: Whole
    action: Verb


class Away(StrictMessage):
    type: Literal["away"]
    away: bool


class Pause(StrictMessage):
    type: Literal["pause"]
    paused: bool


class Leave(StrictMessage):
    type: Literal["leave"]


class Hint(StrictMessage):
    type: Literal["hint"]


class AddBot(StrictMessage):
    type: Literal["add_bot"]
    bot: BotName
    chair: Chair | None = None


class Remove(StrictMessage):
    type: Literal["remove"]
    chair: Chair


Message = Hello | Sit | Act | Away | Pause | Leave | Hint | AddBot | Remove
_MESSAGE: Final[TypeAdapter[Message]] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse_message(text: str | bytes) -> Message:
    return checked(_MESSAGE.validate_json, text, refusal_of, skip=1)


def error_json(error: RailbirdError) -> Json:
    return {"type": "error", "status": status_of(error), "detail": str(error), "field": error.field}
