"""The route that gives all of a form's odds in one request."""

import pytest

from getaway_clients import Client, RefusedError
from tests.support.armed_cast import SCENARIO, gunners_turn


@pytest.fixture
async def table(server):
    made = await server.create(SCENARIO)
    async with Client(made.links["gm"]) as gm, Client(made.links["player"], name="Ana") as player:
        await player.claim("Gunner")
        await gunners_turn(gm)
        await player.wait_for_seq(gm.seq, 60)
        yield gm, player


@pytest.mark.parametrize(
    "values",
    [{}, {"target": "Agent", "rof": 3, "cover": "light"}, {"weapon": "Knife", "wild_attack": True}],
)
async def test_each_chance_is_that_of_the_preview_with_one_value_changed(table, values):
    _, player = table
    offer, values = player.offer("attack"), {"target": "Agent", "modifier": -1} | values
    form = await player.odds(offer, values)
    assert form.preview == await player.preview(offer, values)
    assert [field.name for field in form.fields] == [field.name for field in offer.fields]
    for field in form.fields:
        shown = {choice.value: choice.odds for choice in field.choices}
        if field.type == "bool":
            shown = {not values.get(field.name, field.default): field.odds}
        for value, odds in shown.items():
            true = (await player.preview(offer, values | {field.name: value})).odds
            assert odds == true or (odds is None and true == form.preview.odds)


async def test_an_option_gains_odds_once_it_matters(table):
    gm, _ = table

    async def wild_attack(weapon):
        form = await gm.odds(gm.offer("attack"), target="Agent", weapon=weapon)
        return next(field.odds for field in form.fields if field.name == "wild_attack")

    assert await wild_attack("SMG") is None
    assert await wild_attack("Knife") is not None


async def test_a_masked_edge_is_in_the_gms_odds_alone(table):
    values = {"target": "Agent", "cover": "none"}
    gms, players = [await who.odds(who.offer("attack"), values) for who in table]
    assert "Dodge" in repr(gms)
    assert "Dodge" not in repr(players)
    assert [c.odds for c in players.fields[0].choices if c.value == "Agent"] == [
        players.preview.odds
    ]
    assert players.preview.odds.success > gms.preview.odds.success


async def test_a_tool_has_no_odds_and_is_not_for_players(table):
    gm, player = table
    tool = gm.offer("deal-damage")
    form = await gm.odds(tool, damage=3)
    assert (form.preview, form.fields) == (None, tool.fields)
    with pytest.raises(RefusedError, match="for the GM"):
        await player.odds(tool)
    with pytest.raises(RefusedError, match="rof"):
        await player.odds(player.offer("attack"), rof=9)
