"""Where a table is, and whether that is on this machine."""

from ipaddress import ip_address
from typing import Final, NamedTuple
from urllib.parse import parse_qs, urlsplit

from railbird.errors import UsageError

USUAL_SERVER: Final = "http://127.0.0.1:8000"


class _Link(NamedTuple):
    root: str
    table: str
    token: str | None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def server_address(link: str) -> tuple[str, str | None]:
    """The server's URL and any token, from `http://HOST/#token=TOKEN`."""
    found = _parts_of(link)
    if found is None:
        raise UsageError(f"that is not a server's address, such as {USUAL_SERVER}")
    if found.table:
        raise UsageError("that table has its players: to open another, give the server's address")
    return found.root, found.token


def socket_address(link: str) -> tuple[str, str | None]:
    """The socket's URL and any token, from `http://HOST/?table=ID#token=TOKEN`."""
    found = _parts_of(link)
    if found is None or not found.table.isalnum():
        raise UsageError(
            f"that is not a table's link, such as {USUAL_SERVER}/?table=ID. "
            "Copy the link from a table's Invite, or name opponents with --vs to open a table"
        )
    return f"ws{found.root.removeprefix('http')}/v1/rooms/{found.table}/socket", found.token


def _parts_of(link: str) -> _Link | None:
    try:
        parts = urlsplit(link.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            return None
    except ValueError:
        return None
    root = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"  # A proxy may add a path.
    tokens = parse_qs(parts.fragment).get("token")
    return _Link(root, parse_qs(parts.query).get("table", [""])[0], tokens[0] if tokens else None)
