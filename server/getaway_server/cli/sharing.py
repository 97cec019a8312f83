"""Opens and closes the tunnel with the server, and tells the terminal how it fares."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from textwrap import fill
from typing import Final

import typer

from getaway_events.wire.sharing import Sharing
from getaway_rules.steps import RefusedError
from getaway_server.cli.common import fail
from getaway_server.sharing.tunnel import Tunnel

_START_SECONDS: Final = 15  # the longest that the server's start waits for the address
_TERMS: Final = (
    "Cloudflare carries the traffic and can read all of it, links and secrets included. It offers "
    "such tunnels for testing only, under its own terms. They take 200 requests at once, which is "
    "enough for a table but not for an audience, and the address is new each time."
)


@asynccontextmanager
async def managed(tunnel: Tunnel, *, share: bool) -> AsyncIterator[None]:
    """Stop the tunnel when the block ends. With `share`, open it before any link is made."""
    tunnel.listeners.append(_Printer())
    try:
        if share:
            try:
                await tunnel.start()
            except RefusedError as refusal:
                fail(str(refusal))
            await tunnel.settle(_START_SECONDS)
        yield
    finally:
        await tunnel.stop()


class _Printer:
    """Prints each change of the tunnel's state."""

    def __init__(self) -> None:
        self._address: str | None = None  # the last one printed

    def __call__(self, sharing: Sharing) -> None:
        if sharing.state == "starting":
            typer.echo(f"Opening a tunnel with cloudflared.\n{fill(_TERMS, 80)}\n")
        elif sharing.state == "down":
            typer.echo(f"Sharing is down: {sharing.problem} Getaway keeps trying.", err=True)
        elif sharing.state == "off":
            typer.echo("Sharing has stopped.")
        else:
            typer.echo(f"Shared at {sharing.address}")
            if self._address not in (None, sharing.address):
                typer.echo("That address is new, so send the players the link under Invite again.")
            self._address = sharing.address
