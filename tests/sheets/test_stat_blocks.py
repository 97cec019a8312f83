import pytest

from tests.sheets.samples import GUARD, SMUGGLER, open_chase, read, warned


def guard(more):
    sheets = read(GUARD + more)
    return sheets.characters[0], sheets


def test_a_pasted_stat_block_is_read_value_by_value():
    sheets = read(SMUGGLER)
    assert sheets.characters == (
        {
            "name": "Odile “Sparrow” Marchetti",
            "traits": {
                "agility": "d10",
                "smarts": "d8",
                "spirit": "d6",
                "strength": "d4-1",
                "vigor": "d12+1",
                "athletics": "d6",
                "common-knowledge": "d4",
                "driving": "d8+2",
                "intimidation": "d6",
                "language (ligurian)": "d8",
                "shooting": "d8",
            },
            "pace": 7,
            "parry": 5,
            "toughness": 10,
            "armor": 2,
            "size": -1,
            "hindrances": ["Wanted (Major)", "Vow (Minor—Feed the delta)"],
            "edges": ["Ace", "Level Headed (Imp)", "Trademark Weapon (cutlass)"],
            "powers": ["Blind", "deflection"],
            "power_points": 15,
            "abilities": ["Environmental Weakness (Cold)", "Fear (-1)", "Size -1"],
            "weapons": [
                {"name": "carbine", "damage": "2d8-1", "range": [24, 48, 96]}
                | {"ap": 2, "rof": 3, "shots": 30},
                {"name": "cutlass", "damage": "str+d6"},
                {"name": "stick grenades", "damage": "3d6", "range": [4, 8, 16]}
                | {"skill": "athletics", "heavy": True, "area": True, "blast": "medium"},
                {"name": "Bite", "damage": "str+d4", "ap": 1, "notes": ["natural"]},
            ],
        },
    )
    open_chase(sheets)


@pytest.mark.parametrize(
    "words",
    [
        ("Flak vest", "tide tables"),
        ("Grit: 3",),
        ("6 with cutlass",),
        ("Wild Card",),
        ("thrown", "stick grenades"),
    ],
)
def test_each_loss_and_guess_has_a_warning_that_names_the_sheet(words):
    assert warned(read(SMUGGLER), "Marchetti: ", *words)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE} "),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("fl", "\N{LATIN SMALL LIGATURE FL}"),
        lambda text: text.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "\N{MINUS SIGN}"),
        lambda text: text.replace("Edges:", "**EDGES:**").replace("Agility d10", "AGILITY D10"),
        *(
            lambda text, mark=mark: text.replace("•", mark)
            for mark in ("@", "@-", "*", "-", "\uf0b7", "")
        ),
    ],
)
def test_another_way_to_save_or_print_it_gives_the_same_entry(change):
    assert read(change(SMUGGLER)).characters == read(SMUGGLER).characters


def test_a_block_with_no_line_breaks_loses_only_its_name():
    flat = read(" ".join(SMUGGLER.replace("-\n", "").split()))
    assert flat.characters == (read(SMUGGLER).characters[0] | {"name": "Unnamed character"},)
    assert warned(flat, "placeholder")


@pytest.mark.parametrize("gap", ["", "\n"])
def test_several_blocks_in_one_paste_are_told_apart(gap):
    blocks = [GUARD, SMUGGLER, GUARD.replace("Lock Keeper", "Ferryman")]
    assert read(gap.join(blocks)).characters == read(*blocks).characters


def test_names_are_distinct_and_fit():
    long = GUARD.replace("Lock Keeper", "Keeper" * 12)
    sheets = read(GUARD, GUARD.upper(), long, long)
    names = [entry["name"] for entry in sheets.characters]
    assert names == ["Lock Keeper", "LOCK KEEPER 2", "Keeper" * 10, ("Keeper" * 10)[:58] + " 2"]
    assert warned(sheets, "LOCK KEEPER 2: ", "already in use")


def test_the_wild_card_symbol_is_not_part_of_the_name():
    (entry,) = read("W " + GUARD).characters
    assert (entry["name"], entry["wild_card"]) == ("Lock Keeper", True)


@pytest.mark.parametrize("debris", ["Pat Example (Order #1234567)", "212", "RIVER FOLK"])
def test_a_page_break_inside_a_list_is_left_out(debris):
    sheets = read(GUARD.replace("Brute", f"Brute, Level\n{debris}\n\nHeaded"))
    assert sheets.characters[0]["edges"] == ["Brute", "Level Headed"]
    assert warned(sheets, debris)


def test_text_after_the_block_is_not_taken_for_an_edge():
    entry, sheets = guard("\nRiver Tactics\n")
    assert entry["edges"] == ["Brute"]
    assert warned(sheets, "River Tactics")


def test_a_flying_pace_is_not_the_pace():
    sheets = read(GUARD.replace("Pace: 6", "Flying Pace: 24; Pace: 6"))
    assert sheets.characters[0]["pace"] == 6
    assert warned(sheets, "Flying Pace: 24")


@pytest.mark.parametrize(
    ("printed", "weapons"),
    [
        (
            "shotgun (Range: 12/24/48; Damage: 1\N{EN DASH}3d6; +2 Shooting)",
            [{"name": "shotgun", "damage": "1-3d6", "range": [12, 24, 48]}],
        ),
        (
            "hatchet (3/6/12, Str+d6)",
            [
                {"name": "hatchet", "damage": "str+d6"},
                {"name": "hatchet (thrown)", "damage": "str+d6"}
                | {"range": [3, 6, 12], "skill": "athletics"},
            ],
        ),
        (
            "war bow (Range 15/30/60, Damage d6+Str)",
            [{"name": "war bow", "damage": "str+d6", "range": [15, 30, 60]}],
        ),
        (
            "torch (Cone Template, 3d6, HW)",
            [{"name": "torch", "damage": "3d6", "heavy": True, "area": True, "blast": "cone"}],
        ),
        (
            "musket (.69) (Range 10/20/40 Damage 2d8 Reload 2, Snapfire, -1 Shooting",
            [
                {"name": "musket (.69)", "damage": "2d8", "range": [10, 20, 40]}
                | {"reload": 2, "to_hit": -1, "notes": ["snapfire"]}
            ],
        ),
        (
            "pick (Str+d6, AP 2 vs. rigid armor) or pick (Str+d8)",
            [{"name": "pick", "damage": "str+d6"}, {"name": "pick 2", "damage": "str+d8"}],
        ),
    ],
)
def test_printed_weapons(printed, weapons):
    assert guard(f"Gear: {printed}")[0]["weapons"] == weapons


def test_dice_that_are_not_damage_make_no_weapon():
    entry, _ = guard("Gear: mail (Min Str d8)\nSpecial Abilities:\n• Whistle: 2d6 geese come.")
    assert "weapons" not in entry
    assert entry["abilities"] == ["Whistle"]


def test_only_the_value_that_the_loader_refuses_is_dropped():
    sheets = read(
        GUARD.replace("Notice d4", "Notice d7").replace("Pace: 6", "Pace: 600")
        + "Gear: gun (Range 5/10/20, 2d6, RoF 12), ray (Range 5/10/20, 2d7)"
    )
    (entry,) = sheets.characters
    assert ("notice" in entry["traits"], entry["traits"]["fighting"]) == (False, "d6")
    assert entry["weapons"] == [{"name": "gun", "damage": "2d6", "range": [5, 10, 20]}]
    assert "pace" not in entry
    for words in [("notice", "d7"), ("pace", "600"), ("rof of gun", "12"), ("ray", "2d7")]:
        assert warned(sheets, *words)
