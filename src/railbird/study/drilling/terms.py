"""What a drill is: who practises against whom, at which table, and on which kinds of spot."""

import json
from hashlib import sha256
from typing import Annotated, Final, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, model_validator

from railbird.bots.policies.solved.rules import Rule
from railbird.errors import UsageError, suggestion
from railbird.game.action import STREETS, Street
from railbird.game.rules import MAX_SEATS, MIN_SEATS
from railbird.store.library.entry import storable

MOST_KINDS: Final = 20

_OPENS, _ANSWERS = ("check", "bet"), ("fold", "call", "raise")
VERBS: Final = {
    "preflop, first in": ("fold", "limp", "raise"),
    "preflop, after limpers": ("fold", "limp", "check", "raise"),
    "preflop, facing a raise": _ANSWERS,
    "preflop, facing a re-raise": _ANSWERS,
} | {
    f"{street.label}, {facing}": verbs
    for street in STREETS[1:]
    for facing, verbs in (
        ("no bet yet", _OPENS),
        ("facing a bet", _ANSWERS),
        ("facing a raise", _ANSWERS),
    )
}
"""Each answer of `spot_name`, and what a player may do there."""
_RARE: Final = ("preflop, after limpers", *[f"{s.label}, facing a raise" for s in STREETS[1:]])
EVERYDAY: Final = tuple(spot for spot in VERBS if spot not in _RARE)
"""Those that come up often, whoever the opponent is."""

Name = Annotated[str, Field(max_length=200), AfterValidator(storable)]
Sentence = Annotated[str, Field(max_length=600), AfterValidator(storable)]
Verb = Annotated[
    str, Field(pattern=r"^(fold|check|limp|call|(bet|raise)( (big|small|bigger|smaller))?)$")
]


class LeakSplit(BaseModel):
    """How often a leak showed from one seat, in one kind of pot or against one size."""

    name: Annotated[str, Field(max_length=20), AfterValidator(storable)]
    times: int = Field(ge=0, le=10**9)


class DrilledLeak(BaseModel):
    """An entry of a review's `leaks`. Its other keys, and so its hands, are dropped."""

    spot: Name = Field(description="Such as `river, facing a bet`. Alone, it is any such spot.")
    played: Verb | None = None
    advised: Verb | None = None
    title: Sentence = ""
    splits: dict[
        Literal["seat", "pot", "size"], Annotated[list[LeakSplit], Field(max_length=16)]
    ] = {}

    @field_validator("spot")
    @classmethod
    def _is_known(cls, spot: str) -> str:
        if spot not in VERBS:
            hint = suggestion(spot, VERBS) or " Write one such as 'river, facing a bet'."
            raise UsageError(f"{spot[:40]!r} is no kind of spot.{hint}")
        return spot

    @model_validator(mode="after")
    def _has_two_verbs(self) -> Self:
        if (self.played is None) != (self.advised is None):
            raise UsageError("give both `played` and `advised`, or neither")
        if self.advised and self.played == self.advised:
            raise UsageError("`played` and `advised` must differ")
        if self.advised and self.advised.split()[0] not in VERBS[self.spot]:
            raise UsageError(f"`advised` cannot be {self.advised!r} in {self.spot!r}")
        return self

    @property
    def street(self) -> Street:
        return Street[self.spot.partition(",")[0].upper()]


class DrillKind(BaseModel):
    """A `leak`, or a plan's `rule` with its `text`."""

    model_config = ConfigDict(extra="forbid")

    leak: DrilledLeak | None = None
    rule: Name | None = Field(
        default=None, description="Such as `river vs bet, below top pair: fold`."
    )
    text: Sentence = Field(default="", description="The rule as a sentence.")

    @field_validator("rule")
    @classmethod
    def _is_a_rule(cls, rule: str | None) -> str | None:
        return None if rule is None else str(Rule.parse(rule))

    @model_validator(mode="after")
    def _is_one_of_them(self) -> Self:
        if (self.leak is None) == (self.rule is None):
            raise UsageError("give either `leak` or `rule`")
        return self

    @property
    def key(self) -> str:
        """What its answers are kept under. A later review words and splits a leak anew."""
        leak = self.leak
        if leak is None:
            return str(self.rule)
        return f"{leak.spot}: {leak.played} for {leak.advised}" if leak.played else leak.spot

    def title(self, seats: int) -> str:
        leak = self.leak
        if leak is None:
            return self.text or f"{Rule.parse(self.key).in_words(seats)}."
        habit = f": you {leak.played} where you should {leak.advised}" if leak.played else ""
        return leak.title or leak.spot.capitalize() + habit


class DrillRake(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    share: float = Field(ge=0, le=0.5, description="Of the pot: 0.05 is 5%.")
    cap_bb: float | None = Field(None, ge=0, le=10_000)

    @field_validator("share", "cap_bb")
    @classmethod
    def _rounded(cls, value: float | None) -> float | None:
        return None if value is None else round(value, 3)


class DrillTerms(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    player: Name = Field("", description="Who practises.")
    opponent: Annotated[Name, Field(min_length=1)] | None = Field(
        None, description="A preset or a saved bot. Without one, sound play."
    )
    seats: int = Field(6, ge=MIN_SEATS, le=MAX_SEATS)
    stack: float = Field(100, ge=2, le=10_000, description="In big blinds. It is rounded.")
    rake: DrillRake | None = None
    kinds: list[DrillKind] = Field(
        [], max_length=MOST_KINDS, validate_default=True, description="None: everyday spots."
    )

    @field_validator("stack")
    @classmethod
    def _whole(cls, stack: float) -> float:
        return float(round(stack))

    @field_validator("kinds")
    @classmethod
    def _each_once(cls, kinds: list[DrillKind]) -> list[DrillKind]:
        kinds = kinds or [DrillKind(leak=DrilledLeak(spot=spot)) for spot in EVERYDAY]
        keys = [kind.key for kind in kinds]
        return [kind for at, kind in enumerate(kinds) if kind.key not in keys[:at]]

    @property
    def identity(self) -> str:
        """Equal for the terms that are one drill."""
        rake = self.rake and (self.rake.share, self.rake.cap_bb)
        keys = sorted(kind.key for kind in self.kinds)
        parts = [self.player, self.opponent, self.seats, int(self.stack), rake, keys]
        return sha256(json.dumps(parts).encode()).hexdigest()

    @property
    def title(self) -> str:
        leaks = sum([kind.leak is not None and bool(kind.leak.played) for kind in self.kinds])
        rules = sum([kind.rule is not None for kind in self.kinds])
        if rules:
            return "Leaks and a plan" if leaks else "A plan"
        return "Everyday spots" if not leaks else "One leak" if leaks == 1 else f"{leaks} leaks"
