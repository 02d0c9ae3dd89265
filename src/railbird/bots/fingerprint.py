"""A digest of all that a bot plays by, so that a changed bot does not inherit results."""

import inspect
import pickle
import sys
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final
from uuid import uuid4

from railbird.bots.code import Source
from railbird.bots.config import BotConfig
from railbird.bots.programs.command import Command
from railbird.bots.reached_files import (
    LIBRARY_FOLDERS,
    files_named_in,
    files_of,
    files_of_module,
    is_script,
)
from railbird.bots.spec import BotSpec

_PYTHONS_OWN: Final = ("__", "_abc_")


def fingerprint(bot: BotSpec, *, data: bool = True) -> str:
    """Without `data`, of the files that it reaches only scripts count."""
    parts = _config(bot.config, data) if bot.config else [_code(bot.code, data), bot.values]
    return sha256(ascii(parts).encode()).hexdigest()


def _config(config: BotConfig, data: bool) -> list[object]:
    policies = {"preflop": config.preflop, "postflop": config.postflop}
    return [
        policies | {street: _code(code, data) for street, code in config.own_policies.items()},
        sorted(config.values.items()),
        {game: sorted(values.items()) for game, values in config.given_by_game.items()},
        {name: _config(clone, data) for name, clone in sorted(config.clones.items())},
    ]


def _code(code: object, data: bool) -> object:
    if isinstance(code, Command | Source):
        files = [digest for path, digest in files_of(code).items() if data or is_script(path)]
        if isinstance(code, Source) and code.text is not None:  # Its folder may move.
            return code.attribute, code.text, sorted(files)
        return str(code), sorted(files)
    stream = BytesIO()
    try:
        _Describer(stream).dump(code)
    except Exception:  # Whatever its own `__reduce__` raises. It is then a new bot every time.
        return uuid4().hex
    return sha256(stream.getvalue()).hexdigest()


class _Describer(pickle.Pickler):
    """For a live object. Pickle gives only the names of code, so this spells the user's out."""

    def __init__(self, stream: BytesIO) -> None:
        super().__init__(stream)
        self._met: list[object] = []

    def persistent_id(self, thing: object) -> object:
        """A set's order differs from one process to the next."""
        return sorted(map(ascii, thing)) if isinstance(thing, set | frozenset) else None

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            named = sorted(files_named_in(ascii(thing.co_consts)).values())
            return tuple, ([thing.co_code, thing.co_consts, thing.co_names, named],)
        if isinstance(thing, ModuleType):
            files = files_of_module(thing.__name__) if _is_users(thing.__name__) else {}
            return tuple, ([thing.__name__, sorted(files.values())],)
        if isinstance(thing, property):
            return tuple, ([thing.fget],)
        if not isinstance(thing, FunctionType | type) and hasattr(thing, "__wrapped__"):
            return tuple, ([thing.__wrapped__],)  # A cached function, or a static or class method.
        if not isinstance(thing, FunctionType | type):
            return NotImplemented
        if "<locals>" not in thing.__qualname__ and not _is_users(thing.__module__):
            return NotImplemented
        if thing in self._met:
            return int, (self._met.index(thing),)
        self._met.append(thing)
        return tuple, (_members(thing),)


def _members(thing: FunctionType | type) -> list[object]:
    if isinstance(thing, type):
        # Python's own entries, such as `__dict__`, say nothing of play and cannot be pickled.
        members = vars(thing).items()
        own = [m for m in members if inspect.isfunction(m[1]) or not m[0].startswith(_PYTHONS_OWN)]
        return [thing.__bases__, own]
    cells = [cell.cell_contents for cell in thing.__closure__ or ()]
    used = [thing.__globals__.get(name) for name in _names_in(thing.__code__)]
    return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, cells, used]


def _names_in(code: CodeType) -> list[str]:
    inner = [_names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    return [name for names in (code.co_names, *inner) for name in names]


def _is_users(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    is_known = module.partition(".")[0] in (*sys.stdlib_module_names, "railbird")
    return not is_known and LIBRARY_FOLDERS.isdisjoint(Path(file).parts)
