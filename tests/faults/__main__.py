"""The long run: `python -m tests.faults`. It ends with 1 if it found a breach."""

import asyncio
import shutil
import tempfile
from pathlib import Path
from typing import Literal

import typer

from tests.faults.storm import storm


def main(
    set_up: Literal["one", "sentinel", "cluster"] = "sentinel",
    seed: int = 1,
    faults: int = 200,
    commands: int = 50_000,
    tables: int = 6,
):
    """Play through two nodes while they and Redis are broken, and check the history."""
    folder = Path(tempfile.mkdtemp(prefix="getaway-faults-"))
    print(f"Redis's and the nodes' logs are in {folder}, and stay there if the run fails.")
    sizes = {"faults": faults, "commands": commands, "tables": tables}
    report = asyncio.run(storm(folder, set_up=set_up, seed=seed, **sizes))
    print(f"\n{report.faults.total():7} faults")
    for name, number in [*sorted(report.faults.items()), *report.counts.items()]:
        print(f"{number:7} {name.replace('_', ' ')}")
    print(f"{len(report.breaches):7} breaches", *report.breaches[:50], sep="\n")
    if report.breaches:
        raise typer.Exit(1)
    shutil.rmtree(folder)


typer.run(main)
