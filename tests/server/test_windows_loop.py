"""The server on the event loop that Windows uses, with errors put into its accepting."""

import asyncio
import errno
import gc
import socket
from urllib.parse import urlsplit

import pytest

from getaway_clients import Client
from getaway_events.stores.sqlite import SqliteStore
from getaway_server.log_setup import LogFilter
from tests.support.proactor import ProactorLoop, windows_error
from tests.support.servers import serving


def play_after(mishap, folder):
    """Let `mishap` spoil one connection, and then play on the same server."""

    def dial(url):
        with socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=60) as doomed:
            assert doomed.recv(1) == b""

    async def play(server):
        async with Client((await server.create("ring-road")).links["gm"]) as gm:
            await gm.act("start")
            assert gm.panels.chase.started

    async def run():
        store = await SqliteStore.open(folder)
        try:
            async with serving(store) as server:
                mishap(asyncio.get_running_loop())
                await asyncio.to_thread(dial, server.url)
                await asyncio.to_thread(asyncio.run, play(server))
        finally:
            await store.close()

    with asyncio.Runner(loop_factory=ProactorLoop) as runner:
        runner.run(run())


@pytest.mark.parametrize(
    ("error", "logged"),
    [
        (lambda: windows_error(64), []),  # the client has reset the connection
        (ConnectionAbortedError, []),
        (lambda: OSError(errno.EMFILE, "Too many open files"), ["WARNING"]),
    ],
)
def test_a_failed_accept_costs_only_that_connection(tmp_path, caplog, error, logged):
    play_after(lambda loop: loop.accept_errors.append(error()), tmp_path)
    gc.collect()  # a task's error is logged when the task is collected
    records = [record for record in caplog.records if record.name != "uvicorn.error"]
    assert [record.levelname for record in filter(LogFilter().filter, records)] == logged


def test_a_connection_that_breaks_while_it_is_set_up_costs_no_other(tmp_path):
    def break_once(loop):
        def broken(connection, *_, **__):
            del loop._make_socket_transport
            connection.shutdown(socket.SHUT_RDWR)
            raise ConnectionResetError

        loop._make_socket_transport = broken

    play_after(break_once, tmp_path)
