"""Ten times the actors, the tables or the log must cost no more than ten times as much."""

from functools import partial

from benchmarks import logs, report, rig, sockets
from benchmarks.tables import COST, TABLES, TO_THE_GM, at_a_pace, chases, measure
from getaway_events.stores.redis import RedisStore
from getaway_server.catalogue import examples

OPENING = "CPU ms to open one"


def multiplied(scenario, times):
    """With further copies of the whole cast, under numbered names."""

    def copy(actor, mark):
        names = {key: actor[key] + mark for key in ("name", "driver") if key in actor}
        if "passengers" in actor:
            names["passengers"] = [name + mark for name in actor["passengers"]]
        return actor | names

    marks = ["", *(f" {number + 1}" for number in range(1, times))]
    return scenario | {
        kind: [copy(actor, mark) for mark in marks for actor in scenario[kind]]
        for kind in ("vehicles", "characters")
    }


async def _crowded(times, server):
    return await server.process.create(multiplied(examples()["ring-road"], times))


async def _aged(commits, server):
    store = await RedisStore.open(server.redis.url)
    made = await logs.stored(store, commits)
    await store.close()
    return made


async def _compare(what, repeats, usual, tenfold, *, work=1, cost=COST):
    """`work` is how many times as many commands the tenfold case stands for."""
    report.heading(f"Ten times the {what}")
    runs = {name: [] for name, _ in (usual, tenfold)}
    for _ in range(repeats):
        for name, run in usual, tenfold:
            runs[name].append(await run())
    report.table(runs)
    ratios = [ratio * work for ratio in report.ratios(runs, *reversed(runs), cost)]
    report.target(f"times the CPU, for ten times the {what}", ratios, most=10)


async def actors(repeats):
    def case(times):
        return f"{12 * times} actors", lambda: measure(chases(20, partial(_crowded, times)), 50)

    await _compare("actors", repeats, case(1), case(10))


async def large_cast(repeats):
    report.heading("84 actors")
    runs = [await measure(chases(20, partial(_crowded, 7)), 100) for _ in range(repeats)]
    report.table({"Getaway": runs})
    report.target("KB to the GM for a move among 84 actors", [r[TO_THE_GM] for r in runs], most=15)


async def tables(repeats):
    def case(count):
        return f"{count:,} tables", lambda: measure(chases(count), 12, warm_up=3)

    await _compare("tables", repeats, case(TABLES), case(10 * TABLES), work=10)


async def tables_at_a_pace(repeats):
    """A command every 15 seconds at each, so both cases run their timers for as long."""

    def case(count):
        pace = partial(at_a_pace, seconds=15)
        return f"{count:,} tables", lambda: measure(chases(count), 2, pace, warm_up=3)

    await _compare("tables, at a pace", repeats, case(TABLES), case(10 * TABLES), work=10)


async def log(repeats):
    def case(commits):
        return f"{commits:,} commits", lambda: measure(chases(10, partial(_aged, commits)), 100)

    await _compare("log", repeats, case(1000), case(10_000))


async def _open(commits, count):
    """On a new node, and as many commits in all, so that each case pays for the same memory."""
    with rig.getaway() as server:
        made = [await _aged(commits, server) for _ in range(count)]
        with rig.metered(server) as cost:
            watching = [await sockets.joined(server.port, each, "gm") for each in made]
        return {OPENING: cost.cpu / len(watching) * 1000, "memory MB": server.kilobytes() / 1000}


async def opening(repeats):
    def case(commits):
        return f"{commits:,} commits", lambda: _open(commits, 100_000 // commits)

    await _compare("log to open", repeats, case(10_000), case(100_000), cost=OPENING)
