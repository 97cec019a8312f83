"""Assembles the ASGI application from the websocket route and the HTTP routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from getaway_server.api import (
    autopilot,
    campaign,
    discord,
    encounters,
    history,
    library,
    links,
    monitoring,
    pages,
    prep,
    seats,
    sharing,
    sheets,
    views,
)
from getaway_server.api.bodies import PROBLEMS
from getaway_server.api.salvage import refuse_damaged
from getaway_server.discord.backlog import resume_posts
from getaway_server.node import Node
from getaway_server.rehearsal.queue import RehearsalQueue
from getaway_server.room.damage import DamagedEncounterError
from getaway_server.sockets.handshake import SocketRoute


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    """Resume Discord posts in the background, so that the search does not delay the start."""
    node: Node = app.state.node
    resuming = asyncio.create_task(resume_posts(node.store, node.rooms))
    try:
        yield
    finally:
        resuming.cancel()


def make_app(node: Node) -> Starlette:
    app = Starlette(
        routes=[
            *monitoring.ROUTES,
            *prep.ROUTES,
            *sheets.ROUTES,
            *sharing.ROUTES,
            *library.ROUTES,
            *links.ROUTES,
            *seats.ROUTES,
            *views.ROUTES,
            *history.ROUTES,
            *campaign.ROUTES,
            *encounters.ROUTES,
            *autopilot.ROUTES,
            *discord.ROUTES,
            *pages.ROUTES,
        ],
        middleware=[
            Middleware(SocketRoute),
            Middleware(pages.SafeHeaders),
            Middleware(GZipMiddleware, compresslevel=6),
        ],
        exception_handlers=PROBLEMS | {DamagedEncounterError: refuse_damaged},
        lifespan=_lifespan,
    )
    app.state.node = node
    app.state.rehearsals = RehearsalQueue()
    return app
