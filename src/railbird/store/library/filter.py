"""Which seats a search or a report is about. Flags and routes are made from this."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Annotated, Final, Literal

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
)

from railbird.cards.card import parse_cards
from railbird.cards.holdings import HOLES
from railbird.cards.range import Range
from railbird.errors import CardError, UsageError, suggestion
from railbird.opponents.tracker import POSITIONS, POTS, TRACKER
from railbird.store.library.blocks import Column
from railbird.store.library.entry import card_mask, storable
from railbird.validation import checked

_STREET: Final = re.compile(r"\*?|[fxcbrl345]{1,12}\.?")
_HOLDING_AND_MORE: Final = re.compile(r"\s*(?:(?:10|\w)[cdhs♣♦♥♠]){2}\s*,", re.IGNORECASE)
_SIZES: Final = re.compile(r"([0-9]{1,2})(?:-([0-9]{1,2}))?")


def _some_of(known: tuple[str, ...], kind: str) -> AfterValidator:
    spelled = {name.lower().replace("_", ""): name for name in known}

    def check(text: str) -> str:
        words = [re.sub(r"[-_ ]", "", word) for word in text.lower().split(",")]
        for word in words:
            if word not in spelled:
                raise UsageError(f"{word[:40]!r} is no {kind}.{suggestion(word, known)}")
        return ",".join([spelled[word] for word in words])

    return AfterValidator(check)


def line_pattern(line: str) -> re.Pattern[str]:
    """Each street must begin with the letters given for it. A dot ends one, and `*` is anything."""
    streets = line.lower().replace(" ", "").replace("-", "").split("/")
    if len(streets) > 4 or not all(map(_STREET.fullmatch, streets)):
        raise UsageError(
            f"{line[:40]!r} is no line: write each street's actions, as in r/b/xc or */xr, with "
            "f, x, c, b, r, l for a limp and 3 for a 3-bet"
        )
    parts = [part[:-1] if part.endswith(".") else part.strip("*") + "[^/]*" for part in streets]
    return re.compile("/".join(parts) + "(?:/|$)")


def held_cards(text: str) -> int | Column:
    """A mask of cards that must all be held, or in order the masks of a range's holdings."""
    if not _HOLDING_AND_MORE.match(text):
        with suppress(CardError):
            return board_cards(text)
    holdings = np.flatnonzero(Range.parse(text).weights)
    return np.sort(np.array([card_mask(HOLES[at]) for at in holdings], np.uint64))


def board_cards(text: str) -> int:
    if not (cards := parse_cards(text)):
        raise UsageError(f"{text[:40]!r} names no card")
    return card_mask(cards)


def table_sizes(text: str) -> tuple[int, int]:
    if not (sizes := _SIZES.fullmatch(text.strip())):
        raise UsageError(f"{text[:40]!r} is no number of players: write 6, or 5-9")
    least, most = sorted([int(sizes[1]), int(sizes[2] or sizes[1])])
    return least, most


def _day(given: object) -> object:
    try:
        return date.fromisoformat(given) if isinstance(given, str) else given
    except ValueError:
        raise UsageError(f"{str(given)[:40]!r} is no day: write it as 2026-03-01") from None


def _parsed_by(parse: Callable[[str], object]) -> AfterValidator:
    def check(text: str) -> str:
        parse(text)
        return text

    return AfterValidator(check)


Text = Annotated[str, Field(max_length=1000), AfterValidator(storable)]
BigBlinds = Annotated[float, Field(ge=-(10**12), le=10**12, allow_inf_nan=False)]
Day = Annotated[date, BeforeValidator(_day)]
Stats = Annotated[Text, _some_of(TRACKER, "statistic")]


class Filter(BaseModel):
    """Every condition that is given must hold, for one and the same seat."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    player: Text | None = Field(None, description="Only this player's seat.")
    against: Text | None = Field(None, description="Hands that this player was dealt into too.")
    hero: bool | None = Field(None, description="Whether the seat is Hero's. A pool's is not.")
    room: Text | None = Field(None, description="Such as PokerStars.")
    stakes: Text | None = Field(None, description="Such as cash_nl_0.25_0.5, or 0.25/0.50.")
    currency: Text | None = Field(None, description="Such as USD; none for play money.")
    kind: Literal["cash", "tournament"] | None = Field(None, description="cash or tournament.")
    players: Annotated[Text, _parsed_by(table_sizes)] | None = Field(
        None, description="How many were dealt in: 6, or 5-9."
    )
    seat: Annotated[Text, _some_of(POSITIONS, "seat")] | None = Field(
        None, description="Such as BTN, or SB,BB."
    )
    pot: Annotated[Text, _some_of(POTS, "kind of pot")] | None = Field(
        None, description=f"Any of {', '.join(POTS)}."
    )
    cards: Annotated[Text, _parsed_by(held_cards)] | None = Field(
        None, description="A range (QQ+,AK), or cards that were held (Ah)."
    )
    board: Annotated[Text, _parsed_by(board_cards)] | None = Field(
        None, description="Cards that are on the board."
    )
    line: Annotated[Text, _parsed_by(line_pattern)] | None = Field(
        None, description="Actions by street: r/b/b is a raise and two bets, */xr a check-raise."
    )
    did: Stats | None = Field(None, description="A statistic's hits, such as turn_barrel.")
    could: Stats | None = Field(None, description="A statistic's chances, taken or not.")
    min_pot: BigBlinds | None = Field(None, description="In big blinds.")
    max_pot: BigBlinds | None = Field(None, description="In big blinds.")
    result: Literal["won", "lost"] | None = Field(None, description="won or lost.")
    min_result: BigBlinds | None = Field(None, description="Big blinds won or lost, at least.")
    showdown: bool | None = Field(None, description="Whether the seat went to showdown.")
    all_in: bool | None = Field(None, description="Whether it was in an all-in with cards to come.")
    since: Day | None = Field(None, description="The first day, as 2026-03-01.")
    until: Day | None = Field(None, description="The last day.")
    source: int | None = Field(
        None, ge=1, le=2**62, description="One file, upload or table, by its number."
    )

    number: Text | None = Field(None, description="The room's own number of a hand.")

    @field_validator("*", mode="before")
    @classmethod
    def _is_given(cls, value: object, info: ValidationInfo) -> object:
        """An unset shell variable must not turn a deletion of some hands into one of all."""
        if isinstance(value, str) and not value.strip() and info.field_name in Filter.model_fields:
            raise UsageError("it is empty: give a value, or leave it out")
        return value

    @staticmethod
    def of(**conditions: object) -> "Filter":
        """The filter, or an error that names the condition at fault."""
        return checked(
            Filter.model_validate,
            conditions,
            lambda fault: UsageError(fault.cause, field=str(fault.steps[0])),
        )

    def of_player(self, name: str | None) -> "Filter":
        return self.model_copy(update={"player": name and storable(name)})
