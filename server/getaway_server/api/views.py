"""Routes that show a viewer the encounter as it is, or as it was."""

from typing import Final

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.wire.http import Trial, View
from getaway_projections.journal.pages import backwards
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_server.api.bodies import reply
from getaway_server.api.door import Visit, for_anyone
from getaway_server.history.replay import paged, past_panels


@for_anyone
async def at(visit: Visit) -> Response:
    visit = visit.borrowing_eyes()
    moment = visit.moment(spelling.whole(visit.request.path_params["seq"], "seq", None, None))
    timeline, viewer = visit.timeline, visit.viewer(moment)
    last = await paged(backwards(timeline, viewer, moment))
    return reply(
        View(moment.seq, past_panels(timeline, moment, viewer), last.journal, last.earlier)
    )


@for_anyone
async def journal(visit: Visit) -> Response:
    visit = visit.borrowing_eyes()
    head, typed = visit.timeline.head, visit.request.query_params.get("before")
    before = None if typed is None else spelling.whole(typed, "before", 0, None)
    return reply(await paged(backwards(visit.timeline, visit.viewer(head), head, before)))


@for_anyone
async def preview(visit: Visit) -> Response:
    trial = await visit.body(Trial)
    viewer = visit.viewer(visit.timeline.head)
    return reply(visit.room.menu.preview(viewer, trial.offer, trial.values))


@for_anyone
async def odds(visit: Visit) -> Response:
    """Give an offer's preview and the odds on its fields, so that a form needs one request."""
    trial = await visit.body(Trial)
    viewer = visit.viewer(visit.timeline.head)
    return reply(visit.room.menu.form_odds(viewer, trial.offer, trial.values))


@for_anyone
async def abilities(visit: Visit) -> Response:
    """List what becomes of the abilities of the character `name`, for those who know its sheet."""
    visit = visit.borrowing_eyes()
    head, name = visit.timeline.head, visit.request.query_params.get("name", "")
    viewer, game = visit.viewer(head), head.game
    if name not in game.characters or not viewer.knows(game, name):
        raise HTTPException(404, "You know the sheet of no such character.")
    rows = rulesets()[game.ruleset].abilities(game, name)
    # A doubt can name one of the scenario's own abilities, which may be a secret.
    return reply(rows if viewer.role == "gm" else [replace(row, doubt="") for row in rows])


ROUTES: Final = [
    Route("/api/encounters/{encounter}/abilities", abilities),
    Route("/api/encounters/{encounter}/at/{seq}", at),
    Route("/api/encounters/{encounter}/journal", journal),
    Route("/api/encounters/{encounter}/odds", odds, methods=["POST"]),
    Route("/api/encounters/{encounter}/preview", preview, methods=["POST"]),
]
