"""Uploaded hand histories, kept whole so that their players can be cloned."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Final

from railbird.errors import Conflict
from railbird.files import write_whole

MAX_KEPT_BYTES: Final = 2 * 2**30
INDEX_FORMAT: Final = 1
_WRITING: Final = Lock()
_KEPT_NAME: Final = re.compile(r"[0-9a-f]{24}\.(txt|zip)")


class Uploads:
    """Files are named by their content, never by the client. Each has an index of its players."""

    def __init__(self, data: Path) -> None:
        self.folder: Final = data / "uploads"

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
        """Note who plays in a file, as (stakes, name)."""
        index = {"format": INDEX_FORMAT, "players": sorted(players)}
        self._write(_index_of(file), json.dumps(index).encode())

    def files_of(self, stakes: str, name: str) -> list[Path]:
        indexed = [file for file in self.files() if _index_of(file).exists()]
        return [file for file in indexed if (stakes, name) in _players(_index_of(file))]

    def delete(self, file: Path) -> None:
        _index_of(file).unlink(missing_ok=True)
        file.unlink(missing_ok=True)

    def _write(self, file: Path, content: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with _WRITING:  # Two clients may send the same file at once.
            write_whole(file, content)


def _index_of(file: Path) -> Path:
    return file.with_suffix(f".players-{INDEX_FORMAT}.json")


@lru_cache(4096)
def _players(index: Path) -> frozenset[tuple[str, str]]:
    """An index never changes, because its name comes from the content of its file."""
    try:
        return frozenset(
            [(stakes, name) for stakes, name in json.loads(index.read_bytes())["players"]]
        )
    except (ValueError, KeyError, TypeError):
        return frozenset()
