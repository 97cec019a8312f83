"""Any node serves any encounter. Unless a test says so, wake-ups alone keep the nodes in step."""

import asyncio
from random import Random

import pytest

from getaway_clients import ClosedError
from getaway_events.log import GLANCE
from getaway_events.wire.commands import Act
from getaway_server.catalogue import examples
from getaway_server.room import registry
from tests.support.redis_servers import Cluster, SentinelSet
from tests.support.sockets import bare, joined
from tests.support.tables import Clock
from tests.support.waiting import TIMEOUT, in_step


@pytest.fixture(params=["redis", "sqlite"])
def place(request, tmp_path, redis_url, monkeypatch):
    monkeypatch.setattr(registry, "POLL_SECONDS", 3600)
    return redis_url if request.param == "redis" else tmp_path


@pytest.fixture
async def nodes(site, place):
    return await site.node(place), await site.node(place)


async def play_a_whole_chase(site, north, south):
    """The GM moves between the nodes with every command."""
    made, random = await north.create("ring-road"), Random(2)
    gms = [await site.join(node, made.links["gm"]) for node in (north, south)]
    fans = [await site.join(node, made.links["spectator"]) for node in (north, south)]
    while not (gm := gms[0]).outcome:
        seq = (await gm.act(random.choice([o for o in gm.offers if o.kind == "play"]))).seq
        gms.reverse()
        await gms[0].wait_for_seq(seq, TIMEOUT)
    await in_step(gm, *gms, *fans)
    for here, there in gms, fans:
        assert (here.panels, here.journal) == (there.panels, there.journal)
    assert await gms[0].export() == await gms[1].export()


async def test_a_whole_chase_is_played_through_both_nodes(site, nodes):
    await play_a_whole_chase(site, *nodes)


@pytest.mark.parametrize("group", [SentinelSet, Cluster])
async def test_a_whole_chase_is_played_through_sentinel_and_cluster(site, tmp_path, group):
    url = site.enter_context(group(tmp_path)).url
    await play_a_whole_chase(site, await site.node(url), await site.node(url))


async def test_one_offer_taken_on_both_nodes_at_once_is_taken_once(nodes):
    made = await nodes[0].create("ring-road")
    async with joined(nodes[0], made, "gm") as here, joined(nodes[1], made, "gm") as there:
        answers = await asyncio.gather(here.act("start"), there.act("start"))
    assert {answer.get("code") for answer in answers} == {None, "stale"}


async def test_a_command_sent_to_both_nodes_gets_one_answer(site, nodes):
    made = await nodes[0].create("ring-road")
    gms = [await site.join(node, made.links["gm"]) for node in nodes]
    start = Act("once", 1, gms[0].offer("start").id)
    assert [a.seq for a in await asyncio.gather(*(gm.send(start) for gm in gms))] == [2, 2]


async def test_a_seat_taken_on_one_node_is_there_on_the_other(site, nodes):
    made = await nodes[0].create("ring-road")
    await site.join(nodes[1], made.links["spectator"])
    player = await site.join(nodes[0], made.links["player"], "Ana")
    await player.claim("Courier")
    assert (await site.join(nodes[1], player.link)).panels.you.characters == ("Courier",)


async def test_what_the_gm_withdraws_is_closed_on_the_other_node(site, nodes):
    north, south = nodes
    made = await north.create("ring-road")
    gm = await site.join(north, made.links["gm"])
    async with (
        joined(south, made, "player", name="Ana") as player,
        joined(south, made, "spectator") as spectator,
    ):
        await gm.remove_seat("s1")
        await gm.replace_link("spectator")
        assert [(await socket.closed())[0] for socket in (player, spectator)] == [4401, 4401]
    async with south.http(made.tokens["spectator"]) as http:
        assert (await http.get(f"/api/encounters/{made.id}/export")).status_code == 401


async def test_deleting_closes_the_other_nodes_sockets_and_frees_its_memory(site, nodes):
    made = await nodes[0].create("ring-road")
    gm, fan = [await site.join(*pair) for pair in zip(nodes, made.links.values(), strict=False)]
    await gm.delete()
    with pytest.raises(ClosedError, match="deleted"):
        await fan.wait_for(lambda: False, TIMEOUT)
    assert [len(node.node.rooms) for node in nodes] == [0, 0]


async def test_somebody_who_arrives_as_the_encounter_is_deleted_is_not_left_in_it(site, tmp_path):
    node = await site.node(tmp_path)
    made = await node.create("ring-road")
    async with node.node.rooms.use(made.id) as room:
        room.refresh = lambda: node.node.rooms.delete(made.id)
    async with bare(node, made.id) as socket:
        await socket.send({"type": "hello", "token": made.tokens["spectator"]})
        assert (await socket.closed(), socket.frames) == (
            (4401, "This encounter has been deleted."),
            [],
        )


async def test_the_gm_is_told_who_is_on_the_other_node(site, place, quick_heart):
    north, south = await site.node(place), await site.node(place)
    made = await north.create("ring-road")
    gm = await site.join(north, made.links["gm"], presence=True)
    await site.join(north, made.links["spectator"])

    def present():
        return gm.presence and (gm.presence.seats, gm.presence.spectators)

    async with joined(south, made, "player", name="Ana"), joined(south, made, "spectator"):
        await gm.wait_for(lambda: present() == (("s1",), 2), TIMEOUT)
    await gm.wait_for(lambda: present() == ((), 1), TIMEOUT)


async def test_the_delay_holds_on_the_other_node_and_what_is_undone_never_airs(
    site, place, quick_heart
):
    clock = Clock()
    north, south = await site.node(place, clock=clock), await site.node(place, clock=clock)
    made = await north.create(examples()["ring-road"] | {"options": {"spectator_delay": 30}})
    gm, fan = [
        await site.join(north, made.links["gm"]),
        await site.join(south, made.links["spectator"]),
    ]
    await gm.act("start")
    await gm.undo()
    await gm.chat("False start")
    assert await fan.steps() == (1,)
    clock.now += 31
    await fan.wait_for_seq(2, TIMEOUT)
    assert (await fan.steps(), fan.journal[-1].text) == ((1, 2), "False start")
    assert not fan.panels.chase.started


async def test_the_other_node_never_shows_half_of_a_fix_of_the_past(site, nodes):
    made = await nodes[0].create("ring-road")
    gm = await site.join(nodes[0], made.links["gm"])
    for _ in range(3 * GLANCE):
        await gm.act("narrate", text="Sirens")
    async with joined(nodes[1], made, "spectator") as fan:
        fixed = await gm.amend(1, "gm/narrate//", {"text": "Rain"})
        assert (await fan.receive())["seq"] == fixed.seq
