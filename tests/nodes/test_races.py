"""A link is withdrawn, or the store's answer is lost, while something else is under way."""

import asyncio
import json

import pytest

from getaway_events.log import StoreAwayError
from getaway_server.access import rate_limits
from tests.support.sockets import bare, joined
from tests.support.waiting import until


@pytest.fixture
async def made(server):
    made = await server.create("ring-road")
    async with server.http(made.tokens["gm"]) as http:
        links = (await http.get(f"/api/encounters/{made.id}/invites")).json()["links"]
    made.tokens["co-gm"] = links["co-gm"]["url"].rpartition("#")[2]
    return made


async def behind_the_gm(server, gm, link, other):
    """The GM replaces a link, and what `other` does queues behind that."""
    [room] = server.node.rooms
    submit, queued = room.submit, []
    room.submit = lambda *arguments: queued.append(1) or submit(*arguments)
    room.refresh = lambda: asyncio.sleep(0)
    async with room._lock:
        replacing = asyncio.create_task(gm.command("replace-link", link=link))
        await until(lambda: queued)
        await other
        await until(lambda: queued[1:])
    assert (await replacing)["type"] == "accepted"


def lose_the_next_answer(server):
    store, append = server.node.store, server.node.store.append

    async def unanswered(*arguments):
        store.append = append
        await append(*arguments)
        raise StoreAwayError

    store.append = unanswered


async def test_asking_to_replace_ones_own_link_does_not_save_it_from_the_gm(server, made):
    async with joined(server, made, "gm") as gm, joined(server, made, "co-gm") as ousted:
        own = ousted.send({"type": "replace-link", "id": "own", "link": "co-gm"})
        await behind_the_gm(server, gm, "co-gm", own)
        assert (await ousted.closed())[0] == 4401


async def test_a_command_that_queues_behind_its_links_end_is_not_stored(server, made):
    async with joined(server, made, "gm") as gm, joined(server, made, "co-gm") as ousted:
        late = ousted.send({"type": "chat", "id": "late", "text": "One last word"})
        await behind_the_gm(server, gm, "co-gm", late)
        assert (await gm.command("chat", text="Next"))["seq"] == 3


async def test_a_hello_that_queues_behind_its_links_end_takes_no_seat(server, made):
    async with joined(server, made, "gm") as gm, bare(server, made.id) as late:
        hello = late.send({"type": "hello", "token": made.tokens["player"], "name": "Late"})
        await behind_the_gm(server, gm, "player", hello)
        assert ((await late.closed())[0], late.frames) == (4401, [])
        assert not next(iter(server.node.rooms)).head.roster.seats


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("POST", "fork", {"at": 2}),
        ("POST", "amend", {"at": 1, "offer": "gm/narrate//", "values": {"text": "Rain"}}),
        ("POST", "preview", {"offer": "gm/narrate//", "values": {}}),
        ("PUT", "discord", {"url": None}),
    ],
)
async def test_a_request_whose_body_comes_after_its_links_end_is_refused(
    server, made, method, route, body
):
    [room] = server.node.rooms
    recognise, let_in = room.recognise, asyncio.Event()

    async def held_back():
        yield b" "
        await let_in.wait()
        await gm.command("replace-link", link="co-gm")
        yield json.dumps(body).encode()

    async with joined(server, made, "gm") as gm, server.http(made.tokens["co-gm"]) as http:
        room.recognise = lambda token: let_in.set() or recognise(token)
        path = f"/api/encounters/{made.id}/{route}"
        assert (await http.request(method, path, content=held_back())).status_code == 401


async def test_a_gm_gets_their_new_link_though_the_stores_answer_was_lost(server, made):
    async with joined(server, made, "gm") as gm:
        lose_the_next_answer(server)
        assert (await gm.command("replace-link", id="own", link="gm"))["code"] == "unavailable"
        await next(iter(server.node.rooms)).refresh()
        token = (await gm.command("replace-link", id="own", link="gm"))["token"]
        assert (await gm.command("chat", text="Still here"))["seq"] == 3
    async with joined(server, made, token) as back:
        assert back.panels["you"]["role"] == "gm"


@pytest.mark.parametrize(
    "then", [{"kind": "chat", "text": "hi"}, {"kind": "replace-link", "link": "gm"}]
)
async def test_a_gm_who_goes_on_after_that_lost_answer_is_still_the_gm(server, made, then):
    async with joined(server, made, "gm") as gm:
        lose_the_next_answer(server)
        await gm.command("replace-link", link="gm")
        assert (await gm.command(**then))["seq"] == 3
        assert (await gm.command("chat", text="Still here"))["seq"] == 4


async def test_a_command_that_may_be_stored_is_not_refused_for_coming_too_soon(
    server, made, monkeypatch
):
    monkeypatch.setitem(rate_limits.RATES, "gm", (0, 1))
    async with joined(server, made, "gm") as gm:
        lose_the_next_answer(server)
        answers = [await gm.command("chat", id="once", text="hi") for _ in range(2)]
    assert {answer.get("code") for answer in answers} <= {"unavailable", None}
