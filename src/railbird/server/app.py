"""The server, put together."""

from typing import Final

from fastapi import APIRouter, FastAPI
from starlette.middleware.cors import CORSMiddleware

from railbird import __version__
from railbird.server import catalog, job_routes, pages
from railbird.server.coach import routes as coach_routes
from railbird.server.decide import routes as decide_routes
from railbird.server.drills import routes as drill_routes
from railbird.server.guards import Guards
from railbird.server.hands import routes as library_routes
from railbird.server.lab import routes as lab_routes
from railbird.server.profiles import routes as profile_routes
from railbird.server.refusals import answer_errors
from railbird.server.services import Services, lifespan
from railbird.server.settings import Settings
from railbird.server.solver import routes as solver_routes
from railbird.server.studio import routes as studio_routes
from railbird.server.tables import routes as table_routes

# Routes are tried in this order, so the busiest come first.
ROUTERS: Final[list[APIRouter]] = [
    decide_routes.router,
    table_routes.router,
    catalog.router,
    job_routes.router,
    profile_routes.router,
    library_routes.router,
    coach_routes.router,
    drill_routes.router,
    studio_routes.router,
    lab_routes.router,
    solver_routes.router,
    pages.router,
]


def create_app(settings: Settings) -> FastAPI:
    app = FastAPI(
        title="Railbird",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.services = Services.open(settings)
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", pages.PageFiles(directory=pages.STATIC))
    answer_errors(app)
    app.add_middleware(Guards, settings=settings)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["*"],
            allow_headers=["authorization", "content-type", "x-secret", "x-secrets"],
        )
    return app
