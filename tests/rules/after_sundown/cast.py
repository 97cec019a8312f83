"""The people of the worked cases."""

from tests.rules.after_sundown.scenes import Scene


def _who(name, side, traits, **keys):
    return {"name": name, "side": side, "player": side == "quarry", "traits": traits, **keys}


def _traits(*attributes, **skills):
    names = ("strength", "agility", "intuition", "logic", "willpower", "charisma", "edge")
    return dict(zip(names, attributes, strict=True)) | skills


def trucker(side="quarry", **keys):
    traits = _traits(3, 4, 4, 2, 5, 2, 3, athletics=2, combat=4, perception=4, stealth=3)
    powers = ["Quickness", "Nimble Feet", "Supernatural Senses", "Sensory Damper", "Vigor"]
    powers += ["Shadow Casting", "Shifting Sands", "Retrocognition", "Rapid Thought", "Blur"]
    weapons = [
        {"name": "Knife"},
        {"name": "Baseball Bat"},
        {"name": "Machine Pistol", "damage": 2, "accurate": "near", "reach": "short"}
        | {"automatic": True, "material": "wood"},
    ]
    usual = {"subtype": "reborn", "potency": 1, "powers": powers, "weapons": weapons}
    return _who("Trucker", side, traits, **usual | {"specializations": ["Combat (Knives)"]} | keys)


def clown(side="pursuer", **keys):
    traits = _traits(
        2, 6, 3, 4, 4, 1, 3, athletics=6, combat=4, perception=2, stealth=6, sabotage=6
    )
    powers = ["Hide From Notice", "Supernatural Senses", "Curse of Failure", "Clinging"]
    powers += [
        "Revive the Flesh",
        "Hide in Plain Sight",
        "Indomitability",
    ]
    usual = {"subtype": "icarid", "potency": 1, "powers": powers, "advantages": ["Weapon Finesse"]}
    usual["weapons"] = [{"name": "Silver Rapier", "damage": 3, "strength": 2, "size": "medium"}]
    usual["specializations"] = ["Athletics (Acrobatics)"]
    return _who("Clown", side, traits, **usual | keys)


def barman(side="pursuer", **keys):
    traits = _traits(3, 2, 2, 2, 1, 3, 0, athletics=3, combat=1, perception=2, rigging=4)
    return _who("Barman", side, traits, specializations=["Rigging (Pressurized Fluids)"], **keys)


def dog():
    return _who("Dog", "pursuer", _traits(2, 3, 3, 1, 2, 1, 0, athletics=3), top_speed="150 m")


def rat(**keys):
    return _who("Rat", "pursuer", _traits(0, 3, 2, 1, 3, 1, 0, combat=1), size="tiny", **keys)


def brawl(*cast, scores=None, **settings):
    """A fight at its first turn, with no Edge, Celerity or dives. The first listed is quickest."""
    scene = Scene("close-quarters", *cast, **{"cover": 0} | settings)
    for who in cast:
        scene.act("set-points", target=who["name"], points=0)
    scene.hits(*scores or range(len(cast), 0, -1)).act("start")
    return scene.pass_questions().stand()
