"""What every route shares."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from fastapi import FastAPI
from starlette.requests import HTTPConnection

from railbird.errors import RailbirdError
from railbird.opponents.ledger import Ledger
from railbird.opponents.store import ProfileStore
from railbird.server.library import Library
from railbird.server.settings import Settings


@dataclass(frozen=True)
class Services:
    settings: Settings
    library: Library
    store: ProfileStore
    ledger: Ledger
    """Hands added here reach the store within `save_seconds`."""

    @staticmethod
    def open(settings: Settings) -> "Services":
        library = Library(settings.data / "personas", settings.limits.personas, settings.bots)
        store = ProfileStore(settings.profiles)
        return Services(settings, library, store, Ledger(store))


def services(connection: HTTPConnection) -> Services:
    """A plain call, because a FastAPI dependency costs as much as a simple decision."""
    found: Services = connection.app.state.services
    return found


@asynccontextmanager
async def saving_profiles(app: FastAPI) -> AsyncIterator[None]:
    """Save the ledger as play goes on, and once more when the server stops."""
    shared: Services = app.state.services
    failing = False

    async def save() -> None:
        nonlocal failing
        try:
            await asyncio.to_thread(shared.ledger.save)
        except (OSError, RailbirdError) as error:
            if not failing:
                logging.getLogger("railbird").warning("profiles wait to be saved: %s", error)
            failing = True
        else:
            failing = False

    async def keep_saving() -> None:
        while True:
            await asyncio.sleep(shared.settings.save_seconds)
            await save()

    saver = asyncio.create_task(keep_saving())
    yield
    saver.cancel()
    await save()
