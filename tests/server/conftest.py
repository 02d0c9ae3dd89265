import os
import shutil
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

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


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


@pytest.fixture(scope="module")
def browser():
    """By module, because Playwright keeps an event loop running, which `asyncio.run` refuses."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("there is no chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Open a page with storage of its own, as another person would. A script error fails."""
    contexts, errors = [], []

    def open_page(url, phone=False):
        size = {"width": 390, "height": 760} if phone else {"width": 1280, "height": 760}
        context = browser.new_context(viewport=size, has_touch=phone, reduced_motion="reduce")
        context.set_default_timeout(30_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
