"""The application, and the uvicorn that runs it."""

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import WebSocketRoute

from getaway_server.api import (
    autopilot,
    discord,
    encounters,
    history,
    links,
    monitoring,
    pages,
    prep,
    sheets,
    views,
)
from getaway_server.api.bodies import PROBLEMS
from getaway_server.discord.backlog import resume_posts
from getaway_server.node import Node
from getaway_server.rehearsal.queue import RehearsalQueue
from getaway_server.sockets.decode import MAX_FRAME
from getaway_server.sockets.handshake import serve_socket
from getaway_server.transport.http_protocol import HttpProtocol
from getaway_server.transport.ws_writer import WebSocketWriter


def make_app(node: Node) -> Starlette:
    app = Starlette(
        routes=[
            WebSocketRoute("/ws/{encounter}", serve_socket),
            *monitoring.ROUTES,
            *prep.ROUTES,
            *sheets.ROUTES,
            *links.ROUTES,
            *views.ROUTES,
            *history.ROUTES,
            *encounters.ROUTES,
            *autopilot.ROUTES,
            *discord.ROUTES,
            *pages.ROUTES,
        ],
        middleware=[Middleware(pages.SafeHeaders), Middleware(GZipMiddleware, compresslevel=6)],
        exception_handlers=PROBLEMS,
        lifespan=resume_posts,
    )
    app.state.node = node
    app.state.rehearsals = RehearsalQueue()
    return app


def configure(node: Node) -> uvicorn.Config:
    return uvicorn.Config(
        make_app(node),
        http=HttpProtocol,
        ws=WebSocketWriter,
        ws_max_size=MAX_FRAME,
        ws_per_message_deflate=False,  # frames are shared between sockets, and deflate is not
        lifespan="on",
        log_config=None,
        log_level="warning",  # below this it logs addresses, in which a client may put a token
        access_log=False,
        server_header=False,
        reset_contextvars=True,  # or a request would take over the last one's place in a queue
        backlog=4096,
        timeout_graceful_shutdown=2,
    )
