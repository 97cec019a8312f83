"""Answers requests for a damaged encounter, and lets its GM use the commits that are good."""

from collections.abc import Awaitable, Callable
from functools import wraps

from starlette.requests import Request
from starlette.responses import Response

from getaway_events.wire.http import Problem
from getaway_projections.timeline import Timeline
from getaway_server.api.auth import Endpoint, bearer
from getaway_server.api.bodies import reply
from getaway_server.history.listing import recognise_unloaded
from getaway_server.node import node_of
from getaway_server.room.damage import PUBLIC_REASON, DamagedEncounterError

# Takes the request and the good commits, and returns None if they cannot answer it.
Salvage = Callable[[Request, Timeline], Awaitable[Response | None]]


async def refuse_damaged(request: Request, damage: Exception) -> Response:
    """Answer 409, with the details for the GM alone."""
    assert isinstance(damage, DamagedEncounterError)
    if not await _is_gm(request, damage):
        return reply(Problem("damaged", PUBLIC_REASON), 409)
    return reply(Problem("damaged", str(damage), last_good=damage.good.head.seq), 409)


def if_damaged(salvage: Salvage) -> Callable[[Endpoint], Endpoint]:
    """Let `salvage` answer the GM in a route's place when the encounter is damaged."""

    def decorate(endpoint: Endpoint) -> Endpoint:
        @wraps(endpoint)
        async def guarded(request: Request) -> Response:
            try:
                return await endpoint(request)
            except DamagedEncounterError as damage:
                if await _is_gm(request, damage) and (
                    answer := await salvage(request, damage.good)
                ):
                    return answer
                raise

        return guarded

    return decorate


async def _is_gm(request: Request, damage: DamagedEncounterError) -> bool:
    store = node_of(request).store
    identity = await recognise_unloaded(store, damage.encounter, bearer(request))
    return identity is not None and identity.role == "gm"
