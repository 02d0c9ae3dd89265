"""The sweeps in a data folder. Each is an ordinary study, which `railbird sweep` can resume too."""

import re
import secrets
from pathlib import Path
from typing import Final

from railbird.errors import Conflict, NotFound

MAX_STUDIES: Final = 200
_ID: Final = re.compile(r"[0-9a-f]{12}")


class Studies:
    """Files are named here, never by a client."""

    def __init__(self, data: Path) -> None:
        self.folder: Final = data / "sweeps"

    def ids(self) -> list[str]:
        """The most recently played first."""
        files = [file for file in self.folder.glob("*.json") if _ID.fullmatch(file.stem)]
        return [file.stem for file in sorted(files, key=lambda file: -file.stat().st_mtime)]

    def new_id(self) -> str:
        if len(self.ids()) >= MAX_STUDIES:
            raise Conflict(f"the server keeps {MAX_STUDIES} sweeps: delete one")
        return secrets.token_hex(6)

    def path(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise NotFound("there is no such sweep")
        return self.folder / f"{id}.json"

    def find(self, id: str) -> Path:
        if not self.path(id).exists():
            raise NotFound("there is no such sweep")
        return self.path(id)

    def delete(self, id: str) -> None:
        path = self.path(id)
        for file in (path, *self.folder.glob(f".{path.name}.*")):
            file.unlink(missing_ok=True)
