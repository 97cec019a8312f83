"""Decides the commands by which a seat moves to another device: asking, and the GM's answer.

The seat itself stays as it is, with all that it has seen and holds. Only its token changes.
"""

from typing import Final

from getaway_events import table
from getaway_events.commit import Event
from getaway_events.wire.commands import AnswerSeatRequest
from getaway_projections.roster import Roster
from getaway_rules.steps import RefusedError, StaleError
from getaway_server.access.policy import AskForSeat
from getaway_server.access.tokens import new_stamp

MAX_REQUESTS: Final = 10  # that wait for the GM, so that a stranger cannot fill their screen


def ask_for_seat(roster: Roster, ask: AskForSeat) -> Event:
    if ask.withdraw:
        return table.SeatRequestClosed(_waiting(roster, ask.request))
    if ask.seat not in roster.seats:
        raise RefusedError("That seat is no longer at this table.", "seat")
    if ask.leaving == ask.seat:
        raise RefusedError("You already have that seat.", "seat")
    if len(roster.requests) >= MAX_REQUESTS:
        raise RefusedError("Too many people are asking for seats. Ask the GM for a personal link.")
    return table.SeatRequested(ask.request, ask.seat, ask.leaving)


def answer_request(roster: Roster, answer: AnswerSeatRequest) -> list[Event]:
    """Refuse a request, or give its sender the seat in place of any that they took meanwhile."""
    asked = roster.requests[_waiting(roster, answer.request)]
    if not answer.grant:
        return [table.SeatRequestClosed(asked.request)]
    moved = table.SeatTokenReplaced(asked.seat, new_stamp(), asked.request)
    return [table.SeatRemoved(asked.leaving), moved] if asked.leaving in roster.seats else [moved]


def _waiting(roster: Roster, request: str) -> str:
    if request not in roster.requests:
        raise StaleError("That request has been answered or withdrawn.")
    return request
