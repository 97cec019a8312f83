import json

import pytest

from getaway_server.access import rate_limits
from getaway_server.access.addresses import Addresses
from getaway_server.sockets import handshake
from getaway_server.transport import ws_reader
from tests.support.sockets import bare, joined


@pytest.fixture
async def made(server):
    return await server.create("chimney-row")


async def test_an_accepted_comes_after_the_update_that_it_caused(server, made):
    async with joined(server, made, "gm") as gm:
        await gm.act("start")
    assert [(frame["type"], frame["seq"]) for frame in gm.frames] == [
        ("snapshot", 1),
        ("update", 2),
        ("accepted", 2),
    ]
    assert "vehicles" not in gm.frames[1]["panels"]


async def test_a_repeated_id_gets_the_first_answer_and_does_nothing(server, made):
    async with joined(server, made, "gm") as gm:
        await gm.act("start")
        first = await gm.act("end-turn", id="once")
        assert await gm.act("end-turn", id="once") == first
        assert gm.frames[-2:] == [first, first]


async def test_two_senders_may_pick_the_same_id(server, made):
    async with joined(server, made, "gm") as gm, joined(server, made, "player", name="A") as player:
        said = [await who.command("chat", id="1", text="hello") for who in (gm, player)]
    assert said[1]["seq"] == said[0]["seq"] + 1


@pytest.mark.parametrize(
    ("frame", "command_id", "cause"),
    [
        ("{nope", None, "cannot be read"),
        (b"\x00", None, "not binary"),
        ("[]", None, "Expected `object`"),
        ('{"type": "dance", "id": "a"}', "a", "'dance'"),
        ('{"type": "act", "id": "a", "seen": 1}', "a", "`offer`"),
        ('{"type": "undo", "id": "a", "seen": -1}', "a", "$.seen"),
        ('{"type": "undo", "id": "a", "seen": 99}', "a", "past the end"),
        ('{"type": "chat", "id": "a", "text": "\\ud800"}', None, "cannot be read"),
        (json.dumps({"type": "chat", "id": "a" * 201, "text": "hi"}), None, "$.id"),
        (json.dumps({"type": "chat", "id": "a", "text": "a" * 2001}), "a", "$.text"),
        ('{"type": "chat", "id": "a", "x": ' + "[" * 50_000, None, "nested too deeply"),
        ('{"type": "hello", "token": ""}', None, "already said hello"),
    ],
    ids=range(12),
)
async def test_a_bad_frame_is_refused_with_its_cause(server, made, frame, command_id, cause):
    async with joined(server, made, "gm") as gm:
        await gm.send(frame)
        refusal = await gm.receive()
        assert (refusal["id"], refusal["code"]) == (command_id, "invalid")
        assert cause in refusal["message"]
        assert (await gm.act("start"))["seq"] == 2


async def test_a_frame_past_the_limit_closes_the_socket(server, made):
    async with joined(server, made, "gm") as gm:
        await gm.send("x" * (ws_reader.MAX_FRAME + 1))
        assert (await gm.closed())[0] == 1009


@pytest.mark.parametrize("token", ["", "wrong", "s1.wrong", "é" * 5000], ids=range(4))
async def test_a_wrong_token_closes_with_4401(server, made, token):
    async with bare(server, made.id) as socket:
        await socket.send({"type": "hello", "token": token})
        assert (await socket.closed())[0] == 4401
        assert socket.frames == []


async def test_a_token_opens_only_its_own_encounter(server, made):
    for encounter in ((await server.create("chimney-row")).id, "missing", "%7Ba%7D"):
        async with bare(server, encounter) as socket:
            await socket.send({"type": "hello", "token": made.tokens["gm"]})
            assert (await socket.closed())[0] == 4401


async def test_the_first_frame_must_be_a_hello(server, made):
    async with bare(server, made.id) as socket:
        await socket.send({"type": "chat", "id": "a", "text": "hi"})
        assert await socket.closed() == (4400, "The first frame must be a hello.")


async def test_a_socket_that_never_says_hello_is_closed(server, made, monkeypatch):
    monkeypatch.setattr(handshake, "HELLO_SECONDS", 0)
    async with bare(server, made.id) as socket:
        assert "No hello came" in (await socket.closed())[1]


async def test_a_page_from_another_origin_is_refused(server, made):
    async with bare(server, made.id, origin="http://elsewhere.test") as socket:
        assert (await socket.closed())[0] == 4403


@pytest.mark.parametrize(
    ("origin", "host", "welcome"),
    [
        ("http://Laptop.test:8000", "laptop.test:8000", True),
        ("https://chase.test", "chase.test:443", True),
        ("https://tunnel.test", "127.0.0.1:8000", True),
        ("http://laptop.test:8001", "laptop.test:8000", False),
        ("http://tunnel.test", "127.0.0.1:8000", False),
        ("null", "laptop.test", False),
    ],
)
def test_an_origin_must_match_the_host_or_the_public_url(origin, host, welcome):
    assert Addresses(public="https://tunnel.test").allows_origin(origin, host) is welcome


async def test_a_spectator_has_no_offers_and_can_do_nothing(server, made):
    async with joined(server, made, "gm") as gm, joined(server, made, "spectator") as spectator:
        assert spectator.panels["offers"] == []
        answers = [
            await spectator.command("act", offer=gm.panels["offers"][0]["id"]),
            await spectator.command("undo"),
            await spectator.command("claim", character="Burglar"),
        ]
    assert {answer["code"] for answer in answers} == {"forbidden"}


async def test_a_flood_is_rate_limited_and_holds_up_nobody_else(server, made, monkeypatch):
    monkeypatch.setitem(rate_limits.RATES, "player", (0, 3))
    async with joined(server, made, "gm") as gm, joined(server, made, "player", name="A") as player:
        answers = [await player.command("chat", text="hi") for _ in range(4)]
        assert [answer.get("code") for answer in answers] == [None, None, None, "rate-limited"]
        assert (await gm.act("start"))["type"] == "accepted"


async def test_a_secret_correction_and_its_undo_send_outsiders_nothing(server, made):
    async with joined(server, made, "gm") as gm, joined(server, made, "spectator") as spectator:
        await gm.act("set-wounds", values={"target": "Sweep", "wounds": 1})
        await gm.command("undo")
        await spectator.drain()
    assert len(spectator.frames) == 1
