import asyncio
import json

import pytest

from getaway_clients import Client, ClosedError, GetawayError, RefusedError
from getaway_events.wire.messages import Snapshot, Update

SOON = 60


async def test_a_command_returns_with_the_panels_already_updated(gm):
    accepted = await gm.act("set-wounds", target="Coupe", wounds=2)
    assert gm.seq == accepted.seq == gm.journal[-1].seq
    assert {row.name: row.wounds for row in gm.panels.vehicles}["Coupe"] == 2


async def test_what_has_accumulated_equals_a_fresh_snapshot(gm, links):
    await gm.act("start")
    await gm.act("set-wounds", {"target": "Coupe"}, wounds=1)
    await gm.undo()
    await gm.chat("Where were we?")
    async with Client(links["gm"]) as fresh:
        assert (gm.seq, gm.panels, gm.journal) == (fresh.seq, fresh.panels, fresh.journal)


async def test_a_rejection_raises_with_its_code_message_and_field(gm):
    with pytest.raises(RefusedError, match="Nobody") as refusal:
        await gm.act("set-wounds", target="Nobody")
    assert (refusal.value.code, refusal.value.field) == ("invalid", "target")


async def test_an_action_that_is_not_on_offer_lists_those_that_are(gm):
    with pytest.raises(RefusedError, match=r"No offer is 'flee'\. On offer: start"):
        await gm.act("flee")


async def test_an_action_that_several_may_take_needs_its_actor(gm):
    await gm.act("start")
    with pytest.raises(RefusedError, match="More than one"):
        await gm.act("redraw")
    await gm.act("redraw", actor="Racer")
    assert {row.name: row.points for row in gm.panels.characters}["Racer"] != 3


async def test_updates_begin_with_the_present_and_miss_nothing(gm):
    updates = gm.updates()
    first = await anext(updates)
    await gm.act("start")
    await gm.undo()
    await gm.close()
    seen = [(type(message), message.seq - first.seq) async for message in updates]
    assert (type(first), seen) == (Snapshot, [(Update, 1), (Snapshot, 2)])


async def test_waiting_gives_the_conditions_value_or_times_out(gm, links, enter):
    watcher = await enter(Client(links["spectator"]))
    with pytest.raises(TimeoutError):
        await watcher.wait_for_seq(gm.seq + 1, within=0.01)
    await gm.act("end-scene", outcome="escaped")
    assert await watcher.wait_for(lambda: watcher.outcome, SOON) == "escaped"


async def test_earlier_lines_are_paged_in_at_the_front(gm, links):
    await asyncio.gather(*(gm.chat(f"line {number}") for number in range(120)))
    async with Client(links["gm"]) as late:
        assert late.earlier
        await late.load_earlier()
        assert (late.journal, late.earlier) == (gm.journal, False)


async def test_a_players_link_leads_back_to_their_seat(links):
    async with Client(links["player"], name="Ana") as first:
        await first.claim("Courier")
    async with Client(first.link) as again:
        assert (again.seat, again.panels.you.characters) == (first.seat, ("Courier",))


async def test_a_gm_who_replaces_their_link_goes_on_with_the_new_one(gm, links):
    await gm.replace_link("gm")
    assert gm.link != links["gm"]
    assert (await gm.invites()).links["gm"].url == gm.link


async def test_the_host_needs_no_encounter(server):
    host = Client(f"{server.url}/#{server.host().token}")
    checked = await host.check(await host.example("ring-road"))
    created = await host.create(checked.toml)
    assert [listed.id for listed in await host.encounters()] == [created.id]
    with pytest.raises(GetawayError, match="needs an encounter's link"):
        await host.export()


async def test_a_scenario_file_may_be_json_with_a_bom(server, tmp_path):
    host, file = server.host(), tmp_path / "chase.txt"
    file.write_text(json.dumps(await host.example("ring-road")), encoding="utf-8-sig")
    assert (await host.check(file)).scenario["title"] == "Ring Road"


async def test_a_refused_request_raises_with_its_status(server):
    with pytest.raises(RefusedError, match="not the host key") as refusal:
        await Client(server.url, key="wrong").examples()
    assert (refusal.value.code, refusal.value.status) == ("unauthorized", 401)


async def test_loopback_is_never_reached_through_a_proxy(links, relay, monkeypatch):
    relay.losing_commands = True
    for scheme in ("http", "https", "ws", "all"):
        monkeypatch.setenv(f"{scheme}_proxy", relay.link.partition("/play")[0])
    monkeypatch.setenv("no_proxy", "")
    async with asyncio.timeout(SOON), Client(links["gm"]) as gm:
        assert await gm.healthy()
    assert not relay.lost.is_set()


async def test_a_closed_client_refuses_commands(gm):
    await gm.close()
    with pytest.raises(ClosedError, match="was closed"):
        await gm.undo()


async def test_a_frame_from_a_newer_server_ends_the_client_with_advice(server):
    made = await server.create("ring-road")
    async with Client(made.links["gm"]) as gm:
        [room] = server.node.rooms
        room.broadcaster.send_to_all({"type": "status", "store": "moving"})
        with pytest.raises(ClosedError, match=r"newer Getaway .*Upgrade"):
            await gm.wait_for(lambda: False, 60)
