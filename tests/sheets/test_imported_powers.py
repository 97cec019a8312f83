"""An imported caster brings powers, their costs and Power Points, and can cast at once."""

from tests.rules.powers.casters import WORKS, duel
from tests.sheets.samples import foundry_actor, item, read, savaged_export


def caster(export):
    (entry,) = read(export).characters
    return entry | {"name": "Hero", "side": "quarry", "bennies": 0, "fatigue": 0, "edges": []}


def test_a_foundry_powers_cost_wins_and_one_that_is_no_number_is_left_to_the_catalogue():
    entry = caster(
        foundry_actor(
            item("skill", "Focus", die={"sides": 8, "modifier": 0}),
            item("power", "Deflection", pp=3),
            item("power", "Mind Link", pp="4"),
            item("power", "Smite", pp="Special"),
        )
    )
    assert entry["power_costs"] == {"Deflection": 3, "Mind Link": 4}
    play = duel(entry)
    labels = [each.label for each in play.offer("cast").fields[0].choices]
    assert labels == [
        "Bolt: 1 point",
        "Deflection: 3 points",
        "Smite: 2 points",
        "Mind Link: 4 points",
    ]
    assert play.cast("Deflection", *WORKS).points() == 12


def test_savaged_us_gives_costs_and_a_settings_own_arcane_skill():
    export = savaged_export()
    export["abs"][0] |= {"arcaneSkill": "Hexing", "powers": [{"name": "Smite", "powerPoints": "1"}]}
    entry = caster(export)
    assert (entry["power_costs"], entry["arcane_skill"]) == ({"Smite": 1}, "hexing")
    assert duel(entry).offer("cast").preview.roll.startswith("Hexing (Smite)")
