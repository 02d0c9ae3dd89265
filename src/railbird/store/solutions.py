"""The solutions in a data folder. Each is an ordinary one, which `railbird solve` opens too."""

from collections.abc import Collection
from pathlib import Path
from typing import Final

from railbird.files import write_whole
from railbird.store.shelf import Shelf

MAX_SOLUTIONS: Final = 100


class Solutions(Shelf):
    def __init__(self, data: Path) -> None:
        super().__init__(data, "solution", ".npz", MAX_SOLUTIONS)

    def seal(self, id: str, holders: Collection[str]) -> None:
        """It will hold cards that were not shown, and opens only to one of these holders."""
        self.folder.mkdir(parents=True, exist_ok=True)
        write_whole(self._seal_of(id), " ".join(holders).encode())

    def opens_to(self, id: str, holders: Collection[str]) -> bool:
        seal = self._seal_of(id)
        return not seal.exists() or not set(seal.read_text("ascii").split()).isdisjoint(holders)

    def _seal_of(self, id: str) -> Path:
        return self.folder / f".{self.path(id).name}.holders"
