"""Who drives what, how fast, and against whom. A party is a vehicle and its crew, or a runner."""

from typing import Final

from getaway_events.cast import Side, Speed
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules.scenario.speed import convert
from getaway_rules.systems.savage_worlds.sheets import BUILDS, machine, person

FOOT: Final = "foot"
_PACE_PER_MPH: Final = 1.5


def is_race(game: Game) -> bool:
    return game.scene.kind == "race"


def kind(game: Game, party: str) -> str:
    return FOOT if party in game.characters else machine(game, party).kind


def is_machine(game: Game, name: str) -> bool:
    """A vehicle that can be damaged, as a horse never is (SH-29)."""
    return kind(game, name) not in (FOOT, "mount")


def maneuvering_skill(game: Game, party: str) -> str:
    return "athletics" if party in game.characters else BUILDS[machine(game, party).kind].skill


def able(game: Game, party: str) -> list[str]:
    """Its members who are still on their feet, the driver first."""
    people = map(game.character, game.members(party))
    return [who.name for who in people if INCAPACITATED not in who.conditions]


def driver(game: Game, party: str) -> str | None:
    """Whoever is in control of it. An incapacitated driver is not."""
    name = game.driver(party)
    return name if name and INCAPACITATED not in game.characters[name].conditions else None


def drives(game: Game, name: str) -> bool:
    return driver(game, game.party_of(name)) == name


def mover(game: Game, name: str) -> str:
    """On whose turn somebody acts: their own, a vehicle's driver's, or a driverless vehicle's."""
    return name if name in game.characters else driver(game, name) or name


def running(game: Game, side: Side | None = None) -> list[str]:
    """The parties that are still in the scene."""
    return [party for party in game.parties(side) if party not in game.scene.fates]


def rivals(game: Game, party: str) -> list[str]:
    if is_race(game):
        return [other for other in running(game) if other != party]
    return running(game, "pursuer" if game.actor(party).side == "quarry" else "quarry")


def are_foes(game: Game, name: str, other: str) -> bool:
    """Of two people or vehicles. In a race every other party is a foe, whatever its side."""
    if is_race(game) and game.party_of(name) != game.party_of(other):
        return True
    return game.actor(name).side != game.actor(other).side


def boarders(game: Game, party: str) -> list[str]:
    side = game.actor(party).side
    return [name for name in able(game, party) if game.characters[name].side != side]


def speed(game: Game, party: str) -> float:
    """Its top speed as it now is, in mph."""
    if party in game.vehicles:
        top = game.vehicles[party].current_speed
    else:
        top = game.character(party).top_speed
    return convert(top or Speed((person(game, party).pace or 6) / _PACE_PER_MPH, "mph"), "mph")
