"""A user's own bot: a function or class, given as an object or found in a file or module."""

import contextlib
import copy
import importlib
import inspect
import sys
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import sha256
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any, Final

from railbird.bots.parameters import ConfigError, Parameters
from railbird.bots.protocol import Bot, FunctionBot
from railbird.errors import suggestion
from railbird.text import decode, wide_encoding

_OUR_FOLDER: Final = str(Path(__file__).parents[1])


@dataclass(frozen=True)
class Source:
    """Where a bot's code is. A file travels as text, so that it reaches any worker."""

    location: str
    attribute: str
    text: str | None = None

    @staticmethod
    def find(location: str, attribute: str) -> "Source":
        if not location.lower().endswith(".py"):
            return Source(location, attribute)
        try:
            data = Path(location).read_bytes()
        except OSError as error:
            raise ConfigError(f"{location}: {error.strerror}") from None
        return Source(str(Path(location).resolve()), attribute, _source_text(data))

    def load(self) -> Any:
        module = _load_module(self.location, self.text)
        if not hasattr(module, self.attribute):
            names = [name for name in vars(module) if not name.startswith("_")]
            hint = suggestion(self.attribute, names)
            raise ConfigError(f"{self.location} defines no {self.attribute!r}.{hint}")
        return getattr(module, self.attribute)


def _source_text(data: bytes) -> str:
    if not wide_encoding(data):
        try:
            return decode_source(data)
        except (SyntaxError, UnicodeDecodeError):
            pass
    return decode(data)


@lru_cache(maxsize=64)
def _load_module(location: str, text: str | None) -> ModuleType:
    # As when Python runs a script, its neighbours can be imported.
    folder = str(Path.cwd() if text is None else Path(location).parent)
    if folder not in sys.path:
        sys.path.append(folder)
    with _blaming(f"{location} could not be loaded"):
        if text is None:
            return importlib.import_module(location)
        module = ModuleType(f"railbird_bot_{sha256(location.encode()).hexdigest()[:12]}")
        module.__file__ = location
        sys.modules[module.__name__] = module
        exec(compile(text, location, "exec"), vars(module))
        return module


@contextlib.contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        raise ConfigError(f"{what}:\n{own_traceback(error)}") from None


def own_traceback(error: BaseException) -> str:
    """The traceback from the user's first frame on."""
    report = traceback.TracebackException.from_exception(error)
    machinery = (_OUR_FOLDER, "<frozen", "railbird/", contextlib.__file__, importlib.__file__)
    while report.stack and report.stack[0].filename.startswith(machinery):
        del report.stack[0]
    return "".join(report.format()).rstrip()


def declared_parameters(code: Any) -> Parameters | None:
    """A class's attribute `parameters`, or the default of a function's argument of that name."""
    if inspect.isfunction(code):
        argument = inspect.signature(code).parameters.get("parameters")
        found = argument.default if argument else None
    else:
        found = getattr(code, "parameters", None)
    return found if isinstance(found, Parameters) else None


def check_bot(code: Any, name: str) -> None:
    if not hasattr(code, "act") and (inspect.isclass(code) or not callable(code)):
        raise ConfigError(f"{name} is not a bot: give a function of a view, or a class with act()")


def instantiate(code: Any, parameters: Parameters | None, name: str) -> Bot:
    """A fresh bot for one seat."""
    with _blaming(f"{name} could not be made"):
        if inspect.isfunction(code):
            return FunctionBot(partial(code, parameters=parameters) if parameters else code)
        if inspect.isclass(code):
            # A subclass, so that `__init__` already sees the overrides.
            maker = type(code.__name__, (code,), {"parameters": parameters}) if parameters else code
            made: Bot = maker()
            return made
        if not hasattr(code, "act"):
            return FunctionBot(code)
        bot = copy.deepcopy(code)
        if parameters:
            bot.parameters = parameters
        copied: Bot = bot
        return copied
