import os
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from fastapi import FastAPI

from railbird.server.app import create_app
from railbird.server.run import listen, web_server
from railbird.server.settings import Settings


@dataclass
class Live:
    url: str
    http: httpx.Client
    settings: Settings
    app: FastAPI


@pytest.fixture
def serve(tmp_path):
    """Start a real server on loopback, in a thread: `serve(token=..., limits=...)`."""
    started = []

    def start(**changes):
        settings = Settings(**{"data": tmp_path, "profiles": tmp_path / "profiles", **changes})
        app, listener = create_app(settings), listen("127.0.0.1", 0)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = web_server(app, settings.limits)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started:
            assert thread.is_alive(), "the server did not start"
            time.sleep(0.005)
        # With no TLS to verify, skip the slow loading of certificates.
        http = httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False)
        started.append((server, thread, http))
        return Live(url, http, settings, app)

    yield start
    for server, thread, http in started:
        http.close()
        server.should_exit = True
        thread.join(30)


@pytest.fixture
def live(serve):
    return serve()


@pytest.fixture
def importable_tasks(monkeypatch):
    """Let a job's process import `server.job_tasks`."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
