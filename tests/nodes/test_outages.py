"""What the table sees when Redis goes away, fills up, or comes back with less than it had."""

import asyncio
import shutil

import pytest

from getaway_events.wire.commands import Chat
from tests.support.redis_servers import RedisServer
from tests.support.sockets import bare, joined
from tests.support.waiting import TIMEOUT, until

OUTAGES = {
    "killed": (RedisServer.kill, RedisServer.start),
    "hung": (RedisServer.pause, RedisServer.resume),
    "full": tuple(
        lambda redis, most=most: redis.client.config_set("maxmemory", most) for most in (1, 0)
    ),
}


@pytest.fixture
def redis(site, tmp_path, quick_heart):
    return site.enter_context(RedisServer(tmp_path / "redis"))


@pytest.mark.parametrize("outage", OUTAGES)
async def test_everybody_sees_that_the_store_is_away_and_play_resumes(site, redis, outage):
    node, (strike, mend) = await site.node(redis.url), OUTAGES[outage]
    made = await node.create("ring-road")
    gm, fan = [await site.join(node, made.links[role]) for role in ("gm", "spectator")]

    strike(redis)
    starting = asyncio.create_task(gm.act("start"))
    await fan.wait_for(lambda: fan.store_away, TIMEOUT)
    async with node.http(None) as http:
        assert (await http.get("/healthz")).status_code == 503
    assert (fan.store_away, fan.seq, starting.done()) == (True, 1, False)

    mend(redis)
    assert (await asyncio.wait_for(starting, TIMEOUT)).seq == 2
    await fan.wait_for(lambda: fan.seq == 2 and not fan.store_away, TIMEOUT)
    assert await gm.healthy()


async def test_a_full_redis_stays_away_though_it_can_be_read_and_deleted_from(site, redis):
    node = await site.node(redis.url)
    made = await node.create("ring-road")
    gm = await site.join(node, made.links["gm"])
    redis.client.config_set("maxmemory", 1)
    async with joined(node, made, "gm") as socket:
        assert (await socket.act("start"))["code"] == "unavailable"
        assert await gm.export()
        await socket.send({"type": "ping"})
        assert (await socket.receive())["store"] == "away"
    await gm.delete()


async def test_a_full_redis_shows_on_every_node_before_anybody_acts(site, redis):
    nodes = await site.node(redis.url), await site.node(redis.url)
    made = await nodes[0].create("ring-road")
    fans = [await site.join(node, made.links["spectator"]) for node in nodes]
    for most in 1, 0:
        redis.client.config_set("maxmemory", most)
        await until(lambda most=most: [fan.store_away for fan in fans] == [bool(most)] * 2)


async def test_a_full_redis_can_be_listed_and_the_log_says_why_it_takes_nothing_new(
    site, redis, caplog
):
    async with type(site)() as aside:
        made = await (await aside.node(redis.url)).create("ring-road")
    async with (await site.node(redis.url)).http() as host:
        redis.client.config_set("maxmemory", 1)
        assert [row["id"] for row in (await host.get("/api/encounters")).json()] == [made.id]
        answer = await host.post("/api/encounters", json={"example": "ring-road"})
    assert answer.status_code == 503
    assert "is out of memory" in caplog.text


async def test_an_encounter_that_is_not_in_memory_asks_to_be_tried_later(site, redis):
    made, other = await (await site.node(redis.url)).create("ring-road"), await site.node(redis.url)
    redis.kill()
    async with bare(other, made.id) as socket, other.http(made.tokens["gm"]) as http:
        await socket.send({"type": "hello", "token": made.tokens["gm"]})
        assert (await socket.closed())[0] == 1013
        assert (await http.get(f"/api/encounters/{made.id}/export")).status_code == 503


async def test_commands_that_queue_behind_a_hung_redis_share_one_time_out(site, redis):
    node = await site.node(redis.url)
    made = await node.create("ring-road")
    gms = [await site.enter_async_context(joined(node, made, "gm")) for _ in range(10)]
    [room] = node.node.rooms
    redis.pause()
    answers = await asyncio.gather(*(gm.command("chat", text="hi") for gm in gms))
    assert {answer["code"] for answer in answers} == {"unavailable"}
    assert room._failures < len(gms) / 2
    redis.resume()


@pytest.mark.parametrize("regrown", [False, True])
async def test_nodes_and_clients_reload_when_redis_has_lost_its_tail(site, redis, regrown):
    """Regrown, the log ends in the same command at the same seq as before, with other dice."""
    north, south = await site.node(redis.url), await site.node(redis.url)
    made, roll = await north.create("ring-road"), Chat("roll", "/r 100d100")
    gm, fan = (
        await site.join(north, made.links["gm"]),
        await site.join(south, made.links["spectator"]),
    )
    await gm.act("start")
    shutil.copytree(redis.folder, older := redis.folder.with_name("older"))
    await fan.wait_for_seq((await gm.send(roll)).seq, TIMEOUT)
    lost = fan.journal[-1]

    redis.kill()
    with RedisServer(older) as elsewhere:
        if regrown:
            async with type(site)() as aside:
                third = await aside.node(elsewhere.url, randomness=None)
                await (await aside.join(third, made.links["gm"])).send(roll)
    redis.start_from(older)

    seq = (await asyncio.wait_for(gm.chat("Where were we?"), TIMEOUT)).seq
    await fan.wait_for(lambda: "Where" in fan.journal[-1].text, TIMEOUT)
    fresh = await site.join(await site.node(redis.url), made.links["spectator"])
    assert (seq, fan.panels, fan.journal) == (3 + regrown, fresh.panels, fresh.journal)
    assert lost not in gm.journal + fan.journal


async def test_tokens_that_were_lost_with_the_tail_do_not_open_what_takes_their_place(site, redis):
    node = await site.node(redis.url)
    made = await node.create("ring-road")
    gm = await site.join(node, made.links["gm"])
    shutil.copytree(redis.folder, older := redis.folder.with_name("older"))

    async def new_tokens():
        await asyncio.wait_for(gm.replace_link("co-gm"), TIMEOUT)
        async with joined(node, made, "player", name="Ana") as player:
            assert player.panels["you"]["seat"] == "s1"
        link = (await gm.invites()).links["co-gm"].url
        return player.frames[0]["seat_token"], link.rpartition("#")[2]

    lost = await new_tokens()
    redis.kill()
    redis.start_from(older)
    standing = await new_tokens()
    for token, status in zip((*lost, *standing), (401, 401, 200, 200), strict=True):
        async with node.http(token) as http:
            assert (await http.get(f"/api/encounters/{made.id}/at/1")).status_code == status
