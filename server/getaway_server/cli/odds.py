"""`getaway odds`: the exact odds of a roll, typed as it is in chat."""

from typing import Annotated

import msgspec
import typer

from getaway_rules.engine.free_rolls import read_request
from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError
from getaway_server.cli.common import fail


def odds(
    roll: Annotated[
        list[str],
        typer.Argument(
            metavar="ROLL",
            help="s8+2 (a Wild Card), e6t5 (an Extra against 5), '2d6!t7' (damage), "
            "p7 (a pool), 3d6.",
        ),
    ],
    target: Annotated[
        int | None, typer.Option(min=-100, max=1000, show_default="4, or 1 hit for a pool")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Give the exact odds of a roll."""
    try:
        notation, comment = read_request(" ".join(roll))
        chances = msgspec.to_builtins(notation.odds(target))
    except RefusedError as refusal:
        fail(str(refusal))
    if comment:
        typer.echo(f"{spelling.quote(comment)} is a comment, and changes nothing.", err=True)
    several = notation.results > 1
    if as_json:
        scope = {"at_least_one_of": notation.results} if several else {}
        typer.echo(msgspec.json.encode(chances | scope))
        return
    if several:
        typer.echo(f"The chance that at least one of the {notation.results} results is a:")
    for name, chance in chances.items():
        typer.echo(f"{name.replace('_', ' ').capitalize():<17}{chance:8.2%}")
