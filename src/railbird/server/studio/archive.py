"""An export as one zip file, which the studio's page then downloads."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from railbird.bots.spec import BotSpec
from railbird.runtime.folder import export
from railbird.workers.jobs import Report

ARCHIVES_KEPT: Final = 5


def zipped_export(
    bots: Mapping[str, BotSpec], target: str, archive: Path, report: Report
) -> dict[str, Any]:
    """It unpacks to a folder called `cast`. The oldest archives beside it make room."""

    def progress(label: str, share: float) -> None:
        report({"done": share, "total": 1, "label": label})

    with TemporaryDirectory() as scratch:
        done = export(bots, target, Path(scratch, "cast"), progress=progress)
        shutil.make_archive(str(archive.with_suffix("")), "zip", scratch, "cast")
    by_age = sorted(archive.parent.glob("*.zip"), key=lambda file: file.stat().st_mtime)
    for old in by_age[:-ARCHIVES_KEPT]:
        old.unlink()
    return {"archive": archive.stem, "bots": done.about["bots"]}
