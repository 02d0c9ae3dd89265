"""A user's own bot: a function or class, given as an object or found in a file or module."""

import contextlib
import copy
import importlib
import inspect
import sys
import traceback
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import sha256
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, ClassVar, Final

from railbird.bots.decision import Decision, Mix
from railbird.bots.parameters import ConfigError, Parameters
from railbird.bots.protocol import Bot, GivesMixes
from railbird.bots.roll import draw
from railbird.bots.shot_clock import Forfeit
from railbird.errors import suggestion
from railbird.game.action import Action
from railbird.game.event import Event, HandEnded, HandStarted
from railbird.game.view import View
from railbird.text import decode

_OUR_FOLDER: Final = str(Path(__file__).parents[1])


@dataclass(frozen=True)
class Source:
    """Where a bot's code is. A file travels as text, so that it reaches any worker."""

    location: str
    attribute: str
    text: str | None = None

    @staticmethod
    def find(reference: str, folder: Path = Path()) -> "Source":
        """From `my_bot.py:name`, where that file is in `folder`, or from `package.module:name`."""
        location, _, attribute = reference.rpartition(":")
        if not location.lower().endswith(".py"):
            return Source(location, attribute)
        location = str(folder / location) if folder != Path() else location
        try:
            data = Path(location).read_bytes()
        except OSError as error:
            raise ConfigError(f"{location}: {error.strerror}") from None
        return Source(str(Path(location).resolve()), attribute, _source_text(data))

    def __str__(self) -> str:
        return f"{Path(self.location).as_posix()}:{self.attribute}"

    def load(self) -> Any:
        module = _load_module(self.location, self.text)
        if not hasattr(module, self.attribute):
            names = [name for name in vars(module) if not name.startswith("_")]
            hint = suggestion(self.attribute, names)
            raise ConfigError(f"{self.location} defines no {self.attribute!r}.{hint}")
        return getattr(module, self.attribute)


def _source_text(data: bytes) -> str:
    """Python's own line `# coding:` holds, where a file has one."""
    with contextlib.suppress(SyntaxError, UnicodeDecodeError):
        if b"coding" in data:
            return decode_source(data)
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


def printing_aside() -> contextlib.AbstractContextManager[object]:
    """What users' code prints goes to standard error, so that it cannot spoil --json."""
    if sys.stdout is sys.stderr:  # A call that the clock left behind must have nothing to undo.
        return contextlib.nullcontext()
    return contextlib.redirect_stdout(sys.stderr)


@contextlib.contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        with printing_aside():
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
    if not _is_player(code) and (inspect.isclass(code) or not callable(code)):
        raise ConfigError(
            f"{name} is not a bot: give a function of a view, or a class with act() or mix_for()"
        )


def instantiate(code: Any, parameters: Parameters | None, name: str, seed: int) -> Bot:
    """A fresh bot for one seat."""
    with _blaming(f"{name} could not be made"):
        if inspect.isclass(code):
            # A subclass, so that `__init__` already sees the overrides.
            bot = (
                type(code.__name__, (code,), {"parameters": parameters}) if parameters else code
            )()
        elif _is_player(code):
            bot = copy.deepcopy(code)
            if parameters:
                bot.parameters = parameters
        else:
            takes_them = parameters and inspect.isfunction(code)
            bot = SimpleNamespace(act=partial(code, parameters=parameters) if takes_them else code)
    return bot if hasattr(bot, "act") else MixPlayer(bot, seed)


def _is_player(code: Any) -> bool:
    return hasattr(code, "act") or hasattr(code, "mix_for")


class MixPlayer:
    """Plays a user's mixes. Told nothing in mid-hand, that bot can be asked about any turn."""

    acts_by_drawing: ClassVar = True

    def __init__(self, bot: GivesMixes, seed: int) -> None:
        self.seed = seed
        self._bot: Final = bot
        self._events: list[Event] = []

    def mix_for(self, view: View) -> Mix:
        mix = self._bot.mix_for(view)
        if isinstance(mix, Mapping) and all(isinstance(action, Action) for action in mix):
            mix = Mix([(action, float(chance)) for action, chance in mix.items()])
        if not isinstance(mix, Mix) or not mix.adds_up:
            given = dict(mix.choices) if isinstance(mix, Mix) else mix
            raise Forfeit(
                f"gave the mix {repr(given)[:200]}: "
                "mix_for must give actions their chances, which add up to 1"
            )
        return mix

    def act(self, view: View) -> Decision:
        return draw(self.mix_for(view), self.seed, view)

    def observe(self, event: Event) -> None:
        self._events = [event] if isinstance(event, HandStarted) else [*self._events, event]
        if isinstance(event, HandEnded) and hasattr(self._bot, "observe"):
            for each in self._events:
                self._bot.observe(each)
