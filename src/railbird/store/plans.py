"""The plans in a data folder. Each holds the opponent that it was made against, and its answer."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Final

from railbird.errors import Conflict
from railbird.store.documents import Document, Documents

MAX_PLANS: Final = 200
FORMAT_VERSION: Final = 1

_FIELDS: Final[dict[str, type]] = {
    "subject": dict,
    "bot": str,
    "basis": str,
    "made": str,
    "plan": dict,
    "clone": object,
    "opponent_toml": str,
    "counter_toml": str,
}


class Plans(Documents):
    """The `basis` is a digest of the hands that were cloned, or of the bot that was given."""

    def __init__(self, data: Path) -> None:
        super().__init__(data, "plan", MAX_PLANS, FORMAT_VERSION, _FIELDS)

    def load(self, id: str) -> Document:
        document = super().load(id)
        plan = document["plan"]
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads(document["opponent_toml"])
            if {"seats", "stack"} <= plan.keys() and isinstance(plan.get("advice"), list):
                return document
        raise Conflict("this plan's file is damaged")
