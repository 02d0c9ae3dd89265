"""Checking input with pydantic, and naming the one fault that is most worth hearing of."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

Checked = TypeVar("Checked")


class Fault:
    """The first of pydantic's errors, without the first `skip` steps of its place."""

    def __init__(self, errors: Sequence[Mapping[str, Any]], skip: int = 0) -> None:
        # A misspelt field is also a missing one, and the spelling is the better hint.
        error = next((error for error in errors if error["type"] == "extra_forbidden"), errors[0])
        self.kind, self.input = error["type"], error["input"]
        self.steps: Sequence[int | str] = () if self.kind == "json_invalid" else error["loc"][skip:]
        steps = [f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in self.steps]
        self.field = "".join(steps).removeprefix(".")  # Such as `players[0].stack`.
        self.cause: str = error["msg"].removeprefix("Value error, ")[:300]
        if self.kind == "json_invalid":
            self.cause = f"not valid JSON: {error['ctx']['error']}"

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}" if self.field else self.cause


def checked(
    validate: Callable[[Any], Checked],
    data: object,
    blame: Callable[[Fault], Exception],
    skip: int = 0,
) -> Checked:
    """`validate(data)`, or the error that `blame` makes of its fault."""
    try:
        return validate(data)
    except ValidationError as error:
        raise blame(Fault(error.errors(), skip)) from None
