"""Casters for given / when / then tests. Hero is on foot at close range to Cop, and goes first."""

from getaway_rules.systems.savage_worlds.powers.points import POWER_POINTS
from tests.rules.abilities.heroes import cop, having
from tests.rules.steel_horizons.road import Road, scenario

WORKS, RAISE, FAILS, FUMBLES = (4, 2), (9, 2), (3, 2), (1, 1)


def mage(*powers, edges=(), traits=None, **keys):
    """A Wild Card with Spellcasting d10, Smarts d8 and 10 Power Points."""
    keys = {"side": "quarry", "powers": list(powers), "power_points": 10} | keys
    return having("Hero", *edges, traits={"spellcasting": "d10"} | (traits or {}), **keys)


def ally(name, **keys):
    return having(name, side="quarry", **keys)


def foe(*edges, **keys):
    return cop(*edges, side="pursuer", **keys)


class Duel(Road):
    def cast(self, power, *faces, **values):
        return self.roll("cast", *faces, power=power, **values)

    def points(self, name="Hero"):
        return self.game.character(name).counters[POWER_POINTS]

    def powers(self, name="Hero"):
        """The rounds that each power on somebody's card has left."""
        panels = self.panels()
        (row,) = (each for each in (*panels.characters, *panels.vehicles) if each.name == name)
        return {boost.name: boost.rounds for boost in row.boosts}


def duel(*cast, kind="chase", lead="close", cards=(), powers=(), **options):
    people = {who["name"]: who for who in cast}
    people.setdefault("Cop", foe())
    whole = scenario([*people.values()], {"kind": kind, "lead": lead}, options)
    return Duel(whole | {"powers": list(powers)}).start(cards)
