"""What a long log costs: to open, to turn time in, and to the other tables on its node."""

import asyncio
import json
from collections import defaultdict
from random import Random
from statistics import median
from time import perf_counter

from benchmarks import logs, report, rig
from getaway_events.commit import decode_commit
from getaway_events.stores.redis import RedisStore
from getaway_events.stores.sqlite import SqliteStore
from getaway_rules.history.amend import MAX_REPLAYED, amend
from getaway_server.room.log import load
from tests.support.play import at_once
from tests.support.servers import ServerProcess
from tests.support.sockets import joined

SIZES = SHORT, _, LONG = 1_000, 10_000, 100_000


def fixing(play):
    at, began = max(1, play.seq - MAX_REPLAYED), perf_counter()
    fix = at_once(amend(play.timeline, at, "gm/narrate//", {"text": "Rain"}, play.randomness))
    milliseconds = (perf_counter() - began) * 1000
    report.target(f"ms to work out a fix of {len(fix.commits)} commits", [milliseconds])


async def seconds(work):
    began = perf_counter()
    await work
    return perf_counter() - began


async def read_and_decode(store, encounter):
    after = 0
    while entries := await store.read(encounter, after, 1000):
        after += len([decode_commit(entry.payload) for entry in entries])


async def opening(store, made, repeats):
    runs = {f"{size:,} commits": [] for size in made}
    for _ in range(repeats):
        for some, (size, log) in zip(runs.values(), made.items(), strict=True):
            bare = await seconds(read_and_decode(store, log.id))
            opened = await seconds(load(store, log.id))
            figures = {"ms to open": opened * 1000, "ms to read and decode": bare * 1000}
            some.append(figures | {"µs a commit": opened / size * 1e6})
    report.table(runs)
    for name, some in runs.items():
        ratios = [run["ms to open"] / run["ms to read and decode"] for run in some]
        report.target(f"times a bare read, to open {name}", ratios, most=4)


async def longest_wait(other, work):
    """The slowest answer that another table gets to a ping while the work goes on."""
    working, waits = asyncio.ensure_future(seconds(work)), []
    while not working.done():
        waits.append(await seconds(other.drain()))
        await asyncio.sleep(0.002)
    return {"seconds": await working, "longest wait of another table, ms": max(waits) * 1000}


async def stalls(server, made):
    path = f"/api/encounters/{made.id}"
    async with (
        joined(server, await server.create("harbour-road"), "gm") as other,
        server.http(made.tokens["gm"]) as gm,
        server.http() as host,
    ):
        export = bytearray()

        async def fetch(http, method, route, keep=None, **options):
            async with http.stream(method, route, timeout=600, **options) as answer:
                async for chunk in answer.raise_for_status().aiter_bytes():
                    (bytearray() if keep is None else keep).extend(chunk)

        async def upload():
            for start in range(0, len(export), 65536):
                yield bytes(export[start : start + 65536])

        works = {
            "idle": lambda: asyncio.sleep(2),
            "opening": lambda: fetch(gm, "GET", f"{path}/at/1"),
            "steps": lambda: fetch(gm, "GET", f"{path}/steps"),
            "recap": lambda: fetch(gm, "GET", f"{path}/recap"),
            "export": lambda: fetch(gm, "GET", f"{path}/export", export),
            "import": lambda: fetch(host, "POST", "/api/encounters/import", content=upload()),
        }
        return {name: await longest_wait(other, work()) for name, work in works.items()}


async def turning_time(server, short, long):
    """The two logs take turns, and each figure is the median of 200."""
    random, undos, seeks = Random(0), ([], []), ([], [])
    async with joined(server, short, "gm") as first, joined(server, long, "gm") as second:
        sizes = [len(json.dumps(gm.frames[0])) for gm in (first, second)]
        async with server.http(short.tokens["gm"]) as one, server.http(long.tokens["gm"]) as two:
            tables = (short, SHORT, first, one), (long, LONG, second, two)
            for _ in range(200):
                for n, (made, size, _, http) in enumerate(tables):
                    route = f"/api/encounters/{made.id}/at/{random.randint(1, size)}"
                    seeks[n].append(await seconds(answered(http.get(route))))
            for _ in range(200):
                for n, (_, _, gm, _) in enumerate(tables):
                    undos[n].append(await seconds(accepted(gm.command("undo"))))
                    await accepted(gm.command("redo"))
    runs = {
        f"{size:,} commits": [
            {"undo ms": median(undo) * 1000, "seek ms": median(seek) * 1000, "snapshot bytes": sent}
        ]
        for size, undo, seek, sent in zip((SHORT, LONG), undos, seeks, sizes, strict=True)
    }
    report.table(runs)
    for key, most in ("undo ms", 3), ("seek ms", 3), ("snapshot bytes", 1.1):
        ratios = report.ratios(runs, *reversed(runs), key)
        report.target(f"times the short log's {key}", ratios, most=most)


async def answered(request):
    (await request).raise_for_status()


async def accepted(command):
    assert (await command)["type"] == "accepted"


async def measure(store, options, repeats):
    made = {size: await logs.stored(store, size) for size in SIZES}
    await opening(store, made, repeats)
    await store.close()
    with ServerProcess(*options) as server:
        await turning_time(server, made[SHORT], made[LONG])
        runs = defaultdict(list)
        for _ in range(repeats):
            server.restart()
            for name, figures in (await stalls(server, made[LONG])).items():
                runs[name].append(figures)
    report.table(runs)
    ratios = report.ratios(runs, "import", "opening", "seconds")
    report.target("times opening a log, to import it", ratios, most=2.5)


async def on_redis(repeats):
    report.heading("A long log, on Redis")
    fixing(logs.chase())
    with rig.durable_redis() as redis:
        await measure(await RedisStore.open(redis.url), ("--redis-url", redis.url), repeats)


async def on_sqlite(repeats):
    report.heading("A long log, on SQLite")
    with rig.on_disk() as folder:
        await measure(await SqliteStore.open(folder), ("--data", folder), repeats)
