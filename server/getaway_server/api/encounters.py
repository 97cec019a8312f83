"""Routes that list, import, fork and delete whole encounters."""

from typing import Final

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.log import NoSuchEncounterError
from getaway_events.wire.http import Fork
from getaway_projections.timeline import Timeline
from getaway_rules.history.undo import check_seq
from getaway_server.access.policy import require_owner
from getaway_server.api.auth import Caller, for_gm, for_host, is_host
from getaway_server.api.bodies import chunks, read_body, reply
from getaway_server.api.links import created, requested_address
from getaway_server.api.salvage import if_damaged
from getaway_server.history import copies
from getaway_server.history.listing import list_encounters
from getaway_server.history.logfile import MAX_IMPORT, read_log
from getaway_server.node import node_of


@for_host
async def listed(request: Request) -> Response:
    node = node_of(request)
    return reply(await list_encounters(node.store, node.addresses.own(requested_address(request))))


@for_host
async def import_log(request: Request) -> Response:
    node, timeline = node_of(request), await read_log(chunks(request, MAX_IMPORT))
    encounter = await copies.store_import(node.store, timeline, node.clock())
    return await created(request, encounter)


async def _fork_good_part(request: Request, good: Timeline) -> Response | None:
    at = (await read_body(request, Fork)).at
    return await _fork(request, good, at) if at <= good.head.seq else None


@if_damaged(_fork_good_part)
@for_gm
async def fork(caller: Caller) -> Response:
    at = (await caller.body(Fork)).at
    return await _fork(caller.request, caller.timeline, at)


async def _fork(request: Request, timeline: Timeline, at: int) -> Response:
    check_seq(timeline, at)
    node, origin = node_of(request), request.path_params["encounter"]
    encounter = await copies.fork(node.store, origin, timeline, timeline[at], node.clock())
    return await created(request, encounter)


async def delete(request: Request) -> Response:
    """Delete an encounter. For the host it is not loaded first, since it may be damaged."""
    if not is_host(request):
        return await _delete_own(request)
    node, encounter = node_of(request), request.path_params["encounter"]
    if encounter not in await node.store.encounters():
        raise NoSuchEncounterError(encounter)
    await node.rooms.delete(encounter)
    return Response(status_code=204)


@for_gm
async def _delete_own(caller: Caller) -> Response:
    require_owner(caller.identity, "A co-GM cannot delete the encounter.")
    await node_of(caller.request).rooms.delete(caller.room.id)
    return Response(status_code=204)


ROUTES: Final = [
    Route("/api/encounters", listed),
    Route("/api/encounters/import", import_log, methods=["POST"]),
    Route("/api/encounters/{encounter}/fork", fork, methods=["POST"]),
    Route("/api/encounters/{encounter}", delete, methods=["DELETE"]),
]
