"""Sit-and-go structures as TOML files: ours, and users' own."""

from functools import cache
from pathlib import Path
from typing import Annotated, Final

from pydantic import BaseModel, ConfigDict, Field, StrictFloat, StrictInt

from railbird.bots.files import read_toml
from railbird.bots.parameters import ConfigError, refuse_unknown
from railbird.errors import RuleError, suggestion
from railbird.game.tournament import Level, Posting, Structure
from railbird.validation import Fault, checked

FORMAT_VERSION: Final = 1

_Amount = Annotated[StrictInt, Field(le=10**12)]


class _File(BaseModel):
    """The types of a file's keys. `Structure` checks what they mean."""

    model_config = ConfigDict(allow_inf_nan=False)

    description: str = ""
    seats: _Amount
    stack: _Amount
    buy_in: _Amount = Structure.buy_in
    payouts: tuple[StrictFloat, ...]
    hands_per_level: StrictInt = Field(default=Structure.hands_per_level, le=10_000)
    posting: Posting = Structure.posting
    levels: list[Annotated[list[_Amount], Field(min_length=2, max_length=3)]]


@cache
def structure_files() -> dict[str, Path]:
    paths = sorted(Path(__file__).with_name("structures").glob("*.toml"))
    return {path.stem: path for path in paths}


def find_structure(
    structure: str | Path | Structure, seats: int | None = None, *, files: bool = True
) -> Structure:
    """From `sng_9max` or `my_sng.toml`. Without `files`, the name is only ever looked up."""
    if not isinstance(structure, Structure):
        name = str(structure).strip()
        if files and name.lower().endswith(".toml") and "\0" not in name:
            structure = _read_structure(Path(name))
        elif name in structure_files():
            structure = _read_structure(structure_files()[name])
        else:
            hint = suggestion(name, structure_files())
            raise ConfigError(f"unknown sit-and-go structure {name[:60]!r}.{hint}")
    try:
        return structure if seats is None else structure.for_seats(seats)
    except RuleError as error:
        raise ConfigError(str(error)) from None


def _read_structure(path: Path) -> Structure:
    keys = read_toml(path, FORMAT_VERSION)
    refuse_unknown(keys, _File.model_fields, str(path))

    def blame(fault: Fault) -> ConfigError:
        key, *inside = fault.steps
        place = f"{key}, entry {int(inside[0]) + 1}" if inside else key
        hint = ". A level is [small blind, big blind] or [small blind, big blind, ante]."
        return ConfigError(f"{path}: {place}: {fault.cause}{hint * (key == 'levels')}")

    found = checked(_File.model_validate, keys, blame)
    levels = tuple([Level(*amounts) for amounts in found.levels])
    try:
        return Structure(path.stem, levels=levels, **found.model_dump(exclude={"levels"}))
    except RuleError as error:
        raise ConfigError(f"{path}: {error}") from None
