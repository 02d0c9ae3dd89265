import os
import threading
import time
from pathlib import Path

import httpx
import pytest

from railbird.errors import RailbirdError
from railbird.server.app import create_app
from railbird.server.run import listen, web_server
from railbird.server.settings import Settings
from railbird.server.tables import lobby


class Live:
    """A real server on loopback, in a thread. `losses` holds the error that it ended with."""

    def __init__(self, settings, port):
        self.settings, self.app, self.losses = settings, create_app(settings), []
        listener = listen("127.0.0.1", port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._server = web_server(self.app, settings.limits)
        self._thread = threading.Thread(target=self._run, args=(listener,), daemon=True)
        self._thread.start()
        while not self._server.started:
            assert self._thread.is_alive(), "the server did not start"
            time.sleep(0.005)
        # With no TLS to verify, skip the slow loading of certificates.
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)

    def stop(self):
        self.http.close()
        self._server.should_exit = True
        self._thread.join(30)

    def _run(self, listener):
        try:
            self._server.run([listener])
        except RailbirdError as error:
            self.losses.append(str(error))


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Start a server: `serve(token=..., limits=...)`."""
    monkeypatch.setattr(lobby, "_REQUEST_SECONDS", 30)  # The machine may be slow.
    started = []

    def start(port=0, **changes):
        settings = Settings(**{"data": tmp_path, "profiles": tmp_path / "profiles", **changes})
        started.append(Live(settings, port))
        return started[-1]

    yield start
    for server in started:
        examined = len(server.losses)  # A test that expects a loss stops the server itself.
        server.stop()
        assert server.losses[examined:] == []


@pytest.fixture
def live(serve):
    return serve()


@pytest.fixture
def importable_tasks(monkeypatch):
    """Let a job's process import `server.job_tasks`."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
