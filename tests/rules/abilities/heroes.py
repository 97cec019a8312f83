"""People with abilities on their sheets, and ways to see what those do to a roll."""

from getaway_events.dice import Rolled
from getaway_rules.rulesets import rulesets
from tests.rules.steel_horizons.road import KNIFE, PISTOL, Road, chase, person, scenario

SMG = PISTOL | {"name": "SMG", "rof": 3, "shots": 30}
AXE = {"name": "Axe", "damage": "str+d8", "notes": ["two-handed"]}
SPEAR = {"name": "Spear", "damage": "str+d6", "range": [3, 6, 12], "skill": "athletics"}
SOCIAL = dict.fromkeys(("smarts", "taunt", "intimidation", "persuasion", "battle"), "d8")
MISS = (2, 2)  # a Wild Card's failure, which provokes no Complication


def having(name, *edges, traits=None, **keys):
    """A Wild Card with d8 in most things, Parry 6, Toughness 6, a pistol and a knife."""
    keys = {"edges": list(edges), "weapons": [PISTOL, KNIFE]} | keys
    return person(name, SOCIAL | (traits or {}), **keys)


def hero(*edges, **keys):
    return having("Hero", *edges, **keys)


def cop(*edges, **keys):
    return having("Cop", *edges, **keys)


def extra(name, *edges, **keys):
    return having(name, *edges, wild_card=False, **keys)


def on_foot(*cast):
    """Hero and Cop are filled in. Whoever has no side is on Hero's."""
    people = {"Hero": hero()} | {who["name"]: who for who in cast}
    people.setdefault("Cop", cop())
    return [{"side": "pursuer" if n == "Cop" else "quarry"} | who for n, who in people.items()]


def afoot(*cast, **settings):
    return chase(*on_foot(*cast), **settings)


def with_own(abilities, *cast):
    """A scenario that defines abilities."""
    return scenario(cast, {"kind": "chase", "lead": "close"}, {}) | {"abilities": abilities}


def defining(abilities, *cast, cards=()):
    return Road(with_own(abilities, *on_foot(*cast))).start(cards)


def named(roll):
    return {modifier.name: modifier.value for modifier in roll.modifiers}


def last_by(road, name):
    """The last roll that somebody made."""
    return [event.roll for event in road.events(Rolled) if event.name == name][-1]


def called(road, trait, who="Hero", **values):
    """The modifiers of a roll that the GM calls for. The roll is undone."""
    road.dice(*MISS).act("call-roll", target=who, trait=trait, **values)
    road.randomness.faces.clear()
    modifiers = named(road.rolls()[-1])
    road.undo()
    return modifiers


def total(modifiers):
    return sum(modifiers.values())


def offered(road):
    return {(offer.actor, offer.action) for offer in road.offers()}


def fields(road, action):
    return {field.name for field in road.offer(action).fields}


def rows(road, name="Hero"):
    return rulesets()[road.game.ruleset].abilities(road.game, name)


def boosts(play, name, *viewer):
    """The active effects on somebody's card, or with "" on the scene."""
    panels = play.panels(*viewer)
    cards = {row.name: row for row in (*panels.characters, *panels.vehicles)} | {"": panels.chase}
    return [(boost.name, boost.value) for boost in cards[name].boosts]
