"""Routes for before the game: rulesets, examples, and checking and opening scenarios."""

from typing import Any, Final

import tomli_w
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.wire.http import CheckedScenario, Example
from getaway_projections.game import Game
from getaway_projections.position import Position
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.scenario.contents import read_party, top_keys
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.loader import open_encounter
from getaway_rules.scenario.saving import scenario_of
from getaway_server.api.auth import Caller, for_gm, for_host
from getaway_server.api.bodies import read_typed, reply
from getaway_server.api.links import created
from getaway_server.catalogue import examples, rulebooks
from getaway_server.node import node_of
from getaway_server.scheduling import yield_to_others


async def list_rulesets(request: Request) -> Response:
    await yield_to_others()  # throttled, since anybody can ask without a key
    return reply(list(rulebooks().values()))


async def get_ruleset(request: Request) -> Response:
    if (rulebook := rulebooks().get(request.path_params["name"])) is None:
        raise HTTPException(404, "There is no such ruleset.")
    await yield_to_others()
    return reply(rulebook)


@for_host
async def list_examples(request: Request) -> Response:
    listed = [
        Example(name, scenario["ruleset"], scenario["title"], scenario["scene"]["kind"])
        for name, scenario in examples().items()
    ]
    return reply(listed)


@for_host
async def get_example(request: Request) -> Response:
    return reply(_example(request.path_params["name"]))


def _example(name: object) -> dict[str, Any]:
    return examples()[spelling.one_of(name, list(examples()), "example", "an example")]


async def read_scenario(request: Request) -> object:
    """Return the scenario in the body, or the example that the body names."""
    typed = await read_typed(request)
    return (
        _example(typed["example"]) if isinstance(typed, dict) and [*typed] == ["example"] else typed
    )


@for_host
async def create(request: Request) -> Response:
    events = open_encounter(await read_scenario(request))
    return await created(request, await node_of(request).open_encounter(events))


@for_host
async def check(request: Request) -> Response:
    typed = await read_scenario(request)
    draft = spelling.yes_or_no(request.query_params.get("draft", False), "draft")
    game = Position().after(open_encounter(typed, draft=draft)).game
    party = read_party(top_keys(typed, Faults()))
    return _tidied(game, scenario_of(game) | ({"party": party} if party else {}))


@for_gm
async def get_scenario(caller: Caller) -> Response:
    with_harm = spelling.yes_or_no(caller.request.query_params.get("harm", True), "harm")
    head = caller.room.head
    game = replace(head.game, title=head.roster.title or head.game.title)
    return _tidied(game, scenario_of(game, with_harm=with_harm))


def _tidied(game: Game, scenario: dict[str, Any]) -> Response:
    ruleset = rulesets()[game.ruleset]
    abilities = {name: rows for name in game.characters if (rows := ruleset.abilities(game, name))}
    return reply(CheckedScenario(scenario, tomli_w.dumps(scenario), abilities))


ROUTES: Final = [
    Route("/api/rulesets", list_rulesets),
    Route("/api/rulesets/{name}", get_ruleset),
    Route("/api/examples", list_examples),
    Route("/api/examples/{name}", get_example),
    Route("/api/encounters", create, methods=["POST"]),
    Route("/api/scenarios/check", check, methods=["POST"]),
    Route("/api/encounters/{encounter}/scenario", get_scenario),
]
