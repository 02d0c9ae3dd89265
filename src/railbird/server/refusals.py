"""Errors as HTTP answers: `{"detail": "cause and place"}`, and `field` where one is at fault."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from railbird.errors import RailbirdError
from railbird.text import printable


class Refusal(RailbirdError):
    """An error with a status of its own. Any other `RailbirdError` is a 422."""

    def __init__(self, status: int, message: str, field: str | None = None) -> None:
        super().__init__(f"{field}: {message}" if field else message)
        self.status = status
        self.field = field


def refuse(status: int, detail: str, field: str | None = None) -> Response:
    body = {"detail": printable(detail)} | ({"field": printable(field)} if field else {})
    return JSONResponse(body, status, {"retry-after": "1"} if status == 429 else None)


def first_fault(errors: Sequence[Mapping[str, Any]], skip: int = 0) -> Refusal:
    """The first of pydantic's errors, with its field written as `players[0].stack`."""
    error = errors[0]
    if error["type"] == "json_invalid":
        return Refusal(422, f"not valid JSON: {error['ctx']['error']}", "body")
    steps = [f"[{s}]" if isinstance(s, int) else f".{s[:60]}" for s in error["loc"][skip:]]
    field = "".join(steps).removeprefix(".") or "body"
    return Refusal(422, error["msg"].removeprefix("Value error, ")[:300], field)


def answer_errors(app: FastAPI) -> None:
    async def answer(request: Request, error: Exception) -> Response:
        if isinstance(error, RequestValidationError):
            error = first_fault(error.errors(), skip=1)
        if isinstance(error, Refusal):
            return refuse(error.status, str(error), error.field)
        if isinstance(error, OSError):
            return refuse(507, f"the server's disk refused: {error.strerror}")
        return refuse(422, str(error))

    for kind in (RailbirdError, RequestValidationError, OSError):
        app.add_exception_handler(kind, answer)
