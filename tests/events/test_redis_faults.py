"""One Redis that dies, hangs, fills up and forgets."""

import asyncio
import time

import pytest

from getaway_events.log import GLANCE, Entry, StoreAwayError
from getaway_events.stores.redis.address import parse_url
from getaway_events.stores.redis.connection import ANSWER_SECONDS, RedisConnection
from tests.support.logs import Alarm, entries, head_at, once_back
from tests.support.redis_servers import RedisServer, free_port, wait_until


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture
async def store(server, open_store):
    store = await open_store(server.url)
    await store.create("chase", entries(1, 1), {})
    assert await store.append("chase", head_at(1), entries(2, 2))
    return store


def calls(server, command):
    return server.client.info("commandstats").get(f"cmdstat_{command}", {"calls": 0})["calls"]


async def test_an_entry_is_numbered_by_its_seq(server, store):
    assert server.client.xrange("getaway:{chase}:log", "2") == [
        ("2-0", {"key": "gm:2", "commit": '{"seq":2,"events":[]}'})
    ]


async def test_appends_to_many_logs_share_one_call(server, store):
    names = [f"chase-{n}" for n in range(50)]
    await asyncio.gather(*(store.create(name, entries(1, 1), {}) for name in names))
    server.client.config_resetstat()
    assert all(await asyncio.gather(*(store.append(n, head_at(1), entries(2, 2)) for n in names)))
    assert calls(server, "evalsha") == 1


async def test_a_glance_at_a_log_does_not_queue_behind_long_reads(store):
    await store.head("chase")
    long_reads = [asyncio.create_task(store.read("chase", 0, 1000)) for _ in range(5000)]
    await long_reads[0]
    assert await store.read("chase", 1, GLANCE) == entries(2, 2)
    assert not long_reads[-1].done()
    await asyncio.gather(*long_reads)


async def test_what_was_acknowledged_survives_kill_9(server, store):
    server.kill()
    with pytest.raises(StoreAwayError, match="cannot be reached"):
        await store.append("chase", head_at(2), entries(3, 3))
    server.start()
    assert await once_back(lambda: store.read("chase", 0, 10)) == entries(1, 2)
    assert await store.append("chase", head_at(2), entries(3, 3))


async def test_carries_on_when_redis_forgets_the_scripts(server, store):
    server.client.script_flush()
    assert await store.append("chase", head_at(2), entries(3, 3))
    assert await store.read("chase", 0, 10) == entries(1, 3)


async def test_a_write_with_no_answer_is_unknown_and_never_stored_twice(server, store):
    server.pause()
    with pytest.raises(StoreAwayError, match="did not answer in time"):
        await store.append("chase", head_at(2), entries(3, 3))
    server.resume()
    wait_until(lambda: server.client.xlen("getaway:{chase}:log") == 3)
    assert not await store.append("chase", head_at(2), entries(3, 3))
    assert await store.read("chase", 0, 10) == entries(1, 3)


async def test_a_long_queue_for_a_hung_redis_waits_out_one_time_limit(server, store):
    server.client.config_resetstat()
    server.pause()
    replies = await asyncio.gather(*(_refusal(store.head("chase")) for _ in range(500)))
    server.resume()
    assert set(replies) == {f"Redis at 127.0.0.1:{server.port} did not answer in time"}
    assert server.client.info()["total_connections_received"] < 5  # not one for each batch


async def test_a_full_redis_takes_no_write_but_can_be_read_and_cleared(server, store, open_store):
    await store.create("old", entries(1, 1), {})
    server.client.config_set("maxmemory", 1)
    for call in store.append("chase", head_at(2), entries(3, 3)), store.ping():
        with pytest.raises(StoreAwayError, match="out of memory"):
            await call
    latecomer = await open_store(server.url)
    assert await latecomer.setting("key", "kept") == "kept"
    assert await latecomer.values("chase") == {}
    assert await latecomer.read("chase", 0, 10) == entries(1, 2)
    await latecomer.delete("old")
    server.client.config_set("maxmemory", 0)
    assert await store.append("chase", head_at(2), entries(3, 3))


async def test_an_import_that_fills_redis_leaves_nothing(server, store):
    server.client.config_set("maxmemory", server.client.info()["used_memory"] + 5_000_000)
    with pytest.raises(StoreAwayError, match="out of memory"):
        await store.create("import", [Entry(str(n), bytes(5000)) for n in range(3000)], {})
    assert server.client.keys("*import*") == []
    assert await store.encounters() == ["chase"]
    assert await once_back(lambda: store.append("chase", head_at(2), entries(3, 3)))


async def test_is_away_while_redis_is_a_replica(server, store):
    server.client.replicaof("127.0.0.1", free_port())
    with pytest.raises(StoreAwayError, match="read-only replica"):
        await store.append("chase", head_at(2), entries(3, 3))
    server.client.replicaof("NO", "ONE")
    assert await store.append("chase", head_at(2), entries(3, 3))


async def test_is_away_while_redis_loads(server, store):
    server.client.mset({f"ballast-{n}": str(n) * 50 for n in range(2000)})
    server.client.bgrewriteaof()
    wait_until(lambda: not server.client.info()["aof_rewrite_in_progress"])
    server.kill()
    with (server.folder / "redis.conf").open("a") as settings:
        settings.write("key-load-delay 10000\nloading-process-events-interval-bytes 1024\n")
    server.launch()
    await asyncio.to_thread(wait_until, lambda: server.client.info()["loading"])
    assert "still loading" in await _refusal(store.head("chase"))


async def test_stops_writing_to_a_redis_that_comes_back_unsafe(server, store):
    server.client.config_set("appendfsync", "everysec")
    server.client.config_rewrite()
    await asyncio.to_thread(server.restart)
    assert "appendfsync always" in await _refusal(store.append("chase", head_at(2), entries(3, 3)))


async def test_a_node_is_not_woken_by_its_own_writes(server, store, open_store):
    own, others = Alarm(), Alarm()
    store.watch("chase", own)
    await own.rung()
    assert await store.append("chase", head_at(2), entries(3, 3))
    assert calls(server, "spublish") == 0

    other = await open_store(server.url)
    other.watch("chase", others)
    await others.rung()
    assert await store.append("chase", head_at(3), entries(4, 4))
    await others.rung()
    assert await other.append("chase", head_at(4), entries(5, 5))
    await own.rung()
    assert own.rings == 2


async def test_a_watcher_hears_of_what_it_missed_while_cut_off(server, store, open_store):
    other, alarm = await open_store(server.url), Alarm()
    stop = other.watch("chase", alarm)
    await alarm.rung()
    server.client.client_kill_filter(_type="pubsub")
    assert await store.append("chase", head_at(2), entries(3, 3))
    await alarm.follow(other, "chase", 3)
    stop()
    await asyncio.to_thread(wait_until, lambda: not server.client.pubsub_shardchannels())


async def _refusal(call):
    with pytest.raises(StoreAwayError) as refusal:
        await call
    return str(refusal.value)


async def test_a_stall_of_the_nodes_own_is_not_taken_for_one_of_redis(redis_url):
    address = parse_url(redis_url)
    link = RedisConnection(address, address.endpoints[0])
    await link.exchange([("PING",)])
    asyncio.get_running_loop().call_soon(time.sleep, ANSWER_SECONDS)
    assert await link.exchange([("PING",)]) == [b"PONG"]
    await link.disconnect()
