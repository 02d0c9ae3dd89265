"""What a real player was seen to do, which their clone's file keeps for plans to cite."""

from typing import Annotated, Self

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, model_validator

from railbird.bots.parameters import ConfigError
from railbird.validation import checked

_Key = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,60}$")]
_Count = Annotated[int, Field(ge=0, le=10**12)]


class Dossier(BaseModel):
    """It changes nothing in how the bot plays."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    player: str = ""
    """Empty for a pool."""
    hands: _Count
    rake: float = Field(default=0, ge=0, le=1)
    rake_cap: float | None = Field(default=None, ge=0, le=100_000)
    """In big blinds."""
    no_flop_no_drop: bool = True
    counts: dict[_Key, tuple[_Count, _Count, Annotated[float, Field(ge=0)]]] = {}
    """By statistic: hits, chances, and the hits that a sound player would have from those."""

    @model_validator(mode="after")
    def _possible(self) -> Self:
        for key, (hits, chances, sound) in self.counts.items():
            if max(hits, sound) > chances:
                raise ValueError(f"counts.{key} has more hits than chances")
        return self

    @staticmethod
    def read(table: object, place: str) -> "Dossier":
        return checked(Dossier.model_validate, table, lambda f: ConfigError(f"{place}: {f}"))

    def to_toml(self, table: str) -> str:
        head = tomli_w.dumps(self.model_dump(exclude={"counts"}, exclude_defaults=True))
        counts = "".join(f"{key} = {list(count)}\n" for key, count in self.counts.items())
        return (
            f"\n# The real hands, for `railbird plan`. They change nothing in its play.\n"
            f"[{table}]\n{head}\n# Hits, chances, and the hits of a sound player.\n"
            f"[{table}.counts]\n{counts}"
        )
