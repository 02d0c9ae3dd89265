"""What every route shares."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from fastapi import FastAPI
from starlette.requests import HTTPConnection

from railbird.embed.decider import Decider
from railbird.errors import RailbirdError
from railbird.server.settings import Settings
from railbird.store.ledger import Ledger
from railbird.store.profiles import ProfileStore
from railbird.store.saved_bots import SavedBots
from railbird.workers.jobs import Jobs


@dataclass(frozen=True)
class Services:
    settings: Settings
    bots: SavedBots
    store: ProfileStore
    ledger: Ledger
    """Hands added here reach the store within `save_seconds`."""
    decider: Decider
    jobs: Jobs

    @staticmethod
    def open(settings: Settings) -> "Services":
        bots = SavedBots(settings.data / "personas", settings.limits.personas, settings.bots)
        store = ProfileStore(settings.profiles)
        return Services(settings, bots, store, Ledger(store), Decider(find=bots.find), Jobs())

    def save_profiles(self) -> str | None:
        """Returns the cause if that fails. The hands then wait for the next save."""
        try:
            self.ledger.save()
        except (OSError, RailbirdError) as error:
            return str(error)
        return None


def services(connection: HTTPConnection) -> Services:
    """A plain call, because a FastAPI dependency costs as much as a simple decision."""
    found: Services = connection.app.state.services
    return found


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    """Save the ledger as play goes on. When the server stops, end its jobs and save once more."""
    shared: Services = app.state.services

    async def keep_saving() -> None:
        failure = None
        while True:
            await asyncio.sleep(shared.settings.save_seconds)
            known, failure = failure, await asyncio.to_thread(shared.save_profiles)
            if failure and not known:
                logging.getLogger("railbird").warning("profiles wait to be saved: %s", failure)

    saver = asyncio.create_task(keep_saving())
    yield
    saver.cancel()
    shared.jobs.close()
    await asyncio.to_thread(shared.save_profiles)
