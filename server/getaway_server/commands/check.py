"""`getaway check` and `getaway odds`: questions that need no server."""

from typing import Annotated

import msgspec
import typer

from getaway_projections.journal.rolls import count
from getaway_projections.position import Position
from getaway_rules.engine.free_rolls import read_notation
from getaway_rules.rulesets import rulesets
from getaway_rules.steps import RefusedError
from getaway_server.commands.common import ScenarioFile, fail, read_scenario


def check(file: ScenarioFile) -> None:
    """Check a scenario file, and name the place and cause of any fault."""
    game = Position().after(read_scenario(file)).game
    ruleset = rulesets()[game.ruleset]
    typer.echo(
        f"{game.title} is ready to play: {ruleset.title}, {ruleset.scene(game).label.lower()}, "
        f"{count(len(game.characters), 'character')} and {count(len(game.vehicles), 'vehicle')}."
    )


def odds(
    roll: Annotated[
        list[str],
        typer.Argument(
            metavar="ROLL", help="s8+2 (a Wild Card), e6-1 (an Extra), p7 (a pool), 3d6."
        ),
    ],
    target: Annotated[
        int | None, typer.Option(min=-100, max=1000, show_default="4, or 1 hit for a pool")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Give the exact odds of a roll."""
    try:
        chances = read_notation("".join(roll)).odds(target)
    except RefusedError as refusal:
        fail(str(refusal))
    if as_json:
        typer.echo(msgspec.json.encode(chances))
        return
    for name, chance in msgspec.to_builtins(chances).items():
        typer.echo(f"{name.replace('_', ' ').capitalize():<17}{chance:8.2%}")
