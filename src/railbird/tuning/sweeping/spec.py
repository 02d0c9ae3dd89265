"""A sweep as plain data, and the plan that it resolves to."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from inspect import getsource
from math import prod
from typing import Any, Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from railbird.arena.comparing.field import Field as Opposition, gather_fields
from railbird.arena.comparing.matchup import Matchup, in_field
from railbird.arena.structure import find_structure
from railbird.arena.units import Units, length_of, units_of
from railbird.bots.code import Source
from railbird.bots.config import BotConfig
from railbird.bots.fingerprint import fingerprint
from railbird.bots.parameters import Setting
from railbird.bots.programs.command import Command
from railbird.bots.spec import BotLike, BotSpec, distinct_names
from railbird.cards.variant import find_variant
from railbird.errors import UsageError
from railbird.tuning.sweeping.space import Axis, resolve_axes
from railbird.validation import checked

MAX_TRIALS: Final = 5_000
MAX_HANDS: Final = 10_000_000
DEFAULT_TRIALS: Final = 40
TRIAL_HANDS: Final = 6_000
TRIAL_TOURNAMENTS: Final = 200
DEFAULT_FIELD: Final = "mixed"

Search = Literal["grid", "random", "tpe", "cmaes"]
Values = dict[str, Setting]


class SweepSpec(BaseModel):
    """Everything that decides a sweep's result. `model_dump(mode="json")` gives its JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    format: Literal[1] = 1
    bot: str
    parameters: tuple[Axis, ...] = Field(default=(), max_length=500)
    """Each an axis, or its text: `bet_base=0.1:0.6`. For a user's bot, by default all."""
    fields: tuple[str, ...] = Field(default=(), max_length=64)
    """As `--field` takes them. With no field and no `vs`, it is `mixed`."""
    vs: tuple[str, ...] = ()
    seats: int | None = None
    stack: float | None = None
    ante: float | None = None
    button_blind: bool | None = None
    game: str = "holdem"
    search: Search = "tpe"
    trials: int | None = Field(default=None, ge=1, le=MAX_TRIALS)
    """By default 40, or the whole grid."""
    hands: int | None = Field(default=None, ge=1, le=MAX_HANDS)
    """For each trial, against each field; by default 6,000."""
    confirm_hands: int | None = Field(default=None, ge=1, le=10 * MAX_HANDS)
    """By default three times `hands`."""
    sng: str | None = None
    """A sit-and-go structure. With one, the next two keys stand in for those of hands."""
    tournaments: int | None = Field(default=None, ge=1, le=MAX_HANDS)
    confirm_tournaments: int | None = Field(default=None, ge=1, le=MAX_HANDS)
    sitting: int | None = Field(default=None, ge=1)
    seed: int = Field(default=0, ge=0)
    prune: bool = True
    batch: int = Field(default=4, ge=1, le=256)
    """Trials that are proposed together, and so can play at once."""

    @field_validator("parameters", mode="before")
    @classmethod
    def _axes_from_text(cls, axes: Any) -> Any:
        if not isinstance(axes, list | tuple):
            return axes
        return [Axis.parse(axis) if isinstance(axis, str) else axis for axis in axes]

    @property
    def measure(self) -> Units:
        return units_of(self.sng)

    @property
    def length(self) -> int:
        """A trial's hands, or its tournaments."""
        cash = self.model_dump(include={"stack", "ante", "button_blind", "sitting"})
        usual = TRIAL_TOURNAMENTS if self.sng else TRIAL_HANDS
        return length_of(self.sng, self.hands, self.tournaments, **cash) or usual

    @property
    def confirm_length(self) -> int:
        given = length_of(self.sng, self.confirm_hands, self.confirm_tournaments)
        return given or 3 * self.length

    @model_validator(mode="after")
    def _lengths_agree(self) -> Self:
        _ = self.length, self.confirm_length
        return self

    @staticmethod
    def parse(keys: Mapping[str, object]) -> "SweepSpec":
        """A spec from JSON's keys, or a `UsageError` that names the one at fault."""
        return checked(SweepSpec.model_validate, keys, lambda fault: UsageError(str(fault)))


