"""Serves the web app."""

import mimetypes
from importlib.resources import files
from pathlib import Path
from typing import Final

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from getaway_server.access.addresses import PAGES

_WEB: Final = Path(str(files("getaway_clients") / "web"))
_POLICY: Final = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_STRICT_POLICY: Final = f"{_POLICY}; img-src 'self' data:"
# OBS adds its Custom CSS as an inline style, which may bring fonts and pictures from other hosts.
_OVERLAY_POLICY: Final = (
    f"{_POLICY}; style-src 'self' 'unsafe-inline' https:; font-src 'self' data: https:; "
    "img-src 'self' data: https:"
)
_HEADERS: Final = {"x-content-type-options": "nosniff", "referrer-policy": "no-referrer"}

# Windows takes these from its registry, where other programs often set them wrong.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


class SafeHeaders:
    """Middleware that adds the security and caching headers to every HTTP response."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"
                headers = MutableHeaders(scope=message)
                headers.update({**_HEADERS, "cache-control": caching})
                if headers.get("content-type", "").startswith(("text/javascript", "text/css")):
                    _shorten(headers)
                headers.setdefault("content-security-policy", _STRICT_POLICY)
            await send(message)

        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)


def _shorten(headers: MutableHeaders) -> None:
    """Leave out what a script or style sheet does not need, since a page loads a hundred."""
    headers["content-security-policy"] = "default-src 'self'"
    del headers["accept-ranges"], headers["last-modified"]  # the ETag is enough for caching


async def _start(request: Request) -> Response:
    return FileResponse(_WEB / "index.html", media_type="text/html")


async def _table(request: Request) -> Response:
    return FileResponse(_WEB / "table.html", media_type="text/html")


async def _overlay(request: Request) -> Response:
    response = await _table(request)
    response.headers["content-security-policy"] = _OVERLAY_POLICY
    return response


ROUTES: Final[list[BaseRoute]] = [
    Route("/", _start),
    *(Route(f"/{page}/{{encounter}}", _table) for page in set(PAGES.values())),
    Route("/overlay/{encounter}", _overlay),
    Mount("/static", StaticFiles(directory=_WEB)),
]
