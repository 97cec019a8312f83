"""The GM's last word: tools that work in any ruleset, at any moment, and can be undone."""

from functools import lru_cache

from getaway_projections.game import Game
from getaway_rules.ruleset import Ruleset
from getaway_rules.steps import Offer
from getaway_rules.tools.cast import cast_tools
from getaway_rules.tools.modifiers import remove_tool
from getaway_rules.tools.numbers import number_tools, repair_tool
from getaway_rules.tools.scenes import scene_tools


def tools(ruleset: Ruleset, game: Game) -> list[Offer]:
    actors = (*game.vehicles.values(), *game.characters.values())
    hidden = next((actor.name for actor in actors if actor.secrecy == "hidden"), None)
    names = tuple(game.characters), tuple(game.vehicles)
    numbers, cast = _for_cast(ruleset, game.scene.kind, *names, hidden)
    mending = *remove_tool(game), *repair_tool(game)
    return [*ruleset.tools(game), *numbers, *mending, *cast, *scene_tools(ruleset, game)]


def grounds(ruleset: Ruleset, game: Game) -> object:
    """All that the list of tools follows from. Most commands change none of it."""
    scene = game.scene
    people = [
        (who.name, who.secrecy, who.conditions, who.effects) for who in game.characters.values()
    ]
    stage = scene.kind, scene.settings, scene.outcome, scene.fates, scene.effects, game.options
    return people, game.vehicles, [*game.sides.items()], stage, ruleset.tools_read(game)


@lru_cache(maxsize=1024)  # these change more seldom still
def _for_cast(
    ruleset: Ruleset,
    kind: str,
    characters: tuple[str, ...],
    vehicles: tuple[str, ...],
    hidden: str | None,
) -> tuple[list[Offer], list[Offer]]:
    numbers = number_tools(ruleset, characters, vehicles)
    return [*numbers], [*cast_tools(ruleset, kind, characters, vehicles, hidden)]
