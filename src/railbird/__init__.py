"""Railbird: no-limit hold'em opponents that watch, read ranges and can say why."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from railbird.version import __version__ as __version__

if TYPE_CHECKING:
    from railbird.arena.compare import compare as compare
    from railbird.arena.compare import win_rate as win_rate
    from railbird.arena.exploit import exploit as exploit
    from railbird.arena.match import match as match
    from railbird.bots.decision import Decision as Decision
    from railbird.bots.parameters import Parameters as Parameters
    from railbird.bots.parameters import parameter as parameter
    from railbird.errors import RailbirdError as RailbirdError
    from railbird.game.action import Action as Action
    from railbird.game.event import Acted as Acted
    from railbird.game.event import BoardDealt as BoardDealt
    from railbird.game.event import HandEnded as HandEnded
    from railbird.game.event import HandStarted as HandStarted
    from railbird.game.event import Mucked as Mucked
    from railbird.game.event import Shown as Shown
    from railbird.game.view import View as View
    from railbird.server.decide.decider import Decider as Decider
    from railbird.server.decide.decider import decide as decide
    from railbird.tuning.clone import clone as clone
    from railbird.tuning.sweep import sweep as sweep

# Names load on first use, so that the command line does not pay for what it leaves alone.
_HOMES = {
    "Acted": "game.event",
    "Action": "game.action",
    "BoardDealt": "game.event",
    "Decider": "server.decide.decider",
    "Decision": "bots.decision",
    "HandEnded": "game.event",
    "HandStarted": "game.event",
    "Mucked": "game.event",
    "Parameters": "bots.parameters",
    "RailbirdError": "errors",
    "Shown": "game.event",
    "View": "game.view",
    "clone": "tuning.clone",
    "compare": "arena.compare",
    "decide": "server.decide.decider",
    "exploit": "arena.exploit",
    "match": "arena.match",
    "parameter": "bots.parameters",
    "sweep": "tuning.sweep",
    "win_rate": "arena.compare",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'railbird' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"railbird.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
