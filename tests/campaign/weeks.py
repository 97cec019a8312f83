"""A party with one chase behind it, and prep for the next week."""

from getaway_rules.campaign.preview import preview
from getaway_rules.fields import fill
from getaway_rules.rulesets import rulesets
from getaway_rules.tools.campaign import LOAD_FIELDS
from tests.rules.steel_horizons.road import car, chase, cruiser, person, vehicle

LOCOMOTION, GUIDANCE = (2, 2), (1, 2)  # on the Critical Hit table


def first_week(*others, **options):
    """Hero drives Car with Mate beside them, and the masked Cop is after them in Cruiser."""
    players = [person(name, player=True, bennies=3) for name in ("Hero", "Mate")]
    cast = car("Mate", handling=1), cruiser(secrecy="masked"), person("Cop", secrecy="masked")
    return chase(*cast, *players, *others, **options)


def dent(road, wounds, *hits):
    road.wound("Car", wounds)
    for faces in hits:
        road.roll("roll-table", *faces, target="Car", table="critical-hit")
    return road


def prep(*cast, **keys):
    """Biker chases whoever is there, unless the cast says otherwise."""
    cast = cast or (vehicle("Bike", "pursuer", "Biker"), person("Biker"))
    is_vehicle = [bool({"top_speed", "driver", "passengers"} & entry.keys()) for entry in cast]
    return {
        "title": "The Docks",
        "ruleset": "steel-horizons",
        "scene": {"kind": "chase", "lead": "medium"},
        "vehicles": [entry for entry, it in zip(cast, is_vehicle, strict=True) if it],
        "characters": [entry for entry, it in zip(cast, is_vehicle, strict=True) if not it],
    } | keys


def load(play, scenario=None, **values):
    return play.act("load-scenario", scenario=scenario or prep(), **values)


def previewed(play, scenario=None, **values):
    values = fill(LOAD_FIELDS, {"scenario": scenario or prep(), **values})
    return preview(rulesets()[play.game.ruleset], play.game, values)


def names(play):
    return {*play.game.characters, *play.game.vehicles}


def state_of(road, name="Car"):
    each = road.game.vehicle(name)
    return each.wounds, each.speed_percent, each.current_handling
