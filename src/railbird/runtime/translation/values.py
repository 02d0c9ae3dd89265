"""Python's types and constants in C++. `cpp/containers.hpp` has what they are spelt with."""

import dataclasses
import json
from collections.abc import Iterable, Mapping
from enum import Enum, IntEnum
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, SupportsInt, Union, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

from railbird.bots.parameters import Parameters
from railbird.bots.personas.values import Traits
from railbird.cards.card import Card
from railbird.game.value import Value
from railbird.runtime.translation.source import Untranslatable, is_ours

SCALARS: Final = ("Int", "Seed", "double", "bool", "void")
_PLAIN: Final[dict[object, str]] = {
    int: "Int",
    SupportsInt: "Int",
    float: "double",
    bool: "bool",
    str: "Text",
    None: "void",
    Any: "Fact",
}
_RESERVED: Final = frozenset(
    [
        "auto",
        "bool",
        "case",
        "char",
        "const",
        "default",
        "delete",
        "double",
        "float",
        "friend",
        "int",
        "long",
        "new",
        "operator",
        "register",
        "short",
        "signed",
        "switch",
        "template",
        "this",
        "union",
        "unsigned",
    ]
)


def identifier(name: str) -> str:
    """C++ keeps some words, and names such as `_Story`, for itself."""
    return f"{name.lstrip('_')}_" if name in _RESERVED or name.startswith("_") else name


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class Spelling:
    """`classes` gathers those of ours that it has had to name."""

    def __init__(self, renamed: Mapping[Any, str]) -> None:
        self.classes: Final[dict[type, None]] = {}
        self._renamed: Final = {**_PLAIN, **renamed}

    def type(self, kind: Any) -> str:
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated or origin is Final:
            return self.type(parts[0])
        if kind in self._renamed:
            return self._renamed[kind]
        if origin is Literal:
            return self.type(type(parts[0]))
        if origin in (Union, UnionType) and len(parts) == 2 and NoneType in parts:
            return f"Maybe<{self.type(parts[parts[0] is NoneType])}>"
        if origin is tuple and parts[-1] is not Ellipsis:
            return f"std::tuple<{', '.join(map(self.type, parts))}>"
        if origin in (np.ndarray, NDArray):  # Which of the two depends on NumPy's version.
            return "Numbers"
        if origin is not None and origin.__name__ in ("dict", "Mapping"):
            return f"Dict<{', '.join(map(self.type, parts))}>"
        if origin is not None and origin.__name__ in ("set", "Counter"):
            return f"{origin.__name__.title()}<{self.type(parts[0])}>"
        if origin is not None and issubclass(origin, Iterable):
            return f"List<{self.type(parts[0])}>"
        if not is_ours(kind, type):
            raise Untranslatable(f"the type {kind} has no spelling in C++")
        if issubclass(kind, IntEnum):
            return "Int"
        if issubclass(kind, Parameters | Traits):
            return "Traits"  # One struct holds every group.
        self.classes[kind] = None
        return identifier(kind.__name__)

    def constant(self, value: Any) -> str:
        if value is None:
            return "None"
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, Card):
            return f"Card({int(value)})"
        if isinstance(value, int):
            return f"{int(value)}LL" if value >= 0 else f"({value}LL)"
        if isinstance(value, float):
            return repr(float(value)) if value >= 0 else f"({float(value)!r})"
        if isinstance(value, Enum):
            return f"{self.type(type(value))}::{value.name}"
        if isinstance(value, str):
            return f"{quoted(value)}_t"
        if isinstance(value, Mapping):
            pairs = [
                f"std::tuple({self.constant(k)}, {self.constant(v)})" for k, v in value.items()
            ]
            return f"py::dict(py::listed({', '.join(pairs)}))"
        if isinstance(value, list | tuple | frozenset):
            return f"py::listed({', '.join(map(self.constant, value))})"
        if isinstance(value, Value):
            fields = list(value.to_dict().values())
        elif dataclasses.is_dataclass(value):
            fields = [getattr(value, field.name) for field in dataclasses.fields(value)]
        else:
            raise Untranslatable(f"the constant {value!r:.60} has no spelling in C++")
        return f"{self.type(type(value))}({', '.join(map(self.constant, fields))})"
