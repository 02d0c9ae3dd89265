import random
import threading
import time
from types import SimpleNamespace

import httpx
import pytest

from railbird.errors import RailbirdError
from railbird.server.app import create_app
from railbird.server.run import listen, web_server
from railbird.server.settings import Settings
from railbird.server.tables import entropy, lobby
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
def boot(tmp_path, monkeypatch):
    """As `serve`, but the server has a `stop()`, and the next can take its `port`."""
    monkeypatch.setattr(lobby, "_REQUEST_SECONDS", 30)  # The machine may be slow.
    stops = []

    def start(port=0, **changes):
        settings = Settings(tmp_path, tmp_path / "profiles", **{"save_seconds": 0.05, **changes})
        app, listener = create_app(settings), listen("127.0.0.1", port)
        port = listener.getsockname()[1]
        url, server = f"http://127.0.0.1:{port}", web_server(app, settings.limits)
        losses = []

        def run():
            try:
                server.run([listener])
            except RailbirdError as error:
                losses.append(str(error))

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        while not server.started:
            assert thread.is_alive(), "the server did not start"
            time.sleep(0.005)
        http = httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False)

        def stop():
            http.close()
            server.should_exit = True
            thread.join(30)

        stops.append(stop)
        return SimpleNamespace(url=url, port=port, http=http, app=app, stop=stop, losses=losses)

    yield start
    for stop in stops:
        stop()


@pytest.fixture(autouse=True)
def chance(monkeypatch):
    """Seeded shuffles, bots and first buttons."""
    monkeypatch.setattr(entropy, "SOURCE", random.Random(1))
    return entropy.SOURCE
