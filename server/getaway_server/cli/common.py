"""Holds what several subcommands share: their options, opening the store, and how they fail."""

import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from platformdirs import user_data_path

from getaway_events.event import GameEvent
from getaway_events.log import Store, StoreAwayError, UnsafeStoreError
from getaway_rules.scenario import spelling
from getaway_rules.scenario.faults import listed
from getaway_rules.scenario.loader import open_encounter, parse
from getaway_rules.scenario.sections import MAX_SCENARIO
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import RefusedError

Data = Annotated[
    Path | None,
    typer.Option(
        envvar="GETAWAY_DATA",
        metavar="DIR",
        help="The folder that holds the encounters.",
        show_default="your data folder",
    ),
]
RedisUrl = Annotated[
    str | None,
    typer.Option(envvar="GETAWAY_REDIS_URL", metavar="URL", help="Keep the encounters in Redis."),
]
AcceptDataLoss = Annotated[
    bool,
    typer.Option(
        "--accept-data-loss",
        envvar="GETAWAY_ACCEPT_DATA_LOSS",
        help="Use a Redis that could lose a roll.",
    ),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, not to the terminal."),
]
ScenarioFile = Annotated[Path, typer.Argument(metavar="FILE", help="A scenario, in TOML or JSON.")]


def fail(cause: str) -> NoReturn:
    typer.echo(spelling.printable(cause), err=True)
    raise typer.Exit(1)


def write_out(pieces: Iterable[bytes], output: Path | None) -> None:
    if output is None:
        sys.stdout.buffer.writelines(pieces)
        return
    try:
        with output.expanduser().open("wb") as file:
            file.writelines(pieces)
    except OSError as error:
        fail(f"{output}: {error.strerror}")


@asynccontextmanager
async def opened_store(
    data: Path | None, redis_url: str | None, accept_data_loss: bool
) -> AsyncIterator[Store]:
    if data and redis_url:
        fail("Give either --data or --redis-url, not both.")
    try:
        store = await _open(data, redis_url, accept_data_loss)
        try:
            yield store
        finally:
            await store.close()
    except (StoreAwayError, UnsafeStoreError) as error:
        fail(str(error))


async def _open(data: Path | None, redis_url: str | None, accept_data_loss: bool) -> Store:
    if redis_url:
        from getaway_events.stores.redis import RedisStore

        return await RedisStore.open(redis_url, accept_risk=accept_data_loss)
    from getaway_events.stores.sqlite import SqliteStore

    return await SqliteStore.open((data or user_data_path("getaway", False)).expanduser())


def read_scenario(file: Path) -> list[GameEvent]:
    try:
        with file.open("rb") as opened:
            source = opened.read(MAX_SCENARIO + 1)
        return open_encounter(parse(source, "json" if file.suffix.lower() == ".json" else "toml"))
    except OSError as error:
        fail(f"{file}: {error.strerror}")
    except FaultError as error:
        shown, more = listed(error)
        lines = [*shown, *[f"there are more faults than these {len(shown)}"] * more]
        fail("\n".join(f"{file}: {line}" for line in lines))
    except RefusedError as fault:
        fail(f"{file}: {fault}")
