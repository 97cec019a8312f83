"""`getaway library list`, `export` and `import`: they work straight on a store, with no server."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
import typer

from getaway_events.log import Store
from getaway_rules.steps import RefusedError
from getaway_server.cli.common import (
    AcceptDataLoss,
    Data,
    Output,
    RedisUrl,
    fail,
    opened_store,
    write_out,
)
from getaway_server.library import items, library

T = TypeVar("T")

app = typer.Typer(help="Work on the host's library of sheets and scenarios.", no_args_is_help=True)


def _run(
    work: Callable[[Store], Awaitable[T]], data: Path | None, redis_url: str | None, risky: bool
) -> T:
    async def run() -> T:
        async with opened_store(data, redis_url, risky) as store:
            return await work(store)

    try:
        return asyncio.run(run())
    except RefusedError as fault:
        fail(str(fault))


@app.command("list")
def list_items(
    words: Annotated[list[str] | None, typer.Argument(help="Words to search for.")] = None,
    data: Data = None,
    redis_url: RedisUrl = None,
    accept_data_loss: AcceptDataLoss = False,
) -> None:
    """List the library, or the items that hold all of the words."""
    query = " ".join(words or ())
    found = _run(lambda store: library.search(store, query), data, redis_url, accept_data_loss)
    lines = [f"{items.name_of(item)} ({item.kind}, {item.ruleset})" for item in found.items]
    if more := found.total - len(found.items):
        lines.append(f"And {more} more.")
    if found.unreadable:
        lines.append(f"Items that cannot be read: {len(found.unreadable)}.")
    typer.echo("\n".join(lines) or "Nothing was found.")


@app.command()
def export(
    output: Output = None,
    data: Data = None,
    redis_url: RedisUrl = None,
    accept_data_loss: AcceptDataLoss = False,
) -> None:
    """Write the whole library as JSON."""
    file = _run(library.export, data, redis_url, accept_data_loss)
    write_out([msgspec.json.encode(file), b"\n"], output)


@app.command("import")
def import_file(
    file: Annotated[
        typer.FileBinaryRead, typer.Argument(metavar="FILE", help="An export, or - for a pipe.")
    ],
    data: Data = None,
    redis_url: RedisUrl = None,
    accept_data_loss: AcceptDataLoss = False,
) -> None:
    """Add an export to the library. Where a name is taken, both items are kept."""

    async def add(store: Store) -> str:
        given = library.read_file(file.read(library.MAX_FILE + 1))
        saved = await library.save(store, given, "keep-both", time.time())
        return f"Items added: {saved.changed}. There already: {len(given) - saved.changed}."

    typer.echo(_run(add, data, redis_url, accept_data_loss))