@dataclass(frozen=True)
class Plan:
    """A spec whose bots are loaded and whose axes are checked."""

    spec: SweepSpec
    bot: BotSpec
    axes: list[Axis]
    fields: list[Opposition]
    trials: int

    @staticmethod
    def of(
        spec: SweepSpec,
        *,
        files: bool = True,
        bot: BotLike | None = None,
        saved: Mapping[str, BotConfig] | None = None,
        clock: float | None = None,
    ) -> "Plan":
        """Without `files`, names are only looked up: no path is opened and no code is run.

        They may then name `saved` bots, too.
        `bot` stands in for the spec's, where that is an object with no name to load it by.
        """
        if bot is None:
            bot = spec.bot if files else BotSpec.preset(spec.bot, saved)
        start, variant = BotSpec.parse(bot, clock), find_variant(spec.game)
        start.check_game(variant)
        names = spec.fields if spec.fields or spec.vs else (DEFAULT_FIELD,)
        structure = find_structure(spec.sng, spec.seats, files=files) if spec.sng else None
        vs = spec.vs if files else [BotSpec.preset(name, saved) for name in spec.vs]
        seating = spec.model_dump(include={"stack", "seats", "ante", "button_blind"})
        fields = gather_fields(
            names, vs, variant, files=files, structure=structure, clock=clock, **seating
        )
        axes = resolve_axes(spec.parameters, start)
        trials = spec.trials or DEFAULT_TRIALS
        if spec.search == "grid":
            size = prod([len(axis.points()) for axis in axes])
            trials = min(size, spec.trials or size)
            if trials > MAX_TRIALS:
                raise UsageError(f"that grid has {size:,} points, and the limit is {MAX_TRIALS:,}")
        return Plan(spec, start, axes, fields, trials)

    @property
    def start(self) -> Values:
        values = self.bot.values
        return {axis.name: values[axis.name] for axis in self.axes}

    @property
    def fingerprint(self) -> str:
        """Equal for plans whose trials can be mixed. More trials may always be added."""
        settings = self.spec.model_dump(include={"search", "sitting", "seed", "prune"})
        tables = [
            (f.stakes, f.structure, f.weight, [_identity(bot) for bot in f.opponents])
            for f in self.fields
        ]
        whole = (
            settings,
            self.spec.length,
            self.spec.batch,
            self.axes,
            _identity(self.bot),
            tables,
        )
        return _digest(whole)

    @property
    def bots(self) -> list[BotSpec]:
        return [self.bot, *(bot for field in self.fields for bot in field.opponents)]

    @property
    def bot_prints(self) -> dict[str, str]:
        """Each bot's part in the fingerprint."""
        return {bot.name: _digest(_identity(bot)) for bot in self.bots}

    @property
    def whole_prints(self) -> dict[str, str]:
        """These also cover a bot's imports, clones and values for one game.

        They leave out its data and live objects, which the sweep itself may change.
        """
        named = zip(distinct_names(self.bots), self.bots, strict=True)
        return {name: fingerprint(bot, data=False) for name, bot in named if not bot.is_live_code}

    def matchups(self, *candidates: BotSpec) -> list[Matchup]:
        return [in_field(candidates, field) for field in self.fields]

    contests = matchups  # Its released name.


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def _identity(bot: BotSpec) -> object:
    if bot.config:
        own = [_code_identity(code, bot.name) for code in bot.config.own_policies.values()]
        return bot.config.preflop, bot.config.postflop, *own, bot.values
    return *_code_identity(bot.code, bot.name), bot.values


def _code_identity(code: Any, name: str) -> tuple[str, ...]:
    if isinstance(code, Command):
        return (code.digest,)
    if isinstance(code, Source) and code.text is not None:
        return code.attribute, code.text
    try:
        return (getsource(code.load() if isinstance(code, Source) else code),)
    except (OSError, TypeError):
        return (name,)
