"""The bots that a client may name: presets and saved personas, never a path or code."""

import logging
import os
import re
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Final

from railbird.bots.config import BotConfig
from railbird.bots.files import load_file, preset_files
from railbird.bots.spec import BotSpec
from railbird.errors import RailbirdError
from railbird.server.refusals import Refusal

_NAME: Final = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_WINDOWS_DEVICE: Final = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")


class Library:
    """Saved personas are the `NAME.toml` files of one folder, read when the server starts."""

    def __init__(self, folder: Path, capacity: int) -> None:
        self.folder: Final = folder
        self.saved: dict[str, BotConfig] = {}
        self._capacity: Final = capacity
        self._writing: Final = Lock()
        self._find: Final = lru_cache(512)(lambda bot: BotSpec.preset(bot, self.saved))
        for file in sorted(folder.glob("*.toml")):
            try:
                _check_name(file.stem)
                self.saved[file.stem] = load_file(file)
            except RailbirdError as error:
                logging.getLogger("railbird").warning("%s is left out: %s", file.name, error)

    def find(self, bot: str) -> BotSpec:
        """`name`, or `name@parameter=value,...`."""
        return self._find(bot)

    def save(self, name: str, config: BotConfig, *, replace: bool = False) -> None:
        _check_name(name)
        file = self.folder / f"{name}.toml"
        with self._writing:
            if file.exists() and not replace:
                raise Refusal(409, f"{name!r} is already saved", "name")
            if name not in self.saved and len(self.saved) >= self._capacity:
                raise Refusal(409, f"the server keeps {self._capacity:,} personas: delete one")
            self.folder.mkdir(parents=True, exist_ok=True)
            draft = self.folder / ".draft"
            with draft.open("wb") as stream:
                stream.write(config.to_toml().encode(errors="replace"))
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
            self.saved = {**self.saved, name: config}
            self._find.cache_clear()

    def delete(self, name: str) -> None:
        with self._writing:
            if name not in self.saved:
                raise Refusal(404, f"no persona is saved as {name[:60]!r}")
            (self.folder / f"{name}.toml").unlink(missing_ok=True)
            self.saved = {other: config for other, config in self.saved.items() if other != name}
            self._find.cache_clear()


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise Refusal(422, "use up to 40 small letters, digits, _ and -, as in old_tom", "name")
    if name in preset_files():
        raise Refusal(409, f"{name!r} is a preset: choose another", "name")
