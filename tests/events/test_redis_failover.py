"""Replicas: nothing is acknowledged or shown that a failover could take back."""

import asyncio
from uuid import uuid4

import pytest

from getaway_events.log import Entry, StoreAwayError
from getaway_events.stores.redis import router
from getaway_events.stores.redis.address import Endpoint
from getaway_events.stores.redis.topology import Shard, parse_nodes
from tests.support.logs import Alarm, entries, head_at, once_back
from tests.support.redis_servers import Cluster, SentinelSet, wait_until


async def play_through(fault, open_store, url):
    """One node appends and another follows on wake-ups alone, with `fault` in the middle."""
    north, south, alarm = await open_store(url), await open_store(url), Alarm()
    await north.create("chase", entries(1, 1), {"gm": "token"})
    south.watch("chase", alarm)
    for seq in range(2, 30):
        if seq == 15:
            await asyncio.to_thread(fault)
        # False means that an earlier, unanswered try got through; the last lines check that.
        await once_back(lambda n=seq: north.append("chase", head_at(n - 1), entries(n, n)))
    await alarm.follow(south, "chase", 29)
    assert await once_back(lambda: south.read("chase", 0, 99)) == entries(1, 29)
    assert await once_back(lambda: south.values("chase")) == {"gm": "token"}


async def test_play_goes_on_when_sentinel_replaces_the_primary(open_store, tmp_path):
    with SentinelSet(tmp_path, replicas=2, sentinels=3) as servers:

        def fault():
            servers.primary().kill()
            servers.sentinels[0].kill()

        await play_through(fault, open_store, servers.url)


async def test_a_switch_of_primary_under_load_loses_nothing_acknowledged(open_store, tmp_path):
    """For a moment the old primary lives on, and one of the replicas still follows it."""
    with SentinelSet(tmp_path, replicas=2) as servers:
        store, old, acknowledged = await open_store(servers.url), servers.primary(), set()
        await store.create("chase", entries(1, 1), {})

        async def append_one():
            entry = Entry(uuid4().hex, b"")
            if await store.append("chase", await store.head("chase"), [entry]):
                acknowledged.add(entry)

        def switch():
            wait_until(lambda: servers.sentinels[0].client.sentinel_failover(servers.NAME))
            wait_until(lambda: not old.client.info()["connected_slaves"])

        switching = asyncio.create_task(asyncio.to_thread(switch))
        while not switching.done():
            await once_back(append_one)
        await switching
        await once_back(append_one)
        assert acknowledged <= set(await once_back(lambda: store.read("chase", 0, 10**6)))


async def test_a_replica_that_has_lost_its_link_is_waited_for_since_it_could_be_promoted(
    open_store, tmp_path
):
    """So it looks when a primary comes back in the middle of its own failover."""
    with SentinelSet(tmp_path, replicas=2) as servers:
        await (await open_store(servers.url)).create("chase", entries(1, 1), {})
        stray, sentinel = servers.replicas()[0].client, servers.sentinels[0]
        sentinel.client.execute_command("SENTINEL", "DEBUG", "info-period", 100)
        stray.config_set("masterauth", "wrong")
        stray.client_kill_filter(_type="master")
        wait_until(lambda: not servers.knows_everyone(sentinel))
        store = await open_store(servers.url)
        with pytest.raises(StoreAwayError, match="no answer from a replica"):
            await store.append("chase", head_at(1), entries(2, 2))
        stray.config_set("masterauth", "")
        await once_back(lambda: store.append("chase", head_at(1), entries(2, 2)))
        assert await once_back(lambda: store.read("chase", 0, 10)) == entries(1, 2)


def flags_of(servers, replica):
    listed = servers.sentinels[0].client.sentinel_slaves(servers.NAME)
    return next(each["flags"] for each in listed if each["port"] == replica.port).split(",")


async def test_a_replica_that_sentinel_is_only_cut_off_from_is_waited_for(open_store, tmp_path):
    """Promoting a replica cuts Sentinel's own connections to it for a moment."""
    with SentinelSet(tmp_path, replicas=2) as servers:
        await (await open_store(servers.url)).create("chase", entries(1, 1), {})
        servers.sentinels[0].client.sentinel_set(servers.NAME, "down-after-milliseconds", 600_000)
        (picked := servers.replicas()[0]).kill()
        wait_until(lambda: "disconnected" in flags_of(servers, picked))
        store = await open_store(servers.url)
        with pytest.raises(StoreAwayError, match="no answer from a replica"):
            await store.append("chase", head_at(1), entries(2, 2))


