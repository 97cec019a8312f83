"""Writes a game as a scenario, and keeps a game small enough for that to load again."""

from typing import Any, Final

import msgspec
import tomli_w

from getaway_projections.game import Game
from getaway_projections.panels import sheets_panel
from getaway_projections.viewer import GM
from getaway_rules.effects.definitions import write_ability
from getaway_rules.rulesets import rulesets
from getaway_rules.scenario import spelling
from getaway_rules.scenario.groups import join_groups
from getaway_rules.scenario.lasting import write_harm
from getaway_rules.scenario.sections import MAX_SCENARIO
from getaway_rules.steps import RefusedError

_MOST_GROWTH: Final = 8  # TOML is never this many times as long as the stored JSON


def scenario_of(game: Game, *, with_harm: bool = True) -> dict[str, Any]:
    """Return the cast, scene and options as a scenario file has them."""
    sheets, ruleset = sheets_panel(game, GM), rulesets()[game.ruleset]
    for name in sheets if with_harm else ():
        sheets[name] |= write_harm(ruleset, game, name)
    for name, ride in game.rides.items():
        if sheets[name]["side"] == sheets[ride]["side"]:
            del sheets[name]["side"]
    sheets = join_groups(game, sheets)
    scenario = {
        "title": game.title,
        "ruleset": game.ruleset,
        "scene": {"kind": game.scene.kind, **game.scene.settings},
        "options": game.options,
        **({"abilities": [*map(write_ability, game.abilities)]} if game.abilities else {}),
        **({"powers": [*map(dict, game.powers)]} if game.powers else {}),
        "vehicles": [sheets[name] for name in game.vehicles],
        "characters": [sheets[name] for name in game.characters if name in sheets],
    }
    return dict(spelling.all_printable(scenario))  # An older log can hold invisible characters.


def require_it_fits(game: Game, before: Game) -> None:
    """Refuse a change that makes the saved scenario larger than a file may be."""
    stored = msgspec.json.encode((game.characters, game.vehicles, game.abilities, game.powers))
    if len(stored) * _MOST_GROWTH < MAX_SCENARIO:  # This spares most games the slow writing.
        return
    if (size := _saved_size(game)) > MAX_SCENARIO and size > _saved_size(before):
        raise RefusedError(
            f"The scenario would be larger than {MAX_SCENARIO // 1024**2} MiB, and could not be "
            "loaded once saved. Shorten some notes, or remove somebody."
        )


def _saved_size(game: Game) -> int:
    return len(tomli_w.dumps(scenario_of(game)).encode())
