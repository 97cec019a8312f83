"""Many tables of six sockets: flat out, and at the pace of people."""

import asyncio
from contextlib import asynccontextmanager
from random import Random
from time import perf_counter

from benchmarks import report, rig, sockets
from benchmarks.players import BoardGame, Chase, Chatter, Echo
from getaway_events.stores.redis.keys import keys_of

TABLES = 200
RATE = "commands per CPU second"
COST = "CPU µs a command"
TO_THE_GM = "of it to the GM"
_WARM_UP = 20  # moves at each table, for Node's compiler and for everybody's caches


def _ring_road(server):
    return server.process.create("ring-road")


@asynccontextmanager
async def chases(count, create=_ring_road, kind=Chase):
    with rig.getaway() as server:
        made = [await create(server) for _ in range(count)]
        tables = await sockets.many(lambda: kind.seated(server, made.pop()), count)
        yield server, tables
        for table in tables:
            stored = server.redis.client.xlen(keys_of(table.created.id).log)
            assert stored == table.seq, f"{table.seq} commands were accepted, and {stored} stored"


@asynccontextmanager
async def matches(count, kind=BoardGame):
    with rig.peer("boardgame-io.js") as server:
        yield server, await sockets.many(lambda: kind.seated(server), count)


@asynccontextmanager
async def _echoes(count):
    with rig.durable_redis() as redis, rig.peer("bare.py", redis) as server:
        yield server, await sockets.many(lambda: Echo.seated(server), count)


async def _flat_out(tables, moves):
    async def play(table):
        for _ in range(moves):
            await table.move()

    await asyncio.gather(*map(play, tables))


async def at_a_pace(tables, moves, seconds=1):
    """A late answer delays only its own table, whose wait then counts from when it was due."""

    async def play(table, first):
        for move in range(moves):
            late = perf_counter() - first - move * seconds
            await asyncio.sleep(-late)
            await table.move()
            table.sent[max(table.sent)] -= max(late, 0)

    random, now = Random(0), perf_counter()
    await asyncio.gather(*(play(table, now + 0.1 + random.random() * seconds) for table in tables))


async def measure(seated, moves, pace=_flat_out, warm_up=_WARM_UP):
    async with seated as (server, tables):
        await _flat_out(tables, warm_up)
        for table in tables:
            await table.settle()
            table.forget()
        with rig.metered(server) as cost:
            await pace(tables, moves)
        await asyncio.gather(*(table.settle() for table in tables))
        waits = [wait for table in tables for wait in table.waits]
        assert len(waits) == moves * len(tables)
        figures = {RATE: len(waits) / cost.cpu, COST: cost.cpu / len(waits) * 1e6}
        figures["of it in the kernel"] = cost.kernel / len(waits) * 1e6
        if server.redis:
            figures["Redis's, besides"] = cost.redis / len(waits) * 1e6
        figures |= report.latency(waits)
        figures["frames a command"] = sum(table.frames for table in tables) / len(waits)
        figures["KB a command"] = sum(table.bytes for table in tables) / len(waits) / 1000
        if sent := sum(table.gm_bytes for table in tables):
            figures[TO_THE_GM] = sent / len(waits) / 1000
        return figures | {"memory MB": server.kilobytes() / 1000}


async def commands(repeats):
    report.heading(f"{TABLES} tables of six sockets, flat out")
    runs = {"Getaway": [], "boardgame.io": [], "Getaway, chat alone": []}
    for _ in range(repeats):
        runs["Getaway"].append(await measure(chases(TABLES), 50))
        runs["boardgame.io"].append(await measure(matches(TABLES), 50))
        runs["Getaway, chat alone"].append(await measure(chases(TABLES, kind=Chatter), 50))
    report.table(runs)
    ours, theirs, chat = runs
    report.target("times boardgame.io's rate", report.ratios(runs, ours, theirs, RATE), least=0.6)
    report.target("KB to the GM for a move", [run[TO_THE_GM] for run in runs[ours]], most=6)
    report.target("times its rate, with chat alone", report.ratios(runs, chat, theirs, RATE))


async def latency(repeats):
    report.heading(f"{TABLES} tables of six sockets, at one command a second each")
    runs = {"Getaway": [], "Echo and append": []}
    for _ in range(repeats):
        runs["Getaway"].append(await measure(chases(TABLES), 15, at_a_pace))
        runs["Echo and append"].append(await measure(_echoes(TABLES), 15, at_a_pace))
    report.table(runs)
    report.target("times the echo's p99", report.ratios(runs, *runs, "p99 ms"), most=10)
