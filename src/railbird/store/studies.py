"""The sweeps in a data folder. Each is an ordinary study, which `railbird sweep` can resume too."""

from pathlib import Path
from typing import Final

from railbird.store.shelf import Shelf

MAX_STUDIES: Final = 200


class Studies(Shelf):
    def __init__(self, data: Path) -> None:
        super().__init__(data, "sweep", ".json", MAX_STUDIES)
