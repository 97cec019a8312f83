"""Routes that read an encounter's past, or preview what changing it would do."""

from collections.abc import Iterable
from random import SystemRandom
from typing import Final

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from getaway_events.wire.http import Amendment, Steps
from getaway_projections.journal.causes import causes
from getaway_projections.journal.recap import recap
from getaway_projections.journal.rewind_preview import RewindSummary
from getaway_projections.timeline import Timeline
from getaway_rules.engine.randomness import FairDice
from getaway_rules.history.amend import amend
from getaway_rules.history.undo import check_seq
from getaway_rules.scenario import spelling
from getaway_server.api.auth import Caller, for_anyone, for_gm
from getaway_server.api.bodies import reply
from getaway_server.api.campaign import chapters_in
from getaway_server.api.salvage import if_damaged
from getaway_server.history.logfile import write_log
from getaway_server.scheduling import chunked, paced, run_in_slices
from getaway_server.views.replay import export_view, paged, steps

# Each route reads the head before its first await, so that it cannot run on into commits that a
# spectator delay, set meanwhile, should hold back.


@for_anyone
async def get_steps(caller: Caller) -> Response:
    caller = caller.viewing_as()
    return reply(Steps(await steps(caller.numbers, caller.viewer)))


@for_anyone
async def why(caller: Caller) -> Response:
    caller = caller.viewing_as()
    numbers, query = caller.numbers, caller.request.query_params
    if not (about := query.get("about")):
        raise spelling.FaultError("about", 'name a number, such as "wounds:Van"')
    as_of = caller.moment(spelling.whole(query.get("at", numbers.last), "at", None, None))
    changes = causes(caller.timeline, caller.viewer(as_of), as_of, about)
    return reply(await paged([*numbers.renumber(lines)] for lines in changes))


@for_gm
async def preview_rewind(caller: Caller) -> Response:
    timeline = caller.timeline
    reached = caller.moment(spelling.whole(caller.request.path_params["seq"], "seq", None, None))
    summary = RewindSummary(timeline, reached)
    async for moment, taken_back in paced(timeline.crossed(timeline.head.tip, reached.tip)):
        summary.add(moment, taken_back)
    return reply(summary.preview)


@for_gm
async def preview_amend(caller: Caller) -> Response:
    asked = await caller.body(Amendment)
    trial_dice = FairDice(SystemRandom())
    fix = await run_in_slices(
        amend(caller.timeline, asked.at, asked.offer, asked.values, trial_dice)
    )
    return reply(fix.preview)


@for_anyone
async def get_recap(caller: Caller) -> Response:
    """Give everybody the spectators' story, since a recap is made to be posted."""
    aired = caller.viewing_as().room.visibility.perspective("spectator")
    timeline, head, query = aired.timeline, aired.timeline.head, caller.request.query_params
    part = next((part for part in ("scene", "session") if part in query), None)
    chapters = await chapters_in(timeline, part, query[part]) if part else []
    pieces = recap(timeline, head, released=aired.released, chapters=chapters)
    return _stream(map(str.encode, pieces), "text/markdown")


async def _export_good_part(request: Request, good: Timeline) -> Response | None:
    """Export only if `?at=` names a good commit, so that nobody takes a part for the whole."""
    asked = "at" in request.query_params and "as" not in request.query_params
    return _export_log(request, good) if asked else None


def _export_log(request: Request, timeline: Timeline) -> Response:
    at = spelling.whole(request.query_params.get("at", timeline.head.seq), "at", None, None)
    check_seq(timeline, at)
    return _stream(write_log(timeline, timeline[at]), "application/x-ndjson")


@if_damaged(_export_good_part)
@for_anyone
async def export(caller: Caller) -> Response:
    caller = caller.viewing_as()
    timeline = caller.timeline
    if caller.identity.role == "gm":
        return _export_log(caller.request, timeline)
    return _stream(export_view(timeline, timeline.head, caller.viewer), "application/x-ndjson")


def _stream(pieces: Iterable[bytes], media_type: str) -> Response:
    return StreamingResponse(chunked(pieces), media_type=media_type)


ROUTES: Final = [
    Route("/api/encounters/{encounter}/steps", get_steps),
    Route("/api/encounters/{encounter}/why", why),
    Route("/api/encounters/{encounter}/rewind/{seq}", preview_rewind),
    Route("/api/encounters/{encounter}/amend", preview_amend, methods=["POST"]),
    Route("/api/encounters/{encounter}/recap", get_recap),
    Route("/api/encounters/{encounter}/export", export),
]
