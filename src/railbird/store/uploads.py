"""Uploaded hand histories, kept whole: a later release may read what this one left out."""

import re
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Final

from railbird.errors import Conflict
from railbird.files import write_whole
from railbird.history.sources import distinct_hands
from railbird.store.folders import LIBRARY_FILE

MAX_KEPT_BYTES: Final = 2 * 2**30
_WRITING: Final = Lock()
_KEPT_NAME: Final = re.compile(r"[0-9a-f]{24}\.(txt|zip)")
_LEFTOVER: Final = re.compile(r"\.?[0-9a-f]{24}\.(players-\d+\.json|.*\.part)")


class Uploads:
    """Files are named by their content, never by the client."""

    def __init__(self, data: Path) -> None:
        self.folder: Final = data / "uploads"

    @staticmethod
    def beside(library: Path) -> "Uploads | None":
        """Those of the data folder whose library this is, if it is one's."""
        return Uploads(library.parent) if library.name == LIBRARY_FILE else None

    def files(self) -> list[Path]:
        return sorted([file for file in self.folder.glob("*") if _KEPT_NAME.fullmatch(file.name)])

    @property
    def size(self) -> int:
        return sum([file.stat().st_size for file in self.files()])

    def keep(self, content: bytes) -> str:
        """Store a file, and return its id."""
        suffix = "zip" if content.startswith(b"PK") else "txt"
        file = self.folder / f"{sha256(content).hexdigest()[:24]}.{suffix}"
        if not file.exists():
            if self.size + len(content) > MAX_KEPT_BYTES:
                limit = f"{MAX_KEPT_BYTES >> 30} GB"
                raise Conflict(f"the server keeps {limit} of uploads: delete them to go on")
            self.folder.mkdir(parents=True, exist_ok=True)
            with _WRITING:  # Two clients may send the same file at once.
                write_whole(file, content)
        return file.name

    def find(self, id: str) -> Path | None:
        file = self.folder / id
        return file if _KEPT_NAME.fullmatch(id) and file.exists() else None

    def files_of(self, stakes: str, name: str) -> list[Path]:
        """It reads them all. To find a player's hands, ask the library."""
        return [
            file
            for file in self.files()
            if any(hand.stakes == stakes and name in hand.people for hand in distinct_hands([file]))
        ]

    def delete(self, file: Path) -> None:
        file.unlink(missing_ok=True)
        # Release 0.1.0 listed each upload's players beside it.
        file.with_suffix(".players-1.json").unlink(missing_ok=True)

    def clear(self) -> None:
        """Delete every upload, and any index or draft that a kill or an older release left."""
        for file in self.folder.glob("*"):
            if _KEPT_NAME.fullmatch(file.name) or _LEFTOVER.fullmatch(file.name):
                file.unlink(missing_ok=True)
