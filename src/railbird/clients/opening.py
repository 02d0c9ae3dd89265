"""Opens a table at a running server, for a bot to sit down at."""

import json
from collections.abc import Sequence
from http.client import HTTPException
from typing import Final
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from railbird.clients.addresses import is_loopback, server_address
from railbird.errors import RailbirdError, UsageError

_SECONDS: Final = 30
_MOST_BYTES: Final = 1 << 16


def open_table(
    server: str, opponents: Sequence[str], *, token: str | None = None, **options: object
) -> str:
    """The link of a new table, at which the server's own `opponents` leave one chair free.

    `options` are those of `POST /v1/rooms`.
    """
    root, linked_token = server_address(server)
    table = {"bots": list(opponents), "chairs": len(opponents) + 1, **options}
    headers = {"content-type": "application/json"}
    request = Request(f"{root}/v1/rooms", json.dumps(table).encode(), headers)
    if token := token or linked_token:
        request.add_unredirected_header("authorization", f"Bearer {token}")
    opener = build_opener(ProxyHandler({} if is_loopback(urlsplit(root).hostname or "") else None))
    try:
        with opener.open(request, timeout=_SECONDS) as response:
            return f"{root}/?table={json.loads(response.read(_MOST_BYTES))['id']}"
    except HTTPError as refusal:
        kind = UsageError if refusal.code == 422 else RailbirdError
        raise kind(f"{root} opened no table: {_detail(refusal)}") from None
    except OSError as error:
        cause = getattr(error, "reason", error)
        raise RailbirdError(f"cannot reach {root}: {cause}. Is `railbird serve` running?") from None
    except (HTTPException, ValueError, KeyError, TypeError):
        raise RailbirdError(f"{root} does not answer as a Railbird server does") from None


def _detail(refusal: HTTPError) -> str:
    try:
        with refusal:
            return str(json.loads(refusal.read(_MOST_BYTES))["detail"])
    except (ValueError, KeyError, TypeError):
        return str(refusal)
