"""A `BOT`, as users name it, and how a fresh one is made from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from railbird.bots.chair import Absentee, Chair
from railbird.bots.code import Source, check_bot, declared_parameters, instantiate, printing_aside
from railbird.bots.config import CLONES, FORMAT_VERSION, BotConfig, take_table
from railbird.bots.files import load_file, load_preset, preset_files, read_toml
from railbird.bots.overrides import parse_overrides, split_overrides
from railbird.bots.parameters import (
    ConfigError,
    Declaration,
    Parameters,
    Setting,
    declarations,
    refuse_unknown,
    validated,
)
from railbird.bots.programs.command import Command, is_command, looks_like_a_program
from railbird.bots.protocol import Bot, BotFunction, GivesMixes, is_off_the_clock
from railbird.bots.shot_clock import PROGRAM_SECONDS, Forfeit, ShotClock, check_clock
from railbird.cards.variant import Variant
from railbird.errors import BotError, UsageError
from railbird.opponents.observer import Observer


@dataclass(frozen=True)
class BotSpec:
    """A recipe for a bot, which can be sent to a worker. It has a `config`, or a user's `code`,
    which may be the `Command` of a program."""

    name: str
    config: BotConfig | None = None
    code: Any = None
    parameters: Parameters | None = None
    """The values of the parameters that the user's code declares."""
    clock: float | None = field(default=None, repr=False)
    """Its seconds for a turn. Without them only a program has a limit."""

    @staticmethod
    def parse(bot: "BotLike", clock: float | None = None, folder: Path = Path()) -> "BotSpec":
        """From `g48`, `my.toml`, `my_bot.py:name` or `package.module:name`, each with optional
        overrides (`@bet_base=0.2,trap_gate=0.9`); from `cmd:node my_bot.mjs`; or from a function,
        class or instance. Files are found from `folder`, and a program runs there.

        The bot keeps the `clock`, which also limits the loading of its code.
        """
        if clock is not None:
            check_clock(clock)
            return replace(_loaded_in_time(bot, clock, folder), clock=clock)
        if isinstance(bot, BotSpec):
            return bot
        if isinstance(bot, str) and is_command(bot):
            command = Command.parse(bot, folder)
            return BotSpec(command.name, code=command)
        if not isinstance(bot, str | Path):
            return _from_code(bot, bot, getattr(bot, "__name__", type(bot).__name__))
        source, overrides = split_overrides(str(bot))
        location, _, attribute = source.rpartition(":")
        if "\0" in source:
            raise ConfigError(f"{source[:60]!r} cannot name a bot")
        if source.lower().endswith(".toml"):
            spec = _from_file(folder / source)
        elif source.lower().endswith(".py"):
            raise ConfigError(f"{source}: name the function or class too, as in {source}:NAME")
        elif location:
            found = Source.find(source, folder)
            spec = _from_code(found, found.load(), attribute)
        elif looks_like_a_program(source):
            raise ConfigError(
                f'{source[:60]!r} is no bot: write a program in quotes, as "cmd:node my_bot.mjs"'
            )
        elif source not in preset_files() and source in _bot_files(folder):
            raise ConfigError(f"unknown bot {source!r}. For your own file, write {source}.toml")
        else:
            spec = BotSpec(source, load_preset(source))
        return spec._with_text(overrides, partial(BotSpec.parse, folder=folder))

    @staticmethod
    def preset(bot: str, saved: Mapping[str, BotConfig] | None = None) -> "BotSpec":
        """A preset, or one of `saved`, with overrides. It never opens a path or runs code."""
        name, _, overrides = bot.strip().partition("@")
        config = saved[name] if saved and name in saved else load_preset(name)
        return BotSpec(name, config)._with_text(overrides, lambda one: BotSpec.preset(one, saved))

    @property
    def is_live_code(self) -> bool:
        """It holds an object from this process, and not only names that any process can load."""
        own = self.config.own_policies.values() if self.config else [self.code]
        return any(not isinstance(code, Source | Command) for code in own)

    @property
    def declared(self) -> dict[str, Declaration]:
        if self.config:
            return self.config.declared
        return declarations(type(self.parameters)) if self.parameters else {}

    @property
    def values(self) -> dict[str, Setting]:
        return self.config.values if self.config else dict(self.parameters or {})

    def overridden(self, values: Mapping[str, object]) -> "BotSpec":
        """The same bot, under the same name, with other values."""
        if self.config:
            return replace(self, config=self.config.overridden(values, self.name))
        if self.parameters is None:
            raise ConfigError(f"{self.name} declares no parameters")
        refuse_unknown(values, self.declared, self.name)
        group = type(self.parameters)
        return replace(self, parameters=validated(group, {**self.values, **values}, self.name))

    def check_game(self, variant: Variant) -> "BotSpec":
        """This spec, once it is clear that the bot can play the game."""
        if self.config and variant.name not in self.config.games:
            games = " and ".join(self.config.games)
            raise ConfigError(f"{self.name} cannot play {variant.name}: it plays {games}")
        return self

    def create(self, seed: int = 0, observer: Observer | None = None, name: str = "") -> Bot:
        """A fresh bot. `observer` is the table's, and `name` the bot's own at that table."""
        if self.config:
            return self.config.create(seed, observer, name or self.name)
        if isinstance(self.code, Command):
            bot: Bot = self.seated(seed, observer, name).bot
            return bot
        code = self.code.load() if isinstance(self.code, Source) else self.code
        return instantiate(code, self.parameters, self.name, seed)

    def seated(
        self,
        seed: int = 0,
        observer: Observer | None = None,
        name: str = "",
        *,
        called: str = "",
        run: str = "",
    ) -> Chair:
        """A fresh bot in its chair, with a user's on the clock. Errors say what it is `called`."""
        called, clock = called or self.name, self.clock
        if isinstance(self.code, Command):
            from railbird.bots.programs.program import seat_program  # Others need not load it.

            timer = ShotClock(called, clock or PROGRAM_SECONDS, run)
            return Chair(called, seat_program(self.code, seed, name or self.name, timer))
        is_ours = not self.config.own_policies if self.config else is_off_the_clock(self.code)
        if is_ours:
            return Chair(called, self.create(seed, observer, name))
        timer, make = ShotClock(called, clock, run), partial(self.create, seed, observer)
        try:
            with printing_aside():
                return Chair(called, timer.time(make, name, "get made", starting=True), timer)
        except Forfeit as forfeit:
            return Chair(called, Absentee(str(forfeit)))

    def _with_text(self, overrides: str, find: Callable[[str], "BotSpec"]) -> "BotSpec":
        """`find` looks up the clones that they name."""
        if not overrides:
            return self
        values: dict[str, object] = dict(parse_overrides(overrides, self.name))
        for name, clone in take_table(values, CLONES).items():
            values[f"{CLONES}.{name}"] = find(str(clone)).config
        return replace(self.overridden(values), name=f"{self.name}@{overrides}")


