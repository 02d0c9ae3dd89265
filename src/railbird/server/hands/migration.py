"""The job that gives the library the kept uploads that it lacks."""

import logging
from functools import partial
from pathlib import Path
from typing import Final

from railbird.errors import RailbirdError
from railbird.history.sources import total_bytes
from railbird.server.services import Services
from railbird.store.library.library import Library
from railbird.store.uploads import Uploads
from railbird.workers.jobs import Report

MIGRATION: Final = "migration"
"""The job's kind."""


def start_migration(shared: Services) -> None:
    """Whatever stops it now, the uploads stay, and the next start tries again."""
    path = shared.settings.library
    try:
        if not Uploads(shared.settings.data).files():
            return
        with Library(path, holders=()) as library:
            files = library.unread_uploads()
    except (RailbirdError, OSError) as error:
        logging.getLogger("railbird").warning("uploads wait to enter the library: %s", error)
        return
    if files:
        shared.jobs.start(MIGRATION, partial(_add_uploads, path, files), at_once=1)


def _add_uploads(path: Path, files: list[Path], report: Report) -> dict[str, int]:
    progress = {"done": 0, "total": total_bytes(filter(Path.exists, files))}

    def advance(size: int) -> None:
        progress["done"] += size
        report(progress)

    with Library(path, holders=()) as library:
        return {"library_hands": library.add_uploads(files, advance)}
