"""Lists the GM's tools: corrections that work in any ruleset, at any moment, and can be undone.

The list is made after every command. A tool that is costly to build therefore comes from a cached
function which is given only the values that the tool depends on.
"""

from functools import lru_cache

from getaway_projections.game import Game
from getaway_projections.stored_form import form_key
from getaway_rules.marks import worded
from getaway_rules.ruleset import Ruleset
from getaway_rules.steps import Offer
from getaway_rules.tools.campaign import campaign_tools
from getaway_rules.tools.cast import cast_tools
from getaway_rules.tools.groups import Groups, with_groups
from getaway_rules.tools.modifiers import remove_tool
from getaway_rules.tools.numbers import number_tools, repair_tool
from getaway_rules.tools.scenes import scene_tools
from getaway_rules.tools.staging import PLANNED_LEAD


def tools(ruleset: Ruleset, game: Game) -> list[Offer]:
    """Return the ruleset's own tools, followed by those that every ruleset has."""
    scene, actors = game.scene, (*game.vehicles.values(), *game.characters.values())
    hidden = tuple(
        [(a.name, worded(game, a.name, PLANNED_LEAD)) for a in actors if a.secrecy == "hidden"]
    )
    names = tuple(game.characters), tuple(game.vehicles)
    groups = tuple([(group, tuple(members)) for group, members in game.groups().items()])
    numbers, cast = _for_cast(ruleset, scene.kind, *names, hidden, groups)
    forms = form_key(scene.settings), form_key(game.options)
    for_scene = scene_tools(ruleset, scene.kind, *forms, scene.outcome is not None)
    repairs = *remove_tool(game), *repair_tool(game)
    campaign = campaign_tools(ruleset, game)
    return [*ruleset.tools(game), *numbers, *repairs, *cast, *for_scene, *campaign]


@lru_cache(maxsize=1024)
def _for_cast(
    ruleset: Ruleset,
    kind: str,
    characters: tuple[str, ...],
    vehicles: tuple[str, ...],
    hidden: tuple[tuple[str, str], ...],
    groups: Groups,
) -> tuple[list[Offer], list[Offer]]:
    numbers = number_tools(ruleset, characters, vehicles)
    cast = cast_tools(ruleset, kind, characters, vehicles, hidden)
    return [with_groups(t, groups) for t in numbers], [with_groups(t, groups) for t in cast]
