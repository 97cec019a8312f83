"""How long a table waits for its commands while another on its node does its worst."""

import asyncio
from contextlib import suppress
from itertools import count
from statistics import median

import msgspec

from benchmarks import report, rig, sockets
from benchmarks.players import Chase
from benchmarks.scaling import multiplied
from getaway_server.catalogue import examples

_MOVES = 100  # of the quiet table, 30 ms apart
_CROWD = 50  # sockets or requests at once


async def _nothing(server):
    await asyncio.Event().wait()


async def _flat_out(server, scenario="ring-road"):
    """The GM plays everybody, since a seat's allowance would soon run out."""
    table = await Chase.seated(server, await server.process.create(scenario), seats=0)
    while True:
        await table.move()


def _largest(server):
    return _flat_out(server, multiplied(examples()["ring-road"], 16))


async def _fixes(server):
    table = await Chase.seated(server, await server.process.create("ring-road"))
    for _ in range(50):
        await table.move()
    gm = await sockets.joined(server.port, table.created, "gm")
    for socket in table.sockets:
        socket.hear = lambda _: None
    fix = {"type": "amend", "at": table.start, "offer": "gm/narrate//", "values": {"text": "Rain"}}
    seen = table.seq
    for number in count():
        for command in fix, {"type": "undo"}:
            gm.send(msgspec.json.encode(command | {"id": f"{number} {seen}", "seen": seen}))
            seen = msgspec.json.decode(await gm.receive(b'{"type":"accepted"'))["seq"]


async def _frames(server):
    """Each socket sends 100 long lines of chat at a time, far past its allowance."""
    made, numbers = await server.process.create("ring-road"), count()

    async def shout():
        socket = await sockets.joined(server.port, made, "player", name="Loud")
        while True:
            for number in (next(numbers) for _ in range(100)):
                socket.send(b'{"type":"chat","id":"%d","text":"%s"}' % (number, b"a" * 2000))
            for _ in range(100):
                await socket.receive((b'{"type":"accepted"', b'{"type":"rejected"'))

    await asyncio.gather(*(shout() for _ in range(_CROWD)))


async def _pings(server):
    """With no token, and again whenever the socket is cut off."""

    async def pester():
        while True:
            socket = await sockets.plain(server.port, "/ws/none")
            socket.transport.write((b"\x89\x80" + bytes(4)) * 50_000)
            with suppress(ConnectionError):
                await socket.receive()

    await asyncio.gather(*(pester() for _ in range(_CROWD)))


async def _arrivals(server):
    made = await server.process.create("ring-road")

    async def come_and_go():
        while True:
            (await sockets.joined(server.port, made, "spectator")).transport.abort()

    await asyncio.gather(*(come_and_go() for _ in range(_CROWD)))


async def _requests(server):
    made = await server.process.create("ring-road")
    seek = f"GET /api/encounters/{made.id}/at/1 HTTP/1.1\r\nHost: a\r\n"
    seek += f"Authorization: Bearer {made.tokens['gm']}\r\nConnection: close\r\n\r\n"

    async def ask():
        while True:
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            writer.write(seek.encode())
            assert (await reader.read()).startswith(b"HTTP/1.1 200")
            writer.close()

    await asyncio.gather(*(ask() for _ in range(_CROWD)))


_FLOODS = {
    "Nothing": _nothing,
    "Plays flat out": _flat_out,
    "Plays flat out, with 192 actors": _largest,
    "Fixes the past and undoes it, over and over": _fixes,
    f"Floods the chat from {_CROWD} seats": _frames,
    f"Floods {_CROWD} sockets with pings": _pings,
    f"Has spectators come and go, {_CROWD} at a time": _arrivals,
    f"Seeks in its replay, {_CROWD} at a time": _requests,
}


async def _beside(flood):
    with rig.getaway() as server:
        table = await Chase.seated(server, await server.process.create("ring-road"))
        flooding = asyncio.create_task(flood(server))
        try:
            await asyncio.sleep(1)
            for _ in range(_MOVES):
                await table.move()
                await asyncio.sleep(0.03)
            await table.settle()
            assert not flooding.done(), flooding.exception()
        finally:
            flooding.cancel()
            await asyncio.wait([flooding])
    return {"p50 ms": median(table.waits) * 1000, "longest ms": max(table.waits) * 1000}


async def neighbours(repeats):
    report.heading("A table's waits, by what another table on its node does")
    report.table(
        {what: [await _beside(flood) for _ in range(repeats)] for what, flood in _FLOODS.items()}
    )
