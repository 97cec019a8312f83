"""What a long log costs: exits with 1 if a target is missed.

python -m benchmarks.history [--example ring-road] [--store sqlite] [--store redis]

The log is one real chase, played over and over as new scenes, so that all of it is live.
"""

import argparse
import asyncio
import json
import sys
import tempfile
from itertools import chain, cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from getaway_events.commit import FORMAT, Commit, decode_commit, encode_commit
from getaway_events.stores.redis import RedisStore
from getaway_events.stores.sqlite import SqliteStore
from getaway_events.table import Said
from getaway_events.wire.http import Created
from getaway_rules.amend import MAX_REPLAYED, amend
from getaway_server import access
from getaway_server.catalogue import examples
from getaway_server.node import store_new
from getaway_server.room.ledger import load
from tests.support.play import Play
from tests.support.redis_servers import RedisServer
from tests.support.servers import ServerProcess
from tests.support.sockets import joined

SIZES = SHORT, _, LONG = 1_000, 10_000, 100_000
STORES = "sqlite", "redis"
misses = []


def report(what, figures, ratio=None, most=None):
    verdict = "" if ratio is None else f"  x{ratio:.2f}"
    if most:
        verdict += f" ({'within' if ratio <= most else 'MISSES'} x{most})"
        misses.extend([what] * (ratio > most))
    print(f"  {what:<34}{figures}{verdict}", flush=True)


def chase(example):
    """The first of the seeded chases that lasts 100 commits or more, or else the last."""
    for seed in range(100):
        play = Play(examples()[example], seed)
        while play.offers():
            play.take(min(play.offers(), key=lambda offer: (not offer.usual, not offer.passes)))
        if play.seq >= 100:
            break
    return play


def fixing(play):
    at, began = max(1, play.seq - MAX_REPLAYED), perf_counter()
    fix = amend(play.timeline, at, "gm/narrate//", {"text": "Rain"}, play.luck)
    report(
        f"work out a fix of {len(fix.commits)} commits", f"{(perf_counter() - began) * 1000:.0f} ms"
    )


def long_log(played, size):
    """Every size ends at the same point of the chase, so that the screens there are alike."""
    again = [played[0][1:], *played[1:]]
    left = (size - len(played) // 2) % len(played)
    chats = [(Said(None, "Ready?"),)] * left
    events = chain([played[0]], chats, played[1:], islice(cycle(again), size - left - len(played)))
    return [
        encode_commit(
            Commit(format=FORMAT, seq=seq, id=f"{seq:032x}", by="gm", at=seq, events=some)
        )
        for seq, some in enumerate(events, 1)
    ]


async def seconds(work):
    began = perf_counter()
    await work
    return perf_counter() - began


async def read_and_decode(store, encounter):
    after = 0
    while entries := await store.read(encounter, after, 1000):
        after += len([decode_commit(entry.payload) for entry in entries])


async def opening(store, logs):
    """Turn about, and the best of three."""
    each = {}
    for size, made in logs.items():
        runs = [
            (await seconds(read_and_decode(store, made.id)), await seconds(load(store, made.id)))
            for _ in range(3)
        ]
        bare, opened = map(min, zip(*runs, strict=True))
        each[size] = opened / size
        figures = f"{opened * 1000:.0f} ms, bare {bare * 1000:.0f} ms"
        report(f"open {size:,}", figures, opened / bare, 4)
    figures = ", ".join(f"{cost * 1e6:.1f}" for cost in each.values())
    report("open, a commit at each size", f"{figures} µs")


async def longest_wait(other, work):
    """The slowest answer that another table gets to a ping while the work goes on."""
    working, waits = asyncio.ensure_future(seconds(work)), []
    while not working.done():
        waits.append(await seconds(other.drain()))
        await asyncio.sleep(0.002)
    return f"{max(waits) * 1000:.0f} ms at most, over {await working:.1f} s"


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
        for name, work in works.items():
            report(f"another table waits: {name}", await longest_wait(other, work()))


async def turning_time(server, short, long):
    """The two logs take turns, and each figure is the median of 200."""
    random, undos, seeks = Random(0), ([], []), ([], [])
    async with joined(server, short, "gm") as first, joined(server, long, "gm") as second:
        sizes = [len(json.dumps(gm.frames[0])) for gm in (first, second)]
        report("snapshot", f"{sizes[0]:,} and {sizes[1]:,} bytes", sizes[1] / sizes[0], 1.1)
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
    for what, times in (("undo", undos), ("seek", seeks)):
        few, many = map(median, times)
        report(what, f"{few * 1000:.2f} and {many * 1000:.2f} ms", many / few, 3)


async def answered(request):
    (await request).raise_for_status()


async def accepted(command):
    assert (await command)["type"] == "accepted"


async def measure(store, options, played):
    logs = {}
    for size in SIZES:
        encounter = await store_new(store, long_log(played, size))
        secret = (await store.values(encounter))[access.SECRET]
        logs[size] = Created(encounter, {"gm": access.token(secret, access.Badge("gm"))}, {})
    await opening(store, logs)
    await store.close()
    with ServerProcess(*options) as server:
        await turning_time(server, logs[SHORT], logs[LONG])
        server.restart()
        await stalls(server, logs[LONG])


async def main(example, stores):
    play = chase(example)
    played = [play.timeline[seq].commit.events for seq in range(1, play.seq + 1)]
    events = sum(map(len, played)) / len(played)
    print(f"{example}: a chase of {len(played)} commits, with {events:.1f} events a commit")
    fixing(play)
    with tempfile.TemporaryDirectory() as folder:
        if "sqlite" in stores:
            print("SQLite")
            await measure(await SqliteStore.open(Path(folder)), ("--data", folder), played)
        if "redis" in stores:
            print("Redis")
            with RedisServer(Path(folder) / "redis") as redis:
                await measure(await RedisStore.open(redis.url), ("--redis-url", redis.url), played)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--example", default="ring-road", choices=list(examples()))
    parser.add_argument("--store", action="append", choices=STORES)
    chosen = parser.parse_args()
    asyncio.run(main(chosen.example, chosen.store or STORES))
    sys.exit(bool(misses))
