"""One declaration per parameter: it drives validation, docs, sweeps and sliders."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, ClassVar, Literal, TypeVar, cast, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field

from railbird.errors import UsageError, suggestion
from railbird.validation import Fault, checked

Setting = bool | int | float | str


class ConfigError(UsageError):
    """A bot, or one of its parameters, that cannot be used."""


class Parameters(BaseModel):
    """A group of parameters. Subclass it, and declare each with `parameter` or `option`."""

    resets: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Setting a key drops what earlier layers gave these others."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True, validate_default=True
    )


Group = TypeVar("Group", bound=Parameters)


@dataclass(frozen=True)
class Likeness:
    """A bot that stands for a player. Those with the same config are equal, to share caches."""

    config: str
    bot: Any = field(compare=False)


@dataclass(frozen=True)
class BotSettings:
    """A bot's validated parameter groups."""

    groups: Mapping[type[Parameters], Parameters]
    by_game: Mapping[str, "BotSettings"] = field(default_factory=dict)
    """The whole settings again, for each game that has values of its own."""
    clones: Mapping[str, Likeness] = field(default_factory=dict)
    """By the name of the player that each stands for, or `*` for anyone else."""

    def in_game(self, game: str) -> "BotSettings":
        return self.by_game.get(game, self)

    def of(self, group: type[Group]) -> Group:
        return cast(Group, self.groups[group])

    @cached_property
    def values(self) -> dict[str, Setting]:
        """Every parameter, by name."""
        return {name: value for group in self.groups.values() for name, value in group}


def parameter(default: float, low: float, high: float, help: str) -> Any:
    """Declare a number, with its bounds and a line of help."""
    return Field(default, ge=low, le=high, description=help)


def option(default: bool | str, help: str) -> Any:
    """Declare a switch, or one of the names that the field's `Literal` type lists."""
    return Field(default, description=help)


@dataclass(frozen=True)
class Declaration:
    """What is known about a parameter. Numbers have bounds; the others have `choices`."""

    name: str
    default: Setting
    help: str
    low: float | None = None
    high: float | None = None
    whole: bool = False
    choices: tuple[Setting, ...] = ()

    @property
    def allowed(self) -> str:
        if self.choices:
            return ", ".join(str(choice).lower() for choice in self.choices)
        if self.low is None or self.high is None:
            return "text" if isinstance(self.default, str) else "any value of its type"
        return f"{'whole numbers from ' if self.whole else ''}{self.low:g} to {self.high:g}"


@cache
def declarations(group: type[Parameters]) -> dict[str, Declaration]:
    """The group's parameters, by name, in the order of their declaration."""
    found = {}
    for name, info in group.model_fields.items():
        kind: Any = info.annotation
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        found[name] = Declaration(
            name,
            info.default,
            info.description or "",
            low=next((limit.ge for limit in info.metadata if hasattr(limit, "ge")), None),
            high=next((limit.le for limit in info.metadata if hasattr(limit, "le")), None),
            whole=kind is int,
            choices=(False, True) if kind is bool else choices,
        )
    return found


def refuse_unknown(names: Mapping[str, object], known: Mapping[str, object], place: str) -> None:
    for name in names:
        if name not in known:
            raise ConfigError(f"{place}: unknown parameter {name!r}.{suggestion(name, known)}")


def validated(group: type[Group], values: Mapping[str, object], place: str) -> Group:
    """The group with those of `values` that it declares. `place` starts any error."""
    declared = declarations(group)
    given = {name: value for name, value in values.items() if name in declared}

    def blame(fault: Fault) -> ConfigError:
        if not fault.steps:
            return ConfigError(f"{place}: {fault}")
        wrong, value = declared[str(fault.steps[0])], str(fault.input)[:60]
        hint = suggestion(value, [choice for choice in wrong.choices if isinstance(choice, str)])
        cause = f"{wrong.name} cannot be {value!r}: it takes {wrong.allowed}."
        return ConfigError(f"{place}: {cause}{hint if hint.startswith(' Did') else ''}")

    # As text, true is still a switch but no longer passes for the number 1.
    given = {name: str(value) if type(value) is bool else value for name, value in given.items()}
    return checked(group.model_validate, given, blame)
