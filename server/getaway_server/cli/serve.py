"""`getaway serve`: opens the store and the listening socket, and runs the server."""

import asyncio
import os
import re
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import AsyncExitStack, suppress
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import quote

import typer

from getaway_events.log import Store, StoreDamagedError, StoreFullError
from getaway_server.access.addresses import Addresses, is_local
from getaway_server.cli.common import AcceptDataLoss, Data, RedisUrl, fail, opened_store
from getaway_server.cli.listener import addresses_of, listen
from getaway_server.garbage_collection import collect_garbage


def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(envvar="GETAWAY_PORT", min=0, max=65535)] = 8000,
    host: Annotated[
        str | None,
        typer.Option(
            envvar="GETAWAY_HOST", help="The address to listen on.", show_default="127.0.0.1"
        ),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", envvar="GETAWAY_LAN", help="Let phones on your network in.")
    ] = False,
    share: Annotated[
        bool,
        typer.Option(
            "--share", envvar="GETAWAY_SHARE", help="Let players in from anywhere, by cloudflared."
        ),
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="GETAWAY_PUBLIC_URL", metavar="URL", help="A tunnel's or proxy's address."
        ),
    ] = None,
    data: Data = None,
    redis_url: RedisUrl = None,
    accept_data_loss: AcceptDataLoss = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", envvar="GETAWAY_NO_BROWSER", help="Only print the link.")
    ] = False,
) -> None:
    """Run the server, and open its start page."""
    if host and lan:
        lan = not _overrides(context, "host", "lan")
    if share and public_url:
        share = _overrides(context, "share", "public_url")
    public = _public(public_url) if public_url and not share else None
    _raise_open_file_limit()

    async def run(listener: socket.socket) -> None:
        async with opened_store(data, redis_url, accept_data_loss) as store:
            await _run(store, listener, public, share=share, browser=not no_browser)

    with listen("0.0.0.0" if lan else host or "127.0.0.1", port) as listener:
        from getaway_server.transport.server import loop_factory

        with (
            suppress(KeyboardInterrupt),
            asyncio.Runner(loop_factory=loop_factory()) as runner,
        ):
            runner.run(run(listener))


async def _run(
    store: Store, listener: socket.socket, public: str | None, *, share: bool, browser: bool
) -> None:
    from getaway_server.app import make_app
    from getaway_server.cli.sharing import managed
    from getaway_server.log_setup import start_logging
    from getaway_server.node import Node
    from getaway_server.sharing.tunnel import Tunnel
    from getaway_server.transport.server import make_server

    start_logging()
    given = os.environ.get("GETAWAY_HOST_KEY", "").strip()
    metrics_key = os.environ.get("GETAWAY_METRICS_KEY", "").strip()
    key = given or await _stored_host_key(store)
    in_container = os.environ.get("GETAWAY_IN_CONTAINER") == "1"
    here, addresses = addresses_of(listener, public, in_container=in_container)
    tunnel = None if public else Tunnel(here)
    node = Node(store, key, addresses, metrics_key=metrics_key, tunnel=tunnel)
    link = f"{here}/#{quote(key, safe='')}"
    # Do not print a key that the host set, if the server is exposed and its output goes to a log.
    exposed = public or share or not ip_address(listener.getsockname()[0]).is_loopback
    logged = given and exposed and not sys.stdout.isatty()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(node.rooms.close)
        if tunnel:
            await stack.enter_async_context(managed(tunnel, share=share))
        server = make_server(make_app(node))
        _greet(f"{here}/#$GETAWAY_HOST_KEY" if logged else link, here, node.addresses, share=share)
        if browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        stack.callback(asyncio.create_task(collect_garbage()).cancel)
        await server.serve([listener])


def _greet(link: str, here: str, addresses: Addresses, *, share: bool) -> None:
    typer.echo(f"Getaway is running. This link is yours alone:\n\n    {link}\n")
    if not is_local(reached := addresses.shared(here)):
        typer.echo(f"Players reach it at {reached}, by the link or QR code under Invite.")
    else:
        advice = "That changes once the tunnel is open." if share else addresses.advice
        typer.echo(f"Only this computer can open its links. {advice}")


def _overrides(context: typer.Context, first: str, second: str) -> bool:
    """Return whether the first of two settings that clash wins. An option overrides a variable."""
    if _is_typed(context, first) == _is_typed(context, second):
        fail(f"Give either --{first} or --{second}, not both.".replace("_", "-"))
    return _is_typed(context, first)


def _is_typed(context: typer.Context, option: str) -> bool:
    source = context.get_parameter_source(option)
    return source is not None and source.name == "COMMANDLINE"


async def _stored_host_key(store: Store) -> str:
    """Return the store's host key, or one for this run alone if the store cannot keep it."""
    new = secrets.token_urlsafe(18)
    try:
        return await store.setting("host-key", new)
    except (StoreDamagedError, StoreFullError) as error:
        typer.echo(f"The host key is a new one, and lasts until Getaway stops. {error}", err=True)
        return new


def _public(typed: str) -> str:
    address = typed.strip().lower().rstrip("/")
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", address):
        fail("--public-url takes an address with no path, such as https://chase.example.com")
    return address


def _raise_open_file_limit() -> None:
    """Raise the limit on open files, since the usual 1,024 is too few for a popular stream."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 1 << 20)), hard))
