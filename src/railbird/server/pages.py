"""The browser's pages and their files."""

import mimetypes
from importlib.resources import files
from pathlib import Path
from typing import Final

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC: Final = Path(__file__).with_name("static")
PAGES: Final = {"/": "table"} | {
    f"/{page}": page
    for page in (
        *("start", "library", "review", "profiles", "plans", "drills", "solver"),
        *("studio", "lab", "docs"),
    )
}
# Only our own files may run, so a name that slipped into a page as markup still could not.
PAGE_HEADERS: Final = {
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}

# Some Windows registries call scripts plain text, and a browser then refuses the module.
mimetypes.add_type("text/javascript", ".js")

router = APIRouter(include_in_schema=False)


class PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(PAGE_HEADERS)
        return response


@router.get("/static/plotly.js")
def _plotly() -> FileResponse:
    script = str(files("plotly") / "package_data" / "plotly.min.js")
    return FileResponse(script, headers={"cache-control": "max-age=86400"})


async def _page(request: Request) -> FileResponse:
    return FileResponse(STATIC / PAGES[request.scope["path"]] / "index.html", headers=PAGE_HEADERS)


for _path in PAGES:
    router.add_api_route(_path, _page)
