"""Modifiers that were waiting in a log of format 1. The release saved these: never remake one."""

from pathlib import Path

import pytest

from getaway_events.stores.sqlite import SqliteStore
from tests.support.play import LoadedDice
from tests.support.samples import open_sample
from tests.support.servers import serving

SAVED = Path(__file__).parent / "format-1"


@pytest.fixture
async def server(tmp_path):
    """Its `dice` can be loaded."""
    store, randomness = await SqliteStore.open(tmp_path), LoadedDice(0)
    async with serving(store, randomness=randomness) as served:
        served.dice = randomness.faces
        yield served
    await store.close()


def waiting(gm):
    return {(who.name, b.name, b.value) for who in gm.panels.characters for b in who.boosts}


def told(gm):
    return "\n".join(line.text for line in gm.journal)


async def test_support_a_gms_modifier_and_an_open_reroll_play_on(server):
    """Cop has missed the Car with a +1 from the GM, and has a Benny. Hero and Pal are to come."""
    async with await open_sample(server, SAVED / "waiting-modifiers.jsonl") as gm:
        assert waiting(gm) == {("Hero", "Support", 1), ("Pal", "Smoke", -2)}
        server.dice += (3, 2, 1, 1)
        await gm.act("reroll")
        assert "Steady aim +1, for 4 against 4" in told(gm)
        assert "Car is undamaged" in told(gm)
        for name, modifier in (("Hero", "Support +1"), ("Pal", "Smoke -2")):
            server.dice += (5, 2)
            await gm.act("call-roll", target=name, trait="driving")
            assert f"{name} rolls Driving: 5 on a d8, 2 on the Wild Die, {modifier}" in told(gm)
            if name == "Hero":
                await gm.act("keep")
        assert waiting(gm) == set()


async def test_after_sundown_help_and_a_gms_modifier_play_on(server):
    async with await open_sample(server, SAVED / "waiting-help.jsonl") as gm:
        assert waiting(gm) == {("Nurse", "Lodger's help", 2), ("Wrecker", "Fog", -1)}
        server.dice += (5,) * 8
        await gm.act("stunt")
        await gm.act("match")
        assert "8 dice (intuition +3, drive +3, Lodger's help +2)" in told(gm)
        assert ("Fog -1)" in told(gm), waiting(gm)) == (True, set())


async def test_a_soak_that_was_left_open_after_a_shot_into_a_car_keeps_its_wounds(server):
    """Format 1 had no cover, with which that shot would now have missed."""
    async with await open_sample(server, SAVED / "waiting-soak.jsonl") as gm:
        await gm.act("decline")
        assert {who.name: who.wounds for who in gm.panels.characters} == {"Hero": 0, "Cop": 1}
