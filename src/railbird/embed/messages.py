"""What a game sends to `decide`, and what it gets back."""

from codecs import BOM_UTF8
from typing import Annotated, Any, Final, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from railbird.bots.personas.cues import Cue
from railbird.bots.personas.mood import LABELS
from railbird.errors import UsageError, suggestion
from railbird.game.rules import MAX_SEATS, MIN_SEATS
from railbird.opponents.habits import WIDTH
from railbird.opponents.stats import STATISTICS
from railbird.validation import Fault, checked

MAX_CHIPS: Final = 10**15
"""Below 2**53, so that JavaScript and Godot count them exactly."""
MAX_ACTIONS: Final = 500
MAX_TABLES: Final = 1_000
MAX_NAMES: Final = 50
"""Players that one table remembers."""
RECENT_IDS: Final = 100
STATE_FORMAT: Final = 1

Chips = Annotated[int, Field(ge=0, le=MAX_CHIPS)]
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_SEATS)]
CardText = Annotated[str, Field(max_length=60)]
Name = Annotated[str, Field(max_length=100)]
BotName = Annotated[str, Field(max_length=2000)]
Count = Annotated[int, Field(ge=0, le=10**12)]
Game = Literal["holdem", "omaha", "shortdeck"]


class RequestError(UsageError):
    """A request that cannot be answered. `field` is the place, such as `actions[2].to`."""

    def __init__(self, field: str, cause: object) -> None:
        super().__init__(cause, field=field)
        self.cause: Final = str(cause)


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Seated(_Message):
    name: Name = Field("", description="Bots know players by name. By default, `Seat 0` and so on.")
    stack: Chips = Field(description="At the start of the hand. In a snapshot: what is behind now.")
    bet: Chips = Field(0, description="Snapshot only: chips put in on this street, blinds too.")
    folded: bool = Field(False, description="Snapshot only.")
    shown: CardText = Field("", description="Finished hands only: the cards turned face up.")


class Move(_Message):
    seat: SeatNumber
    action: Literal["fold", "check", "call", "raise", "bet", "all_in"]
    to: Chips | None = Field(None, description="For a bet or raise: the total for the street.")


class Feeling(_Message):
    """A persona's mood."""

    level: float = Field(
        0, ge=0, le=1, description="Tilt, from 0 (calm) to 1. It changes the play."
    )
    cheer: float = Field(0, ge=0, le=1, description="The glow of winning, only for show.")
    label: Name = Field("", description=f"One of {', '.join(LABELS)}. Ignored in a request.")


class HandSoFar(_Message):
    game: Game = "holdem"
    small_blind: Chips = 0
    big_blind: int = Field(gt=0, le=MAX_CHIPS)
    ante: Chips = Field(0, description="Paid by every player.")
    big_blind_ante: Chips = Field(0, description="Paid by the big blind for the table.")
    straddle: Chips = Field(0, description="A live straddle, left of the big blind.")
    button_blind: bool = Field(False, description="The button posts `big_blind`, the only blind.")
    dead_small_blind: bool = Field(
        False, description="No small blind is posted: the big blind is left of the button."
    )
    prizes: tuple[Chips, ...] = Field(
        (),
        max_length=MAX_SEATS,
        description="In a sit-and-go: the prizes still to be won, best first, in any unit.",
    )
    full_straddle: bool = Field(False, description="The least raise over a straddle is its size.")
    short_raises: bool = Field(False, description="Your game allows raises of any size.")
    button: SeatNumber = Field(description="An index into `players`.")
    players: list[Seated] = Field(
        min_length=MIN_SEATS, max_length=MAX_SEATS, description="Those dealt in, clockwise."
    )
    board: CardText = Field("", description="The community cards so far, such as `Qh7h2c`.")
    actions: list[Move] = Field(
        default_factory=list,
        max_length=MAX_ACTIONS,
        description="Every action of the hand in order, without blinds and antes.",
    )


class Question(HandSoFar):
    """A bot's turn: the hand's actions so far or, given a `pot`, a snapshot."""

    bot: BotName = Field(
        "best", description="A preset or saved persona, with any `@name=value` overrides."
    )
    seat: SeatNumber = Field(description="The bot's index into `players`.")
    hole: CardText = Field(description="The bot's own cards, such as `AhKh`.")
    seed: int | None = Field(
        None, ge=0, lt=2**64, description="With a seed, the same request gets the same answer."
    )
    table: Name = Field("", description="An id of your choice, under which bots remember.")
    pot: Chips | None = Field(
        None, description="Makes this a snapshot: every chip put in so far, current bets included."
    )
    aggressor: SeatNumber | None = Field(
        None, description="Snapshot only: who last raised on an earlier street, if you know."
    )
    mood: Feeling | None = Field(None, description="Set a persona's mood.")
    explain: bool = Field(False, description="Add the numbers behind the reason, as `facts`.")


