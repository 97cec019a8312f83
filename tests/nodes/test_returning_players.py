"""A player gets their seat back without its token: by a personal link, or by asking the GM."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from getaway_clients import Client, ClosedError, GetawayError, RefusedError
from getaway_events.table import Preferences
from getaway_events.wire.http import SeatRequest
from getaway_server.room.seat_requests import MAX_REQUESTS
from tests.support.sockets import joined
from tests.support.waiting import in_step

KEY, OTHER_KEY = "a" * 20, "b" * 20
ANAS = SeatRequest("s1", KEY)


@asynccontextmanager
async def table_at(server):
    """Ana has seat s1 and a character. `visitor` has only the players' link."""
    made = await server.create("ring-road")
    async with Client(made.links["gm"]) as gm, Client(made.links["player"], "Ana") as ana:
        await ana.claim(hero := next(who.name for who in ana.panels.characters if who.player))
        visitor = Client(made.links["player"])
        yield SimpleNamespace(made=made, gm=gm, ana=ana, hero=hero, visitor=visitor)


@pytest.fixture
async def table(server):
    async with table_at(server) as seated:
        yield seated


async def requests(gm, count=1):
    await gm.wait_for(lambda: len(gm.panels.table.seat_requests) == count, 60)
    return gm.panels.table.seat_requests


async def assert_cut_off(client):
    with pytest.raises(ClosedError) as ending:
        await client.wait_for(lambda: False, 60)
    assert ending.value.code == "wrong-token"


async def test_a_granted_seat_comes_whole_on_any_node_and_leaves_the_old_phone(site, redis_url):
    first, second = await site.node(redis_url), await site.node(redis_url)
    table = await site.enter_async_context(table_at(first))
    gm, ana, link = table.gm, table.ana, table.made.links["player"]
    await ana.chat("/w I pocket the key")
    await ana.set_preferences(liked := Preferences(muted=True, theme="dark"))
    await gm.allow_typed_dice("s1")
    await gm.close_table()
    waiting = await Client(second.link(link)).request_seat(ANAS)
    (asked,) = await requests(gm)
    assert (waiting.state, waiting.token, waiting.code) == ("waiting", None, asked.code)
    assert await table.visitor.request_seat(ANAS) == waiting

    await gm.answer_seat_request(asked.id, grant=True)
    await assert_cut_off(ana)
    restarted = await site.node(redis_url)
    answers = [await Client(node.link(link)).request_seat(ANAS) for node in (second, restarted)]
    assert answers[0] == answers[1]  # so an answer that is lost can be fetched again
    async with Client(second.link(link), key=answers[0].token) as back:
        (seat,) = back.panels.table.seats
        assert (back.seat, seat.name, seat.characters) == ("s1", "Ana", (table.hero,))
        assert (seat.typed_dice, back.panels.table.preferences) == (True, liked)
        assert "I pocket the key" in [line.text for line in back.journal]
    assert gm.panels.table.seat_requests == ()
    assert gm.journal[-1].text.startswith("Ana is back")
    assert KEY.encode() not in await gm.export()


async def test_neither_a_name_nor_a_rival_request_gets_the_seat(table):
    gm, visitor, rival = table.gm, table.visitor, SeatRequest("s1", OTHER_KEY)
    async with Client(table.made.links["player"], "Ana") as namesake:
        assert (namesake.seat, namesake.panels.you.characters) == ("s2", ())
    codes = [(await visitor.request_seat(each)).code for each in (rival, ANAS)]
    asked = await requests(gm, 2)
    assert [each.code for each in asked] == codes
    with pytest.raises(RefusedError, match="Only the GM"):
        await table.ana.answer_seat_request(asked[0].id, grant=True)
    await gm.answer_seat_request(asked[1].id, grant=True)
    with pytest.raises(RefusedError, match="answered or withdrawn"):
        await gm.answer_seat_request(asked[0].id, grant=True)
    assert (await visitor.request_seat(rival)).state == "closed"
    assert (await visitor.request_seat(SeatRequest("s1", asked[1].id))).token is None
    assert (await visitor.request_seat(ANAS)).token
    await gm.replace_seat_link("s1")  # takes a mistaken grant back
    assert (await visitor.request_seat(ANAS)).state == "closed"


