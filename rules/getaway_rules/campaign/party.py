"""Tells the players' party from its opposition."""

from collections.abc import Iterable

from getaway_events.cast import Side
from getaway_projections.game import Game
from getaway_rules.scenario import spelling


def players_side(game: Game) -> Side | None:
    """Return the side that the players' characters are on, if they are all on one."""
    sides = {who.side for who in game.characters.values() if who.player}
    return sides.pop() if len(sides) == 1 else None


def party_of(game: Game) -> list[str]:
    """Return the players' characters, their allies and their vehicles.

    Where the sides do not tell friend from foe, as when all racers are on one, the allies are only
    those who ride with a player.
    """
    players = {name for name, who in game.characters.items() if who.player}
    sides = {game.characters[name].side for name in players}
    is_clear = len(sides) == 1 and any(who.side not in sides for who in game.characters.values())
    vehicles = [
        name
        for name, vehicle in game.vehicles.items()
        if vehicle.driver in players
        or (
            vehicle.side in sides
            and (is_clear or not vehicle.crew or not players.isdisjoint(vehicle.crew))
        )
    ]
    return vehicles + [
        name
        for name, who in game.characters.items()
        if who.player or (who.side in sides and (is_clear or game.rides.get(name) in vehicles))
    ]


def look_up(game: Game, typed: Iterable[str], place: str) -> set[str]:
    """Return the actors whom these names mean. A group's name means all of its members."""
    groups, found = game.groups(), set[str]()
    known = [*game.characters, *game.vehicles, *groups]
    for each in set(typed):
        name = spelling.one_of(each, known, place, "in the encounter")
        found.update([name] if game.has(name) else groups[name])
    return found
