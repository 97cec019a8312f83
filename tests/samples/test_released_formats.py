"""What a released Getaway stored must open, whole, in every later one.

Each folder here was saved by the release that brought in its format. Never make one anew.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from getaway_clients import Client
from getaway_events.stores.redis import RedisStore
from getaway_events.stores.sqlite import SqliteStore
from getaway_rules.scenario.loader import open_encounter, parse
from tests.support.redis_servers import RedisServer
from tests.support.samples import open_sample
from tests.support.servers import serving

HERE = Path(__file__).parent
RELEASED = (1, 2)


@pytest.fixture(params=[f"format-{version}" for version in RELEASED])
def saved(request):
    return HERE / request.param


def expected(saved, store):
    return json.loads((saved / "expected.json").read_text("utf-8"))[store]


async def check(gm, was):
    """The game is as it was left, every moment opens, and an open question can be answered."""
    panels = gm.panels
    assert gm.outcome == was["outcome"]
    assert msgspec.to_builtins(list(panels.chase.leads)) == was["leads"]
    assert [row.name for row in panels.initiative.order] == was["order"]
    cast = (*panels.vehicles, *panels.characters)
    assert {row.name: row.wounds for row in cast if row.wounds} == was["wounds"]
    assert (await gm.at(2)).panels.table.seats[0].name == "Seat one"
    for seq in range(1, was["seq"] + 1):
        assert (await gm.at(seq)).journal
    assert [offer.action for offer in gm.offers if offer.kind == "play"] == was["asks"]
    await (gm.act(was["asks"][0]) if was["asks"] else gm.undo())


async def check_library(server, saved):
    """Compare the server's library with the saved export of one. Format 1 had no library."""

    def items(export):
        return [(i["kind"], i["ruleset"], i["content"]) for i in json.loads(export)["items"]]

    was = [] if saved.name == "format-1" else items((saved / "library.json").read_bytes())
    assert items(await server.host().export_library()) == was


async def check_store(store, saved, kind):
    encounters = expected(saved, kind)
    async with serving(store) as server:
        await check_library(server, saved)
        for was in encounters.values():
            async with Client(f"{server.url}/play/{was['id']}#{was['seat']}") as player:
                assert player.panels.you.characters == (was["plays"],)
            async with Client(f"{server.url}/gm/{was['id']}#{was['gm']}") as gm:
                assert gm.seq == was["seq"]  # only the GM's counts every commit
                await check(gm, was)
    await store.close()


async def test_a_saved_sqlite_folder_opens_with_its_links(saved, tmp_path):
    shutil.copy(saved / "getaway.sqlite3", tmp_path)
    await check_store(await SqliteStore.open(tmp_path), saved, "sqlite")


async def test_a_saved_redis_opens_with_its_links(saved, tmp_path):
    shutil.copy(saved / "dump.rdb", tmp_path)
    with RedisServer(tmp_path, {"appendonly": "no"}) as redis:  # or it would not read the dump
        store = await RedisStore.open(redis.url, accept_risk=True)
        await check_store(store, saved, "redis")


async def test_saved_exports_import(saved, server):
    for name, was in expected(saved, "sqlite").items():
        async with await open_sample(server, saved / f"{name}.jsonl") as gm:
            await check(gm, was)


def test_saved_scenarios_load(saved):
    files = list(saved.glob("*.toml"))
    assert files
    for file in files:
        assert open_encounter(parse(file.read_bytes(), "toml"))


async def test_a_saved_library_imports(server):
    await server.host().import_library(HERE / "format-2" / "library.json")
    await check_library(server, HERE / "format-2")
