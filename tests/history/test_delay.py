"""The spectator delay, on every route. The server's clock moves only when a test moves it."""

from contextlib import asynccontextmanager

import pytest

from getaway_clients import Client
from tests.support.rooftops import chimney_row
from tests.support.servers import serving
from tests.support.tables import seated

DELAY = 30
HOUR = 3600


@pytest.fixture
async def table(server):
    async with seated(server, chimney_row(spectator_delay=DELAY)) as table:
        await table.gm.act("start")
        server.clock.now += DELAY
        yield table


async def on_air(table, after):
    table.server.clock.now += after
    return await table.all_text("spectator")


async def test_every_route_holds_a_move_back_until_it_is_due(table):
    moved = await table.gm.act("set-wounds", target="Watchman", wounds=1)
    assert "takes 1 Wound" in await table.all_text("player")
    assert "takes 1 Wound" not in await on_air(table, DELAY - 1)
    why = await table.get("spectator", "/why?about=wounds:Watchman")
    early = await table.request("spectator", "GET", f"/at/{moved.seq}")
    assert (why.json()["journal"], early.status_code) == ([], 404)
    table.server.clock.now += 1
    given = await table.all_given("spectator")
    why = await table.get("spectator", "/why?about=wounds:Watchman")
    parts = given["frames"], given["views"], why.text, *given["texts"]
    assert all("takes 1 Wound" in str(part) for part in parts)


async def test_what_is_undone_within_the_delay_is_on_no_route_ever(table):
    revealed = await table.gm.act("set-secrecy", target="Sweep", secrecy="open")
    await table.gm.hand("Sweep", "s1")
    table.server.clock.now += DELAY - 1
    await table.gm.undo()
    aired = await on_air(table, 2 * DELAY)
    assert not any(word in aired for word in ("Sweep", "takes back"))
    assert (await table.request("spectator", "GET", f"/at/{revealed.seq}")).status_code == 404


async def test_a_character_whose_arrival_never_aired_is_not_named_when_claimed(table):
    await table.gm.act("add-character", character={"name": "Traitor", "player": True})
    await table.player.command("claim", character="Traitor")
    await table.gm.undo()
    assert "Traitor" not in await on_air(table, DELAY)


async def test_secrets_that_are_closed_again_within_the_delay_never_air(table):
    await table.gm.release_secrets()
    table.server.clock.now += DELAY - 1
    await table.gm.release_secrets(False)
    for aired in (await on_air(table, 1), await on_air(table, DELAY)):
        assert not any(word in aired for word in ("Sweep", "the secrets"))


async def test_spectators_get_the_secrets_late_and_lose_them_at_once(table):
    await table.gm.release_secrets()
    assert "Sweep" not in await on_air(table, DELAY - 1)
    assert "Sweep" in await on_air(table, 1)
    await table.gm.release_secrets(False)
    await table.drain()
    assert "Sweep" not in str(table.spectator.panels)
    assert not table.spectator.panels["table"].get("secrets_released")
    assert "Sweep" not in (await table.get("spectator", "/export")).text


async def test_a_fix_within_the_delay_airs_only_the_corrected_story(table):
    at = table.gm.seq
    table.server.dice.append(4)
    await table.gm.act("leap")
    await table.gm.amend(at, "gm/edit-character//", target="Burglar", character={"legs": 3})
    aired = await on_air(table, DELAY)
    assert "Legs +3" in aired
    assert not any(words in aired for words in ("Legs +1", "corrects the past"))


async def reveal_and_undo(table):
    await table.gm.act("set-secrecy", target="Sweep", secrecy="open")
    await table.drain()
    await table.gm.undo()


@pytest.mark.parametrize("turn", ["undo", "rewind", "redo", "fix", "fix-of-the-delay"])
async def test_turning_time_never_shortens_the_delay(server, turn):
    async with seated(server, "chimney-row") as table:
        gm = table.gm
        await gm.act("start")
        await gm.act("set-options", options={"spectator_delay": 1})
        early = gm.seq
        await gm.act("set-options", options={"dice": "typed"})
        await gm.act("set-options", options={"spectator_delay": DELAY})
        if turn.startswith("fix"):
            tool = "set-options" if turn == "fix-of-the-delay" else "narrate"
            values = {"text": "Rain"} if turn == "fix" else {"options": {"spectator_delay": 0}}
            await gm.amend(early if turn == "fix" else gm.seq, f"gm/{tool}//", values)
        elif turn == "undo":
            await gm.undo()
        else:
            await gm.rewind(early)
            await (gm.undo() if turn == "redo" else gm.rewind(1))
            await (gm.redo() if turn == "redo" else gm.act("start"))
        # Changing another option must not bring the old delay back either.
        await gm.act("set-options", options={"dice": "typed"})
        assert gm.panels.encounter.options["spectator_delay"] == DELAY
        await on_air(table, DELAY)
        await gm.act("set-secrecy", target="Sweep", secrecy="open")
        assert "Sweep" not in await on_air(table, DELAY - 1)
        await gm.undo()
        assert "Sweep" not in await on_air(table, DELAY)


