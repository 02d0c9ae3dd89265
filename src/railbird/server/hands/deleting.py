"""What every deletion of hands minds: imports that are under way, and reviews of those hands."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Final

from fastapi import Request

from railbird.errors import Conflict
from railbird.server.hands.access import opened
from railbird.server.hands.migration import MIGRATION
from railbird.server.services import services
from railbird.store.library.library import Library
from railbird.store.reviews import drop_reviews_of_deleted_hands
from railbird.workers.jobs import Job

SAMPLES: Final = "samples"
"""The kind of the job that plays them."""


@contextmanager
def deleting(
    request: Request, holders: Collection[str], *, stop_imports: bool = False
) -> Iterator[Library]:
    """An import could bring the hands back, or lose an upload that it has yet to read."""
    for job in _imports(request):
        if not stop_imports:
            raise Conflict("hands are being added: stop that, or wait for it, and then delete")
        job.stop()
        job.wait()
    with opened(request, holders) as library:
        yield library
        drop_reviews_of_deleted_hands(library)


def _imports(request: Request) -> list[Job]:
    running = services(request).jobs.running()
    return [job for job in running if job.kind in ("import", MIGRATION, SAMPLES)]
