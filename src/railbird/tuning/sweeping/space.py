"""What a sweep varies: an axis for each parameter, within its declared bounds."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Final

from pydantic import BaseModel, ConfigDict, Field

from railbird.bots.parameters import ConfigError, Setting, refuse_unknown
from railbird.bots.spec import BotSpec

DEFAULT_STEPS: Final = 5
_LARGEST: Final = 1e100


class Axis(BaseModel):
    """A range from `low` to `high`, or a list of `values`. What is left out is as declared."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: str
    low: float | None = None
    high: float | None = None
    steps: int | None = Field(default=None, ge=2, le=1000)
    """Keep to this many evenly spaced points of the range."""
    values: tuple[Setting, ...] = ()
    whole: bool = False

    @staticmethod
    def parse(text: str) -> "Axis":
        """From `name`, `name=LOW:HIGH`, `name=LOW:HIGH:STEPS` or `name=A,B,C`."""
        name, equals, span = (part.strip() for part in text.partition("="))
        if not equals:
            return Axis(name=name)
        if ":" not in span:
            return Axis(name=name, values=tuple([value.strip() for value in span.split(",")]))
        try:
            keys = dict(zip(("low", "high", "steps"), span.split(":", 2), strict=False))
            return Axis.model_validate({"name": name, **keys})
        except ValueError:
            raise ConfigError(
                f"{text[:80]!r}: write a range as name=LOW:HIGH, or with 2 to 1,000 points as "
                "name=LOW:HIGH:STEPS"
            ) from None

    @property
    def is_numeric(self) -> bool:
        return not any(isinstance(value, bool | str) for value in self.values)

    @property
    def span(self) -> tuple[float, float]:
        """The ends of a resolved, numeric axis."""
        if self.values:
            return float(self.values[0]), float(self.values[-1])
        assert self.low is not None and self.high is not None
        return self.low, self.high

    def points(self, steps: int = DEFAULT_STEPS) -> list[Setting]:
        if self.values:
            return list(self.values)
        low, high = self.span
        spread = [self.nearest(low + (high - low) * step / (steps - 1)) for step in range(steps)]
        return list(dict.fromkeys(spread))

    def nearest(self, number: float) -> Setting:
        """The nearest value on a numeric axis, with no more digits than a sweep can resolve."""
        if self.values:
            return min(self.values, key=lambda value: abs(float(value) - number))
        low, high = self.span
        if self.whole:
            return round(min(high, max(low, number)))
        digits = 4 - int(f"{high - low:e}".partition("e")[2])
        return min(high, max(low, round(number, digits)))

    def can_place(self, value: Setting) -> bool:
        """The axis is resolved, and the value is of its kind, though it may lie outside it."""
        if not self.is_numeric:
            return True
        if isinstance(value, str) or (not self.values and None in (self.low, self.high)):
            return False
        low, high = self.span
        return -_LARGEST < low < high < _LARGEST and abs(value) < _LARGEST

    def holds(self, value: Setting) -> bool:
        return value in self.values if self.values else self.span[0] <= float(value) <= self.span[1]


def resolve_axes(axes: Sequence[Axis], bot: BotSpec) -> list[Axis]:
    """Axes with their ends or values filled in and checked. A name may be a pattern: `sizing_*`."""
    declared = bot.declared
    if not declared:
        raise ConfigError(f"{bot.name} declares no parameters, so there is nothing to sweep")
    if not axes and bot.config:
        raise ConfigError(f"name a parameter to sweep: `railbird bots {bot.name}` lists them")
    axes = axes or [Axis(name=name) for name in declared]
    resolved: dict[str, Axis] = {}
    spelled = [axis.name for axis in axes]
    for axis in axes:
        if spelled.count(axis.name) > 1:
            raise ConfigError(f"{axis.name} is swept twice")
        names = [name for name in declared if fnmatchcase(name, axis.name)]
        refuse_unknown({} if names else {axis.name: None}, declared, bot.name)
        for name in names:
            if name == axis.name or name not in spelled:
                resolved[name] = _resolve(axis.model_copy(update={"name": name}), bot)
    return list(resolved.values())


def _resolve(axis: Axis, bot: BotSpec) -> Axis:
    name, declared = axis.name, bot.declared[axis.name]

    def checked(value: object) -> Setting:
        return bot.overridden({name: value}).values[name]

    if axis.values or declared.choices:
        if axis.low is not None or axis.high is not None:
            raise ConfigError(f"{name} takes a range or a list, and here a list: {name}=A,B,C")
        values = list(dict.fromkeys([checked(value) for value in axis.values or declared.choices]))
        if len(values) < 2:
            raise ConfigError(f"{name} needs two values or more; fix one as BOT@{name}=VALUE")
        return Axis(name=name, values=tuple(values if declared.choices else sorted(values)))
    low = declared.low if axis.low is None else axis.low
    high = declared.high if axis.high is None else axis.high
    if low is None or high is None:
        raise ConfigError(f"{name} declares no bounds: give them, as in {name}=0:1")
    if float(checked(low)) >= float(checked(high)):
        raise ConfigError(f"{name} cannot run from {low:g} to {high:g}: write the low end first")
    span = Axis(name=name, low=low, high=high, whole=declared.whole)
    return span if axis.steps is None else Axis(name=name, values=tuple(span.points(axis.steps)))