async def test_the_gm_can_shorten_the_delay_and_undo_that(table):
    await table.gm.act("set-options", options={"spectator_delay": 0})
    await table.gm.act("narrate", text="Rain")
    assert "Rain" in await on_air(table, 0)
    await table.gm.undo()
    await table.gm.undo()
    await reveal_and_undo(table)
    assert "Sweep" not in await on_air(table, DELAY)


@pytest.mark.parametrize(("undone_after", "airs"), [(DELAY - 1, False), (DELAY + 1, True)])
async def test_a_request_for_a_take_back_airs_only_if_its_move_did(table, undone_after, airs):
    await table.gm.act("set-wounds", target="Watchman", wounds=1)
    table.server.clock.now += 5
    await table.player.command("ask-take-back")
    await table.gm.decline_take_back()
    table.server.clock.now += undone_after - 5
    await table.gm.undo()
    aired = await on_air(table, DELAY)
    assert [words in aired for words in ("1 Wound", "take-back", "lets it stand")] == [airs] * 3


async def test_nobodys_recap_holds_what_has_not_aired(table):
    await table.gm.act("set-secrecy", target="Sweep", secrecy="open")
    for wait, aired in ((DELAY - 1, False), (1, True)):
        table.server.clock.now += wait
        for role in ("gm", "player"):
            assert ("Sweep" in (await table.get(role, "/recap")).text) == aired


async def under_a_fast_clock(table, command):
    table.server.clock.now += HOUR
    await command
    table.server.clock.now -= HOUR


@asynccontextmanager
async def restarted(table, store):
    """Gives a function that returns the spectators' export from a new node, some seconds on."""
    clock = table.server.clock
    async with serving(store, clock=clock) as node, node.http(table.tokens["spectator"]) as http:

        async def export(after):
            clock.now += after
            return (await http.get(f"/api/encounters/{table.made.id}/export")).text

        yield export


async def test_a_commit_under_a_fast_clock_holds_spectators_up_for_just_the_delay(table):
    await under_a_fast_clock(table, table.gm.chat("Thunder"))
    await table.gm.chat("Rain")
    assert "Thunder" not in await on_air(table, DELAY - 1)
    assert "Rain" in await on_air(table, 1)


@pytest.mark.parametrize("played_on", [False, True])
async def test_a_fast_stamp_neither_freezes_nor_hurries_a_restarted_server(table, store, played_on):
    await under_a_fast_clock(table, table.gm.chat("Thunder"))
    if played_on:
        await table.gm.chat("Rain")
    async with restarted(table, store) as export:
        assert "Thunder" not in await export(0) + await export(DELAY - 1)
        assert "Thunder" in await export(1)
    async with restarted(table, store) as export:
        assert ("Rain" in await export(0)) == played_on


@pytest.mark.parametrize("later", [DELAY, 2 * HOUR])
async def test_an_undo_under_a_fast_clock_still_cancels_its_move(table, store, later):
    await table.gm.act("set-secrecy", target="Sweep", secrecy="open")
    async with (
        serving(store, clock=lambda: table.server.clock.now + HOUR) as fast,
        Client(fast.link(table.made.links["gm"])) as gm,
    ):
        await gm.undo()
    await table.gm.chat("Rain")
    async with restarted(table, store) as export:
        for aired in (await export(later), await on_air(table, 0)):
            assert ("Sweep" in aired, "Rain" in aired) == (False, True)


async def test_a_commit_from_a_node_with_a_slow_clock_does_not_air_early(table, store):
    await on_air(table, 0)
    async with (
        serving(store, clock=lambda: table.server.clock.now - HOUR) as slow,
        Client(slow.link(table.made.links["gm"])) as gm,
    ):
        await gm.chat("Thunder")
    assert "Thunder" not in await on_air(table, 0) + await on_air(table, DELAY - 1)
    assert "Thunder" in await on_air(table, 1)
