"""Where a table is, and whether that is on this machine."""

from ipaddress import ip_address
from urllib.parse import parse_qs, urlsplit

from railbird.errors import UsageError


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def socket_address(link: str) -> tuple[str, str | None]:
    """The socket's URL and any token, from `http://HOST/?table=ID#token=TOKEN`."""
    try:
        parts = urlsplit(link.strip())
        scheme = {"http": "ws", "https": "wss"}[parts.scheme]
        table = parse_qs(parts.query)["table"][0]
        valid = parts.hostname and parts.port != 0 and table.isalnum()
    except (KeyError, ValueError):
        valid = False
    if not valid:
        raise UsageError(
            "that is not a table's link, such as http://127.0.0.1:8000/?table=ID. "
            "Open a table with a seat for a friend, and copy the link from Invite"
        )
    tokens = parse_qs(parts.fragment).get("token")
    root = f"{scheme}://{parts.netloc}{parts.path.rstrip('/')}"  # A proxy may add a path.
    return f"{root}/v1/rooms/{table}/socket", tokens[0] if tokens else None
