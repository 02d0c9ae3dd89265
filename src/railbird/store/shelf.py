"""Files of one kind in a data folder. They are named here, never by a client."""

import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Final

from railbird.errors import Conflict, NotFound

_ID: Final = re.compile(r"[0-9a-f]{12}")


class Shelf:
    def __init__(self, data: Path, kind: str, suffix: str, capacity: int) -> None:
        self.folder: Final = data / f"{kind}s"
        self._kind: Final = kind
        self._suffix: Final = suffix
        self._capacity: Final = capacity

    def ids(self) -> list[str]:
        """The most recently written first."""
        written = {}
        for file in self.folder.glob(f"*{self._suffix}"):
            with suppress(FileNotFoundError):  # Another request or a job has just deleted it.
                written[file.stem] = file.stat().st_mtime
        return sorted(filter(_ID.fullmatch, written), key=lambda id: -written[id])

    def check_room(self) -> None:
        if len(self.ids()) >= self._capacity:
            raise Conflict(f"the server keeps {self._capacity} {self._kind}s: delete one")

    def new_id(self, *, even_if_full: bool = False) -> str:
        if not even_if_full:
            self.check_room()
        return secrets.token_hex(6)

    def path(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise NotFound(f"there is no such {self._kind}")
        return self.folder / f"{id}{self._suffix}"

    def find(self, id: str) -> Path:
        if not self.path(id).exists():
            raise NotFound(f"there is no such {self._kind}")
        return self.path(id)

    def delete(self, id: str) -> None:
        path = self.path(id)
        for file in (path, *self.folder.glob(f".{path.name}.*")):
            file.unlink(missing_ok=True)
