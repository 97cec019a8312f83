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
from getaway_server.access.policy import authorise_offer
from getaway_server.api.auth import Caller, for_anyone
from getaway_server.api.bodies import reply
from getaway_server.views.replay import paged, past_panels


@for_anyone
async def at(caller: Caller) -> Response:
    caller = caller.viewing_as()
    moment = caller.moment(spelling.whole(caller.request.path_params["seq"], "seq", None, None))
    numbers, viewer = caller.numbers, caller.viewer(moment)
    last = await paged(backwards(numbers, viewer, moment))
    panels = past_panels(caller.timeline, moment, viewer)
    return reply(View(numbers.number(moment.seq), panels, last.journal, last.earlier))


@for_anyone
async def journal(caller: Caller) -> Response:
    caller = caller.viewing_as()
    head, typed = caller.timeline.head, caller.request.query_params.get("before")
    before = None if typed is None else spelling.whole(typed, "before", 0, None)
    return reply(await paged(backwards(caller.numbers, caller.viewer(head), head, before)))


@for_anyone
async def preview(caller: Caller) -> Response:
    trial = await caller.body(Trial)
    viewer = caller.viewer(caller.timeline.head)
    authorise_offer(viewer, trial.offer, caller.room.offers)
    return reply(caller.room.offers.preview(viewer, trial.offer, trial.values))


@for_anyone
async def odds(caller: Caller) -> Response:
    """Give an offer's preview and the odds on its fields, so that a form needs one request."""
    trial = await caller.body(Trial)
    viewer = caller.viewer(caller.timeline.head)
    authorise_offer(viewer, trial.offer, caller.room.offers)
    return reply(caller.room.offers.form_odds(viewer, trial.offer, trial.values))


@for_anyone
async def abilities(caller: Caller) -> Response:
    """List what becomes of the abilities of the character `name`, for those who know its sheet."""
    caller = caller.viewing_as()
    head, name = caller.timeline.head, caller.request.query_params.get("name", "")
    viewer, game = caller.viewer(head), head.game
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
