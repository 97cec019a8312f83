"""Both rulesets over real sockets and both stores, with a GM, two players and a spectator."""

from contextlib import AsyncExitStack, suppress
from random import Random

import pytest

from getaway_clients import Client, RefusedError
from getaway_events.stores.redis import RedisStore
from getaway_events.stores.sqlite import SqliteStore
from getaway_server.catalogue import examples
from getaway_server.room.log import load
from tests.support.random_play import random_values
from tests.support.servers import serving
from tests.support.sockets import joined
from tests.support.waiting import in_step

pytestmark = pytest.mark.parametrize("example", ["harbour-road", "ring-road"])


@pytest.fixture(params=["sqlite", "redis"])
async def server(request, tmp_path, redis_url):
    opening = (
        SqliteStore.open(tmp_path) if request.param == "sqlite" else RedisStore.open(redis_url)
    )
    store = await opening
    async with serving(store) as served:
        yield served
    await store.close()


@pytest.fixture
async def made(server, example):
    return await server.create(example)


@pytest.fixture
async def table(made, example):
    """The GM, two players who share the players' characters, and a spectator."""
    links = [("gm", None), ("player", "First"), ("player", "Second"), ("spectator", None)]
    async with AsyncExitStack() as stack:
        clients = [
            await stack.enter_async_context(Client(made.links[k], name)) for k, name in links
        ]
        played = [who["name"] for who in examples()[example]["characters"] if who.get("player")]
        for number, name in enumerate(played):
            await clients[1 + number % 2].claim(name)
        await in_step(*clients)
        yield clients


async def take(table, offer, values):
    """Whoever plays the offer's actor takes it."""
    gm, *others = table
    owner = next((c for c in others if offer.actor in c.panels.you.characters), gm)
    await owner.wait_for(lambda: offer.id in [own.id for own in owner.offers], 60)
    seq = gm.seq
    await owner.act(offer, values)
    await gm.wait_for_seq(seq + 1, 60)
    return owner


async def test_a_chase_is_played_to_its_end_and_an_undo_reaches_every_screen(table):
    gm, first, _, spectator = table
    actors = set()
    for _ in range(2000):
        if gm.outcome:
            break
        offers = [offer for offer in gm.offers if offer.kind == "play"]
        actors.add(await take(table, min(offers, key=lambda o: (not o.usual, not o.passes)), {}))
    await in_step(*table)
    assert {client.outcome for client in table} == {gm.outcome} != {None}
    assert {gm, first} <= actors
    await gm.undo()
    await in_step(*table)
    assert {client.outcome for client in table} == {None}
    assert spectator.panels.chase.leads == gm.panels.chase.leads
    assert any(line.undone for line in spectator.journal)


async def test_at_every_step_screens_equal_fresh_ones_and_the_log_rebuilds_the_game(
    server, made, table
):
    gm, random = table[0], Random(3)
    for _ in range(25):
        offers = [offer for offer in gm.offers if offer.kind == "play"]
        if not offers or random.random() < 0.25:
            with suppress(RefusedError):
                await random.choice([gm.undo, gm.undo, gm.redo])()
        else:
            offer = random.choice(offers)
            await take(table, offer, random_values(offer, random))
        await in_step(*table)
        async with server.node.rooms.use(made.id) as room:
            assert (await load(server.node.store, made.id)).timeline.head == room.head
        for client in table:
            view = await client.at(client.seq)
            assert client.panels == view.panels
            assert tuple(client.journal[-len(view.journal) :]) == view.journal
        reloaded = random.choice(table)
        held = reloaded.panels
        await reloaded.join()
        assert reloaded.panels == held


async def test_a_player_who_acts_out_of_turn_is_refused_and_nothing_changes(server, made, table):
    gm = table[0]
    await gm.act("start")
    async with joined(server, made, "player", name="Late") as late:
        seq = late.seq
        refusal = await late.command("act", offer=gm.offers[0].id)
        assert (refusal["code"], (await server.node.store.head(made.id)).seq) == ("forbidden", seq)
