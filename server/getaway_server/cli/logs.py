"""`getaway list`, `export`, `import` and `recap`: they work straight on a store, with no server."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, Final

import msgspec
import typer

from getaway_events.commit import NewerFormatError
from getaway_events.wire.http import Listed
from getaway_projections.journal import recap as recaps
from getaway_projections.timeline import Timeline
from getaway_rules.scenario import spelling
from getaway_rules.steps import RefusedError
from getaway_server.access.visibility import Visibility
from getaway_server.cli.common import (
    AcceptDataLoss,
    Data,
    Output,
    RedisUrl,
    fail,
    opened_store,
    write_out,
)
from getaway_server.history.copies import store_import
from getaway_server.history.listing import list_encounters, listed
from getaway_server.history.logfile import read_log, write_log
from getaway_server.room.damage import DamagedEncounterError
from getaway_server.room.log import load

_USUAL_URL: Final = "http://127.0.0.1:8000"

Encounter = Annotated[str, typer.Argument(metavar="ID", help="As `getaway list` shows it.")]
ServerUrl = Annotated[
    str,
    typer.Option(
        "--public-url", envvar="GETAWAY_PUBLIC_URL", metavar="URL", help="The links' address."
    ),
]


def list_logs(
    data: Data = None,
    redis_url: RedisUrl = None,
    accept_data_loss: AcceptDataLoss = False,
    url: ServerUrl = _USUAL_URL,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the encounters with their GM's links, the last played first."""

    async def run() -> list[Listed]:
        async with opened_store(data, redis_url, accept_data_loss) as store:
            return await list_encounters(store, url.strip().rstrip("/"))

    rows = asyncio.run(run())
    if as_json:
        typer.echo(msgspec.json.encode(rows))
    else:
        typer.echo("\n".join(map(_spell, rows)) or "There are no encounters in this store.")


def import_log(
    file: Annotated[
        typer.FileBinaryRead, typer.Argument(metavar="FILE", help="A GM's export, or - for a pipe.")
    ],
    data: Data = None,
    redis_url: RedisUrl = None,
    accept_data_loss: AcceptDataLoss = False,
    url: ServerUrl = _USUAL_URL,
) -> None:
    """Add an exported encounter to a store, with new links."""

    async def run() -> Listed:
        timeline = await read_log(_chunks(file))
        async with opened_store(data, redis_url, accept_data_loss) as store:
            encounter = await store_import(store, timeline, time.time())
            return await listed(store, encounter, url.strip().rstrip("/"))

    try:
        typer.echo(_spell(asyncio.run(run())))
    except RefusedError as fault:
        fail(str(fault))


def export(
    encounter: Encounter,
    output: Output = None,
    data: Data = None,
    redis_url: RedisUrl = None,
    accept_data_loss: AcceptDataLoss = False,
) -> None:
    """Write an encounter's whole log, secrets included, as JSON Lines."""
    with _good_commits(encounter, data, redis_url, accept_data_loss) as timeline:
        write_out(write_log(timeline, timeline.head), output)


def recap(
    encounter: Encounter,
    output: Output = None,
    data: Data = None,
    redis_url: RedisUrl = None,
    accept_data_loss: AcceptDataLoss = False,
) -> None:
    """Write an encounter's story in Markdown, with no spoilers."""
    with _good_commits(encounter, data, redis_url, accept_data_loss) as timeline:
        visibility = Visibility(timeline)
        while not visibility.airing.air(time.time(), timeline.head.seq):
            pass
        aired = visibility.perspective("spectator")
        pieces = recaps.recap(aired.timeline, aired.timeline.head, released=aired.released)
        write_out(map(str.encode, pieces), output)


@contextmanager
def _good_commits(
    typed: str, data: Path | None, redis_url: str | None, accept_data_loss: bool
) -> Iterator[Timeline]:
    """Yield an encounter's timeline. If it is damaged, yield the good part, and then fail."""
    try:
        timeline = asyncio.run(_load(typed, data, redis_url, accept_data_loss))
    except DamagedEncounterError as damage:
        if not damage.good.head.seq:
            fail(str(damage))
        yield damage.good
        fail(f"{damage} Only that part was written.")
    yield timeline


async def _load(
    typed: str, data: Path | None, redis_url: str | None, accept_data_loss: bool
) -> Timeline:
    async with opened_store(data, redis_url, accept_data_loss) as store:
        if (encounter := spelling.plain(typed)) not in await store.encounters():
            quoted = spelling.quote(typed)
            fail(f"This store has no encounter {quoted}. `getaway list` shows its ids.")
        try:
            return (await load(store, encounter)).timeline
        except NewerFormatError as error:
            fail(f"This encounter cannot be opened: {error}.")


async def _chunks(file: BinaryIO) -> AsyncIterator[bytes]:
    while chunk := file.read(1024**2):
        yield chunk


def _spell(row: Listed) -> str:
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(row.played))
    about = ", ".join(filter(None, (row.ruleset, "archived" if row.archived else "")))
    title = " ".join(spelling.printable(row.title).split())
    return "\n    ".join(
        filter(None, (f"{row.id}  {played}  {title} ({about})", row.link, row.damage))
    )
