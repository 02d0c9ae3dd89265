"""A league's results on disk: JSON lines, with its terms first and then one for each round.

Lines are only ever added, so a kill costs at most the rounds in play, and runs can share a file.
"""

import json
import os
from codecs import BOM_UTF8
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Final, Self

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field, model_validator

from railbird.arena.leagues.terms import LeagueTerms
from railbird.errors import RailbirdError, UsageError
from railbird.files import naming, write_whole
from railbird.outputs import check_output
from railbird.validation import Fault, checked

FORMAT_VERSION: Final = 1
_KIND: Final = "league"
_ROUND_OPENS: Final = b'{"names":'


class _Heading(BaseModel):
    format: Annotated[int, Field(ge=1)]
    terms: LeagueTerms


class StoredRound(BaseModel):
    """The lists have an item for each seat."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    names: list[str]
    prints: list[str]
    deck: tuple[int, int]
    hands: Annotated[int, Field(ge=1)]
    won: list[Annotated[float, Field(ge=-1e15, le=1e15)]]
    """Big blinds, less luck."""
    forgiven: list[Annotated[int, Field(ge=0)]]
    clock: float | None

    @model_validator(mode="after")
    def _seats_agree(self) -> Self:
        if not len(self.names) == len(self.prints) == len(self.won) == len(self.forgiven):
            raise ValueError("its lists differ in length")
        return self


class ResultsFile:
    def __init__(self, path: Path, terms: LeagueTerms) -> None:
        """A `path` that is a folder, or has no suffix, holds a file for each set of terms."""
        if path.is_dir() or not (path.suffix or path.exists()):
            path /= terms.file_name
        if path.suffix.lower() != ".jsonl":
            raise UsageError(f"{path}: a league's results must be named *.jsonl, or be a folder")
        self.path, self._terms = path.resolve() if path.is_symlink() else path, terms
        self._turn = FileLock(self.path.with_name(f".{self.path.name}.lock"))

    def open(self) -> list[StoredRound]:
        """The rounds so far. It starts the file if there is none."""
        terms = self._terms
        self.path.parent.mkdir(parents=True, exist_ok=True)
        check_output(self.path, "a league's results")
        with self._turn:
            if not self.path.exists() or not self.path.stat().st_size:
                heading = {"railbird": _KIND, "format": FORMAT_VERSION, "terms": asdict(terms)}
                write_whole(self.path, _line(heading))
            stored, rounds = read_results(self.path)
        if stored != terms:
            theirs, ours = asdict(stored), asdict(terms)
            differences = [f"{k} {v}, not {ours[k]}" for k, v in theirs.items() if v != ours[k]]
            raise UsageError(
                f"{self.path} holds a league with {'; '.join(differences)}: name another file"
            )
        return rounds

    def add(self, played: StoredRound) -> None:
        with self._turn, naming(self.path), self.path.open("r+b") as file:
            file.seek(-1, os.SEEK_END)
            ended = file.read() == b"\n"
            file.write(b"\n" * (not ended) + _line(played.model_dump()))


def read_results(path: Path) -> tuple[LeagueTerms, list[StoredRound]]:
    with path.open("rb") as file:
        lines = ((number, line.strip()) for number, line in enumerate(file, 1) if line.strip())
        number, line = next(lines, (1, b""))
        keys = _parsed(line.removeprefix(BOM_UTF8))
        if not isinstance(keys, dict) or keys.get("railbird") != _KIND:
            raise RailbirdError(f"{path} is not a league's results in UTF-8: name another file")
        if isinstance(found := keys.get("format"), int) and found > FORMAT_VERSION:
            raise RailbirdError(f"{path} has format {found}; this Railbird reads {FORMAT_VERSION}")
        terms = checked(_Heading.model_validate, keys, partial(_damaged, path, number)).terms
        rounds = []
        for number, line in lines:
            if (keys := _parsed(line)) is None and _is_cut_short(line):
                continue
            blame = partial(_damaged, path, number)
            if not isinstance(keys, dict):
                raise blame("it is no JSON object")
            rounds.append(checked(StoredRound.model_validate, keys, blame))
    return terms, rounds


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line.decode())
    except (ValueError, RecursionError):
        return None


def _is_cut_short(line: bytes) -> bool:
    """As a kill or a full disk may leave it. Its round is played again."""
    return _ROUND_OPENS.startswith(line[: len(_ROUND_OPENS)]) and not line.endswith(b"}")


def _damaged(path: Path, number: int, fault: Fault | str) -> RailbirdError:
    return RailbirdError(
        f"{path} is damaged at line {number} ({fault}): mend it, or name another file"
    )


def _line(keys: object) -> bytes:
    return json.dumps(keys, separators=(",", ":"), allow_nan=False).encode() + b"\n"
