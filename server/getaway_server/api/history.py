"""Routes that tell of an encounter's past, or of what changing it would do."""

from collections.abc import Iterable
from random import SystemRandom
from typing import Final

from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from getaway_events.wire.http import Amendment, Steps
from getaway_projections.journal.causes import causes
from getaway_projections.journal.recap import recap
from getaway_projections.journal.rewind_preview import RewindSummary
from getaway_rules.engine.randomness import FairDice
from getaway_rules.history.amend import amend
from getaway_rules.scenario import spelling
from getaway_server.api.bodies import reply
from getaway_server.api.door import Visit, for_anyone, for_gm
from getaway_server.history.logfile import write_log
from getaway_server.history.pacing import chunked, finished, paced
from getaway_server.history.replay import export_view, paged, steps

# Each route takes the head before it first waits: a delay that begins meanwhile must still hold.


@for_anyone
async def get_steps(visit: Visit) -> Response:
    visit = visit.borrowing_eyes()
    return reply(Steps(await steps(visit.timeline, visit.viewer)))


@for_anyone
async def why(visit: Visit) -> Response:
    visit = visit.borrowing_eyes()
    timeline, query = visit.timeline, visit.request.query_params
    if not (about := query.get("about")):
        raise spelling.FaultError("about", 'name a number, such as "wounds:Van"')
    as_of = visit.moment(spelling.whole(query.get("at", timeline.head.seq), "at", None, None))
    return reply(await paged(causes(timeline, visit.viewer(as_of), as_of, about)))


@for_gm
async def preview_rewind(visit: Visit) -> Response:
    timeline = visit.timeline
    reached = visit.moment(spelling.whole(visit.request.path_params["seq"], "seq", None, None))
    summary = RewindSummary(timeline, reached)
    async for moment, taken_back in paced(timeline.crossed(timeline.head.tip, reached.tip)):
        summary.add(moment, taken_back)
    return reply(summary.preview)


@for_gm
async def preview_amend(visit: Visit) -> Response:
    asked = await visit.body(Amendment)
    trial_dice = FairDice(SystemRandom())
    fix = await finished(amend(visit.timeline, asked.at, asked.offer, asked.values, trial_dice))
    return reply(fix.preview)


@for_anyone
async def get_recap(visit: Visit) -> Response:
    visit = visit.borrowing_eyes()
    pieces = recap(visit.timeline, visit.timeline.head, released=visit.released)
    return _stream(map(str.encode, pieces), "text/markdown")


@for_anyone
async def export(visit: Visit) -> Response:
    visit = visit.borrowing_eyes()
    timeline = visit.timeline
    if visit.badge.role == "gm":
        return _stream(write_log(timeline, timeline.head), "application/x-ndjson")
    return _stream(export_view(timeline, timeline.head, visit.viewer), "application/x-ndjson")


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
