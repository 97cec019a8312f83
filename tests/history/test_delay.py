"""The spectator delay, on every route. The server's clock moves only when a test moves it."""

import pytest

from tests.support.rooftops import chimney_row
from tests.support.tables import seated

DELAY = 30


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
    assert "Sweep" not in (await table.get("spectator", "/export")).text


async def test_a_fix_within_the_delay_airs_only_the_corrected_story(table):
    at = table.gm.seq
    table.server.dice.append(4)
    await table.gm.act("leap")
    await table.gm.amend(at, "gm/edit-character//", target="Burglar", character={"legs": 3})
    aired = await on_air(table, DELAY)
    assert "Legs +3" in aired
    assert not any(words in aired for words in ("Legs +1", "corrects the past"))
