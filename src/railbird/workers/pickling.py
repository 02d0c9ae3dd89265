"""A task pickled for another process, with the users' bots that it needs."""

import io
import pickle
import sys
from collections.abc import Callable
from dataclasses import astuple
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


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    travels = False

    def reducer_override(self, thing: object) -> Any:
        # A class of parameters from the user's file exists nowhere else until that file has run.
        if isinstance(thing, BotSpec) and isinstance(thing.code, Source):
            return _unpickle_bot, (thing.name, thing.code, thing.values, thing.clock)
        if isinstance(thing, Source) and self.travels:
            return _unpickle_source, (astuple(thing), _neighbours(thing))
        return super().reducer_override(thing)


def pickle_task(work: Callable[[Any], Any], task: object, *, travels: bool = False) -> bytes:
    """A task that `travels` goes to a machine that cannot see our files."""
    stream = io.BytesIO()
    pickler = _Pickler(stream)
    pickler.travels = travels
    try:
        pickler.dump((work, task))
    except (TypeError, pickle.PicklingError) as error:
        raise UsageError(f"a bot cannot be sent to workers ({error}): use one worker") from None
    return stream.getvalue()


def run_pickled(pickled: bytes) -> Any:
    """The task's outcome. A fault of the user's comes back as one, with no worker's traceback."""
    try:
        try:
            work, task = pickle.loads(pickled)
        except ImportError as error:
            raise RailbirdError(f"a worker cannot load a bot: {error}. Install it there.") from None
        return work(task)
    except RailbirdError as error:
        return error


def raised_or_returned(outcome: Any) -> Any:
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


def _unpickle_bot(
    name: str, source: Source, values: dict[str, Setting], clock: float | None
) -> BotSpec:
    bot = BotSpec(name, code=source, parameters=declared_parameters(source.load()), clock=clock)
    return bot.overridden(values) if values else bot


def _unpickle_source(parts: tuple[str, str, str | None], modules: _Modules) -> Source:
    location, attribute, text = parts
    folder = Path(_unpack_modules(modules).name) if modules else None
    if folder and text is not None:
        location = str(folder / Path(location).name)
    return Source(location, attribute, text)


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
