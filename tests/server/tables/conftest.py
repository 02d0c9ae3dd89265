import random
from functools import partial

import pytest

from railbird.server.tables import entropy
from server.tables.guests import Table


@pytest.fixture
def open_table(serve):
    """`open_table(server, bots=[...])`. Its sockets are closed before the server stops."""
    tables = []

    def start(server, **options):
        tables.append(Table(server, **options))
        return tables[-1]

    yield start
    for table in tables:
        table.sockets.close()


@pytest.fixture
def boot(serve):
    """As `serve`, but the server saves its tables at once."""
    return partial(serve, save_seconds=0.05)


@pytest.fixture(autouse=True)
def chance(monkeypatch):
    """Seeded shuffles, bots and first buttons."""
    monkeypatch.setattr(entropy, "SOURCE", random.Random(1))
    return entropy.SOURCE