class FinishedHand(HandSoFar):
    """A whole hand, for the bots of a table to learn from."""

    table: str = Field(min_length=1, max_length=100)
    id: Name = Field("", description="A hand with the id of a recent one counts once.")
    payouts: list[Chips] | None = Field(
        None,
        max_length=MAX_SEATS,
        description="What each player took from the pot. Needed only if unshown cards decided it.",
    )


class Answer(BaseModel):
    action: Literal["fold", "check", "call", "raise"] = Field(description="A bet is a `raise`.")
    to: int = Field(description="The bot's total for the street, after this action.")
    pay: int = Field(description="The chips that this action moves from its stack.")
    all_in: bool
    mix: dict[str, float] = Field(description="The chance of each action: `f`, `cc`, `cbr 210`.")
    reason: str = Field(
        description="For the action taken. It gives the bot's hand away: show it after the hand."
    )
    reasons: dict[str, str] = Field(
        default_factory=dict, description="A sentence for each action in `mix`."
    )
    mood: Feeling | None = Field(description="Only personas have one.")
    facts: dict[str, Any] | None = None
    cue: Cue | None = Field(None, description="For animation. It is safe to show at once.")


class Present(BaseModel):
    """One player at a table."""

    name: str
    mood: Feeling | None = Field(description="For a persona that has decided at this table.")
    cue: Cue | None = Field(None, description="How it takes the hand that was just posted.")


class Read(Present):
    """What a table knows of one player."""

    hands: int
    type: str
    tier: str = Field(description="How far the bots go by this player's own hands.")
    stats: dict[str, float | None]


class Company(BaseModel):
    """The exported runtime's report. Its characters read nobody, so it counts no statistics."""

    table: str
    hands: int
    players: list[Present]


class TableReport(BaseModel):
    table: str
    hands: int
    players: list[Read]


class Seen(_Message):
    """The part of a profile that bots play by."""

    hands: Count
    seats_dealt: Count
    totals: list[Count] = Field(min_length=2 * len(STATISTICS), max_length=2 * len(STATISTICS))
    recent: list[Annotated[float, Field(ge=0, le=1e9)]] = Field(min_length=WIDTH, max_length=WIDTH)
    shortness: float = Field(ge=-1e9, le=1e9)


class Remembered(_Message):
    name: Name
    bot: BotName = Field("", description="For a persona: as the last request named it.")
    mood: Feeling | None = None
    seen: Seen | None = None


class TableState(_Message):
    """All that a table remembers. Store it as it is."""

    format: int = Field(ge=1, le=10**6)
    game: Game
    hands: Count
    ids: list[Name] = Field(max_length=RECENT_IDS)
    players: list[Remembered] = Field(max_length=MAX_NAMES, description="Longest unseen first.")
    seen: Seen | None = None


_PARTS: Final[dict[object, type[BaseModel]]] = {"players": Seated, "actions": Move, "mood": Feeling}
Message = TypeVar("Message", bound=BaseModel)


def parse(shape: type[Message], message: object) -> Message:
    """From JSON text or a mapping."""

    def blame(fault: Fault) -> RequestError:
        cause = fault.cause[0].lower() + fault.cause[1:]
        if fault.kind == "extra_forbidden":
            owner = _PARTS.get(fault.steps[0], shape) if len(fault.steps) > 1 else shape
            known = () if shape is TableState else owner.model_fields
            cause = f"there is no such field.{suggestion(str(fault.steps[-1]), known)}"
        elif fault.kind == "model_type":  # Pydantic would name our class.
            cause = "input should be an object"
        elif fault.kind == "int_from_float":
            cause = "this takes a whole number; count money in its smallest unit"
        return RequestError(fault.field or "body", cause)

    if isinstance(message, bytes):
        return checked(shape.model_validate_json, message.removeprefix(BOM_UTF8), blame)
    if isinstance(message, str):
        return checked(shape.model_validate_json, message.removeprefix("\ufeff"), blame)
    return checked(shape.model_validate, message, blame)


class _Versioned(BaseModel):
    format: int


def read_state(message: object) -> TableState:
    """The version is read first, since a newer state may have any fields."""
    if message is None:
        raise RequestError("state", "there is none: `save` gives None for a table not yet used")
    version = parse(_Versioned, message).format
    if version > STATE_FORMAT:
        raise RequestError("format", f"it is {version}, and this Railbird reads {STATE_FORMAT}")
    return parse(TableState, message)
