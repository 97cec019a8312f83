"""Weapons, scenes and readings that the tests of the Savage Worlds core share."""

from getaway_events.dice import Resolved
from getaway_projections.viewer import SPECTATOR
from tests.rules.steel_horizons.road import PISTOL, car, chase, cruiser, person
from tests.support.play import player

SMG = {"name": "SMG", "range": [12, 24, 48], "damage": "2d6", "rof": 3, "shots": 30}
SHOTGUN = {"name": "Shotgun", "range": [12, 24, 48], "damage": "1-3d6"}
GRENADE = {
    "name": "Grenade",
    "range": [5, 10, 20],
    "damage": "3d6",
    "skill": "athletics",
    "blast": "medium",
}
LAUNCHER = {"name": "Launcher", "range": [12, 24, 48], "damage": "3d6", "blast": "large"}
FLAMER = {"name": "Flamer", "damage": "3d6", "blast": "cone", "deals": "fire"}
HERO = player("Hero")


def runner(name, traits=None, **keys):
    """A pursuer on foot, with a shield so that no attacker gains 2 for their being unarmed."""
    return person(name, traits, side="pursuer", **{"abilities": ["Shield"]} | keys)


def afoot(*weapons, hero=None, cop=None, others=(), **scene):
    """Hero is up, and runs from Cop. `hero` and `cop` are further keys for their sheets."""
    keys = {"side": "quarry", "weapons": list(weapons)} | (hero or {})
    return chase(person("Hero", **keys), runner("Cop", **(cop or {})), *others, **scene)


def drive_by(*weapons, crew=(), hero=None, ride=None, others=(), **scene):
    """Hero, on foot, is up against Cruiser. `crew` ride with Cop, and `ride` are its keys."""
    keys = {"side": "quarry", "weapons": list(weapons)} | (hero or {})
    riders = [each["name"] for each in crew if each["name"] != "Cop"]
    cast = person("Hero", **keys), cruiser(*riders, **(ride or {})), *crew, *others
    return chase(*cast, **scene).until("Hero")


def riding(*weapons, pal=None, others=None, **scene):
    """Pal is up, as the passenger of Hero's car. Cop is on foot, unless there are `others`."""
    gunner = person("Pal", weapons=list(weapons or [PISTOL]), **(pal or {}))
    cast = others if others is not None else [runner("Cop")]
    return chase(car("Pal"), gunner, *cast, **scene).until("Pal")


def net(road, action="attack", **values):
    """The sum of the modifiers that an offer shows."""
    return sum(modifier.value for modifier in road.preview(action, **values).modifiers)


def applied(roll):
    """The sum of the modifiers of a roll that was made."""
    return sum(modifier.value for modifier in roll.modifiers)


def results(road):
    return [event.result for event in road.events(Resolved)]


def hurt(road, target, damage, *faces, **values):
    return road.roll("deal-damage", *faces, target=target, damage=damage, **values)


def called(road, target, trait, *faces, **values):
    """The roll that the GM calls for. By default its dice are a plain 3 and 2."""
    road.roll("call-roll", *(faces or (3, 2)), target=target, trait=trait, **values)
    return road.rolls()[-1]


def shots(road, name="Hero", weapon="SMG"):
    return road.game.actor(name).counters.get(f"{weapon} shots")


def state(road, name):
    return road.wounds(name), road.has(name)


def outside_view(road):
    """All that Hero's player and a spectator are shown."""
    return [(road.panels(viewer), road.lines(viewer)) for viewer in (HERO, SPECTATOR)]
