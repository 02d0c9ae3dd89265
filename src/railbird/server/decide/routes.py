"""`decide` over HTTP."""

from collections.abc import Callable, Coroutine
from typing import Any, Final

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel

from railbird.embed.decider import answer
from railbird.embed.messages import (
    Answer,
    FinishedHand,
    Question,
    TableReport,
    TableState,
)
from railbird.server.refusals import Refusal
from railbird.server.services import services
from railbird.workers.thinking import FOR_REQUESTS

_TABLE: Final = {
    "small_blind": 1,
    "big_blind": 2,
    "button": 0,
    "players": [{"name": name, "stack": 200} for name in ("Ann", "Bo", "Cy")],
}
_ACTIONS: Final = [{"seat": 0, "action": "raise", "to": 6}, {"seat": 1, "action": "fold"}]
_QUESTION: Final = {"bot": "loose_aggressive@skill=0.4", "seed": 1, "seat": 2, "hole": "AhKh"}
_STATE: Final = {"format": 1, "game": "holdem", "hands": 0, "ids": [], "players": []}


class Refused(BaseModel):
    detail: str
    field: str | None = None


class _Route(APIRoute):
    """A POST parses its own body, so it skips FastAPI's slow search for arguments."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint if "POST" in (self.methods or ()) else super().get_route_handler()


router = APIRouter(
    route_class=_Route,
    prefix="/v1",
    tags=["decide"],
    responses={422: {"model": Refused, "description": "The request is at fault."}},
)


def _in_place(schema: Any, parts: dict[str, Any]) -> Any:
    if isinstance(schema, list):
        return [_in_place(each, parts) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _in_place(parts[schema["$ref"].rpartition("/")[2]], parts)
    return {key: _in_place(each, parts) for key, each in schema.items()}


def _body(shape: type[BaseModel], example: dict[str, Any]) -> dict[str, Any]:
    """The schema of a body that the route parses itself, with its parts written in place."""
    schema = shape.model_json_schema()
    schema = _in_place(schema, schema.pop("$defs"))
    content = {"application/json": {"schema": schema, "example": example}}
    return {"requestBody": {"required": True, "content": content}}


@router.post(
    "/decide",
    response_model=Answer,
    openapi_extra=_body(Question, {**_QUESTION, **_TABLE, "board": "", "actions": _ACTIONS}),
)
async def decide(request: Request) -> Response:
    """What a bot does. Send the hand's `actions` so far, or a snapshot with a `pot`."""
    turn = services(request).decider.turn(await request.body())
    turn[0].effort_share = FOR_REQUESTS.effort_share
    return _as_json(await FOR_REQUESTS.think(answer, turn))


@router.post(
    "/decide/hands",
    response_model=TableReport,
    openapi_extra=_body(
        FinishedHand,
        {"table": "saloon", **_TABLE, "actions": [*_ACTIONS, {"seat": 2, "action": "fold"}]},
    ),
)
async def post_finished_hand(request: Request) -> Response:
    """Show a finished hand to a table's bots, which adapt, and go on tilt."""
    return _as_json(services(request).decider.record(await request.body()))


@router.get("/decide/tables/{table:path}")
async def read_table(request: Request, table: str) -> TableReport:
    """What a table's bots know of each player, and their own moods."""
    report = services(request).decider.report(table)
    if report is None:
        raise _unknown(table)
    return report


@router.get("/decide/states/{table:path}", responses={200: {"model": TableState}})
async def save_table(request: Request, table: str) -> dict[str, Any]:
    """A table's whole state, to keep in a saved game."""
    state = services(request).decider.save(table)
    if state is None:
        raise _unknown(table)
    return state


@router.put(
    "/decide/states/{table:path}",
    response_model=TableReport,
    openapi_extra=_body(TableState, _STATE),
)
async def restore_table(request: Request, table: str) -> Response:
    """Replace what a table knows with a saved state."""
    return _as_json(services(request).decider.restore(table, await request.body()))


@router.delete("/decide/tables/{table:path}", status_code=204)
async def forget_table(request: Request, table: str) -> None:
    """Forget a table's reads and moods."""
    services(request).decider.forget(table)


def _unknown(table: str) -> Refusal:
    return Refusal(404, f"{table[:100]!r} is not known here", "table")


def _as_json(message: BaseModel) -> Response:
    return Response(message.model_dump_json(), media_type="application/json")
