"""Invented sheets in the shapes of real ones, and a short way to read them."""

import json
from collections import deque

from getaway_rules.scenario.loader import open_encounter
from getaway_rules.scenario.sheet_import import SheetImport

RULESET = "steel-horizons"

SMUGGLER = """\
Odile “Sparrow” Marchetti
Odile runs medicine past the river
blockade, and shoots back if she must.
Attributes: Agility d10, Smarts d8, Spirit d6, Strength d4\N{MINUS SIGN}1,
Vigor d12+1
Skills: Athletics d6, Common
Knowledge d4, Driving d8+2, Intimi-
dation d6, Language
(Ligurian d8), Shooting
d8
Pace: 7; Parry: 5 (6 with cutlass); Toughness: 10 (2); Grit: 3
Hindrances: Wanted (major), Vow (Minor—Feed the
delta)
Edges: Ace, Level
Headed (Imp), Trademark Weapon (cutlass)
Powers: Blind, deflection. Power Points: 15
Gear: Flak vest (+2), carbine (Range
24/48/96, Damage 2d8\N{EN DASH}1, RoF 3, AP 2, Shots 30), cutlass (St r +d6),
3 \N{MULTIPLICATION SIGN} stick grenades (Range 4/8/16, 3d6 Mega Damage,
MBT), tide tables
Special Abilities:
• Environmental Weakness: Cold.
• Fear (\N{EN DASH}1): Dockers know the
name.
• Size \N{MINUS SIGN}1: She is slight.
• Bite: Str+d4, AP 1.
"""

GUARD = """\
Lock Keeper
Attributes: Agility d6, Smarts d4, Spirit d6, Strength d8, Vigor d8
Skills: Fighting d6, Notice d4
Pace: 6; Parry: 5; Toughness: 6
Edges: Brute
"""

VEHICLE_TABLE = """\
VEHICLE SIZE HANDLING TOP SPEED
(KPH) TOUGHNESS CREW COST
Courier Bike 0 +1 130 8 (2) 1+1 $3,500
Kestrel 440 4 (Large) \N{MINUS SIGN}1 190 11 (2) 1+3 $22K
Notes: Air bags.
Riot Truck 8 (Huge) 0 90 22 (7) 2+10 $300K
Notes: Heavy Armor.
Weapons: Autocannon (Range 50/100/200, Damage 2d12, RoF 3, AP 4, HW)
Water jet (Turret)
"""


def _die(sides, modifier=0, wild=6):
    return {"die": {"sides": sides, "modifier": modifier}, "wild-die": {"sides": wild}}


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system, "effects": []}


def foundry_actor(*more_items):
    sides = {"agility": 8, "smarts": 6, "spirit": 6, "strength": 6, "vigor": 8}
    return {
        "name": "Tamsin Okoro",
        "type": "character",
        "_stats": {"systemId": "swade", "systemVersion": "5.1.0"},
        "system": {
            "attributes": {name: _die(die) for name, die in sides.items()},
            "pace": {"base": "ground", "ground": 6, "fly": None},
            "stats": {"toughness": {"value": 8, "armor": 2}, "parry": {"value": 5}, "size": 0},
            "bennies": {"value": 1, "max": 4},
            "fatigue": {"value": 1, "max": 2},
            "wounds": {"value": 0, "max": 3},
            "powerPoints": {"general": {"value": 0, "max": 0}, "Gifted": {"value": 15, "max": 15}},
            "initiative": {"hasQuick": False},
        },
        "items": [
            item("skill", "Driving", **_die(10, 1, wild=10)),
            item("skill", "Fighting", **_die(6)),
            item("skill", "Unskilled Attempt", **_die(4, -2)),
            item("edge", "Quick") | {"effects": [{"changes": [{"key": "system.initiative"}]}]},
            item("hindrance", "Phobia (moths)", major=True, severity="either"),
            item("hindrance", "Loyal", major=False, severity="minor"),
            item("power", "Bolt"),
            item("ability", "Low Light Vision", description="<p>Sees at dusk.</p>"),
            item(
                "weapon",
                "Boot Knife",
                damage="@str+1d4",
                range="3/6/12",
                rangeType=2,
                actions={"trait": "Athletics"},
            ),
            item("gear", "Tow rope"),
            *more_items,
        ],
    }


