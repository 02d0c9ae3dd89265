import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from programs import program
from railbird.cli.app import main

SHARED_HANDS = Path(__file__).resolve().parents[2] / "shared" / "hands"
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run the command line in this process: `cli("equity", "AA", "KK", "--json")`."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def shared_hands():
    if not SHARED_HANDS.is_dir():
        pytest.skip("other people's hand histories (../shared/hands) are not here")
    return SHARED_HANDS


@pytest.fixture(scope="module")
def browser():
    """By module, because Playwright keeps an event loop running, which `asyncio.run` refuses."""
    path = shutil.which("chromium-browser") or program("chromium")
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
