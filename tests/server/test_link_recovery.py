"""A GM replaces their own link, and the answer is lost with the socket."""

import asyncio

import pytest

from getaway_clients import Client
from tests.support.relay import Relay
from tests.support.servers import serving
from tests.support.sockets import bare, joined
from tests.support.waiting import TIMEOUT, until

KEY = "a-random-key-of-the-gms"


@pytest.fixture
async def made(server):
    return await server.create("ring-road")


async def close_code(server, made, token, **hello):
    async with bare(server, made.id) as socket:
        await socket.send({"type": "hello", "token": token} | hello)
        code, _ = await socket.closed()
    assert socket.frames == []
    return code


@pytest.mark.parametrize("link", ["gm", "co-gm"])
async def test_the_client_comes_back_with_the_new_link(server, made, link):
    async with Client(made.links["gm"]) as owner:
        url = (await owner.invites()).links[link].url
    [room] = server.node.rooms
    async with Relay(url) as relay, Client(relay.link) as gm:
        old, relay.losing_answers = gm.token, True
        replacing = asyncio.gather(gm.replace_link(link), gm.replace_link(link))
        await until(lambda: room.head.seq == 3)
        relay.cut()
        answers = await asyncio.wait_for(replacing, TIMEOUT)
        assert [answer.token for answer in answers] == [gm.token] * 2
        assert (await gm.invites()).links[link].url.endswith(gm.token)
    assert await close_code(server, made, old) == 4401


async def test_only_the_old_token_and_the_key_together_get_the_new_one(server, made):
    old = made.tokens["gm"]
    async with joined(server, made, "gm", recovery_key=KEY) as gm:
        new = (await gm.command("replace-link", id="own", link="gm"))["token"]
    async with Client(made.links["gm"].replace(old, new)) as gm:
        assert KEY.encode() not in await gm.export()
    assert await close_code(server, made, old, id="own") == 4401
    assert await close_code(server, made, old, recovery_key=KEY + "x") == 4401
    assert await close_code(server, made, "wrong", recovery_key=KEY) == 4401
    assert await close_code(server, made, old, recovery_key="short") == 4400
    async with server.http(old) as http:
        assert (await http.get(f"/api/encounters/{made.id}/invites")).status_code == 401
    async with (
        serving(server.node.store) as other_node,
        joined(other_node, made, old, recovery_key=KEY) as back,
    ):
        assert back.frames[0]["seat_token"] == new


async def test_a_key_is_void_once_somebody_else_replaces_the_link(server, made):
    async with Client(made.links["gm"]) as gm:
        old = (await gm.invites()).links["co-gm"].url.rpartition("#")[2]
        async with joined(server, made, old, recovery_key=KEY) as co_gm:
            new = (await co_gm.command("replace-link", link="co-gm"))["token"]
            await gm.replace_link("co-gm")
            assert (await co_gm.closed())[0] == 4401
    for token in (old, new):
        assert await close_code(server, made, token, recovery_key=KEY) == 4401


async def test_a_new_socket_survives_the_old_ones_late_command(server, made):
    async with (
        joined(server, made, "gm", recovery_key=KEY) as abandoned,
        joined(server, made, "gm", recovery_key=KEY) as fresh,
    ):
        late = await abandoned.command("replace-link", id="own", link="gm")
        assert await fresh.command("replace-link", id="own", link="gm") == late
