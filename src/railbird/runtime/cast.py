"""Who goes into an export, as the JSON that the runtime reads."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, Final

from railbird.bots.config import BotConfig
from railbird.bots.personas.career import career
from railbird.bots.personas.phrases import GESTURES, LINES
from railbird.bots.personas.postflop import PostflopPersona
from railbird.bots.personas.preflop import PreflopPersona
from railbird.bots.spec import BotLike, BotSpec
from railbird.errors import UsageError
from railbird.study.tells import tell_reliability
from railbird.version import __version__

EXPORT_FORMAT: Final = 1

Bots = Iterable[BotLike] | Mapping[str, BotLike]


def gather(bots: Bots) -> dict[str, BotConfig]:
    """Each under its own name, less any overrides, unless a mapping gives it another."""
    if isinstance(bots, Mapping):
        named = [(str(name), BotSpec.parse(bot)) for name, bot in bots.items()]
    else:
        specs = map(BotSpec.parse, [bots] if isinstance(bots, str) else bots)
        named = [(spec.name.partition("@")[0].strip(), spec) for spec in specs]
    cast: dict[str, BotConfig] = {}
    for name, spec in named:
        config = spec.config
        if config is None or config.policies != (PreflopPersona, PostflopPersona):
            kind = "is code" if config is None else "has a policy other than a persona's"
            raise UsageError(
                f"{spec.name} cannot be exported: it {kind}, and the runtime plays only personas "
                "and clones. Ask `railbird serve` for its decisions instead."
            )
        if not name or "@" in name or name != name.strip():
            raise UsageError(f"{name!r} cannot be a character's name in a request")
        if cast.setdefault(name, config) != config:
            raise UsageError(
                f"two characters are called {name}: export one, and override it in each request"
            )
    if not cast:
        raise UsageError("name at least one persona or clone to export")
    return cast


def career_cast() -> list[str]:
    """The personas that sit at the career's tables."""
    names = dict.fromkeys(bot.partition("@")[0] for table in career() for bot in table.bots)
    return [name for name in names if name != "best"]


def about(cast: Mapping[str, BotConfig]) -> dict[str, Any]:
    """What a game may want to know of its export."""

    def is_ours(bot: str) -> bool:
        name = bot.partition("@")[0]
        return name in cast and cast[name] == BotSpec.preset(name).config

    bots = [
        {
            "name": name,
            "description": config.description,
            "tell": asdict(tell_reliability(BotSpec(name, config)))
            if config.values["tell"]
            else None,
        }
        for name, config in cast.items()
    ]
    tables = [table.to_json() for table in career() if all(map(is_ours, table.bots))]
    head = {"format": EXPORT_FORMAT, "railbird": __version__}
    return {**head, "bots": bots, "career": tables, "gestures": GESTURES, "lines": LINES}


def traits(config: BotConfig) -> dict[str, Any]:
    """Its values that are not the defaults, and those that differ again in some game."""
    usual, declared = config.values, config.declared
    by_game = {
        game: {name: value for name, value in settings.values.items() if value != usual[name]}
        for game, settings in config.settings.by_game.items()
    }
    own = {name: value for name, value in usual.items() if value != declared[name].default}
    return {"traits": own, **by_game}
