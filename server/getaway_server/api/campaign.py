"""Routes for a campaign: a look at its next scene, and finding one's way in its past."""

from typing import Final

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.wire.campaign import SceneRow, Scenes, SceneSummary, SessionSummary
from getaway_projections.chapters import Chapter, chapters_of
from getaway_projections.journal.highlights import highlights
from getaway_projections.timeline import Timeline
from getaway_rules.campaign.preview import preview
from getaway_rules.fields import fill
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.tools.campaign import LOAD_FIELDS
from getaway_server.api.auth import Caller, for_anyone, for_gm
from getaway_server.api.bodies import read_typed, reply
from getaway_server.scheduling import paced, run_in_slices
from getaway_server.transport.ws_reader import MAX_FRAME

_ENVELOPE: Final = 1024  # bytes of an `act` frame beside its values


@for_gm
async def next_scene(caller: Caller) -> Response:
    scenario, query = await read_typed(caller.request), caller.request.query_params
    await caller.check_again()
    sent = {
        field.name: query.getlist(field.name) if field.type == "names" else query[field.name]
        for field in LOAD_FIELDS
        if field.name in query
    }
    game = caller.room.head.game
    values = fill(LOAD_FIELDS, sent | {"scenario": scenario})
    shown = preview(rulesets()[game.ruleset], game, values)
    if len(msgspec.json.encode(values)) > MAX_FRAME - _ENVELOPE:
        cause = f"a scenario that is loaded at the table can be {MAX_FRAME // 1024} KiB at most"
        raise FaultError("", f"{cause}. Shorten some notes, or leave the party out")
    return reply(shown)


@for_anyone
async def scenes(caller: Caller) -> Response:
    caller = caller.viewing_as()
    rows: dict[int, SceneRow] = {}
    begun: set[int] = set()
    chapters = await run_in_slices(chapters_of(caller.timeline, caller.timeline.head))
    async for chapter in paced(chapters):
        scene, known = chapter.scene, rows.get(chapter.scene.number)
        rows[scene.number] = SceneRow(
            number=scene.number,
            title=chapter.title,
            kind=scene.kind,
            session=known.session if known and scene.number in begun else chapter.session,
            seq=known.seq if known else caller.numbers.number(chapter.first.seq),
            outcome=scene.outcome,
        )
        begun.update([scene.number] * scene.started)
    return reply(Scenes(tuple(rows.values())))


@for_anyone
async def session(caller: Caller) -> Response:
    """Give everybody the same summary, of as much as has reached them."""
    caller = caller.viewing_as()
    timeline, summaries = caller.timeline, []
    chapters = await chapters_in(timeline, "session", caller.request.path_params["number"])
    async for chapter in paced(chapters):
        was, scene = chapter.first.game.scene, chapter.scene
        told = await run_in_slices(highlights(timeline, chapter))
        if told or (scene.started and was.outcome is None) or scene.outcome != was.outcome:
            summaries.append(
                SceneSummary(
                    title=chapter.title, kind=scene.kind, outcome=scene.outcome, highlights=told
                )
            )
    return reply(SessionSummary(session=chapters[0].session, scenes=tuple(summaries)))


async def chapters_in(timeline: Timeline, part: str, typed: str) -> list[Chapter]:
    """Return the chapters of the "session" or the "scene" that has this number."""
    number = spelling.whole(typed, part, None, None)
    found = [
        chapter
        for chapter in await run_in_slices(chapters_of(timeline, timeline.head))
        if (chapter.session if part == "session" else chapter.scene.number) == number
    ]
    if not found:
        raise HTTPException(404, f"This encounter has no {part} {spelling.quote(number)}.")
    return found


ROUTES: Final = [
    Route("/api/encounters/{encounter}/next-scene", next_scene, methods=["POST"]),
    Route("/api/encounters/{encounter}/scenes", scenes),
    Route("/api/encounters/{encounter}/sessions/{number}", session),
]
