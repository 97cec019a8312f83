"""One chase before a crowd: what a frame costs to deliver, and what a silent socket costs."""

import asyncio
from collections import Counter
from contextlib import contextmanager
from functools import partial
from time import perf_counter

import msgspec

from benchmarks import report, rig, sockets
from benchmarks.players import Chase

RATE = "deliveries per CPU second"
MEMORY = "KB a socket"
_DELIVERIES = 200_000  # in a run, after a fifth as many to warm up
_IDLE = 10_000
_SOCKET_IO = {"Node socket.io": "socket-io.js", "python-socketio": "python_socketio.py"}
_BARE = "Bare writes"


class Crowd:
    """Checks that every socket gets every frame, byte for byte, and notes when."""

    def __init__(self, server, members):
        self.members, self.waits = members, []
        self._server, self._heard, self._all_in = server, [], asyncio.Event()
        for member in members:
            member.hear = self._hear

    @classmethod
    async def gather(cls, server, join, size):
        empty = server.kilobytes()
        crowd = cls(server, await sockets.many(join, size))
        crowd.kilobytes = (server.kilobytes() - empty) / size
        return crowd

    def _hear(self, frame):
        self._heard.append((frame, perf_counter()))
        if len(self._heard) == len(self.members):
            self._all_in.set()

    async def gets(self, frame, sent):
        await self._all_in.wait()
        heard, self._heard = self._heard, []
        assert Counter(each for each, _ in heard) == {frame: len(self.members)}
        self.waits += [when - sent for _, when in heard]
        self._all_in.clear()

    async def measure(self, deliver):
        """One frame at a time, so that no server saves by putting two in one write."""
        frames = _DELIVERIES // len(self.members)
        for _ in range(frames // 5):
            await deliver()
        self.waits.clear()
        with rig.metered(self._server) as cost:
            for _ in range(frames):
                await deliver()
        each = 1e6 / len(self.waits)
        figures = {RATE: len(self.waits) / cost.cpu, "CPU µs a delivery": cost.cpu * each}
        figures["of it in the kernel"] = cost.kernel * each
        if self._server.redis:
            figures["Redis's, besides"] = cost.redis * each
        return figures | report.latency(self.waits)


async def _chase(server, size):
    created = await server.process.create("ring-road")
    chase = await Chase.seated(server, created)
    join = partial(sockets.joined, server.port, created, "spectator")
    return chase, await Crowd.gather(server, join, size)


async def _air(chase, crowd):
    """Play on until spectators are sent a frame. Some commands change nothing that they see."""
    aired = len(chase.aired)
    while len(chase.aired) == aired:
        await chase.move()
        await chase.settle(chase.spectator)
    await crowd.gets(chase.aired[-1], chase.sent[chase.seq])


async def _ours(size):
    with rig.getaway() as server:
        chase, crowd = await _chase(server, size)
        await chase.settle()
        chase.aired.clear()
        figures = await crowd.measure(partial(_air, chase, crowd))
        return figures | {MEMORY: crowd.kilobytes}, chase.aired


@contextmanager
def _relay(name):
    """A peer, how to watch it, how to tell it a frame, and how a frame is wrapped for it."""
    with rig.peer(_SOCKET_IO.get(name, "bare.py")) as server:
        if name == _BARE:
            at = partial(partial, sockets.plain, server.port)
            yield server, at("/watch"), at("/tell"), b"%b"
        else:
            join = partial(sockets.socket_io, server.port)
            yield server, join, join, b'42["frame",%b]'


async def _theirs(name, size, frames):
    with _relay(name) as (server, watch, tell, wrapping):
        crowd, teller, left = await Crowd.gather(server, watch, size), await tell(), iter(frames)

        async def deliver():
            frame, sent = wrapping % next(left), perf_counter()
            teller.send(frame)
            await crowd.gets(frame, sent)

        figures = await crowd.measure(deliver)
        return figures if name == _BARE else figures | {MEMORY: crowd.kilobytes}


async def fan_out(size, repeats):
    report.heading(f"A chase to {size:,} spectators")
    runs = {name: [] for name in ("Getaway", *_SOCKET_IO, _BARE)}
    for _ in range(repeats):
        figures, frames = await _ours(size)
        runs["Getaway"].append(figures | {"bytes a frame": sum(map(len, frames)) / len(frames)})
        for name in (*_SOCKET_IO, _BARE):
            runs[name].append(await _theirs(name, size, frames))
    report.table(runs)
    for name, least in zip((*_SOCKET_IO, _BARE), (1.6, 6, None), strict=True):
        ratios = report.ratios(runs, "Getaway", name, RATE)
        report.target(f"times the rate of {name}, at {size:,}", ratios, least=least)


async def _restart():
    with rig.getaway() as server:
        chase, crowd = await _chase(server, _IDLE)
        await chase.settle()
        for _ in range(5):
            await _air(chase, crowd)
        killed = perf_counter()
        server.process.restart()
        join = partial(sockets.joined, server.port, chase.created, "spectator")
        members = await sockets.many(join, _IDLE)
        seconds = perf_counter() - killed
        [snapshot] = {member.snapshot for member in members}
        assert msgspec.json.decode(snapshot)["seq"] == chase.seen[chase.spectator]
        again = rig.Server(server.port, server.process.process.pid)
        chase = await Chase.seated(again, chase.created, seats=0)
        await _air(chase, Crowd(again, members))
        return {MEMORY: crowd.kilobytes, "seconds from kill -9 until all are in step": seconds}


async def idle(repeats):
    report.heading(f"{_IDLE:,} idle spectators")
    runs = {name: [] for name in ("Getaway", *_SOCKET_IO)}
    for _ in range(repeats):
        runs["Getaway"].append(await _restart())
        for name in _SOCKET_IO:
            with _relay(name) as (server, watch, _, _):
                runs[name].append({MEMORY: (await Crowd.gather(server, watch, _IDLE)).kilobytes})
    report.table(runs)
    report.target("KB for each spectator", [run[MEMORY] for run in runs["Getaway"]], most=20)
