"""What the tests of reviews and plans share."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import pytest

from railbird.workers.processes import start_workers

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


@contextmanager
def jobs_held():
    """A job that starts in here cannot end before the block does."""
    released = Event()

    def start_late(count):
        released.wait(60)
        return start_workers(count)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("railbird.workers.jobs.start_workers", start_late)
        try:
            yield
        finally:
            released.set()
