"""The base of the small objects that are made for every action."""

from functools import cache
from inspect import signature
from typing import Any, Self

from mypy_extensions import mypyc_attr


@cache
def _fields_of(kind: type) -> tuple[str, ...]:
    return tuple(signature(kind).parameters)


@mypyc_attr(acyclic=True)
class Value:
    """Compares, prints and pickles by the arguments of its `__init__`, as a dataclass would.

    mypyc leaves a dataclass's `__init__` uncompiled, which takes several times as long.
    No value refers to itself, so each is `acyclic`, and the garbage collector never visits it.
    """

    @property
    def fields(self) -> tuple[str, ...]:
        kind: type = type(self)
        return _fields_of(kind)

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.fields}

    def replace(self, **changes: object) -> Self:
        return type(self)(**(self.to_dict() | changes))

    def _values(self) -> tuple[object, ...]:
        return tuple([getattr(self, name) for name in self.fields])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Value)
            and type(other) is type(self)
            and self._values() == other._values()
        )

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        fields = ", ".join([f"{name}={value!r}" for name, value in self.to_dict().items()])
        return f"{type(self).__name__}({fields})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values()
