"""`getaway check`: whether a scenario file is ready to play."""

import typer

from getaway_projections.journal.rolls import count
from getaway_projections.position import Position
from getaway_rules.rulesets import rulesets
from getaway_server.cli.common import ScenarioFile, read_scenario


def check(file: ScenarioFile) -> None:
    """Check a scenario file, and list its faults, each with its place and cause."""
    game = Position().after(read_scenario(file)).game
    ruleset = rulesets()[game.ruleset]
    typer.echo(
        f"{game.title} is ready to play: {ruleset.title}, {ruleset.scene(game).label.lower()}, "
        f"{count(len(game.characters), 'character')} and {count(len(game.vehicles), 'vehicle')}."
    )
    for name in game.characters:
        rows = ruleset.abilities(game, name)
        for row in rows:
            if row.doubt:
                typer.echo(f'{name}: check "{row.printed}". {row.doubt}')
        if unknown := [row.printed for row in rows if row.status == "unknown" and not row.doubt]:
            typer.echo(f"{name}: not known, and so left to the table: {'; '.join(unknown)}.")
