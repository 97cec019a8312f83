"""Whispers to a seat, renaming, and what the list says of an encounter."""

import pytest

from getaway_clients import Client, RefusedError


async def test_the_gms_whisper_reaches_one_seat_and_leaves_no_trace_for_others(table):
    (ana,) = table.gm.panels.table.seats
    async with Client(table.made.links["player"], "Ben") as ben:
        await table.drain()
        before, seq = await table.all_text("spectator"), ben.seq
        await table.gm.chat("marker", to=ana.id)
        assert await table.all_text("spectator") == before
        with pytest.raises(RefusedError, match="only to the GM"):
            await ben.chat("psst", to=ana.id)
        await table.gm.release_secrets()
        await ben.wait_for(lambda: ben.panels.table.secrets_released, 60)
        assert ben.seq == seq + 1
        assert b"marker" not in await ben.export()
    await table.drain()
    lines = [line for frame in table.player.frames for line in frame.get("journal", ())]
    whispers = {(line["to"], line["secret"]) for line in lines if "marker" in line["text"]}
    assert whispers == {("Ana", True)}


async def test_a_new_title_shows_everywhere_and_outlasts_a_rewind(server, table):
    with pytest.raises(RefusedError, match="empty"):
        await table.gm.rename(" ")
    await table.gm.rename("  Night   two ")
    await table.gm.rewind(1)
    await table.gm.fork(table.gm.seq)
    assert table.gm.panels.encounter.title == "Night two"
    assert (await table.gm.scenario()).scenario["title"] == "Night two"
    assert (await table.get("spectator", "/recap")).text.startswith("# Night two")
    assert [row.title for row in await server.host().encounters()] == ["Night two"] * 2


async def test_the_list_follows_play_back_and_forth(server, table):
    gm = table.gm
    moves = [lambda: table.play_usually(6)] * 2
    moves += [lambda: gm.act("end-scene"), gm.undo, gm.redo, lambda: gm.rewind(1)]
    for move in moves:
        await move()
        (row,), chase = await server.host().encounters(), gm.panels.chase
        assert (row.started, row.outcome, row.players) == (chase.started, chase.outcome, ("Ana",))
        assert row.round == gm.panels.initiative.round


async def test_a_fresh_import_comes_first_and_each_row_says_where_it_came_from(server, table):
    export = await table.gm.export()
    server.clock.now += 1
    await table.gm.chat("Played since")
    server.clock.now += 1
    await table.gm.fork(1)
    server.clock.now += 1
    async with server.http() as http:
        (await http.post("/api/encounters/import", content=export)).raise_for_status()
    origins = [row.origin for row in await server.host().encounters()]
    assert [origin.how for origin in origins] == ["import", "fork", "scenario"]
    assert origins[1].encounter == table.made.id
