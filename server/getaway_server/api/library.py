"""Routes of the host's library. No encounter's token opens them, not even the GM's."""

from typing import Final, get_args

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.wire.http import IfTaken, LibraryKind
from getaway_rules.scenario import spelling
from getaway_server.api.auth import for_host
from getaway_server.api.bodies import chunks, reply
from getaway_server.library import library
from getaway_server.node import node_of


@for_host
async def search(request: Request) -> Response:
    query = request.query_params
    kind = (
        spelling.one_of(query["kind"], get_args(LibraryKind), "kind") if "kind" in query else None
    )
    store = node_of(request).store
    return reply(await library.search(store, query.get("q", ""), kind, query.get("ruleset")))


@for_host
async def save(request: Request) -> Response:
    typed = request.query_params.get("if_taken", "refuse")
    if_taken = spelling.one_of(typed, get_args(IfTaken), "if_taken")
    body = b"".join([chunk async for chunk in chunks(request, library.MAX_FILE)])
    node = node_of(request)
    return reply(await library.save(node.store, library.read_file(body), if_taken, node.clock()))


@for_host
async def export(request: Request) -> Response:
    return reply(await library.export(node_of(request).store))


@for_host
async def delete(request: Request) -> Response:
    await library.delete(node_of(request).store, request.path_params["name"])
    return Response(status_code=204)


ROUTES: Final = [
    Route("/api/library", search),
    Route("/api/library", save, methods=["POST"]),
    Route("/api/library/export", export),
    Route("/api/library/items/{name}", delete, methods=["DELETE"]),
]