async def test_a_grant_removes_the_seat_taken_meanwhile_if_its_token_was_shown(table):
    gm, link = table.gm, table.made.links["player"]
    async with Client(link, "Ana") as second, Client(link, "Ben"):
        await table.visitor.request_seat(SeatRequest("s1", OTHER_KEY, leaving="s3.made-up"))
        await table.visitor.request_seat(request := SeatRequest("s1", KEY, leaving=second.token))
        asked = await requests(gm, 2)
        assert [each.leaving for each in asked] == [None, "s2"]
        await gm.answer_seat_request(asked[1].id, grant=True)
        await assert_cut_off(second)
    assert [seat.name for seat in await table.visitor.seats()] == ["Ana", "Ben"]
    assert (await table.visitor.request_seat(request)).state == "granted"


@pytest.mark.parametrize("ending", ["refused", "withdrawn", "seat removed", "link replaced"])
async def test_a_request_that_has_ended_cannot_be_granted(table, ending):
    gm, visitor = table.gm, table.visitor
    await visitor.request_seat(ANAS)
    (asked,) = await requests(gm)
    await {
        "refused": lambda: gm.answer_seat_request(asked.id, grant=False),
        "withdrawn": lambda: visitor.request_seat(SeatRequest("s1", KEY, withdraw=True)),
        "seat removed": lambda: gm.remove_seat("s1"),
        "link replaced": lambda: gm.replace_link("player"),
    }[ending]()
    await requests(gm, 0)
    with pytest.raises(RefusedError, match="answered or withdrawn"):
        await gm.answer_seat_request(asked.id, grant=True)
    current = Client((await gm.invites()).links["player"].url)
    assert (await current.request_seat(ANAS)).state == "closed"


async def test_nobody_but_the_gm_learns_of_requests_or_preferences(server, table):
    gm, made = table.gm, table.made
    async with (
        joined(server, made, "player", name="Ben") as ben,
        joined(server, made, "spectator") as spectator,
    ):
        heard = len(ben.frames), len(spectator.frames), ben.seq + 1, spectator.seq + 1
        await table.visitor.request_seat(ANAS)
        await gm.answer_seat_request((await requests(gm))[0].id, grant=False)
        await table.ana.set_preferences(Preferences(muted=True))
        await gm.replace_seat_link("s1")
        await gm.chat("Ready?")
        await ben.drain()
        await spectator.drain()
        assert (len(ben.frames) - 1, len(spectator.frames) - 1, ben.seq, spectator.seq) == heard


async def test_requests_are_for_real_seats_by_the_players_link_and_few(table):
    for link in table.made.links["spectator"], table.made.links["gm"], table.ana.link:
        with pytest.raises(GetawayError, match="players' link"):
            await Client(link).request_seat(ANAS)
    for faulty, cause in [
        (SeatRequest("Ana", KEY), "no longer at this table"),
        (SeatRequest("s1", "short"), "length"),
        (SeatRequest("s1", KEY, leaving=table.ana.token), "already have"),
    ]:
        with pytest.raises(GetawayError, match=cause):
            await table.visitor.request_seat(faulty)
    for number in range(MAX_REQUESTS):
        await table.visitor.request_seat(SeatRequest("s1", f"{KEY}{number}"))
    with pytest.raises(GetawayError, match="Too many"):
        await table.visitor.request_seat(ANAS)


async def test_a_personal_link_is_for_its_seat_and_the_gm_until_it_is_replaced(table):
    gm, ana = table.gm, table.ana
    personal = await gm.seat_link("s1")
    assert personal == await ana.seat_link("s1")
    async with Client(table.made.links["player"], "Ben") as ben, Client(personal.url) as tablet:
        for outsider in ben, table.visitor, Client(table.made.links["spectator"]):
            with pytest.raises(GetawayError, match="Only the GM"):
                await outsider.seat_link("s1")
        with pytest.raises(RefusedError, match="Only the GM"):
            await ben.replace_seat_link("s1")
        await in_step(tablet, ana)
        assert ana.journal[-1].actor == "Ana"
        await gm.replace_seat_link("s1")
        await assert_cut_off(tablet)
    async with Client((await gm.seat_link("s1")).url) as back:
        assert back.panels.you.characters == (table.hero,)
