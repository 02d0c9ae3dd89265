"""Bots as TOML files: the presets, and users' own."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Final

from railbird.bots.code import Source
from railbird.bots.config import CLONES, EVIDENCE, FORMAT_VERSION, BotConfig, take_table
from railbird.bots.parameters import ConfigError
from railbird.bots.policies.names import POLICIES
from railbird.cards.variant import VARIANTS
from railbird.errors import suggestion
from railbird.files import read_config

PRESET_FOLDER: Final = Path(__file__).with_name("presets")
DEFAULT_BOT: Final = "best"
MAX_FILE_BYTES: Final = 1 << 20
NO_CODE: Final = (
    "the server takes .toml files that name no code. "
    "Presets are there already, and `railbird connect` seats your own code"
)
_NO_BASE: Final = "only a preset or a file of parameters can stand here, not code or a program"


class NewerFormat(ConfigError):
    """A file from a later Railbird, which is left as it is."""


@cache
def preset_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(PRESET_FOLDER.rglob("*.toml"))}


@cache
def load_preset(name: str) -> BotConfig:
    """A shipped preset. The name is only ever looked up, never used as a path."""
    if name not in preset_files():
        hint = suggestion(name, preset_files()) or " `railbird bots` lists them."
        raise ConfigError(f"unknown bot {name[:60]!r}.{hint}")
    return load_file(preset_files()[name])


def read_toml(path: Path, version: int) -> dict[str, Any]:
    """A config file's keys, however it was saved, without its `format`."""
    text = read_config(path, MAX_FILE_BYTES, ConfigError).replace("\u00a0", " ")
    try:
        keys = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = " (TOML needs straight quotes)" if set(text) & set("“”‘’") else ""
        raise ConfigError(f"{path} is not valid TOML: {error}{hint}") from None
    found = keys.pop("format", version)
    if type(found) is not int:
        raise ConfigError(f"{path}: format takes a whole number with no quotes, such as {version}")
    if not 1 <= found <= version:
        raise NewerFormat(f"{path} has format {found}; this Railbird reads up to {version}")
    return keys


def load_file(path: Path, children: tuple[Path, ...] = (), *, code: bool = True) -> BotConfig:
    """A bot file, laid over the preset or file that it `extends`. `code` lets it name its own."""
    if path.resolve() in children:
        raise ConfigError(f"{path} extends itself")
    layer = read_toml(path, FORMAT_VERSION)
    if not layer:
        raise ConfigError(f'{path} sets nothing: start it with a line such as extends = "g48"')
    for key, value in layer.items():
        if isinstance(value, dict) and key not in (*VARIANTS, CLONES, EVIDENCE):
            raise ConfigError(
                f"{path}: a bot file has no [sections] or dotted keys but those of "
                f"{', '.join(VARIANTS)}, {CLONES} and {EVIDENCE}, so remove or rename {key!r}"
            )

    def named(bot: object, key: str) -> BotConfig:
        if not isinstance(bot, str) or "\0" in bot:
            raise ConfigError(f"{path}: {key} takes one preset's name or one .toml file")
        try:
            if bot.lower().endswith(".toml"):
                beside = path.parent / bot.replace("\\", "/")
                return load_file(beside, (*children, path.resolve()), code=code)
            if ":" in bot:
                raise ConfigError(_NO_BASE if code else NO_CODE)
            return load_preset(bot)
        except ConfigError as error:
            raise ConfigError(f"{path}, {key}: {error}") from None

    base = named(layer.pop("extends"), "extends") if "extends" in layer else BotConfig()
    layer[CLONES] = {
        name: clone if isinstance(clone, dict) else named(clone, f"{CLONES}.{name[:60]}")
        for name, clone in take_table(layer, CLONES).items()
    } or layer.get(CLONES, {})
    for street in POLICIES:
        policy = layer.get(street)
        if isinstance(policy, str) and policy.rpartition(":")[0] and "\0" not in policy:
            if not code:
                raise ConfigError(f"{path}: {NO_CODE}")
            layer[street] = Source.find(policy, path.parent)
    return base.overridden(layer, str(path))
