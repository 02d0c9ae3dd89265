"""The checks that every request passes first: Host, Origin, rate, token and size."""

from functools import lru_cache
from hmac import compare_digest
from ipaddress import ip_address
from time import monotonic
from typing import Final
from urllib.parse import parse_qs

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from railbird.clients.addresses import is_loopback
from railbird.server.pages import PAGES
from railbird.server.refusals import Refusal, refuse
from railbird.server.settings import Settings

# These hold no data, and a browser must load them before it can present a token.
OPEN_PATHS: Final = frozenset((*PAGES, "/openapi.json"))
OPEN_PREFIX: Final = "/static/"
UPLOAD_PREFIX: Final = "/v1/uploads/"
_MAX_ADDRESSES: Final = 10_000


class Allowance:
    """A token bucket: so many a second, and as many at once."""

    def __init__(self, per_second: int) -> None:
        self._rate: Final = per_second
        self._left = float(per_second)
        self._at = monotonic()

    def spend(self) -> bool:
        now = monotonic()
        self._left = min(self._rate, self._left + (now - self._at) * self._rate)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Guards:
    """Plain ASGI middleware, because it runs before every decision that a game asks for."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app: Final = app
        self._settings: Final = settings
        self._token: Final = (settings.token or "").encode()
        self._check_caller: Final = lru_cache(64)(self._check_host_and_origin)
        self._allowance: Final = lru_cache(_MAX_ADDRESSES)(
            lambda address: Allowance(settings.limits.requests_per_second)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            headers = dict(scope["headers"])
            try:
                self._check_caller(headers.get(b"host", b""), headers.get(b"origin"))
                self._check_rate(scope)
                if self._token:
                    self._check_token(scope, headers.get(b"authorization", b""))
                receive = self._limited(scope["path"], headers, receive)
            except Refusal as refusal:
                response = refuse(refusal.status, str(refusal))
                if scope["type"] == "websocket":  # Some releases of uvicorn add a second.
                    del response.headers["content-length"]
                return await response(scope, receive, send)
        return await self._app(scope, receive, send)

    def _check_host_and_origin(self, host_header: bytes, origin_header: bytes | None) -> None:
        host = host_header.decode("latin-1").lower()
        name = _without_port(host)
        # Another site can point a name of its own at this machine, but not a plain address.
        known = is_loopback(name) or name in self._settings.host_names
        if not known and not (self._token and _is_address(name)):
            raise Refusal(403, f"the Host {name[:80]!r} is not this server: see --allow-host")
        if origin_header is not None:
            origin = origin_header.decode("latin-1").lower()
            # A proxy may send a Host of its own, and leave the name that it was called by here.
            proxied = _without_port(origin.partition("://")[2]) in self._settings.host_names
            own = (f"http://{host}", f"https://{host}")
            if not proxied and origin not in (*own, *self._settings.origins):
                raise Refusal(403, f"the Origin {origin[:80]!r} is refused: see --allow-origin")

    def _check_rate(self, scope: Scope) -> None:
        client = scope.get("client")
        if not self._allowance(client[0] if client else "").spend():
            limit = self._settings.limits.requests_per_second
            raise Refusal(429, f"more than {limit:,} requests a second: slow down")

    def _check_token(self, scope: Scope, authorization: bytes) -> None:
        if scope["path"] in OPEN_PATHS or scope["path"].startswith(OPEN_PREFIX):
            return
        given = authorization.partition(b" ")[2]
        if not given and scope["type"] == "websocket":  # A browser's socket cannot set headers.
            given = parse_qs(scope["query_string"].decode("latin-1")).get("token", [""])[0].encode()
        if not compare_digest(given, self._token):
            raise Refusal(401, "this server needs its token, as `Authorization: Bearer TOKEN`")

    def _limited(self, path: str, headers: dict[bytes, bytes], receive: Receive) -> Receive:
        limits = self._settings.limits
        limit = limits.upload_bytes if path.startswith(UPLOAD_PREFIX) else limits.body_bytes
        if int(headers.get(b"content-length", 0)) > limit:
            raise Refusal(413, _too_large(limit))
        if b"transfer-encoding" not in headers:
            return receive
        received = 0

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, _too_large(limit))
            return message

        return counting


def _without_port(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _too_large(limit: int) -> str:
    return f"the body may hold at most {limit:,} bytes"


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
