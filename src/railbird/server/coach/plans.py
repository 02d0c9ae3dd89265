"""Routes of the Plans page: make a plan against a player, a pool or a bot, and put it to use."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from railbird.cards.variant import HOLDEM
from railbird.errors import Conflict, NotFound, RailbirdError, UsageError
from railbird.game.wire import Json
from railbird.server.coach.clones import clone_name, config_of, saved_as
from railbird.server.coach.planning import PlanRequest, PlanTask, usual_table
from railbird.server.coach.starting import start_once
from railbird.server.hands.access import opened
from railbird.server.hands.cloning import Likely, find_original
from railbird.server.services import services
from railbird.store.documents import Document, id_for
from railbird.store.plans import Plans
from railbird.store.selections import digest_of
from railbird.study.planning.counter import counter_strategy
from railbird.version import __version__

PLAN: Final = "plan"
"""The job's kind."""
_TABLES_LOOKED_AT: Final = 300
_BOT_TABLE: Final = (6, 100)

router = APIRouter(prefix="/v1/plans", tags=["plans"])


@router.get("")
def list_plans(request: Request) -> Json:
    """The stored plans, the latest first. One that cannot be read has only its `error`."""
    shelf, rows = _shelf(request), []
    for id in shelf.ids():
        try:
            document = shelf.load(id)
        except RailbirdError as refusal:
            rows.append({"id": id, "error": str(refusal)})
        else:
            plan = document["plan"]
            about = {"seats": plan["seats"], "stack": plan["stack"], "rules": len(plan["advice"])}
            rows.append(
                {"id": id, "subject": document["subject"], "made": document["made"]} | about
            )
    return {"plans": rows}


@router.post("", status_code=202)
def start_plan(request: Request, asked: PlanRequest) -> Json:
    """The plan's `id`, and the `job` that is making it: null if the same plan is already stored."""
    shelf = _shelf(request)
    heading, likely, (seats, stack) = _opponent(request, asked)
    table = {"seats": asked.seats or seats, "stack": asked.stack or stack}
    table |= {"deals": asked.deals} if asked.deals else {}
    id = id_for(__version__, heading["basis"], table)
    with suppress(NotFound, Conflict):
        shelf.load(id)
        return {"id": id, "job": None}
    shelf.check_room()
    # A plan for another table against the same hands has their clone already.
    for _, earlier in stored_plans(shelf):
        if likely and earlier["basis"] == heading["basis"]:
            heading |= {key: earlier[key] for key in ("clone", "opponent_toml")}
            break
    task = PlanTask(id, services(request).settings.library, heading, likely, table)
    job = start_once(request, PLAN, task, 1, id, heading["subject"] | table)
    return {"id": id, "job": job.to_json()}


@router.get("/{id}")
def read_plan(request: Request, id: str) -> Json:
    """What `railbird plan --json` prints, with its `subject` and the report of any `clone`."""
    document = _shelf(request).load(id)
    about = {key: document[key] for key in ("subject", "made", "clone")}
    return {"id": id, **document["plan"], **about}


@router.get("/{id}/toml", response_class=PlainTextResponse)
def export_counter(request: Request, id: str) -> str:
    """The counter-strategy, as a bot file."""
    return str(_shelf(request).load(id)["counter_toml"])


@router.post("/{id}/opponent")
def save_opponent(request: Request, id: str) -> Json:
    """The name of the `bot` that the plan was made against. It is saved first, if need be."""
    document, bots = _shelf(request).load(id), services(request).bots
    config = config_of(document["opponent_toml"])
    with suppress(RailbirdError):
        known = bots.find(document["bot"]).config
        if known and known.to_toml() == config.to_toml():
            return {"bot": document["bot"]}
    return {"bot": saved_as(bots, document["bot"].partition("@")[0], config)}


@router.delete("/{id}", status_code=204)
def delete_plan(request: Request, id: str) -> None:
    """Delete a plan. A clone that was saved from it stays."""
    _shelf(request).find(id)
    _shelf(request).delete(id)


def stored_plans(shelf: Plans) -> Iterator[tuple[str, Document]]:
    """Those that can be read."""
    for id in shelf.ids():
        try:
            yield id, shelf.load(id)
        except (NotFound, Conflict):
            continue


def _shelf(request: Request) -> Plans:
    return Plans(services(request).settings.data)


def _opponent(
    request: Request, asked: PlanRequest
) -> tuple[Document, Likely | None, tuple[int, int]]:
    """The start of the plan's file, the hands to clone if any, and the usual seats and stack."""
    if asked.bot is not None:
        if (asked.name, asked.room, asked.stakes) != (None, None, None):
            raise UsageError("give a bot, or a player or pool of the library", field="bot")
        try:
            spec = services(request).bots.find(asked.bot).check_game(HOLDEM)
            counter_strategy(spec)  # A refusal should not wait for the job.
        except RailbirdError as refusal:
            raise UsageError(str(refusal), field="bot") from None
        assert spec.config is not None
        name, toml = asked.bot.strip(), spec.config.to_toml()
        heading = {"subject": {"bot": name}, "bot": name, "basis": id_for(name, toml)}
        return {**heading, "clone": None, "opponent_toml": toml}, None, _BOT_TABLE
    with opened(request, ()) as library:
        likely = find_original(library, asked, HOLDEM.name)
        ids, subject = likely.ids(library), likely.subject
        basis = id_for(subject, digest_of(library, ids))
        spread = list(library.hands(ids[:: -(len(ids) // _TABLES_LOOKED_AT + 1)]))
    name = clone_name(subject["name"], subject["room"])
    usual = usual_table(spread, likely.wanted.player)
    return {"subject": subject, "bot": name, "basis": basis}, likely, usual