def old_foundry_actor():
    return {
        "name": "Yard Crane",
        "type": "npc",
        "data": {
            "attributes": {"agility": _die(4), "strength": _die(12, 3), "vigor": _die(10)},
            "stats": {
                "speed": {"value": 4},
                "toughness": {"value": "13(3)", "armor": 0},
                "parry": {"value": 4},
                "size": 3,
            },
            "bennies": {"value": 2, "max": 2},
            "wildcard": False,
        },
        "items": [
            {"type": "skill", "name": "Fighting", "data": _die(4, "")},
            {"type": "weapon", "name": "Hook", "data": {"damage": "@str+d8", "ap": "2"}},
        ],
    }


def foundry_vehicle(topspeed="95 MPH"):
    return {
        "name": "Marsh Runner",
        "type": "vehicle",
        "system": {
            "size": 5,
            "handling": -1,
            "topspeed": topspeed,
            "toughness": {"total": 12, "armor": 2},
            "crew": {"required": {"max": 1}, "optional": {"max": 5}},
            "driver": {"skill": "Boating"},
        },
        "items": [
            item("weapon", "Deck gun", damage="2d10", range="50/100/200", isHeavyWeapon=True)
        ],
    }


def savaged_export():
    def weapon(name, damage, distance, skill, **more):
        keys = {"damage": damage, "range": distance, "rof": 0, "ap": 0, "shots": 0} | more
        return {"name": name, **keys, "profiles": [{"name": "", "skillName": skill, **keys}]}

    attributes = {"agility": -1, "smarts": 0, "spirit": 0, "strength": 0, "vigor": 0}
    return {
        "saveID": 7,
        "name": "Hollis Crane",
        "playerCharacter": True,
        "wildcard": True,
        "attributes": [{"name": n, "value": "d8", "mod": mod} for n, mod in attributes.items()],
        "skills": [
            {"name": "(Unskilled)", "value": "d4-2", "mod": -2},
            {"name": "Repair", "value": "d6+2", "mod": 2},
            {"name": "Riding", "value": "d6-1", "mod": 0},
        ],
        "toughnessAsRead": "8 (2)",
        "toughnessTotal": 8,
        "armorValue": 2,
        "parryTotal": 2,
        "paceTotal": 5,
        "size": 0,
        "bennies": 4,
        "benniesMax": 4,
        "wounds": 0,
        "edges": [{"name": "Luck"}],
        "hindrances": [{"name": "Habit (minor, snuff", "major": False}],
        "abs": [{"powerPointsMax": 10, "powerPointsCurrent": 10, "powers": [{"name": "Smite"}]}],
        "weapons": [
            weapon("Unarmed", "Str", "Melee", "Shooting"),
            weapon("Coach gun", "1-3d6", "12/24/48", "Shooting", rof=1, shots=2),
        ],
        "gear": [{"name": "Satchel", "contains": {"gear": [{"name": "Compass"}]}}],
        "vehicles": [
            {"name": "Mail Coach", "size": 4, "handling": "-2", "toughness": 9, "top_speed_mph": 14}
        ],
    }


def as_bytes(sheet):
    if isinstance(sheet, bytes):
        return sheet
    return (sheet if isinstance(sheet, str) else json.dumps(sheet)).encode(errors="replace")


def read(*sheets):
    importing = SheetImport(RULESET)
    for sheet in sheets:
        deque(importing.read(as_bytes(sheet)), maxlen=0)
    return importing.sheets


def warned(sheets, *words):
    return any(all(word in warning for word in words) for warning in sheets.warnings)


BOTH_SIDES = [
    {"name": f"The {side}", "side": side, "toughness": 5} for side in ("quarry", "pursuer")
]


def open_chase(sheets):
    """Load the entries as a scenario, which raises if the loader refuses any of them."""
    return open_encounter(
        {
            "title": "Imported",
            "ruleset": RULESET,
            "scene": {"kind": "chase"},
            "characters": [
                *(entry | {"side": "quarry"} for entry in sheets.characters),
                *BOTH_SIDES,
            ],
            "vehicles": [entry | {"side": "pursuer"} for entry in sheets.vehicles],
        }
    )
