"""The browser's pages and their files."""

import mimetypes
from importlib.resources import files
from pathlib import Path
from typing import Final

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, HTMLResponse
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC: Final = Path(__file__).with_name("static")
_SHELL: Final = (STATIC / "shared" / "page.html").read_text(encoding="utf-8")
_HANDS: Final = ("profiles/adding", "library/whose")
_REPLAY: Final = ("table/felt", "table/replay")


def _html(name: str, title: str, layout: str, *sheets: str) -> str:
    """A page is the `main.js` in the folder of its name, which fills this shell."""
    links = [
        f'<link rel="stylesheet" href="static/{one}.css">' for one in ("shared/style", *sheets)
    ]
    return _SHELL.format(name=name, title=title, layout=layout, styles="".join(links))


def _bench(name: str, title: str, layout: str, *borrowed: str) -> str:
    return _html(name, title, layout, "bench/bench", *borrowed, f"{name}/style")


PAGES: Final = {
    "/": _html("table", "Table", "", "table/lobby", "table/felt", "table/room"),
    "/start": _bench("start", "Start", "page", *_HANDS),
    "/library": _bench("library", "Library", "page wide", *_HANDS, *_REPLAY),
    "/review": _bench("review", "Review", "page", *_HANDS, *_REPLAY),
    "/profiles": _bench("profiles", "Profiles", "page wide", "profiles/adding"),
    "/plans": _bench("plans", "Plans", "page", *_HANDS),
    "/drills": _bench("drills", "Drills", "page", "table/felt"),
    "/solver": _bench("solver", "Solver", "page wide"),
    "/studio": _bench("studio", "Studio", "page wide"),
    "/lab": _bench("lab", "Lab", "page wide"),
    "/docs": _bench("docs", "API", "page wide"),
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


async def _page(request: Request) -> HTMLResponse:
    return HTMLResponse(PAGES[request.scope["path"]], headers=PAGE_HEADERS)


for _path in PAGES:
    router.add_api_route(_path, _page)
