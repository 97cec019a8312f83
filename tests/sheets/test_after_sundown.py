"""After Sundown's stat blocks. The samples are invented, in the layouts that the book uses."""

import re
import time

import pytest

from getaway_rules.rulesets.after_sundown.abilities import rating
from getaway_rules.scenario.sheet_import import SheetImport
from getaway_rules.steps import RefusedError
from tests.rules.after_sundown.scenes import Scene, hunter
from tests.support.play import at_once

FERRYMAN = """\
### Ferryman
Ferryman has worked the night crossing since before the bridge. He is a Reborn, and gains a +2 \
bonus to Socialization, which he seldom needs.

S: 3[+1]; A: 4; I: 5; L: 2; W: 3; C: 2; Edge: 2; Potency: 2.

**Skills:** Athletics 2; Combat (Knives, Oars) 3; Perception 2 [+4]; Stealth 1[+1]; Survival 2
Animal Ken  1; Intimidation (Staring) 4 [+1]; Tactics 3;
Research 1 (Tide Tables); Artisan 5

**Backgrounds:** River Lore 6; Smugglers' Coves 4, Cards 2

**Powers:** [Reborn] Vigor, Retrocognition, Shadow Casting, Shifting Sands, Walk of Flame

**Advantages and Disadvantages:** Weapon Finesse, Delusional (Fog, mostly), Frivolous

**Equipment:** A flask, Machine Pistol (wooden bullets) [2˟], An old gutting knife [1], \
Hockey Stick [2N], Silver Rapier [3], rope (tarred, long).
"""
IMPS = """\
### The Grey Imps
A few Spriggans run errands for a patient Dryad. One of them might look like this:

S: 2 A: 4 I: 2 L: 1 W: 1 C: 3

**Skills:**Artisan 1 (Knots); Combat 3

**Powers:** Quickness, Touch of Darkness
"""
ANIMALS = """\
## Beasts
### Adder
Adders are venomous. They suffer wounds as if any attack had inflicted 2 more wound levels.

S: 0; A: 3; I: 1; L: 1; W: 2; C: 1

**Skills:** Combat 3; Survival (heath) 2

**Advantages and Disadvantages:** Double Jointed

**Speed:** 30m

### Snapper
The jaws of this turtle are a 2 damage weapon, and its shell is worth a point of armor.

S: 3; A: 1; I: 1; L: 1; W: 3; C: 1

**Skills:** Combat 2

**Speed:** 20m (Swimming)

**Advantages and Disadvantages:** Grumpy
"""


def read(text):
    sheets = SheetImport("after-sundown")
    at_once(sheets.read(text.encode()))
    return sheets.sheets


def one(text):
    (entry,) = read(text).characters
    return entry


def test_as_65_a_full_block_keeps_base_values_and_every_section():
    entry = one(FERRYMAN)
    assert {name: dice for name, dice in entry["traits"].items() if dice} == {
        "strength": 3,
        "agility": 4,
        "intuition": 5,
        "logic": 2,
        "willpower": 3,
        "charisma": 2,
        "edge": 2,
        "athletics": 2,
        "combat": 3,
        "perception": 2,
        "stealth": 1,
        "survival": 2,
        "animal_ken": 1,
        "intimidation": 4,
        "tactics": 3,
        "research": 1,
        "artisan": 5,
    }
    assert (entry["name"], entry["potency"], entry["subtype"]) == ("Ferryman", 2, "reborn")
    assert entry["specializations"] == [
        *("Combat (Knives)", "Combat (Oars)", "Intimidation (Staring)", "Research (Tide Tables)")
    ]
    assert entry["backgrounds"] == {"River Lore": 6, "Smugglers' Coves": 4, "Cards": 2}
    assert entry["advantages"] == ["Weapon Finesse", "Delusional (Fog, mostly)", "Frivolous"]
    assert entry["equipment"] == ["A flask", "rope (tarred, long)"]


def test_as_66_as_68_no_bracket_or_bonus_in_prose_is_counted_twice():
    entry = one(FERRYMAN)
    scene = Scene("long-chase", entry | {"side": "quarry"}, hunter())
    assert ("bonuses" in entry, rating(scene.game, "Ferryman", "strength")) == (False, 4)
    assert scene.called("Ferryman", "intuition", "perception") == 5 + 2 + 4
    assert scene.called("Ferryman", "charisma", "tactics") == 2 + 3 + 2
    assert scene.called("Ferryman", "logic", "sabotage") == 2 - 1 + 2
    assert "Retrocognition as Psychometry" in " ".join(read(FERRYMAN).warnings)


