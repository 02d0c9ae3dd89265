"""Routes of the persona studio."""

import secrets
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import FileResponse, PlainTextResponse
from pydantic import Field

from railbird.bots.personas.chart import bot_chart
from railbird.bots.spec import BotSpec
from railbird.cards.variant import find_variant
from railbird.errors import NotFound
from railbird.runtime.cast import gather
from railbird.server.services import services
from railbird.server.studio.archive import zipped_export
from railbird.server.studio.draft import Draft, parameter_groups
from railbird.server.studio.examples import postflop_examples
from railbird.server.studio.measure import measure
from railbird.workers.thinking import FOR_REQUESTS

MEASUREMENTS_AT_ONCE: Final = 2
_BOARD_CARDS: Final = {"flop": 3, "turn": 4, "river": 5}

router = APIRouter(prefix="/v1/studio", tags=["studio"])


class Preview(Draft):
    game: Literal["holdem", "shortdeck"] = "holdem"
    facing: Literal["nobody", "open", "3bet"] = "nobody"
    position: str | None = Field(None, max_length=10, description="Of six seats, such as `CO`.")
    stack: float = Field(100, description="In big blinds.")
    street: Literal["flop", "turn", "river"] = "flop"


class Measurement(Draft):
    game: Literal["holdem", "omaha", "shortdeck"] = "holdem"
    hands: int = Field(3_000, ge=100, le=100_000)


class Saving(Draft):
    name: str = Field(max_length=100)
    replace: bool = Field(False, description="Overwrite a saved persona of this name.")


class Shipping(Draft):
    name: str = Field(max_length=100, description="The draft's, in a game's requests.")
    target: Literal["js", "c", "unity"]
    others: list[Annotated[str, Field(max_length=100)]] = Field(
        default_factory=list, max_length=200, description="Personas to export beside it."
    )


@router.post("/personas", status_code=201)
def save_persona(request: Request, saving: Saving) -> dict[str, str]:
    """Save a draft. From then on its name works wherever a preset's does."""
    bots = services(request).bots
    bots.save(saving.name, saving.config(bots), replace=saving.replace)
    return {"name": saving.name}


@router.get("/parameters")
def list_parameters(
    request: Request, bot: Annotated[str, Query(max_length=2000)]
) -> dict[str, Any]:
    """Any bot's parameters in their groups, with bounds, help and present values."""
    config = Draft(bot=bot).config(services(request).bots)
    return {"description": config.description, "groups": parameter_groups(config)}


@router.post("/preview")
async def preview_draft(request: Request, preview: Preview) -> dict[str, Any]:
    """A draft's resolved values, its range in one preflop spot, and some hands after the flop."""
    config = preview.config(services(request).bots)
    spot = preview.model_dump(include={"facing", "position", "stack"})
    draw = partial(bot_chart, name="draft", variant=find_variant(preview.game), **spot)
    chart = await FOR_REQUESTS.think(draw, config)
    play = partial(postflop_examples, cards=_BOARD_CARDS[preview.street])
    examples = await FOR_REQUESTS.think(play, config)
    return {"values": config.values, "chart": chart.to_json(), "postflop": examples}


@router.post("/measure", status_code=202)
def measure_draft(request: Request, asked: Measurement) -> dict[str, Any]:
    """Start a job that plays the draft against the cast, and reports its statistics and audit."""
    bot = BotSpec("draft", asked.config(services(request).bots))
    variant = find_variant(asked.game)
    bot.check_game(variant)
    task = partial(measure, bot, variant, asked.hands)
    return services(request).jobs.start("measurement", task, MEASUREMENTS_AT_ONCE).to_json()


@router.post("/toml", response_class=PlainTextResponse)
def export_draft(request: Request, draft: Draft) -> str:
    """A draft as a bot file that stands alone."""
    return draft.config(services(request).bots).to_toml()


@router.post("/exports", status_code=202)
def export_for_a_game(request: Request, asked: Shipping) -> dict[str, Any]:
    """Start a job that runs `railbird export`. Its result names an `archive`."""
    bots = services(request).bots
    cast = {name: bots.find(name) for name in asked.others}
    cast[asked.name] = BotSpec(asked.name, asked.config(bots))
    gather(cast)  # A refusal should not wait for the job.
    archive = _archives(request) / f"{secrets.token_hex(8)}.zip"
    task = partial(zipped_export, cast, asked.target, archive)
    return services(request).jobs.start("export", task, 1).to_json()


@router.get("/exports/{archive}", response_class=FileResponse)
def download_export(request: Request, archive: str) -> FileResponse:
    """One of the last five exports, as a zip file."""
    for file in _archives(request).glob("*.zip"):
        if file.stem == archive:
            return FileResponse(file, filename="cast.zip")
    raise NotFound("there is no such export: make it again")


def _archives(request: Request) -> Path:
    return services(request).settings.data / "exports"
