"""What has gone leaves memory at once: a server seldom runs a full collection."""

import gc
import weakref

import pytest

from getaway_server.room import registry
from getaway_server.transport.ws_reader import MAX_FRAME
from tests.support.sockets import bare, joined
from tests.support.tables import Clock
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("ending", ["a goodbye", "a cut", "too long a frame"])
async def test_a_socket_that_has_ended_leaves_memory(server, ending):
    async with joined(server, await server.create("ring-road"), "gm") as gm:
        await gm.act("start")
        [room] = server.node.rooms
        parts = [
            weakref.ref(part)
            for feed in room.broadcaster._feeds()
            for writer in feed.writers
            for part in (writer, writer.conn, writer.queue)
        ]
        assert len(parts) == 3
        if ending == "a cut":
            gm.connection.transport.abort()
        elif ending == "too long a frame":
            await gm.send(" " * (MAX_FRAME + 1))
            await gm.connection.wait_closed()
    await until(lambda: not any(part() is not None for part in parts))


async def test_a_socket_that_is_turned_away_leaves_memory(server):
    async with bare(server, "nowhere") as socket:
        [writer] = map(weakref.ref, server.connections)
        await socket.send({"type": "hello", "token": "any"})
        assert (await socket.closed())[0] == 4401
    await until(lambda: writer() is None)


async def test_an_idle_encounter_leaves_memory_and_comes_back(site, redis_url, quick_heart):
    node = await site.node(redis_url, clock=(clock := Clock()))
    idle, busy = await node.create("ring-road"), await node.create("ring-road")
    await site.join(node, busy.links["spectator"])
    async with joined(node, idle, "gm") as gm:
        await gm.act("start")
    timeline = next(weakref.ref(room.timeline) for room in node.node.rooms if room.id == idle.id)

    def is_gone():
        clock.now += registry.IDLE / 2
        return len(node.node.rooms) < 2 and timeline() is None

    await until(is_gone)
    assert [room.id for room in node.node.rooms] == [busy.id]
    async with joined(node, idle, "gm") as back:
        assert back.panels == gm.panels
