"""Routes that list the bots, and export or delete a saved one."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from railbird.bots.config import BotConfig
from railbird.bots.files import load_preset, preset_files
from railbird.server.services import services

router = APIRouter(prefix="/v1/bots", tags=["bots"])


@router.get("")
def list_bots(request: Request) -> dict[str, Any]:
    """Every bot that can be named here."""
    presets = [_entry(name, load_preset(name), "preset") for name in preset_files()]
    saved = services(request).library.saved
    return {"bots": presets + [_entry(name, saved[name], "saved") for name in sorted(saved)]}


@router.get("/{bot}/toml", response_class=PlainTextResponse)
def export_bot(request: Request, bot: str) -> str:
    """A bot, overrides included, as a file that stands alone."""
    config = services(request).library.find(bot).config
    assert config is not None
    return config.to_toml()


@router.delete("/{name}", status_code=204)
def delete_bot(request: Request, name: str) -> None:
    """Delete a saved persona. Tables where it sits play on."""
    services(request).library.delete(name)


def _entry(name: str, config: BotConfig, kind: str) -> dict[str, Any]:
    return {"name": name, "kind": kind, "description": config.description, "games": config.games}
