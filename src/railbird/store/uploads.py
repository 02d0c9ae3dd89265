"""Uploaded hand histories, kept whole so that their players can be cloned."""

import json
import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Final

from railbird.errors import Conflict
from railbird.files import write_whole
from railbird.store.folders import LIBRARY_FILE

MAX_KEPT_BYTES: Final = 2 * 2**30
INDEX_FORMAT: Final = 1
_WRITING: Final = Lock()
_INDEXES: Final[dict[Path, tuple[int, frozenset[tuple[str, str]]]]] = {}
_KEPT_NAME: Final = re.compile(r"[0-9a-f]{24}\.(txt|zip)")
_LEFTOVER: Final = re.compile(r"\.?[0-9a-f]{24}\.(players-\d+\.json|.*\.part)")


class Uploads:
    """Files are named by their content, never by the client. Each has an index of its players."""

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
            self._write(file, content)
        return file.name

    def find(self, id: str) -> Path | None:
        file = self.folder / id
        return file if _KEPT_NAME.fullmatch(id) and file.exists() else None

    def index(self, file: Path, players: Iterable[tuple[str, str]]) -> None:
        """Note more of those who play in a file, as (stakes, name)."""
        known = _players(file)
        if not known.issuperset(players := set(players)):
            index = {"format": INDEX_FORMAT, "players": sorted(known | players)}
            self._write(_index_of(file), json.dumps(index).encode())
        if not file.exists():  # It was deleted meanwhile, and its names must not outlast it.
            self.delete(file)

    def files_of(self, stakes: str, name: str) -> list[Path]:
        return [file for file in self.files() if (stakes, name) in _players(file)]

    def delete(self, file: Path) -> None:
        file.unlink(missing_ok=True)
        _index_of(file).unlink(missing_ok=True)
        _INDEXES.pop(_index_of(file), None)

    def clear(self) -> None:
        """Delete every upload, and any index or draft that a kill or an older release left."""
        for file in self.files():
            self.delete(file)
        for file in self.folder.glob("*"):
            if _LEFTOVER.fullmatch(file.name):
                file.unlink(missing_ok=True)

    def _write(self, file: Path, content: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with _WRITING:  # Two clients may send the same file at once.
            write_whole(file, content)


def _index_of(file: Path) -> Path:
    return file.with_suffix(f".players-{INDEX_FORMAT}.json")


def _players(file: Path) -> frozenset[tuple[str, str]]:
    """An index only grows, so it is read again only when its size has changed."""
    index = _index_of(file)
    try:
        size, known = index.stat().st_size, _INDEXES.get(index)
        if known is None or known[0] != size:
            players = json.loads(index.read_bytes())["players"]
            known = _INDEXES[index] = size, frozenset([(stakes, name) for stakes, name in players])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return frozenset()
    return known[1]
