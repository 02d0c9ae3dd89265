"""A task packed for another process, with the users' bots that it needs."""

import io
import pickle
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle

from railbird.bots.code import Source, declared_parameters
from railbird.bots.parameters import Setting
from railbird.bots.spec import BotSpec
from railbird.errors import RailbirdError, UsageError

_Modules = tuple[tuple[str, str, bytes], ...]
"""For each module: its name, its path from the bot's folder, and its source."""


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    travels = False

    def reducer_override(self, thing: object) -> Any:
        # A class of parameters from the user's file exists nowhere else until that file has run.
        if isinstance(thing, BotSpec) and isinstance(thing.code, Source):
            modules = _neighbours(thing.code) if self.travels else ()
            return _unpack_bot, (thing.name, thing.code, thing.values, modules)
        return super().reducer_override(thing)


def pack(work: Callable[[Any], Any], task: object, *, travels: bool = False) -> bytes:
    """A parcel that `travels` goes to a machine that cannot see our files."""
    parcel = io.BytesIO()
    packer = _Packer(parcel)
    packer.travels = travels
    try:
        packer.dump((work, task))
    except (TypeError, pickle.PicklingError) as error:
        raise UsageError(f"a bot cannot be sent to workers ({error}): use one worker") from None
    return parcel.getvalue()


def run_parcel(parcel: bytes) -> Any:
    """The task's outcome. A fault of the user's comes back as one, with no worker's traceback."""
    try:
        try:
            work, task = pickle.loads(parcel)
        except ImportError as error:
            raise RailbirdError(f"a worker cannot load a bot: {error}. Install it there.") from None
        return work(task)
    except RailbirdError as error:
        return error


def opened(outcome: Any) -> Any:
    if isinstance(outcome, RailbirdError):
        raise outcome
    return outcome


def _neighbours(source: Source) -> _Modules:
    """The loaded modules that come from the bot's own folder."""
    folder = Path.cwd() if source.text is None else Path(source.location).parent
    found = []
    for name, module in sorted(sys.modules.copy().items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str) or not file.startswith(str(folder)):
            continue
        stem = name.replace(".", "/")
        for path in (f"{stem}.py", f"{stem}/__init__.py"):
            if Path(file) == folder / path and name.partition(".")[0] != "railbird":
                found.append((name, path, Path(file).read_bytes()))
    return tuple(found)


def _unpack_bot(
    name: str, source: Source, values: dict[str, Setting], modules: _Modules
) -> BotSpec:
    if modules:
        folder = Path(_unpack_modules(modules).name)
        if source.text is not None:
            source = replace(source, location=str(folder / Path(source.location).name))
    bot = BotSpec(name, code=source, parameters=declared_parameters(source.load()))
    return bot.overridden(values) if values else bot


@lru_cache(maxsize=1)
def _unpack_modules(modules: _Modules) -> TemporaryDirectory[str]:
    """A worker outlives many runs, so these replace any earlier versions that it holds."""
    folder = TemporaryDirectory(prefix="railbird-bot-")
    for name, path, source in modules:
        file = Path(folder.name, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(source)
        sys.modules.pop(name, None)
    sys.path.insert(0, folder.name)
    return folder
