"""`getaway sheet`: prints exported and pasted sheets as the entries of a scenario file."""

import sys
from collections import deque
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import msgspec
import tomli_w
import typer

from getaway_rules.scenario.sheet_import import MAX_SHEET_FILE, SheetImport
from getaway_rules.steps import RefusedError
from getaway_server.cli.common import fail


def sheet(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="An export, or a stat block's text. - is standard input."
        ),
    ],
    ruleset: Annotated[str, typer.Option(metavar="ID", help="Such as steel-horizons.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Read character and vehicle sheets, and print them as entries for a scenario file."""
    try:
        importing = SheetImport(ruleset)
    except RefusedError as refusal:
        fail(str(refusal))
    for file in files:
        _read(importing, file)
    read = importing.sheets
    if as_json:
        typer.echo(msgspec.json.encode(read))
        return
    for section, entries in (("characters", read.characters), ("vehicles", read.vehicles)):
        for entry in entries:
            typer.echo(_as_toml(section, entry).encode(), nl=False)  # TOML is UTF-8 everywhere
    for warning in read.warnings:
        typer.echo(f"warning: {warning}", err=True)


def _read(importing: SheetImport, file: str) -> None:
    shown = "standard input" if file == "-" else file
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as opened:
            deque(importing.read(opened.read(MAX_SHEET_FILE + 1)), maxlen=0)
    except OSError as error:
        fail(f"{shown}: {error.strerror}")
    except RefusedError as refusal:
        fail(f"{shown}: {refusal}")


def _as_toml(section: str, entry: dict[str, Any]) -> str:
    """Write an entry under a `[[section]]` header, which can follow whatever a file ends with.

    Given a list, tomli_w would write short entries inline, as a key of the table before them.
    """
    keys = tomli_w.dumps({section: entry}).partition("\n")[2]
    return f'\n[[{section}]]\n# side = "quarry"  # or "pursuer"\n{keys}'
