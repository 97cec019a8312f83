"""Routes for whoever runs the server."""

from collections import Counter
from typing import Final, get_args

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.wire.shape import Role
from getaway_server import metrics
from getaway_server.access.tokens import secrets_match
from getaway_server.api.auth import bearer, is_host
from getaway_server.api.bodies import reply
from getaway_server.node import node_of


async def health(request: Request) -> Response:
    await node_of(request).store.ping()
    return reply({"status": "ok"})


async def get_metrics(request: Request) -> Response:
    """Return the metrics. They need a key, since one table's counts would betray secret moves."""
    node = node_of(request)
    if not (is_host(request) or secrets_match(bearer(request), node.metrics_key)):
        raise HTTPException(401, "This needs the metrics key, or the host key.")
    sockets = sum((room.broadcaster.sockets() for room in node.rooms), Counter[Role]())
    for role in get_args(Role):
        metrics.SOCKETS.labels(role).set(sockets[role])
    metrics.ENCOUNTERS.set(len(node.rooms))
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


ROUTES: Final = [Route("/healthz", health), Route("/metrics", get_metrics)]
