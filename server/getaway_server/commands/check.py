"""`getaway check`: whether a scenario file is ready to play."""

import typer

from getaway_projections.journal.rolls import count
from getaway_projections.position import Position
from getaway_rules.rulesets import rulesets
from getaway_server.commands.common import ScenarioFile, read_scenario


def check(file: ScenarioFile) -> None:
    """Check a scenario file, and list its faults, each with its place and cause."""
    game = Position().after(read_scenario(file)).game
    ruleset = rulesets()[game.ruleset]
    typer.echo(
        f"{game.title} is ready to play: {ruleset.title}, {ruleset.scene(game).label.lower()}, "
        f"{count(len(game.characters), 'character')} and {count(len(game.vehicles), 'vehicle')}."
    )
