"""A field: the opponents that a candidate sits down with, and the stakes that they play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any, Final

from railbird.arena.stakes import BIG_BLIND, MAX_STACK_BB, Stakes
from railbird.bots.files import preset_files, read_toml
from railbird.bots.overrides import parse_overrides, split_overrides
from railbird.bots.parameters import (
    ConfigError,
    Parameters,
    declarations,
    option,
    parameter,
    refuse_unknown,
    validated,
)
from railbird.bots.programs.command import is_command
from railbird.bots.spec import BotLike, BotSpec
from railbird.cards.variant import HOLDEM, Variant
from railbird.errors import RuleError, suggestion
from railbird.game.rules import MAX_SEATS, MIN_SEATS
from railbird.game.tournament import Structure

FORMAT_VERSION: Final = 1
DEFAULT_SEATS: Final = 6


class FieldParameters(Parameters):
    """What a field's file may set, and what may follow its name after an `@`."""

    seats: int = parameter(DEFAULT_SEATS, MIN_SEATS, MAX_SEATS, "Players, with the candidate.")
    stack: float = parameter(100, 1 / BIG_BLIND, MAX_STACK_BB, "Every stack, in big blinds.")
    ante: float = parameter(0, 0, MAX_STACK_BB, "An ante from every player, in big blinds.")
    button_blind: bool = option(False, "The button posts the only blind.")
    weight: float = parameter(1, 0.001, 1000, "How much it counts among several fields.")


@dataclass(frozen=True)
class Field:
    name: str
    opponents: tuple[BotSpec, ...]
    stakes: Stakes
    weight: float = 1.0
    description: str = ""
    structure: Structure | None = None
    """With one, they play sit-and-gos, and only the game of `stakes` counts."""

    @property
    def seats(self) -> int:
        return len(self.opponents) + 1


@cache
def field_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).with_name("fields").glob("*.toml"))}


def find_field(
    field: str | Path | Field,
    variant: Variant = HOLDEM,
    stack: float | None = None,
    seats: int | None = None,
    *,
    files: bool = True,
    clock: float | None = None,
    **given: object,
) -> Field:
    """From `mixed`, `my_field.toml` or a preset that fills the table, as in `g47@seats=2,stack=20`.

    Overrides come before the `given` keys of `FieldParameters`, and those before the file. Without
    `files`, the name is only ever looked up.
    """
    if isinstance(field, Field):
        timed = tuple([BotSpec.parse(bot, clock) for bot in field.opponents])
        return replace(field, opponents=timed)
    source, overrides = split_overrides(str(field))
    if files and source.lower().endswith(".toml") and "\0" not in source:
        keys = _read_field(Path(source), clock)
        source = Path(source).stem
    elif source in field_files():
        keys = _read_field(field_files()[source], clock)
    elif source in preset_files():
        keys = {"opponents": [BotSpec.preset(source)], "seats": DEFAULT_SEATS}
    else:
        hint = suggestion(source, field_files())
        raise ConfigError(f"unknown field {source[:60]!r}.{hint}")
    name = f"{source}@{overrides}" if overrides else source
    opponents, description = keys.pop("opponents"), str(keys.pop("description", ""))
    given |= {"stack": stack, "seats": seats}
    settings = {**keys, **_given(given), **parse_overrides(overrides, source)}
    return _seated(name, opponents, variant, settings, description)


def gather_fields(
    fields: str | Path | Field | Sequence[str | Path | Field] | None,
    vs: Sequence[BotLike] = (),
    variant: Variant = HOLDEM,
    stack: float | None = None,
    seats: int | None = None,
    *,
    files: bool = True,
    structure: Structure | None = None,
    clock: float | None = None,
    **given: object,
) -> list[Field]:
    """The fields that `--field` names, and one more of the bots that `--vs` names."""
    seats = seats if structure is None else structure.seats
    named = [fields] if isinstance(fields, str | Path | Field) else fields or []
    found = [
        find_field(field, variant, stack, seats, files=files, clock=clock, **given)
        for field in named
    ]
    if vs:
        bots = [vs] if isinstance(vs, str) else vs
        specs = [
            BotSpec.preset(bot) if isinstance(bot, str) and not files else BotSpec.parse(bot, clock)
            for bot in bots
        ]
        settings = _given(given | {"stack": stack, "seats": seats})
        found.append(_seated(" ".join([spec.name for spec in specs]), specs, variant, settings))
    names = [field.name for field in found]
    for name in names:
        if names.count(name) > 1:
            raise ConfigError(f"the field {name} is named twice: give it once, with @weight=2")
    return found if structure is None else [_entered(field, structure) for field in found]


def _entered(field: Field, structure: Structure) -> Field:
    try:
        return replace(field, structure=structure.for_seats(field.seats))
    except RuleError as error:
        raise ConfigError(f"{field.name}: {error}") from None


def _given(settings: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in settings.items() if value is not None}


def _read_field(path: Path, clock: float | None) -> dict[str, Any]:
    keys = read_toml(path, FORMAT_VERSION)
    known = {"opponents": None, "description": None, **declarations(FieldParameters)}
    if "extends" in keys:
        raise ConfigError(f"{path} is a bot, not a field: seat it with --vs")
    refuse_unknown(keys, known, str(path))
    validated(FieldParameters, keys, str(path))
    bots = keys.get("opponents")
    if not isinstance(bots, list) or not bots or not all(isinstance(bot, str) for bot in bots):
        raise ConfigError(f'{path}: list the bots, as in opponents = ["gen3", "chump"]')
    bots = [bot if is_command(bot) else bot.replace("\\", "/") for bot in bots]
    try:
        return {**keys, "opponents": [BotSpec.parse(bot, clock, path.parent) for bot in bots]}
    except ConfigError as error:
        raise ConfigError(f"{path}, opponents: {error}") from None


def _seated(
    name: str,
    bots: Sequence[BotSpec],
    variant: Variant,
    settings: Mapping[str, object],
    description: str = "",
) -> Field:
    if len(bots) >= MAX_SEATS:
        raise ConfigError(f"a table has room for {MAX_SEATS - 1} opponents, not {len(bots)}")
    refuse_unknown(settings, declarations(FieldParameters), name)
    seating = validated(FieldParameters, {"seats": len(bots) + 1, **settings}, name)
    opponents = tuple([bot.check_game(variant) for bot in islice(cycle(bots), seating.seats - 1)])
    stakes = Stakes(variant, seating.stack, seating.ante, button_blind=seating.button_blind)
    return Field(name, opponents, stakes, seating.weight, description)
