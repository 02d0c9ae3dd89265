"""The bots that a client may name: presets and saved personas, never a path or code."""

import logging
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Final

from railbird.bots.config import BotConfig
from railbird.bots.files import NO_CODE, load_file, preset_files
from railbird.bots.spec import BotSpec
from railbird.errors import Conflict, NotFound, RailbirdError, UsageError
from railbird.files import write_whole

_NAME: Final = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_WINDOWS_DEVICE: Final = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


class SavedBots:
    """Saved personas are the `NAME.toml` files of one folder, read when the server starts.

    `given` bots come from the command line. They hide saved ones of their names, and never change.
    """

    def __init__(self, folder: Path, capacity: int, given: Mapping[str, BotConfig]) -> None:
        self.folder: Final = folder
        self.given: Final = given
        self.saved: dict[str, BotConfig] = {}
        self._capacity: Final = capacity
        self._writing: Final = Lock()
        self._find: Final = lru_cache(512)(lambda bot: BotSpec.preset(bot, self.saved))
        for file in sorted(folder.glob("*.toml")):
            try:
                _check_name(file.stem)
                self.saved[file.stem] = load_file(file, code=False)
            except RailbirdError as error:
                logging.getLogger("railbird").warning("%s is left out: %s", file.name, error)
        self.saved.update(given)

    def find(self, bot: str) -> BotSpec:
        """`name`, or `name@parameter=value,...`."""
        if bot.partition("@")[0].lower().endswith(".toml"):
            raise UsageError(
                "a request cannot name a file: start the server with "
                "`railbird serve NAME.toml`, and ask for NAME"
            )
        return self._find(bot)

    def save(self, name: str, config: BotConfig, *, replace: bool = False) -> None:
        _check_name(name)
        self._refuse_given(name)
        file = self.folder / f"{name}.toml"
        with self._writing:
            if file.exists() and not replace:
                raise Conflict(f"{name!r} is already saved", field="name")
            if name not in self.saved and len(self.saved) >= self._capacity:
                raise Conflict(f"the server keeps {self._capacity:,} personas: delete one")
            self.folder.mkdir(parents=True, exist_ok=True)
            write_whole(file, config.to_toml())
            self.saved = {**self.saved, name: config}
            self._find.cache_clear()

    def delete(self, name: str) -> None:
        self._refuse_given(name)
        with self._writing:
            if name not in self.saved:
                raise NotFound(f"no persona is saved as {name[:60]!r}")
            (self.folder / f"{name}.toml").unlink(missing_ok=True)
            self.saved = {other: config for other, config in self.saved.items() if other != name}
            self._find.cache_clear()

    def _refuse_given(self, name: str) -> None:
        if name in self.given:
            cause = f"{name!r} is a file that the server was started with, and stays as it is"
            raise Conflict(cause, field="name")


def read_bots(files: Iterable[Path]) -> dict[str, BotConfig]:
    """Bot files, each under the name that its own suggests: `Old Tom.toml` is `old_tom`."""
    bots: dict[str, BotConfig] = {}
    for file in files:
        if file.suffix.lower() != ".toml":
            raise UsageError(f"{file}: {NO_CODE}")
        config = load_file(file, code=False)
        name = re.sub(r"[^a-z0-9-]+", "_", file.stem.lower()).strip("_-")[:40]
        try:
            _check_name(name)
        except RailbirdError as refusal:
            raise UsageError(f"rename {file}: {str(refusal).removeprefix('name: ')}") from None
        if name in bots:
            raise UsageError(f"rename {file}: an earlier file is also {name!r}")
        bots[name] = config
    return bots


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise RailbirdError(
            "use up to 40 small letters, digits, _ and -, as in old_tom", field="name"
        )
    # The tricks came after the first release, so users' files may have their names already.
    if name in preset_files() and preset_files()[name].parent.name != "tricks":
        raise Conflict(f"{name!r} is a preset: choose another", field="name")
