"""Who drives what, and against whom. A party is a vehicle and its crew, or a runner."""

from typing import Final

from getaway_events.cast import Side
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules.memo import per_cast

from .setting import inches, is_fight, setting_of
from .sheets import machine

FOOT: Final = "foot"
STUNNED: Final = "stunned"
BOUND: Final = "bound"


def is_race(game: Game) -> bool:
    return game.scene.kind == "race"


def kind(game: Game, party: str) -> str:
    return FOOT if party in game.characters else machine(game, party).kind


def is_machine(game: Game, name: str) -> bool:
    """Return whether it is a vehicle that can be damaged, as a horse never is (SH-29)."""
    return kind(game, name) not in (FOOT, "mount")


def maneuvering_skill(game: Game, party: str) -> str:
    if party in game.characters:
        return "athletics"
    return setting_of(game).maneuvering_skills[machine(game, party).kind]


@per_cast
def able(game: Game, party: str) -> list[str]:
    """Return its members who are not Incapacitated, the driver first."""
    if party not in game.vehicles:
        return [] if INCAPACITATED in game.character(party).conditions else [party]
    crew = map(game.characters.__getitem__, game.vehicles[party].crew)
    return [c.name for c in crew if c.secrecy != "hidden" and INCAPACITATED not in c.conditions]


@per_cast
def driver(game: Game, party: str) -> str | None:
    """Return whoever is in control of it. A Stunned or Bound driver is not (SW-29)."""
    if not (name := game.driver(party)):
        return None
    conditions = game.characters[name].conditions
    helpless = name != party and (STUNNED in conditions or BOUND in conditions)
    return None if helpless or INCAPACITATED in conditions else name


def drives(game: Game, name: str) -> bool:
    """Return whether somebody is in control of a party that moves, as none does in a fight."""
    return driver(game, game.party_of(name)) == name and not is_fight(game)


def mover(game: Game, name: str) -> str:
    """Return on whose turn somebody acts: their own, a driver's, or a driverless vehicle's."""
    return name if name in game.characters else driver(game, name) or name


@per_cast
def running(game: Game, side: Side | None = None) -> list[str]:
    """Return the parties that are still in the scene."""
    fates, sides = game.scene.fates, game.sides.items()
    return [party for party, own in sides if party not in fates and side in (own, None)]


@per_cast
def rivals(game: Game, party: str) -> list[str]:
    if is_race(game):
        return [other for other in running(game) if other != party]
    return running(game, "pursuer" if game.actor(party).side == "quarry" else "quarry")


def are_foes(game: Game, name: str, other: str) -> bool:
    """Return whether two actors are opposed. In a race every other party is a foe."""
    if is_race(game) and game.party_of(name) != game.party_of(other):
        return True
    return game.actor(name).side != game.actor(other).side


def boarders(game: Game, party: str) -> list[str]:
    side = game.actor(party).side
    return [name for name in able(game, party) if game.characters[name].side != side]


def beside(game: Game, name: str) -> list[str]:
    """Return the other able people aboard the same vehicle, or on foot at the same place."""
    party = game.party_of(name)
    if party in game.vehicles:
        return [other for other in able(game, party) if other != name]
    runners = (other for other in running(game) if other in game.characters and other != name)
    return [other for other in runners if game.in_play(other) and not inches(game, name, other)]
