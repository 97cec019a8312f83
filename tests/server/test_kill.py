"""kill -9 on the real `getaway serve`, on both stores."""

import asyncio
import json
from random import Random

import pytest

from getaway_clients import Client
from getaway_events.wire.commands import Act
from getaway_server.catalogue import examples
from tests.support.servers import ServerProcess


@pytest.fixture(params=["--data", "--redis-url"])
def server(request, tmp_path, redis_url):
    with ServerProcess(request.param, tmp_path if request.param == "--data" else redis_url) as up:
        yield up


async def test_a_ram_goes_on_from_its_open_question(server):
    scene = {"scene": {"kind": "chase", "lead": "close"}, "options": {"dice": "typed"}}
    made = await server.create(examples()["ring-road"] | scene)
    async with Client(made.links["gm"]) as gm, Client(made.links["player"], "First") as player:
        await player.claim("Courier")
        while not any((offer.action, offer.actor) == ("ram", "Courier") for offer in gm.offers):
            await gm.act(next(offer for offer in gm.offers if offer.passes))
        await gm.act("ram", actor="Courier")
        await gm.act("dice", faces=[7, 5])
        await player.wait_for_seq((await gm.chat("ready")).seq, 60)
        before = [(client.panels, list(client.journal)) for client in (gm, player)]
        assert "keep" in [offer.action for offer in player.offers]

        await asyncio.to_thread(server.restart)
        await asyncio.gather(gm.join(), player.join())

        assert [(client.panels, client.journal) for client in (gm, player)] == before
        await gm.wait_for_seq((await player.act("keep")).seq, 60)
        assert gm.offer("dice").actor != "Courier"


async def test_no_acknowledged_command_is_lost_and_none_is_repeated(server):
    made, random = await server.create("ring-road"), Random(1)
    acknowledged = {}
    async with Client(made.links["gm"]) as gm:

        async def play():
            while True:
                offer = next(offer for offer in gm.offers if offer.passes)
                command = Act(f"command {len(acknowledged)}", gm.seq, offer.id)
                acknowledged[command.id] = (await gm.send(command)).seq
                if stop.is_set():
                    return

        stop, playing = asyncio.Event(), asyncio.create_task(play())
        for _ in range(3):
            await gm.wait_for_seq(gm.seq + random.randint(5, 30), 60)
            await asyncio.to_thread(server.restart)
        stop.set()
        await playing
        first = Act("command 0", gm.seq, "gone")
        assert (await gm.send(first)).seq == acknowledged["command 0"]
        _header, _opening, *commits, _trailer = map(json.loads, (await gm.export()).splitlines())
    assert [(commit["id"], commit["seq"]) for commit in commits] == list(acknowledged.items())