BotLike: TypeAlias = (
    str | Path | BotSpec | BotFunction | Bot | GivesMixes | type[Bot] | type[GivesMixes]
)
"""A `BOT`: whatever `BotSpec.parse` takes."""


def _loaded_in_time(bot: BotLike, clock: float, folder: Path) -> BotSpec:
    if not isinstance(bot, str | Path):
        return BotSpec.parse(bot)
    load = partial(BotSpec.parse, folder=folder)
    try:
        with printing_aside():
            return ShotClock(str(bot), clock).time(load, bot, "load", starting=True)
    except Forfeit as forfeit:
        raise BotError(f"{bot} {forfeit}") from None


def _bot_files(folder: Path) -> list[str]:
    return [file.stem for file in folder.glob("*.toml")]


def _from_file(path: Path) -> BotSpec:
    if path.parent == Path() and path.stem in preset_files() and not path.exists():
        return BotSpec(path.stem, load_preset(path.stem))
    values = read_toml(path, FORMAT_VERSION)
    parent = str(values.pop("extends", ""))
    if is_command(parent):
        return _from_command(path, parent, values)
    if not parent.rpartition(":")[0] or parent.lower().endswith(".toml") or "\0" in parent:
        return BotSpec(path.stem, load_file(path))
    # The file sets the parameters of a user's own code.
    found = Source.find(parent, path.parent)
    values.pop("description", None)
    spec = _from_code(found, found.load(), str(path))
    return replace(spec.overridden(values) if values else spec, name=path.stem)


def _from_command(path: Path, command: str, keys: Mapping[str, Any]) -> BotSpec:
    """The file gives a program its name, its folder and its clock."""
    refuse_unknown(keys, {"clock": None, "description": None}, str(path))
    try:
        return replace(BotSpec.parse(command, keys.get("clock"), path.parent), name=path.stem)
    except UsageError as error:
        raise ConfigError(f"{path}: {error}") from None


def _from_code(reference: object, code: object, name: str) -> BotSpec:
    check_bot(code, name)
    return BotSpec(name, code=reference, parameters=declared_parameters(code))


def distinct_names(specs: Sequence[BotSpec]) -> list[str]:
    """The bots' names, with repeats numbered: `chump`, `chump#2`."""
    names: list[str] = []
    for spec in specs:
        name, repeat = spec.name, 1
        while name in names:
            repeat += 1
            name = f"{spec.name}#{repeat}"
        names.append(name)
    return names
