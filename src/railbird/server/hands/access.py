"""Whose cards a request may see, and the library as it may see it."""

from collections.abc import Collection
from typing import Annotated, Final

from fastapi import Depends, Header, Request

from railbird.server.refusals import Refusal
from railbird.server.services import services
from railbird.server.tables.seats import holder_of
from railbird.store.library.library import Library

MAX_SECRETS: Final = 200
"""So many fit in the 8 KB that proxies allow a header."""
_HEADER: Final = "X-Secrets"
_MEANING: Final = "Your secrets from live tables, between commas. They show your own cards there."


def _holders(secrets: Annotated[str, Header(alias=_HEADER, description=_MEANING)] = "") -> set[str]:
    given = set(secrets.replace(",", " ").split())
    if len(given) > MAX_SECRETS:
        raise Refusal(422, f"give at most {MAX_SECRETS} secrets", _HEADER)
    return set(map(holder_of, given))


Holders = Annotated[set[str], Depends(_holders)]


def opened(request: Request, holders: Collection[str]) -> Library:
    """Never as its owner: any guest of the server may be asking. Call it off the event loop."""
    return Library(services(request).settings.library, holders=holders)
