"""Clients that stop reading or stop sending hold up nobody, and are let go."""

import asyncio
import signal
import subprocess

import pytest

from getaway_server.transport import http_protocol, ws_reader, ws_writer
from tests.support.raw_http import dialled, is_dropped, narrow_socket, request
from tests.support.servers import HOST_KEY, ServerProcess
from tests.support.sockets import bare, joined
from tests.support.waiting import TIMEOUT, until

SHOUT = "\N{POLICE CAR}" * 2000
ENOUGH = 60  # shouts, to fill the buffers of both ends of a connection


async def stalled_spectator(stack, server, made):
    socket = await stack.enter_async_context(bare(server, made.id, sock=narrow_socket(server)))
    await socket.send({"type": "hello", "token": made.tokens["spectator"]})
    await socket.until("snapshot")
    stack.callback(socket.connection.transport.abort)
    socket.connection.transport.pause_reading()
    return socket


async def test_a_stalled_reader_delays_nobody_and_is_dropped(site, server, monkeypatch):
    monkeypatch.setattr(ws_writer, "MAX_BACKLOG", 100_000)
    made = await server.create("ring-road")
    await stalled_spectator(site, server, made)
    [room] = server.node.rooms
    gm, fan = [await site.join(server, made.links[role]) for role in ("gm", "spectator")]
    assert room.broadcaster.presence().spectators == 2
    while room.broadcaster.presence().spectators == 2:
        assert gm.seq < ENOUGH * 10
        await fan.wait_for_seq((await gm.chat(SHOUT)).seq, TIMEOUT)
    await fan.wait_for_seq((await gm.act("start")).seq, TIMEOUT)


async def test_a_reader_that_stalls_short_of_the_limit_goes_with_its_keepalive(site, server):
    made = await server.create("ring-road")
    await stalled_spectator(site, server, made)
    [room] = server.node.rooms
    [[stalled]] = (feed.writers for feed in room.broadcaster._feeds())
    gm = await site.join(server, made.links["gm"])
    while stalled.transport.get_write_buffer_size() < 200_000:
        await gm.chat(SHOUT)
    stalled.keepalive_timeout()
    await until(lambda: not room.broadcaster.presence().spectators)


async def test_pongs_that_are_never_read_do_not_pile_up(site, server, monkeypatch):
    monkeypatch.setattr(ws_writer, "MAX_BACKLOG", 100_000)
    monkeypatch.setattr(ws_reader, "MAX_NON_MESSAGES", 10**9)
    made = await server.create("ring-road")
    transport = (await stalled_spectator(site, server, made)).connection.transport
    [room] = server.node.rooms
    ping = b"\x89\xfd" + bytes(4 + 125)
    for _ in range(200):
        if not transport.is_closing():
            transport.write(ping * 1000)
            await until(lambda: not transport.get_write_buffer_size())
    await until(lambda: not room.broadcaster.presence().spectators)


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET /healthz HTTP/1.1\r\nHost: a",
        request("POST", "/api/encounters", HOST_KEY, length=10_000),
        request("POST", "/api/encounters", "wrong", length=10_000),
    ],
    ids=["nothing", "half a head", "half a body", "half a body that is not wanted"],
)
async def test_a_request_that_drips_is_dropped(server, monkeypatch, caplog, sent):
    monkeypatch.setattr(http_protocol, "TIMEOUT", 0.2)
    async with dialled(server, sent) as (reader, writer):
        dropped = asyncio.create_task(is_dropped(reader))
        while sent and not (await asyncio.wait([dropped], timeout=0.05))[0]:
            writer.write(b"a")
        assert await dropped
    assert not caplog.records


async def test_an_answer_that_is_not_read_is_dropped(site, server, monkeypatch):
    made = await server.create("ring-road")
    gm = await site.join(server, made.links["gm"])
    for _ in range(ENOUGH):
        await gm.chat(SHOUT)
    monkeypatch.setattr(http_protocol, "TIMEOUT", 0.2)
    export = request("GET", f"/api/encounters/{made.id}/export", made.tokens["gm"])
    async with dialled(server, export, limit=100) as (reader, _):
        await reader.readline()
        await until(
            lambda: not any(isinstance(c, http_protocol.HttpProtocol) for c in server.connections)
        )


async def test_a_pipeline_that_is_cut_off_leaves_no_error_in_the_log(site, tmp_path):
    server = site.enter_context(ServerProcess("--data", tmp_path, stderr=subprocess.PIPE))
    async with dialled(server, request("GET", "/healthz", "") * 20) as (reader, _):
        assert b"requests are pipelined" in await reader.read()
    await server.create("ring-road")
    server.process.terminate()
    assert (await asyncio.to_thread(server.process.communicate, timeout=TIMEOUT))[1] == ""


async def test_a_slow_answer_is_waited_for(server, monkeypatch):
    monkeypatch.setattr(http_protocol, "TIMEOUT", 0.1)
    monkeypatch.setattr(server.node.store, "ping", lambda: asyncio.sleep(0.5))
    async with dialled(server, request("GET", "/healthz", "")) as (reader, _):
        assert await reader.readline() == b"HTTP/1.1 200 OK\r\n"


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl+C"])
async def test_stalled_clients_cannot_hold_up_a_clean_shutdown(site, tmp_path, ending):
    server = site.enter_context(ServerProcess("--data", tmp_path, stderr=subprocess.PIPE))
    made = await server.create("ring-road")
    await stalled_spectator(site, server, made)
    await site.enter_async_context(bare(server, made.id))
    gm = await site.enter_async_context(joined(server, made, "gm"))
    for _ in range(ENOUGH):
        await gm.command("chat", text=SHOUT)
    for sent in (
        b"GET /heal",
        request("POST", "/api/encounters", HOST_KEY, length=100),
        request("GET", f"/api/encounters/{made.id}/export", made.tokens["gm"]),
    ):
        reader, _ = await site.enter_async_context(dialled(server, sent, limit=100))
    await reader.readline()

    server.process.send_signal(ending)
    assert (await gm.closed())[0] == 1012
    _, logged = await asyncio.to_thread(server.process.communicate, timeout=TIMEOUT)
    assert (server.process.returncode, logged) == (0, "")
    left = {file.name for file in tmp_path.iterdir()}
    assert left == {"getaway.sqlite3", "getaway.reserve"}  # no write-ahead log, so it was closed
