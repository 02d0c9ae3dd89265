"""The table protocol's shapes that a live table and a program both speak."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from railbird.bots.menu import bet_menu
from railbird.game.hand import Hand
from railbird.game.view import View
from railbird.game.wire import Json, hand_json


def _whole(number: object) -> object:
    """JSON has one kind of number, and some engines write every 3 as 3.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


Whole = Annotated[int, BeforeValidator(_whole)]
Verb = Literal["fold", "check", "call", "raise"]


class StrictMessage(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


class WireAction(StrictMessage):
    """An action as `action_json` writes it. Each message says if it may be left out."""

    action: Verb | None = None
    to: Whole | None = Field(None, ge=0, le=10**15)

    @model_validator(mode="after")
    def _sized(self) -> Self:
        if self.action == "raise" and self.to is None:
            raise ValueError("a raise needs `to`, its total for the street")
        return self


def hand_message(hand: Hand, chairs: Sequence[int], seat: int | None) -> Json:
    """What the player in `seat`, or a watcher, is sent while it is not their turn."""
    state = hand_json(hand, chairs, () if seat is None else (seat,))
    idle: Json = {"clock": None, "cues": [], "turn": None, "legal": None, "menu": None}
    return {"type": "hand", **state, "seat": seat, **idle}


def turn_fields(view: View, turn: int) -> Json:
    """What `hand_message` gains when it is."""
    return {"turn": turn, "legal": view.legal.to_dict(), "menu": bet_menu(view)}
