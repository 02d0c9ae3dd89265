"""Errors as HTTP answers: `{"detail": "cause and place"}`, and `field` where one is at fault."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from railbird.errors import Conflict, NotFound, RailbirdError
from railbird.store.library.database import LibraryError
from railbird.text import printable
from railbird.validation import Fault


class Refusal(RailbirdError):
    """An error with a status of its own."""

    def __init__(self, status: int, message: str, field: str | None = None) -> None:
        super().__init__(message, field=field)
        self.status = status


def status_of(error: RailbirdError) -> int:
    if isinstance(error, Refusal):
        return error.status
    if isinstance(error, Conflict | LibraryError):
        return 409
    return 404 if isinstance(error, NotFound) else 422


def refuse(status: int, detail: str, field: str | None = None) -> Response:
    body = {"detail": printable(detail)} | ({"field": printable(field)} if field else {})
    return JSONResponse(body, status, {"retry-after": "1"} if status == 429 else None)


def refusal_of(fault: Fault) -> Refusal:
    return Refusal(422, fault.cause, fault.field or "body")


def answer_errors(app: FastAPI) -> None:
    async def answer(request: Request, error: Exception) -> Response:
        if isinstance(error, RequestValidationError):
            error = refusal_of(Fault(error.errors(), skip=1))
        if isinstance(error, RailbirdError):
            return refuse(status_of(error), str(error), error.field)
        cause = getattr(error, "strerror", None) or error
        return refuse(507, f"the server's disk refused: {cause}")

    for kind in (RailbirdError, RequestValidationError, OSError):
        app.add_exception_handler(kind, answer)
