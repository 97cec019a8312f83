"""Routes that bring a player back to their seat from a device that lacks its token."""

from contextlib import suppress
from typing import Final

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.wire.http import SeatRequest, SeatRequestState
from getaway_projections.panels import request_code, table_panel
from getaway_rules.steps import StaleError
from getaway_server.access.policy import AskForSeat, require_own_seat_or_gm, require_players_link
from getaway_server.access.tokens import seat_identity
from getaway_server.api.auth import Caller, for_anyone
from getaway_server.api.bodies import reply
from getaway_server.api.links import invitations


@for_anyone
async def seats(caller: Caller) -> Response:
    head = caller.timeline.head
    return reply(table_panel(head.roster, head.game, caller.viewer(head)).seats)


@for_anyone
async def personal_link(caller: Caller) -> Response:
    seat, roster = caller.request.path_params["seat"], caller.room.head.roster
    require_own_seat_or_gm(caller.identity, seat)
    if seat not in roster.seats:
        raise HTTPException(404, "There is no such seat.")
    return invitations(caller, [seat_identity(roster, seat)])


@for_anyone
async def request_seat(caller: Caller) -> Response:
    """Ask for a seat or withdraw, and return how the request stands. Repeating it stores nothing.

    The answer is read from the log, so any node gives it, as often as the key's holder asks.
    """
    require_players_link(caller.identity)
    room, body = caller.room, await caller.body(SeatRequest)
    request = room.request_id(body.seat, body.key)
    own = room.recognise(body.leaving) if body.leaving else None
    command_id = f"withdraw {request}" if body.withdraw else request
    if not room.seq_of(caller.identity, command_id):
        await room.rate_limits.delay_newcomer()
        ask = AskForSeat(command_id, request, body.seat, own.seat if own else None, body.withdraw)
        with suppress(StaleError):  # the GM's answer came before the withdrawal
            await room.submit(caller.identity, ask)
    roster = room.head.roster
    if request in roster.requests:
        return reply(SeatRequestState("waiting", code=request_code(request)))
    if body.seat in roster.seats and roster.seats[body.seat].granted == request:
        return reply(
            SeatRequestState("granted", token=room.token(seat_identity(roster, body.seat)))
        )
    return reply(SeatRequestState("closed"))


ROUTES: Final = [
    Route("/api/encounters/{encounter}/seats", seats),
    Route("/api/encounters/{encounter}/seats/{seat}/link", personal_link),
    Route("/api/encounters/{encounter}/seat-request", request_seat, methods=["POST"]),
]
