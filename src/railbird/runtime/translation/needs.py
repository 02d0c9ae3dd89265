"""What the functions translated so far refer to, and so what must be translated too."""

from collections.abc import Collection, Mapping
from enum import Enum
from typing import Any, Final

from railbird.runtime.translation.source import Function, Module
from railbird.runtime.translation.values import Spelling, identifier


class Needs:
    def __init__(self, by_hand: Collection[str], renamed: Mapping[Any, str]) -> None:
        self.by_hand: Final = by_hand
        self.spelling: Final = Spelling(renamed)
        self.functions: Final[dict[Function, None]] = {}
        self.constants: Final[dict[str, str]] = {}
        self.attributes: Final[set[str]] = set()
        """A class's method is translated if its name is among these."""
        self.properties: Final[set[str]] = set()

    def function(self, function: Function) -> str:
        name = function.node.name
        if name in self.by_hand:
            return f"native::{identifier(name)}"
        self.functions[function] = None
        return f"{function.module.namespace}::{identifier(name)}"

    def constant(self, module: Module, name: str, value: object) -> str:
        """A number stands in place. Anything else is made once."""
        spelt = self.spelling.constant(value)
        if isinstance(value, int | float | Enum):
            return spelt
        return self.constants.setdefault(spelt, f"{module.namespace}_{name.lstrip('_')}")
