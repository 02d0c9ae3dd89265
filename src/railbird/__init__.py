"""Railbird: no-limit hold'em opponents that watch, read ranges and can say why."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from railbird.version import __version__ as __version__

if TYPE_CHECKING:
    from railbird.arena.match import match as match
    from railbird.bots.decision import Decision as Decision
    from railbird.bots.parameters import Parameters as Parameters
    from railbird.bots.parameters import parameter as parameter
    from railbird.game.action import Action as Action
    from railbird.game.view import View as View
    from railbird.server.decide.decider import Decider as Decider
    from railbird.server.decide.decider import decide as decide

# Names load on first use, so that the command line does not pay for what it leaves alone.
_HOMES = {
    "Action": "game.action",
    "Decider": "server.decide.decider",
    "Decision": "bots.decision",
    "Parameters": "bots.parameters",
    "parameter": "bots.parameters",
    "View": "game.view",
    "decide": "server.decide.decider",
    "match": "arena.match",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'railbird' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"railbird.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
