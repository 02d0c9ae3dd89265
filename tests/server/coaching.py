"""What the tests of reviews and plans share."""

import shutil
from pathlib import Path
from types import SimpleNamespace

STORED = Path(__file__).parents[1] / "stored" / "v1"
STORED_PLAN = "568f95342a98"


def with_stored(data, kind):
    """Put the stored `plans` or `reviews` in a data folder, and give the one file."""
    [file] = shutil.copytree(STORED / kind, data / kind, dirs_exist_ok=True).glob(
        f"{STORED_PLAN if kind == 'plans' else '*'}.json"
    )
    return file


def run_jobs_here(live, monkeypatch):
    """Spare each job the start of a process. Gives the list of their results."""
    results = []

    def start(kind, task, *_, **__):
        results.append(task(lambda progress: None))
        return SimpleNamespace(to_json=lambda: {"kind": kind})

    monkeypatch.setattr(live.app.state.services.jobs, "start", start)
    return results
