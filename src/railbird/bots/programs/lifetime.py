"""When programs stop. One that is seated outside `programs_stopped` stops when it is dropped."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Final, Protocol
from weakref import ref

PARTING_SECONDS = 1.0
"""What a program has to exit by itself, once its input has ended."""


class _Stoppable(Protocol):
    def dismiss(self) -> None: ...

    def stop(self, seconds: float) -> None: ...


_seated: Final[ContextVar[list[ref[_Stoppable]] | None]] = ContextVar("seated", default=None)


def enrol(program: _Stoppable) -> None:
    if (seated := _seated.get()) is not None:
        seated.append(ref(program))


@contextmanager
def programs_stopped() -> Iterator[None]:
    """The programs that are seated inside this stop at its end."""
    seated: list[ref[_Stoppable]] = []
    token = _seated.set(seated)
    try:
        yield
    finally:
        _seated.reset(token)
        programs = [program for each in seated if (program := each()) is not None]
        for program in programs:
            program.dismiss()
        deadline = monotonic() + PARTING_SECONDS
        for program in programs:
            program.stop(max(0, deadline - monotonic()))
