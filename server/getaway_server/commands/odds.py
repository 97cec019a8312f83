"""`getaway odds`: the exact odds of a typed roll."""

from typing import Annotated

import msgspec
import typer

from getaway_rules.engine.free_rolls import read_notation
from getaway_rules.steps import RefusedError
from getaway_server.commands.common import fail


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