async def test_a_replica_that_was_down_counts_again_before_the_node_has_heard_that_it_is_back(
    open_store, tmp_path, monkeypatch
):
    monkeypatch.setattr(router, "_FOLLOW_SECONDS", 3600)
    with SentinelSet(tmp_path, replicas=2) as servers:
        (picked := servers.replicas()[0]).pause()
        wait_until(lambda: "s_down" in flags_of(servers, picked))
        store = await open_store(servers.url)
        await store.create("chase", entries(1, 1), {})
        picked.resume()
        wait_until(lambda: "s_down" not in flags_of(servers, picked))
        picked.client.replicaof("no", "one")
        with pytest.raises(StoreAwayError, match="replica that is back"):
            await store.append("chase", head_at(1), entries(2, 2))


async def test_play_goes_on_when_one_of_two_replicas_hangs(open_store, tmp_path):
    with SentinelSet(tmp_path, replicas=2) as servers:
        await play_through(servers.replicas()[0].pause, open_store, servers.url)


async def test_play_goes_on_when_a_cluster_replaces_a_primary(open_store, tmp_path):
    with Cluster(tmp_path, replicas=1) as cluster:
        await play_through(cluster.primary("chase").kill, open_store, cluster.url)


async def test_play_goes_on_when_a_cluster_moves_the_encounter(open_store, tmp_path):
    with Cluster(tmp_path) as cluster:
        await play_through(lambda: cluster.move_slot("chase"), open_store, cluster.url)


@pytest.mark.parametrize("via", ["sentinel", "primary"])
async def test_an_entry_that_no_replica_has_is_neither_acknowledged_nor_shown(
    open_store, tmp_path, via
):
    with SentinelSet(tmp_path, replicas=1) as servers:
        url = servers.url if via == "sentinel" else servers.primary().url
        north, south = await open_store(url), await open_store(url)
        await north.create("chase", entries(1, 1), {})
        assert await north.append("chase", head_at(1), entries(2, 2))
        [replica] = servers.replicas()
        replica.pause()
        with pytest.raises(StoreAwayError, match="no answer from a replica"):
            await north.append("chase", head_at(2), entries(3, 3))
        assert servers.primary().client.xlen("getaway:{chase}:log") == 3
        with pytest.raises(StoreAwayError, match="no answer from a replica"):
            await south.read("chase", 0, 10)
        replica.resume()
        assert await once_back(lambda: south.read("chase", 0, 10)) == entries(1, 3)


async def test_a_primary_left_alone_waits_for_a_replica_unless_the_risk_is_accepted(
    open_store, tmp_path
):
    with SentinelSet(tmp_path, replicas=1) as servers:
        primary, [replica] = servers.primary(), servers.replicas()
        careful = await open_store(servers.url)
        await careful.create("chase", entries(1, 1), {})
        replica.kill()
        wait_until(lambda: not primary.client.info()["connected_slaves"])
        with pytest.raises(StoreAwayError, match=r"no replica in step.*--accept-data-loss"):
            await careful.append("chase", head_at(1), entries(2, 2))
        bold = await open_store(servers.url, accept_risk=True)
        assert await bold.append("chase", head_at(1), entries(2, 2))
        replica.start()
        assert await once_back(lambda: careful.append("chase", head_at(2), entries(3, 3)))


@pytest.mark.parametrize(
    ("others", "copies"),
    [
        ("", 0),
        ("r 10.0.0.2:7000@17000 slave,fail p 0 0 1 disconnected", 1),
        ("old 10.0.0.2:7000@17000 master,fail - 0 0 1 disconnected", 0),
        (
            "old 10.0.0.2:7000@17000 master,fail - 0 0 1 disconnected\n"
            "r 10.0.0.3:7000@17000 slave old 0 0 1 connected",
            1,
        ),
    ],
    ids=["alone", "replica down", "old primary down", "replica yet to hear of the failover"],
)
def test_a_cluster_primary_needs_a_replica_whenever_one_could_succeed_it(others, copies):
    listing = f"p 10.0.0.1:7000@17000,one myself,master - 0 0 2 connected 0-9 12 [12->-q]\n{others}"
    assert parse_nodes(listing, "seed") == {
        Shard(Endpoint("one", 7000), (range(10), range(12, 13)), copies)
    }
