"""In hide and seek, only the GM can give somebody the other side's secrets."""

import pytest

from tests.support.sockets import joined
from tests.support.tables import seated


def cellar(*, seeker_is_a_player=True):
    seeker = {"name": "Seeker", "side": "pursuer", "player": seeker_is_a_player}
    hiders = [{"name": name, "side": "quarry", "player": True} for name in ("Hider", "Friend")]
    scene = {"kind": "hide-and-seek", "area": "basement"}
    cast = [seeker, *hiders]
    return {"title": "Cellar", "ruleset": "after-sundown", "scene": scene, "characters": cast}


async def claims(socket, character):
    answer = await socket.command("claim", character=character)
    assert answer["type"] == "accepted" or "Ask the GM" in answer["message"]
    return answer["type"] == "accepted"


async def test_a_seat_cannot_claim_both_sides_even_before_the_start(server):
    async with seated(server, cellar()) as table:
        assert not await claims(table.player, "Hider")
        await table.player.command("hand", character="Seeker")
        assert await claims(table.player, "Hider")
        assert await claims(table.player, "Friend")


@pytest.mark.parametrize("rewound", [False, True])
async def test_the_seekers_player_cannot_get_at_a_hiders_roll(server, rewound):
    async with seated(server, cellar()) as table:
        await table.gm.act("start")
        await table.gm.act(table.plays[0])
        if rewound:
            await table.gm.rewind(1)
        assert not await claims(table.player, "Hider")
        async with joined(server, table.made, "player", name="Ana again") as second:
            assert not await claims(second, "Hider")
        await table.player.command("hand", character="Seeker")
        assert not await claims(table.player, "Hider")
        assert "hiding place" not in await table.all_text("player")
        await table.gm.hand("Hider", "s1")
        assert "hiding place" in await table.all_text("player")
        assert await claims(table.player, "Friend")


@pytest.mark.parametrize("lent", [False, True])
async def test_a_latecomer_claims_freely_if_only_the_gm_has_played_the_other_side(server, lent):
    async with seated(server, cellar(seeker_is_a_player=False)) as table:
        await table.gm.act("start")
        async with joined(server, table.made, "player", name="Ben") as late:
            if lent:
                await table.gm.hand("Seeker", "s2")
                await late.command("hand", character="Seeker")
            assert await claims(late, "Friend") != lent
