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


class Refused(BaseModel):
    detail: str
    field: str | None = None


class _Route(APIRoute):
    """A POST parses its own body, so it skips FastAPI's slow search for arguments."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint if self.openapi_extra else super().get_route_handler()


router = APIRouter(
    route_class=_Route,
    prefix="/v1",
    tags=["decide"],
    responses={422: {"model": Refused, "description": "The request is at fault."}},
)


def _body(shape: type[BaseModel], example: dict[str, Any]) -> dict[str, Any]:
    """The schema of a body that the route parses itself, with its parts written in place."""
    schema = shape.model_json_schema()
    parts = schema.pop("$defs")
    for field in schema["properties"].values():
        for part in (field.get("items", {}), *field.get("anyOf", ())):
            if "$ref" in part:
                part.update(parts[part.pop("$ref").rpartition("/")[2]])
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
        raise Refusal(404, f"{table[:100]!r} is not known here", "table")
    return report


@router.delete("/decide/tables/{table:path}", status_code=204)
async def forget_table(request: Request, table: str) -> None:
    """Forget a table's reads and moods."""
    services(request).decider.forget(table)


def _as_json(message: BaseModel) -> Response:
    return Response(message.model_dump_json(), media_type="application/json")
