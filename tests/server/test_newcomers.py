"""Who gets a seat: at a table that is open, closed, full or archived."""

from contextlib import AsyncExitStack

import pytest

from getaway_clients import Client, RefusedError
from getaway_server.access import rate_limits
from tests.support.sockets import bare, joined


@pytest.fixture
async def made(server):
    return await server.create("ring-road")


@pytest.fixture
async def gm(made):
    async with Client(made.links["gm"]) as client:
        yield client


@pytest.fixture
async def ana(made):
    async with Client(made.links["player"], "Ana") as client:
        yield client


async def sit(server, made, name, **hello):
    """Take a seat and go away, and return the seat's token."""
    async with joined(server, made, "player", name=name, **hello) as socket:
        return socket.frames[0]["seat_token"]


async def turned_away(server, made, token):
    async with bare(server, made.id) as socket:
        await socket.send({"type": "hello", "token": token, "name": "Late"})
        return await socket.closed()


async def test_two_names_with_one_id_get_a_seat_each(server, made):
    async with joined(server, made, "player", name="Ana", id="1") as ana:
        await ana.command("chat", text="/w I have the key")
    async with joined(server, made, "player", name="Ben", id="1") as ben:
        assert ben.panels["you"]["seat"] != ana.panels["you"]["seat"]
        assert "the key" not in str(ben.frames)
    assert await sit(server, made, "Ana", id="1") == ana.frames[0]["seat_token"]


async def test_a_closed_table_keeps_its_seats_and_gives_no_more(server, made, gm, ana):
    lost_answer = await sit(server, made, "Ben", id="1")
    await gm.close_table()
    assert gm.panels.table.closed
    code, reason = await turned_away(server, made, made.tokens["player"])
    assert (code, "closed to newcomers" in reason) == (4403, True)
    assert await sit(server, made, "Ben", id="1") == lost_answer
    async with Client(ana.link) as back:
        await back.claim("Courier")
    await gm.close_table(False)
    await sit(server, made, "Late")


async def test_one_step_clears_the_unwanted_and_keeps_them_out(server, made, gm, ana):
    async with joined(server, made, "player", name="Thief") as thief:
        await thief.command("claim", character="Courier")
        await sit(server, made, "One that the GM has not yet seen")
        await gm.clear_seats(keep=[ana.seat])
        assert (await thief.closed())[0] == 4401
    assert [seat.name for seat in gm.panels.table.seats] == ["Ana"]
    assert [line.text for line in gm.journal if line.seq == gm.seq] == [
        "The GM removes 2 seats.",
        "The GM closes the table to newcomers.",
    ]
    await ana.claim("Courier")
    await gm.close_table(False)
    for token in (made.tokens["player"], thief.frames[0]["seat_token"]):
        assert (await turned_away(server, made, token))[0] == 4401


async def test_only_the_gm_clears_or_closes_and_a_mistyped_seat_clears_nothing(gm, ana):
    for command in (ana.close_table, lambda: ana.clear_seats(keep=[ana.seat])):
        with pytest.raises(RefusedError, match="Only the GM"):
            await command()
    with pytest.raises(RefusedError, match="is not a seat"):
        await gm.clear_seats(keep=["Ana"])
    await ana.chat("Still here")


async def test_a_hundred_empty_seats_keep_nobody_out(server, made, ana):
    async with Client(made.links["player"], "Away") as away:
        await away.claim("Courier")
    for number in range(98):
        await sit(server, made, f"Empty {number}")
    async with Client(made.links["player"], "Real") as real:
        names = [seat.name for seat in real.panels.table.seats]
    assert names == ["Ana", "Away", *(f"Empty {number}" for number in range(1, 98)), "Real"]


async def test_nor_do_empty_seats_that_stay_connected(server, made):
    async with AsyncExitStack() as stack:
        first, *_ = [
            await stack.enter_async_context(joined(server, made, "player", name=f"Empty {number}"))
            for number in range(100)
        ]
        async with Client(made.links["player"], "Real") as real:
            await real.claim("Courier")
        assert (await first.closed())[0] == 4401


async def test_empty_seats_cannot_use_up_the_players_commands(server, monkeypatch):
    monkeypatch.setitem(rate_limits.RATES, "all players", (0, 3))
    made = await server.create("ring-road")
    async with Client(made.links["player"], "Ana") as ana:
        await ana.claim("Courier")
        async with joined(server, made, "player", name="Empty") as empty:
            answers = [await empty.command("chat", text="Noise") for _ in range(3)]
        assert answers[-1]["code"] == "rate-limited"
        await ana.chat("My turn")


async def test_an_archived_encounter_takes_no_seat_or_claim(server, made, gm, ana):
    await gm.archive()
    code, reason = await turned_away(server, made, made.tokens["player"])
    assert (code, "archived" in reason) == (4403, True)
    for command in (lambda: ana.claim("Courier"), ana.ask_take_back):
        with pytest.raises(RefusedError, match="archived"):
            await command()
    await gm.archive(False)
    await ana.claim("Courier")
    await sit(server, made, "Late")
