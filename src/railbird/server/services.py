"""What every route shares."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from railbird.opponents.store import ProfileStore
from railbird.server.library import Library
from railbird.server.settings import Settings


@dataclass(frozen=True)
class Services:
    settings: Settings
    library: Library
    store: ProfileStore

    @staticmethod
    def open(settings: Settings) -> "Services":
        library = Library(settings.data / "personas", settings.limits.personas)
        return Services(settings, library, ProfileStore(settings.profiles))


def services(connection: HTTPConnection) -> Services:
    """A plain call, because a FastAPI dependency costs as much as a simple decision."""
    found: Services = connection.app.state.services
    return found
