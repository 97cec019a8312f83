"""`getaway simulate`: plays a scenario many times on autopilot, and prints the results."""

import secrets
from typing import Annotated

import msgspec
import typer

from getaway_projections.position import Position
from getaway_rules.rehearsal.tally import Tally
from getaway_server.cli.common import ScenarioFile, fail, read_scenario
from getaway_server.rehearsal.workers import CORES, WorkerLostError, endings


def simulate(
    file: ScenarioFile,
    runs: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N")] = 1000,
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="S", help="The same seed gives the same result.", show_default="a new one"
        ),
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=60, metavar="N", help="How many processes share the runs.")
    ] = min(CORES, 8),
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play a scenario many times on autopilot, and show how it tends to go."""
    from rich.console import Console
    from rich.progress import track

    from getaway_server.rehearsal.chart import chart

    position = Position().after(read_scenario(file))
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    tally, aside = Tally(position), Console(stderr=True)
    played = endings(position, runs, seed, workers)
    try:
        for ending in track(
            played, "Rehearsing", runs, console=aside, transient=True, disable=not aside.is_terminal
        ):
            tally.add(ending)
    except WorkerLostError as error:
        fail(str(error))
    finally:
        played.close()
    if as_json:
        report = msgspec.structs.asdict(tally.report())
        typer.echo(msgspec.json.encode(report | {"fates": tally.fates(), "seed": seed}))
        return
    console = Console()
    for part in chart(tally, position.game, seed, console.width):
        console.print(part)
