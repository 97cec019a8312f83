"""Configures and runs uvicorn with Getaway's own protocol classes."""

import asyncio
import signal
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp
from uvicorn.loops.auto import auto_loop_factory

from getaway_server.transport.acceptor import accept_connections
from getaway_server.transport.http_protocol import HttpProtocol
from getaway_server.transport.ws_reader import MAX_FRAME
from getaway_server.transport.ws_writer import WebSocketWriter


def configure(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=HttpProtocol,
        ws=WebSocketWriter,
        ws_max_size=MAX_FRAME,
        ws_per_message_deflate=False,  # sockets share frames, and deflate has state for each socket
        lifespan="on",
        log_config=None,
        log_level="warning",  # lower levels log URLs, in which a client may have put a token
        access_log=False,
        server_header=False,
        reset_contextvars=True,  # otherwise a request inherits the last one's `table_queue`
        backlog=4096,
        timeout_graceful_shutdown=2,
    )


class Server(uvicorn.Server):
    """uvicorn's server, which on Windows' event loop leaves accepting to `acceptor.py`."""

    _acceptors: tuple[asyncio.Task[None], ...] = ()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        for listener in sockets or ():
            # Connections inherit this. Without it, asyncio's own loops hold a small write back
            # until the last is acknowledged, which takes 40 to 200 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not (sockets and isinstance(asyncio.get_running_loop(), BaseProactorEventLoop)):
            await super().startup(sockets)
            return
        await super().startup([])
        for listener in sockets:
            listener.setblocking(False)
            listener.listen(self.config.backlog)
        self._acceptors = tuple(
            asyncio.create_task(accept_connections(listener, self._protocol))
            for listener in sockets
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for acceptor in self._acceptors:
            acceptor.cancel()
        await asyncio.gather(*self._acceptors, return_exceptions=True)
        await super().shutdown(sockets)

    def _protocol(self) -> HttpProtocol:
        return HttpProtocol(self.config, self.server_state, self.lifespan.state)


def make_server(app: ASGIApp) -> Server:
    """Return a server that SIGINT and SIGTERM stop without ending the process.

    uvicorn raises the signal again once it has stopped, which would leave the store unclosed.
    """
    server = Server(configure(app))
    for ending in signal.SIGINT, signal.SIGTERM:
        signal.signal(ending, server.handle_exit)
    return server


def loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    """Return the factory of uvloop's event loop where that is installed, and else asyncio's."""
    return auto_loop_factory()
