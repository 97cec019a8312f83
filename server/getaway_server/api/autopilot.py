"""Routes that ask the autopilot: for one move, or for many whole scenes."""

import asyncio
import secrets
from typing import Final

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.wire.http import Problem
from getaway_projections.position import Position
from getaway_rules.engine.autopilot import awaited, movers
from getaway_rules.scenario import spelling
from getaway_rules.scenario.loader import open_encounter
from getaway_server.api.auth import Caller, for_gm, for_host
from getaway_server.api.bodies import reply
from getaway_server.api.prep import read_scenario
from getaway_server.autopilot import suggest
from getaway_server.rehearsal.queue import MAX_RUNS, BusyError, RehearsalQueue
from getaway_server.rehearsal.workers import WorkerLostError


@for_gm
async def suggestion(caller: Caller) -> Response:
    """Suggest a move for `?actor=`, or else for whoever is up, the GM's characters first."""
    head, offers = caller.room.head, caller.room.offers
    up = sorted(awaited(offers.engine.plays), key=lambda actor: actor in head.roster.holders)
    if (typed := caller.request.query_params.get("actor")) is not None:
        named = spelling.one_of(typed, list(head.game.characters), "actor", "a character")
        up = [actor for actor in movers(offers.engine.plays) if actor == named]
    return reply(suggest(offers, up[0]) if up else None)


@for_host
async def rehearse_scenario(request: Request) -> Response:
    return await _rehearse(request, Position().after(open_encounter(await read_scenario(request))))


@for_gm
async def rehearse_position(caller: Caller) -> Response:
    return await _rehearse(caller.request, caller.room.head.position)


async def _rehearse(request: Request, position: Position) -> Response:
    query = request.query_params
    runs = spelling.whole(query["runs"], "runs", 1, MAX_RUNS) if "runs" in query else None
    seed = spelling.whole(query.get("seed", secrets.randbelow(10**9)), "seed", None, None)
    rehearsals: RehearsalQueue = request.app.state.rehearsals
    rehearsal = asyncio.create_task(rehearsals.rehearse(position, runs, seed))
    caller_gone = asyncio.create_task(_disconnection(request))
    try:
        await asyncio.wait((rehearsal, caller_gone), return_when=asyncio.FIRST_COMPLETED)
        if not rehearsal.done():
            raise ClientDisconnect
        return reply(rehearsal.result())
    except BusyError as error:
        return reply(Problem("rate-limited", str(error)), 429)
    except WorkerLostError as error:
        return reply(Problem("unavailable", str(error)), 503)
    finally:
        rehearsal.cancel()  # A rehearsal that nobody waits for would hold up the next one.
        caller_gone.cancel()


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


ROUTES: Final = [
    Route("/api/encounters/{encounter}/suggestion", suggestion),
    Route("/api/encounters/{encounter}/rehearse", rehearse_position, methods=["POST"]),
    Route("/api/scenarios/rehearse", rehearse_scenario, methods=["POST"]),
]
