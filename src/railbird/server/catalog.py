"""Routes that list the bots and the sit-and-gos, and export or delete a saved bot."""

from dataclasses import asdict
from typing import Any, Final

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from railbird.arena.structure import find_structure, structure_files
from railbird.bots.config import BotConfig
from railbird.bots.files import load_preset, preset_files
from railbird.bots.personas.career import career
from railbird.bots.personas.cast import cast
from railbird.server.services import services

_KINDS: Final = {"cast": "cast", "styles": "style"}

router = APIRouter(prefix="/v1", tags=["bots"])


@router.get("/bots")
def list_bots(request: Request) -> dict[str, Any]:
    """Every bot that can be named here."""
    measured = {member.name: dict(member.stats) for member in cast()}
    bots = []
    for name in dict.fromkeys([*measured, "best", *sorted(preset_files(), key=_newest_first)]):
        kind = _KINDS.get(preset_files()[name].parent.name, "preset")
        bots.append(_entry(name, load_preset(name), kind) | {"stats": measured.get(name)})
    saved = services(request).bots.saved
    bots = [bot for bot in bots if bot["name"] not in saved]
    bots += [_entry(name, saved[name], "saved") | {"stats": None} for name in sorted(saved)]
    return {"bots": bots}


@router.get("/career")
def list_career() -> dict[str, Any]:
    """Ready tables from the easiest up, with what a beginner and a regular win at each."""
    return {"tables": [table.to_json() for table in career()]}


@router.get("/structures")
def list_structures() -> dict[str, Any]:
    """The sit-and-gos that a table can play."""
    return {"structures": [asdict(find_structure(name)) for name in structure_files()]}


@router.get("/bots/{bot}/toml", response_class=PlainTextResponse)
def export_bot(request: Request, bot: str) -> str:
    """A bot, overrides included, as a file that stands alone."""
    config = services(request).bots.find(bot).config
    assert config is not None
    return config.to_toml()


@router.delete("/bots/{name}", status_code=204)
def delete_bot(request: Request, name: str) -> None:
    """Delete a saved persona. Tables where it sits play on."""
    services(request).bots.delete(name)


def _newest_first(name: str) -> tuple[float, str]:
    """The numbered generations lead: g5, g48, g47."""
    number = name[1:].partition("_")[0]
    return (-float(f"0.{number}") if number.isdigit() else 0), name


def _entry(name: str, config: BotConfig, kind: str) -> dict[str, Any]:
    about = {"description": config.description, "games": config.games}
    return {"name": name, "kind": kind, **about, "persona": config.preflop == "persona"}
