"""`getaway join` and `getaway watch`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from getaway_server.cli.common import fail

Link = Annotated[
    str, typer.Argument(help="A GM's, player's or spectator's link.", envvar="GETAWAY_LINK")
]


@contextmanager
def _one_line_errors() -> Iterator[None]:
    from getaway_clients import GetawayError
    from getaway_clients.plain import plain

    try:
        yield
    except GetawayError as error:
        fail(plain(error.message))


def join(
    link: Link,
    name: Annotated[str | None, typer.Option(help="Your name at the table, for a player.")] = None,
) -> None:
    """Play, run or watch an encounter in this terminal."""
    from getaway_clients import terminal  # Textual is slow to load, and only this needs it

    with _one_line_errors():
        terminal.join(link, name)


def watch(
    link: Link,
    json_lines: Annotated[
        bool | None,
        typer.Option("--json/--text", help="JSON Lines, the default for a pipe, or sentences."),
    ] = None,
) -> None:
    """Print an encounter's journal as it happens."""
    from getaway_clients import watch as watcher

    with _one_line_errors():
        watcher.watch(link, json_lines)
