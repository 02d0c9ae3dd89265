"""The solutions in a data folder. Each is an ordinary one, which `railbird solve` opens too."""

from pathlib import Path
from typing import Final

from railbird.store.shelf import Shelf

MAX_SOLUTIONS: Final = 100


class Solutions(Shelf):
    def __init__(self, data: Path) -> None:
        super().__init__(data, "solution", ".npz", MAX_SOLUTIONS)
