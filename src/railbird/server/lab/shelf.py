"""The server's stored sweeps. Each is an ordinary study, which `railbird sweep` can resume too."""

import re
import secrets
from pathlib import Path
from typing import Any, Final

from railbird.arena.pool import core_count
from railbird.errors import RailbirdError
from railbird.server.jobs.job import Report
from railbird.server.refusals import Refusal
from railbird.tuning.spec import Plan
from railbird.tuning.study import Study, load_study
from railbird.tuning.sweep import run_sweep

MAX_STUDIES: Final = 200
_ID: Final = re.compile(r"[0-9a-f]{12}")


class Shelf:
    """Files are named by the server, never by the client."""

    def __init__(self, data: Path) -> None:
        self.folder: Final = data / "sweeps"

    def ids(self) -> list[str]:
        """The most recently played first."""
        files = [file for file in self.folder.glob("*.json") if _ID.fullmatch(file.stem)]
        return [file.stem for file in sorted(files, key=lambda file: -file.stat().st_mtime)]

    def new_id(self) -> str:
        if len(self.ids()) >= MAX_STUDIES:
            raise Refusal(409, f"the server keeps {MAX_STUDIES} sweeps: delete one")
        return secrets.token_hex(6)

    def path(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise Refusal(404, "there is no such sweep")
        return self.folder / f"{id}.json"

    def load(self, id: str) -> Study:
        path = self.path(id)
        if not path.exists():
            raise Refusal(404, "there is no such sweep")
        try:
            return load_study(path)
        except RailbirdError as error:
            raise Refusal(409, str(error).replace(str(path), path.name)) from None

    def delete(self, id: str) -> None:
        path = self.path(id)
        for file in (path, *self.folder.glob(f".{path.name}.*")):
            file.unlink(missing_ok=True)


def run_study(plan: Plan, path: Path, report: Report) -> dict[str, Any]:
    """A sweep's job. Its progress is in the study, and it leaves one core to the tables."""
    return {"stage": run_sweep(plan, path, workers=max(1, core_count() - 1)).stage}
