"""Who may reach the server, and with how much."""

import asyncio

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from railbird.errors import UsageError
from railbird.server.guards import Guards
from railbird.server.settings import Limits, Settings

TOKEN = "a-token-for-the-tests"
BEARER = {"authorization": f"Bearer {TOKEN}"}


def socket_url(server):
    table = server.http.post("/v1/rooms", json={}, headers=BEARER).json()["id"]
    return f"{server.url.replace('http', 'ws')}/v1/rooms/{table}/socket"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"host": "0.0.0.0"}, "needs a token"),
        ({"host_names": ("poker.example",)}, "needs a token"),
        ({"token": "short"}, "16 to 200"),
        ({"origins": ("*",)}, "not an origin"),
    ],
)
def test_unsafe_settings_are_refused(tmp_path, settings, cause):
    with pytest.raises(UsageError, match=cause):
        Settings(tmp_path, tmp_path, **settings)


def test_a_taken_port_is_a_wrong_call(live, cli, tmp_path):
    run = cli("serve", "--port", live.url.rpartition(":")[2], "--data", tmp_path)
    assert run.status == 2 and "cannot listen" in run.err


def test_host_and_origin_are_checked(live):
    def status(**headers):
        return live.http.get("/v1/structures", headers=headers).status_code

    assert status() == status(origin=live.url) == status(host="localhost:1") == 200
    assert status(host="poker.example") == status(host="localhost.example") == 403
    assert status(origin="http://poker.example") == status(origin="null") == 403
    assert status(origin="http://127.0.0.1:1") == 403
    with pytest.raises(InvalidStatus, match="403"):
        connect(socket_url(live), origin="http://poker.example", proxy=None)


def test_a_proxy_may_send_a_host_of_its_own(serve):
    server = serve(token=TOKEN, host_names=("poker.example",))

    def status(origin):
        return server.http.get("/v1/structures", headers=BEARER | {"origin": origin}).status_code

    assert status("https://poker.example") == status("http://poker.example:8080") == 200
    assert status("https://poker.example.evil") == status("https://other.example") == 403


def test_a_sockets_refusal_leaves_its_length_to_the_web_server(tmp_path):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "websocket", "path": "/v1/x", "headers": [(b"host", b"poker.example")]}
    asyncio.run(Guards(None, Settings(tmp_path, tmp_path))(scope, None, send))
    assert sent[0]["status"] == 403 and b"content-length" not in dict(sent[0]["headers"])


@pytest.mark.parametrize(
    "origin", ["http://localhost:5173", "capacitor://localhost", "tauri://localhost"]
)
def test_an_allowed_origin_gets_cors_headers_for_all_that_a_table_needs(serve, origin):
    asking = {"access-control-request-method": "GET", "access-control-request-headers": "x-secret"}
    answer = serve(origins=(origin,)).http.options("/v1/bots", headers={"origin": origin, **asking})
    assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, origin)


def test_a_token_guards_everything_but_the_pages(serve):
    server = serve(token=TOKEN)
    paths = server.http.get("/openapi.json").json()["paths"]
    assert len(paths) > 10
    for path, methods in paths.items():
        for method in methods:
            assert server.http.request(method, path).status_code == 401, path
    assert server.http.get("/v1/bots", headers={"authorization": "Bearer x"}).status_code == 401
    assert server.http.get("/v1/bots", headers=BEARER).status_code == 200
    assert "default-src 'self'" in server.http.get("/").headers["content-security-policy"]
    assert server.http.get("/static/%2e%2e/app.py").status_code == 404

    url = socket_url(server)
    with pytest.raises(InvalidStatus, match="401"):
        connect(url, proxy=None)
    with connect(f"{url}?token={TOKEN}", proxy=None) as socket:
        socket.send('{"type": "hello"}')
        assert "welcome" in socket.recv(30)


def test_bodies_are_limited_whether_or_not_they_state_their_size(serve):
    server = serve(limits=Limits(body_bytes=100))
    headers = {"content-type": "application/json"}
    for body in (b" " * 200, iter([b" " * 80] * 3)):
        answer = server.http.post("/v1/rooms", content=body, headers=headers)
        assert (answer.status_code, "100 bytes" in answer.text) == (413, True)


def test_requests_are_limited(serve):
    server = serve(limits=Limits(requests_per_second=1))
    refusals = [server.http.get("/v1/rooms/none") for _ in range(10)]
    assert refusals[0].status_code == 404
    assert any(a.status_code == 429 and a.headers["retry-after"] == "1" for a in refusals)


def test_the_catalog_sorts_the_bots(live):
    bots = {bot["name"]: bot for bot in live.http.get("/v1/bots").json()["bots"]}
    assert [bots[name]["kind"] for name in ("kettle", "nit", "best")] == ["cast", "style", "preset"]
    assert bots["granite"]["stats"]["vpip"] < bots["tourist"]["stats"]["vpip"]
    assert bots["best"]["games"] == ["holdem", "omaha", "shortdeck"]
