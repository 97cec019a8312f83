"""A seat, the autopilot and an audience follow an actor, and not the next bearer of its name."""

import pytest

from tests.support.rooftops import chimney_row
from tests.support.tables import seated

OFFICER = {"name": "Officer"}


@pytest.fixture
async def table(server):
    """Ana's seat holds the Officer, who is masked and rolls real dice, and is on autopilot."""
    async with seated(server, "ring-road") as table:
        await table.gm.pause()
        table.before = table.gm.seq
        await table.gm.act("add-character", character=OFFICER)
        await table.gm.hand("Officer", "s1")
        await table.gm.allow_typed_dice("s1")
        await table.gm.set_autopilot("Officer")
        yield table


async def holds_the_officer(table):
    await table.drain()
    async with table.server.node.rooms.use(table.made.id) as room:
        real_dice = room.head.roster.real_dice
    panel = table.gm.panels.table
    lists = table.player.panels["you"]["characters"], panel.seats[0].characters, panel.autopilot
    (held,) = {"Officer" in names for names in (*lists, real_dice)}
    return held


@pytest.mark.parametrize("leaves_by", ["removal", "undo", "rewind", "fix"])
async def test_a_namesake_is_nobodys(table, leaves_by):
    gm, namesake = table.gm, OFFICER | {"secrecy": "hidden"}
    if leaves_by == "fix":
        await gm.amend(table.before, "gm/add-character//", character=namesake)
    else:
        if leaves_by == "removal":
            await gm.act("remove", target="Officer")
        else:
            await (gm.undo() if leaves_by == "undo" else gm.rewind(table.before))
        await gm.act("add-character", character=namesake)
    truck = {"name": "Xyzzy", "secrecy": "hidden", "driver": "Officer", "side": "pursuer"}
    await gm.act("add-vehicle", vehicle=truck | {"toughness": 12, "top_speed": "90 mph"})
    assert not await holds_the_officer(table)
    assert "Xyzzy" not in await table.all_text("player")


async def test_an_actor_who_comes_back_has_their_seat_again(table):
    gm, held = table.gm, table.gm.seq
    await gm.act("remove", target="Officer")
    await gm.undo()
    assert await holds_the_officer(table)
    await gm.undo()
    await gm.redo()
    assert await holds_the_officer(table)
    await gm.act("remove", target="Officer")
    await gm.act("add-character", character=OFFICER)
    await gm.rewind(held)
    assert await holds_the_officer(table)


async def test_a_fix_of_the_past_keeps_each_namesake_apart(table):
    gm = table.gm
    await gm.amend(table.before, "gm/narrate//", text="Rain")
    assert await holds_the_officer(table)
    await gm.act("remove", target="Officer")
    await gm.act("add-character", character=OFFICER)
    await gm.amend(table.before, "gm/narrate//", text="Snow")
    assert not await holds_the_officer(table)
    await gm.hand("Officer", "s1")
    await gm.set_autopilot("Officer")
    await gm.amend(table.before, "gm/narrate//", text="Hail")
    assert await holds_the_officer(table)


@pytest.mark.parametrize("own", [True, False])
async def test_past_secrets_stay_with_the_actor_who_was_told(server, own):
    async with seated(server, "chimney-row") as table:
        gm = table.gm
        if own:
            await gm.hand("Sweep", "s1")
        await gm.act("set-wounds", target="Sweep", wounds=1)
        await gm.act("remove", target="Sweep")
        await gm.act("add-character", character={"name": "Sweep"})
        await gm.hand("Sweep", "s1")
        assert ("Sweep takes 1 Wound" in (await table.get("player", "/journal")).text) == own
        assert (await table.get("gm", "/why?about=wounds:Sweep")).json()["journal"] == []


async def test_delayed_spectators_see_who_holds_an_actor_whose_arrival_aired_late(server):
    async with seated(server, chimney_row(spectator_delay=30)) as table:
        await table.gm.act("add-character", character=OFFICER)
        await table.gm.hand("Officer", "s1")
        await table.gm.undo()
        server.clock.now += 31
        await table.gm.redo()
        server.clock.now += 31
        await table.get("spectator", "/steps")
        await table.drain()
        assert "Officer" in table.spectator.panels["table"]["seats"][0]["characters"]
