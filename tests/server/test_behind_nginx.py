"""The pages and `connect` under a path of nginx's, set up as the manual says."""

import os
import re
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from railbird.clients.table import play
from server.tables.pages import TURN, call_until, room_of
from server.waiting import until

MANUAL = Path(__file__).parents[2] / "docs/reference/server/serve.md"
TOKEN = "a-token-for-the-tests"
CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server { listen 127.0.0.1:%d; %s }
}
"""


def is_listening(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


@pytest.fixture
def inside(serve):
    return serve(token=TOKEN, host_names=("localhost",))


@pytest.fixture
def outside(inside, tmp_path):
    """The address that people are given."""
    nginx = shutil.which("nginx")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no nginx on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    config = tmp_path / "nginx.conf"
    config.write_text(CONFIG % (port, location.replace("http://127.0.0.1:8000", inside.url)))
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", config, "-e", "stderr"]) as proxy:
        try:
            until(lambda: is_listening(port))
            yield f"http://localhost:{port}/poker/"
        finally:
            proxy.kill()


def test_every_page_loads_and_an_invited_bot_plays(inside, outside, new_page):
    page, refused = new_page(f"{outside}#token={TOKEN}"), []
    page.on("response", lambda answer: answer.status < 400 or refused.append(answer.url))
    shown = {"Studio": "input[type=range]", "Profiles": "text=play a few hands", "Lab": "select"}
    for name, sign in (shown | {"API": ".route", "Table": "#deal"}).items():
        page.click(f"nav >> text={name}")
        page.wait_for_selector(sign)
        assert page.url.startswith(outside) and page.inner_text("nav [aria-current]") == name

    page.goto(f"{outside}?seat=chump")
    page.fill("#name", "Ann")
    page.click("#friend")
    page.click("#deal")
    room_of(inside, page)._clock.pace = 0.02
    page.wait_for_selector(TURN)
    page.click("#tool-invite")
    link = page.input_value("#invitation")
    assert link.startswith(f"{outside}?table=") and not refused

    page.keyboard.press("Escape")
    with ThreadPoolExecutor() as threads:
        sitting = threads.submit(play, "nit", link, hands=1)
        call_until([page], sitting.done)
    assert sitting.result().hands == 1