def test_as_66_what_a_bracket_has_beyond_the_powers_is_kept_and_reported():
    sheets = read(FERRYMAN.replace("2 [+4]", "2 [+7]").replace("A: 4", "A: 4 [+1]"))
    scene = Scene("long-chase", sheets.characters[0] | {"side": "quarry"}, hunter())
    assert scene.called("Ferryman", "agility", "perception") == 4 + 1 + 2 + 7
    assert "perception [+7], where they give +4" in " ".join(sheets.warnings)


def test_as_67_the_printed_damage_wins_and_the_table_gives_the_rest():
    keys = ("name", "damage", "harm", "reach", "material", "automatic")
    assert [tuple(map(weapon.get, keys)) for weapon in one(FERRYMAN)["weapons"]] == [
        ("Machine Pistol", 2, "lethal", "short", "wood", True),
        ("An old gutting knife", 1, "lethal", None, "iron", None),
        ("Hockey Stick", 2, "normal", None, "wood", None),
        ("Silver Rapier", 3, "lethal", None, "silver", None),
    ]


def test_as_65_a_block_without_semicolons_or_a_subtype_takes_that_from_its_prose():
    entry = one(IMPS)
    assert (entry["subtype"], entry["potency"], entry["traits"]["edge"]) == ("spriggan", 0, 0)
    assert (entry["traits"]["charisma"], entry["specializations"]) == (3, ["Artisan (Knots)"])


def test_as_69_an_animals_numbers_come_from_its_prose():
    adder, snapper = read(ANIMALS).characters
    assert (adder["size"], adder["top_speed"]) == ("small", "30 m")
    assert adder["advantages"] == ["Double Jointed", "Venomous"]
    assert (snapper["armour"], snapper["advantages"]) == (1, ["Grumpy", "Swimming"])
    assert snapper["weapons"] == [{"name": "Jaws", "damage": 2, "harm": "lethal", "natural": True}]


def plain(text):
    return re.sub(r"#+ |\*\*", "", text)


@pytest.mark.parametrize(
    "change",
    [
        plain,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: plain(text).replace("\n\n", "\n"),
        lambda text: text.replace(", ", ",\n").replace("; ", ";\n"),
        lambda text: f"```\n{text}```".replace(" ", "\xa0").replace("'", "\u2019"),
        lambda text: text.replace("Skills", "SKILLS").replace("Combat", "combat"),
    ],
)
def test_a_paste_reads_the_same_however_it_was_copied(change):
    def entries(text):
        return [entry | {"notes": ""} for entry in read(text).characters]

    assert entries(change(ANIMALS + FERRYMAN + IMPS)) == entries(ANIMALS + FERRYMAN + IMPS)


def test_a_block_that_lost_its_line_breaks_is_still_read():
    assert one(" ".join(FERRYMAN.split())) == one(FERRYMAN)


def test_whatever_is_dropped_or_guessed_has_a_warning():
    text = "S: 3; A: 44; I: 2; L: 2; W: 1; C: 3\nSkills: Juggling 3\nPowers: [Elf] Laser Eyes\n"
    warnings = " ".join(read(text + "Equipment: Whip [1], Kevlar shirt\n\nPage 12").warnings)
    for word in (
        "placeholder",
        "agility",
        "Juggling 3",
        "Elf",
        "Laser Eyes",
        "Whip",
        "Kevlar",
        "Page",
    ):
        assert word in warnings


@pytest.mark.parametrize(
    "text", ["", '{"name": "Jo"}', "Attributes: Agility d6", "S: 3; " * 30_000]
)
def test_a_text_that_is_no_sheet_is_told_what_is_accepted(text):
    with pytest.raises(RefusedError, match="Accepted is a stat block"):
        read(text)


@pytest.mark.parametrize("filler", ["(", "a ", "Combat (", "A\n", "[1] x,", "#", "+2 bonus to "])
def test_a_long_and_odd_text_is_read_in_linear_time(filler):
    odd, started = filler * (30_000 // len(filler)), time.process_time()
    assert read(f"{odd}\nS:1 A:1 I:1 L:1 W:1 C:1 Skills: {odd}\nEquipment: {odd}").characters
    assert time.process_time() - started < 2
