"""A chase with real Savage Worlds sheets: an automatic weapon, a grenade, Edges, a masked foe."""

SKILLS = (
    *("Academics", "Athletics", "Battle", "Boating", "Common Knowledge", "Driving", "Electronics"),
    *("Fighting", "Gambling", "Hacking", "Healing", "Intimidation", "Language", "Notice", "Occult"),
    *("Persuasion", "Piloting", "Repair", "Research", "Riding", "Science", "Shooting", "Stealth"),
    *("Survival", "Taunt"),
)
GUNNER = {
    "name": "Gunner",
    "player": True,
    "toughness": "8 (2)",
    "traits": dict.fromkeys(("agility", "smarts", "spirit", "strength", "vigor"), "d8")
    | dict.fromkeys(SKILLS, "d6")
    | {"Shooting": "d10", "Notice": "d8+2"},
    "edges": [
        *("Alertness", "Brawny", "Combat Reflexes", "Dodge", "Elan", "Level Headed (Imp)"),
        *(
            "Nerves of Steel",
            "Rich",
            "Steady Hands",
            "Connections",
            "Marksmann",
            "<b>Lucky</b> Hat",
        ),
    ],
    "hindrances": ["Loyal", "Phobia (Minor, spiders)"],
    "weapons": [
        {"name": "SMG", "range": "12/24/48", "damage": "2d6", "ap": 1, "rof": 3, "shots": 30},
        {
            "name": "Grenade",
            "range": "5/10/20",
            "damage": "3d6",
            "skill": "athletics",
            "blast": "medium",
            "shots": 2,
            "notes": ["evadable"],
        },
        {"name": "Knife", "damage": "str+d4"},
    ],
}
_OFFICER = {"side": "pursuer", "traits": {"driving": "d6", "shooting": "d6", "vigor": "d6"}}
_ROOF_GUN = {"name": "Roof gun", "range": "24/48/96", "damage": "2d8", "rof": 2, "shots": 40}
SCENARIO = {
    "title": "Night Run",
    "ruleset": "steel-horizons",
    "options": {"conviction": True},
    "scene": {"kind": "chase", "lead": "close"},
    "vehicles": [
        {"name": "Van", "side": "quarry", "top_speed": "90 mph", "driver": "Courier"}
        | {"passengers": ["Gunner"]},
        {"name": "Cruiser", "side": "pursuer", "top_speed": "120 mph", "driver": "Sergeant"}
        | {"passengers": ["Agent"], "weapons": [_ROOF_GUN]},
    ],
    "characters": [
        {"name": "Courier", "player": True, "edges": ["Ace"], "traits": {"driving": "d8"}},
        GUNNER,
        _OFFICER | {"name": "Sergeant"},
        _OFFICER | {"name": "Agent", "wild_card": True, "secrecy": "masked", "edges": ["Dodge"]},
    ],
}


async def gunners_turn(gm):
    """Start the scene, and end each turn before the Gunner's."""
    while gm.panels.waiting[0].actor != "Gunner":
        await gm.act(next(offer for offer in gm.offers if offer.passes))
