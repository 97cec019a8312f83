"""Routes by which the host shares the server over the internet, and stops again."""

from typing import Final

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.wire.sharing import Sharing
from getaway_rules.steps import RefusedError
from getaway_server.api.auth import for_host
from getaway_server.api.bodies import reply
from getaway_server.node import node_of
from getaway_server.sharing.tunnel import Tunnel


def _tunnel(request: Request) -> Tunnel:
    if (tunnel := node_of(request).tunnel) is None:
        raise RefusedError("This server has the address that it was given as `--public-url`.")
    return tunnel


@for_host
async def state(request: Request) -> Response:
    node = node_of(request)
    return reply(node.tunnel.sharing if node.tunnel else Sharing("fixed", node.addresses.public))


@for_host
async def start(request: Request) -> Response:
    await _tunnel(request).start()
    return await state(request)


@for_host
async def stop(request: Request) -> Response:
    await _tunnel(request).stop()
    return await state(request)


ROUTES: Final = [
    Route("/api/share", state),
    Route("/api/share", start, methods=["PUT"]),
    Route("/api/share", stop, methods=["DELETE"]),
]
