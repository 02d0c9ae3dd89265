"""`railbird serve`: the table, the studio and the API, in one server."""

import os
import socket
from pathlib import Path
from typing import Annotated

import typer

from railbird.cli.profiles import Profiles
from railbird.clients.addresses import is_loopback
from railbird.server.settings import Limits, Settings
from railbird.store.folders import default_data_folder, default_folder

_NETWORK_RATE = 500

Token = Annotated[
    str | None,
    typer.Option(envvar="RAILBIRD_TOKEN", help="The secret that clients must present."),
]


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE.toml]...", help="Your own bots, offered under their names."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. Any but loopback needs --token.")
    ] = "127.0.0.1",
    token: Token = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder of the library, saved personas, plans and sweeps.",
            show_default="$RAILBIRD_DATA, or your data folder",
        ),
    ] = None,
    profiles: Profiles = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A host name that clients use for it.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Another site whose pages may call it.")
    ] = None,
    max_tables: Annotated[
        int, typer.Option(min=1, help="The most live tables open at once.")
    ] = Limits.tables,
    rate: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="The most requests a second from one address.",
            show_default=f"{Limits.requests_per_second:,} on loopback, else {_NETWORK_RATE}",
        ),
    ] = None,
) -> None:
    """Play and tune in the browser, and answer games over HTTP and WebSocket.

    Example: railbird serve ann.toml --port 8000
    """
    from railbird.server.app import create_app
    from railbird.server.run import listen, web_server
    from railbird.store.saved_bots import read_bots
    from railbird.workers.thinking import FOR_REQUESTS, FOR_TABLES

    usual_rate = Limits.requests_per_second if is_loopback(host) else _NETWORK_RATE
    settings = Settings(
        data=data or default_data_folder(),
        profiles=profiles or (data / "profiles" if data else default_folder()),
        bots=read_bots(files or ()),
        host=host,
        token=token,
        host_names=tuple(name.lower() for name in allow_host or ()),
        origins=tuple(origin.lower().rstrip("/") for origin in allow_origin or ()),
        limits=Limits(tables=max_tables, requests_per_second=rate or usual_rate),
    )
    server = web_server(create_app(settings), settings.limits)
    with listen(host, port) as listener:
        # Else a worker, as it starts, would import any `random.py` in the working folder.
        os.environ["PYTHONSAFEPATH"] = "1"
        FOR_TABLES.wake()
        FOR_REQUESTS.wake()
        print(f"Railbird is at {_address(listener, settings)}", flush=True)
        for name in settings.bots:
            print(f"Play {name} at {_address(listener, settings, f'?seat={name}')}")
        print(f"Profiles are kept in {settings.profiles}. Ctrl+C stops the server.", flush=True)
        server.run([listener])


def _address(listener: socket.socket, settings: Settings, query: str = "") -> str:
    host, port = listener.getsockname()[:2]
    if settings.host_names:
        host = settings.host_names[0]
    elif host in ("0.0.0.0", "::"):
        host = "localhost"
    address = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    return f"{address}{query}#token={settings.token}" if settings.token else address + query
