"""The base of the small objects that are made for every action."""

from typing import Any, ClassVar

from mypy_extensions import mypyc_attr


@mypyc_attr(acyclic=True)
class Value:
    """Compares, prints and pickles by its fields, as a dataclass would.

    A frozen dataclass takes several times as long to build, and stays uncompiled under mypyc.
    No value refers to itself, so each is `acyclic`, and the garbage collector never visits it.
    """

    __slots__ = ()
    fields: ClassVar[tuple[str, ...]] = ()
    """The arguments of `__init__`, in order."""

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
        fields = ", ".join([f"{name}={getattr(self, name)!r}" for name in self.fields])
        return f"{type(self).__name__}({fields})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values()
