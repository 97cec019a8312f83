"""Forking, listing and deleting."""

import asyncio

import pytest

from getaway_clients import Client, RefusedError
from getaway_events.log import Entry
from getaway_server.history import copies
from tests.support.sockets import joined


async def test_a_fork_has_new_tokens_and_free_characters_and_goes_its_own_way(server, table):
    at = (await table.gm.act("narrate", text="Rain")).seq
    await table.gm.undo()
    fork = await table.gm.fork(at)
    assert not set(fork.tokens.values()) & set(table.made.tokens.values())
    async with Client(fork.links["player"], "Ben") as player:
        assert "Rain (the GM's ruling)." in [
            line.text for line in player.journal if not line.undone
        ]
        await player.claim("Burglar")
        await player.act("end-turn")
        assert [seat.name for seat in player.panels.table.seats] == ["Ben"]
    assert (await server.node.store.head(table.made.id)).seq == at + 1
    async with server.http(table.tokens["player"]) as http:
        assert (await http.get(f"/api/encounters/{fork.id}/steps")).status_code == 401


async def test_a_fork_with_no_seats_to_clear_ends_at_its_moment_and_knows_no_old_ids(server):
    async with joined(server, made := await server.create("chimney-row"), "gm") as gm:
        await gm.act("start", id="once")
    fork = await Client(made.links["gm"]).fork(2)
    async with joined(server, fork, "gm") as gm:
        assert (gm.seq, (await gm.act("end-turn", id="once"))["seq"]) == (2, 3)


@pytest.mark.parametrize(
    ("role", "at", "status"), [("gm", 0, 400), ("gm", 5, 400), ("gm", "x", 400), ("player", 1, 403)]
)
async def test_a_fork_needs_the_gm_and_a_moment(server, table, role, at, status):
    assert (await table.request(role, "POST", "/fork", json={"at": at})).status_code == status
    assert await server.node.store.encounters() == [table.made.id]


async def test_forks_of_forks_count_towards_the_limit_and_deleted_ones_do_not(table, monkeypatch):
    monkeypatch.setattr(copies, "MAX_FORKS", 3)
    child = Client((await table.gm.fork(1)).links["gm"])
    rush = await asyncio.gather(*(child.fork(1) for _ in range(5)), return_exceptions=True)
    assert sum("can have 3 forks" in str(answer) for answer in rush) == 3
    assert len(await table.server.node.store.encounters()) == 4
    await child.delete()
    await table.gm.fork(1)


async def test_the_list_has_the_last_played_first_with_links_that_work(server, table):
    server.clock.now += 1
    later = await server.create("chimney-row")
    assert [row.id for row in await server.host().encounters()] == [later.id, table.made.id]
    server.clock.now += 1
    await table.gm.replace_link("gm")
    await table.gm.archive()
    first, second = await server.host().encounters()
    assert (first.title, first.ruleset, first.played) == ("Chimney Row", "rooftops", server.clock())
    assert (first.link, first.archived) == (table.gm.link, True)
    assert (second.link, second.archived) == (later.links["gm"], False)
    fork = await table.gm.fork(table.gm.seq)
    assert fork.links["gm"] in [row.link for row in await server.host().encounters()]


async def test_listing_again_reads_only_what_is_new(server, store, table, monkeypatch):
    await table.play_usually(10)
    await server.host().encounters()
    await server.node.rooms.close()
    read, really_read = [], store.read

    async def counted(*arguments):
        read.extend(entries := await really_read(*arguments))
        return entries

    monkeypatch.setattr(store, "read", counted)
    await server.host().encounters()
    assert (len(read), len(server.node.rooms)) == (1, 0)


async def test_the_host_can_list_and_delete_an_encounter_that_will_not_open(server, store):
    await store.create("newer", [Entry("#1", b'{"format":2}')], {"secret": "s"})
    (row,) = await server.host().encounters()
    assert row.title == "Cannot be read by this Getaway"
    await server.host().delete(row.id)
    with pytest.raises(RefusedError, match="no such encounter"):
        await server.host().delete(row.id)


async def test_deleting_closes_every_socket_and_leaves_nothing(server, table):
    await table.gm.delete()
    assert await table.player.closed() == (4401, "This encounter has been deleted.")
    assert (await table.request("gm", "GET", "/export")).status_code == 404
    assert await server.host().encounters() == []


async def test_only_the_host_and_the_gm_may_delete_and_only_the_host_list_or_import(server, table):
    table.tokens["co-gm"] = (await table.gm.invites()).links["co-gm"].url.partition("#")[2]
    for role in ("co-gm", "player", "spectator"):
        assert (await table.request(role, "DELETE", "")).status_code == 403
    async with server.http(table.tokens["gm"]) as http:
        assert (await http.get("/api/encounters")).status_code == 401
        assert (await http.post("/api/encounters/import")).status_code == 401
