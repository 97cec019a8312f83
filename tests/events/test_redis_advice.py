"""Getaway's advice is safe on a Redis that holds data, and managed Redis services work."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest

from getaway_events.log import StoreAwayError, UnsafeStoreError
from tests.support.logs import entries, head_at
from tests.support.redis_servers import RedisServer, SentinelSet, free_port, wait_until

MANUAL = (Path(__file__).parents[2] / "docs" / "stores.md").read_text("utf-8")
STOCK = {"appendonly": "no", "appendfsync": "everysec"}
UNSAFE = STOCK | {"no-appendfsync-on-rewrite": "yes", "maxmemory-policy": "allkeys-lru"}
MANAGED = {"user": "default on nopass ~* &* +@all -config"}


def follow(advice, server):
    """Carry out the commands and the wait that `advice` gives, in its order."""
    steps = re.findall(r"CONFIG SET(?: [a-z-]+)+|CONFIG REWRITE|aof_\w+:\w+", advice)
    assert steps
    for step in steps:
        if step.startswith("CONFIG"):
            server.client.execute_command(*step.split())
        else:
            name, value = step.split(":")
            wait_until(lambda name=name, value=value: str(server.client.info()[name]) == value)


@pytest.mark.parametrize("source", ["refusal", "manual"])
async def test_following_the_advice_keeps_what_redis_holds(open_store, tmp_path, source):
    with RedisServer(tmp_path, UNSAFE) as server:
        server.client.set("another-program", "its data")
        bold = await open_store(server.url, accept_risk=True)
        await bold.create("chase", entries(1, 3), {})
        server.client.save()
        with pytest.raises(UnsafeStoreError) as refusal:
            await open_store(server.url)

        follow(str(refusal.value) if source == "refusal" else MANUAL, server)
        server.restart()

        assert server.client.get("another-program") == "its data"
        assert await (await open_store(server.url)).read("chase", 0, 10) == entries(1, 3)


async def test_waits_until_the_first_append_only_file_is_written(open_store, tmp_path):
    with RedisServer(tmp_path, {"appendonly": "no", "rdb-key-save-delay": 30_000_000}) as server:
        server.client.set("another-program", "its data")
        server.client.config_set("appendonly", "yes")
        try:
            with pytest.raises(StoreAwayError, match="first append-only file"):
                await open_store(server.url)
        finally:
            server.client.config_set("appendonly", "no")  # This ends the child that writes it.


async def test_a_managed_redis_that_is_vouched_for_still_waits_for_a_replica(open_store, tmp_path):
    with SentinelSet(tmp_path, replicas=1) as servers:
        primary, [replica] = servers.primary(), servers.replicas()
        primary.client.execute_command("ACL", "SETUSER", "default", "-config|get")
        with pytest.raises(UnsafeStoreError, match="add appendfsync=always to the URL"):
            await open_store(servers.url)
        store = await open_store(f"{servers.url}?appendfsync=always")
        await store.create("chase", entries(1, 1), {})
        replica.kill()
        with pytest.raises(StoreAwayError, match="replica"):
            await store.append("chase", head_at(1), entries(2, 2))


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        (MANAGED | {"appendonly": "no"}, "'appendonly yes'"),
        (MANAGED | {"maxmemory-policy": "allkeys-lru"}, "'maxmemory-policy noeviction'"),
        ({"appendfsync": "everysec"}, "'appendfsync always'"),
    ],
)
async def test_vouching_does_not_overrule_what_redis_shows(open_store, tmp_path, settings, advice):
    with RedisServer(tmp_path, settings) as server, pytest.raises(UnsafeStoreError, match=advice):
        await open_store(f"{server.url}?appendfsync=always")


@asynccontextmanager
async def plain_url_of(server):
    """Relay to a Cluster node and hide its mode, as the proxy of a sharded service does."""

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 20):
                writer.write(data.replace(b"_mode:cluster", b"_kind:cluster"))
        writer.close()

    async def accept(from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(pump(from_client, to_server), pump(from_server, to_client))

    relay = await asyncio.start_server(accept, "127.0.0.1", 0)
    try:
        yield f"redis://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
    finally:
        relay.close()


async def test_a_sharded_redis_behind_a_plain_url_takes_appends_to_many_logs(open_store, tmp_path):
    with RedisServer(tmp_path, {"cluster-enabled": "yes", "cluster-port": free_port()}) as server:
        server.client.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        wait_until(lambda: server.client.set("ready", ""))
        async with plain_url_of(server) as url:
            store, names = await open_store(url), [f"chase-{n}" for n in range(20)]
            await asyncio.gather(*(store.create(name, entries(1, 1), {}) for name in names))
            for seq in 2, 3:
                appends = (store.append(n, head_at(seq - 1), entries(seq, seq)) for n in names)
                assert await asyncio.gather(*appends) == [True] * 20
            assert server.client.info("errorstats")["errorstat_CROSSSLOT"]["count"] == 1
            for name in await store.encounters():
                assert await store.read(name, 0, 10) == entries(1, 3)
                await store.delete(name)
            await store.close()
