import json

import pytest

from tests.sheets.samples import (
    foundry_actor,
    foundry_vehicle,
    item,
    old_foundry_actor,
    open_chase,
    read,
    savaged_export,
    warned,
)


def test_a_foundry_character_is_read_value_by_value():
    sheets = read(foundry_actor())
    assert sheets.characters == (
        {
            "name": "Tamsin Okoro",
            "player": True,
            "wild_card": True,
            "traits": {
                "agility": "d8",
                "smarts": "d6",
                "spirit": "d6",
                "strength": "d6",
                "vigor": "d8",
                "driving": "d10+1",
                "fighting": "d6",
            },
            "wild_dice": {"driving": "d10"},
            "toughness": 8,
            "armor": 2,
            "parry": 5,
            "pace": 6,
            "size": 0,
            "bennies": 4,
            "fatigue": 1,
            "power_points": 15,
            "edges": ["Quick"],
            "hindrances": ["Phobia (Major—moths)", "Loyal (Minor)"],
            "abilities": ["Low Light Vision"],
            "powers": ["Bolt"],
            "weapons": [
                {"name": "Boot Knife", "damage": "str+d4"},
                {"name": "Boot Knife (thrown)", "damage": "str+d4"}
                | {"range": [3, 6, 12], "skill": "athletics"},
            ],
        },
    )
    for words in [("Bennies", "4, not 1"), ("gear", "Tow rope"), ("active effects", "Quick")]:
        assert warned(sheets, "Tamsin Okoro: ", *words)
    assert len(sheets.warnings) == 3
    open_chase(sheets)


def test_an_old_foundry_extra_is_read_and_gets_no_bennies():
    sheets = read(old_foundry_actor())
    assert sheets.characters == (
        {
            "name": "Yard Crane",
            "wild_card": False,
            "traits": {"agility": "d4", "strength": "d12+3", "vigor": "d10", "fighting": "d4"},
            "toughness": 13,
            "armor": 3,
            "parry": 4,
            "pace": 4,
            "size": 3,
            "weapons": [{"name": "Hook", "damage": "str+d8", "ap": 2}],
        },
    )
    assert warned(sheets, "not found", "Smarts; Spirit")


def test_current_wounds_come_along():
    actor, export, vehicle = foundry_actor(), savaged_export() | {"wounds": 1}, foundry_vehicle()
    actor["system"]["wounds"]["value"], vehicle["system"]["wounds"] = 2, {"value": 1}
    sheets = read(actor, export, vehicle)
    assert [entry["wounds"] for entry in (*sheets.characters, sheets.vehicles[1])] == [2, 1, 1]


@pytest.mark.parametrize("wounds", [1, 3, 4, 5, -1])
def test_any_number_of_wounds_gives_an_entry_that_loads(wounds):
    extra, vehicle = old_foundry_actor(), foundry_vehicle()
    extra["data"]["wounds"] = vehicle["system"]["wounds"] = {"value": wounds}
    open_chase(read(extra, vehicle))


def test_a_code_fence_and_the_case_of_an_items_type_make_no_difference():
    text = json.dumps(foundry_actor()).replace('"skill"', '"Skill"')
    assert read(f"```json\n{text}\n```\n") == read(foundry_actor())


def test_a_stored_toughness_is_kept_but_reported_if_the_dice_do_not_explain_it():
    actor = foundry_actor()
    actor["system"]["stats"]["toughness"]["value"] = 5
    sheets = read(actor)
    assert sheets.characters[0]["toughness"] == 5
    assert warned(sheets, "Toughness of 5", "give 8")


def test_a_toughness_that_was_never_stored_is_left_to_the_rules_with_the_worn_armor():
    actor = foundry_actor(item("armor", "Leathers", armor=1, equipStatus=3))
    actor["system"]["stats"]["toughness"] = {"value": 0, "armor": 0}
    (entry,) = read(actor).characters
    assert (entry.get("toughness"), entry["armor"]) == (None, 1)


@pytest.mark.parametrize(
    ("system", "weapon", "words"),
    [
        ({"damage": "", "range": ""}, None, "no damage"),
        ({"damage": "@str+d4", "range": "2"}, {"damage": "str+d4"}, "Range 2"),
        (
            {"damage": "3d6", "range": "12/24/48", "actions": {"traitMod": "+2"}},
            {"damage": "1-3d6", "range": [12, 24, 48]},
            "1-3d6",
        ),
        (
            {"damage": "2d6+1", "range": "4/8/16", "notes": "Two hands, smoky"}
            | {"templates": {"small": True}, "actions": {"trait": "Athletcs", "dmgMod": "2"}},
            {"damage": "2d6+3", "range": [4, 8, 16], "skill": "athletics", "area": True}
            | {"blast": "small", "notes": ["two-handed"]},
            "smoky",
        ),
    ],
)
def test_foundry_weapons(system, weapon, words):
    sheets = read(foundry_actor(item("weapon", "Odd shotgun", **system)))
    assert sheets.characters[0]["weapons"][2:] == (
        [{"name": "Odd shotgun"} | weapon] if weapon else []
    )
    assert warned(sheets, "Odd shotgun", words)


@pytest.mark.parametrize("topspeed", ["95 MPH", 95, {"value": 95, "unit": "mph"}])
def test_a_foundry_vehicle(topspeed):
    assert read(foundry_vehicle(topspeed)).vehicles == (
        {
            "name": "Marsh Runner",
            "kind": "boat",
            "size": 5,
            "handling": -1,
            "toughness": 12,
            "armor": 2,
            "top_speed": "95 mph",
            "notes": "Crew 1+5",
            "weapons": [
                {"name": "Deck gun", "damage": "2d10", "range": [50, 100, 200], "heavy": True}
            ],
        },
    )


def test_a_savaged_us_export_is_read_value_by_value():
    sheets = read(savaged_export())
    assert sheets.characters == (
        {
            "name": "Hollis Crane",
            "player": True,
            "wild_card": True,
            "traits": {
                "agility": "d8-1",
                "smarts": "d8",
                "spirit": "d8",
                "strength": "d8",
                "vigor": "d8",
                "repair": "d6+2",
                "riding": "d6-1",
            },
            "toughness": 8,
            "armor": 2,
            "parry": 2,
            "pace": 5,
            "size": 0,
            "bennies": 4,
            "edges": ["Luck"],
            "hindrances": ["Habit (Minor, snuff)"],
            "powers": ["Smite"],
            "power_points": 10,
            "weapons": [
                {"name": "Unarmed", "damage": "str"},
                {"name": "Coach gun", "damage": "1-3d6", "range": [12, 24, 48]}
                | {"rof": 1, "shots": 2},
            ],
        },
    )
    assert sheets.vehicles == (
        {"name": "Mail Coach", "kind": "wagon", "size": 4, "handling": -2}
        | {"toughness": 9, "top_speed": "14 mph"},
    )
    assert warned(sheets, "Satchel; Compass")
    open_chase(sheets)


@pytest.mark.parametrize("dump", [json.dumps, lambda all: "\n".join(map(json.dumps, all))])
def test_a_list_or_a_line_for_each_actor_gives_them_all(dump):
    sheets = read(dump([foundry_actor(), item("edge", "Ace"), foundry_vehicle(), foundry_actor()]))
    names = [entry["name"] for entry in (*sheets.characters, *sheets.vehicles)]
    assert names == ["Tamsin Okoro", "Tamsin Okoro 2", "Marsh Runner"]
    assert warned(sheets, "Left out", '"Ace"')
