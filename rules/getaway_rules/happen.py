"""Builds the common events, each with the right audience, for rules to yield."""

from getaway_events import cast, dice, scene
from getaway_events.dice import Purpose, Roll
from getaway_events.event import EVERYONE, GM_ONLY
from getaway_events.scene import Mark, TurnStatus
from getaway_projections.game import Game
from getaway_rules.forms import MAX_ITEMS
from getaway_rules.steps import Rule


def narrate(game: Game, text: str, *names: str) -> scene.Narrated:
    """Return narration for all who can see these actors. It must hold none of their numbers."""
    return scene.Narrated(text, audience=game.seeing(*names))


def confide(game: Game, text: str, *names: str) -> scene.Narrated:
    """Return narration for only those who may know these actors' sheets."""
    return scene.Narrated(text, audience=game.knowing(*names))


def rolled(game: Game, name: str | None, purpose: Purpose, roll: Roll, *others: str) -> dice.Rolled:
    """Return a roll's event, for those who may know the sheets of the roller and of `others`.

    `others` are the actors whose numbers show in its dice, modifiers or target.
    """
    shown = others if name is None else (name, *others)
    return dice.Rolled(name, purpose, roll, audience=game.knowing(*shown))


def resolved(game: Game, name: str, what: str, result: str, success: bool | None) -> dice.Resolved:
    return dice.Resolved(name, what, result, success, audience=game.seeing(name))


def turn(name: str, status: TurnStatus) -> scene.TurnChanged:
    return scene.TurnChanged(name, status, audience=EVERYONE)


def mark(game: Game, name: str, key: str, value: Mark) -> Rule[None]:
    """Set a mark on an actor, or with the name "" on the scene. It lasts until the scene ends."""
    if game.mark(name, key) != value:
        yield scene.Marked(name, key, value, audience=GM_ONLY)


def condition(game: Game, name: str, which: str, *, on: bool, why: str = "") -> Rule[None]:
    if on != (which in game.actor(name).conditions):
        event = cast.ConditionGained if on else cast.ConditionLost
        yield event(name, which, audience=game.seeing(name), why=why)


def lead(game: Game, quarry: str, pursuer: str, lead: str | None, why: str = "") -> Rule[None]:
    if game.scene.leads.get((quarry, pursuer)) != lead:
        yield scene.LeadChanged(quarry, pursuer, lead, audience=EVERYONE, why=why)


def move(game: Game, party: str, place: int, why: str = "") -> Rule[None]:
    if game.scene.places.get(party) != place:
        yield scene.Moved(party, place, audience=EVERYONE, why=why)


def fate(game: Game, party: str, fate: str | None, why: str = "") -> Rule[None]:
    if game.scene.fates.get(party) != fate:
        yield scene.FateMet(party, fate, audience=EVERYONE, why=why)


def gain_points(
    game: Game, name: str | None, currency: str, gain: int, why: str = ""
) -> cast.PointsChanged:
    """Return the event that adds `gain` to a character's points, or with None to the GM's."""
    if name is None:
        return cast.PointsChanged(None, currency, game.gm_points + gain, audience=GM_ONLY, why=why)
    points = game.character(name).points + gain
    return cast.PointsChanged(name, currency, points, audience=game.knowing(name), why=why)


def count(game: Game, name: str, counter: str, value: int | None, why: str = "") -> Rule[None]:
    """Set one of an actor's counters, or with None drop it."""
    if game.actor(name).counters.get(counter) != value:
        yield cast.CounterChanged(name, counter, value, audience=game.knowing(name), why=why)


def has_room(game: Game, name: str, vehicle: str, *, drives: bool) -> bool:
    """Return whether a character can take that seat, with no more passengers than a file holds."""
    ride = game.vehicle(vehicle)
    if name in ride.passengers or (drives and ride.driver in (None, name)):
        return True
    return len(ride.passengers) < MAX_ITEMS


def seat(game: Game, name: str, vehicle: str | None, *, drives: bool, why: str = "") -> Rule[None]:
    """Put a character aboard a vehicle, or with None on foot. A displaced driver rides along."""
    ride = game.ride(name) if vehicle is None else game.vehicle(vehicle)
    if ride is None:
        return
    if vehicle and not has_room(game, name, vehicle, drives=drives):
        # A move is not refused here, since its dice have been rolled.
        yield narrate(game, f"{vehicle} has no room for {name}", vehicle, name)
        return
    driver = None if ride.driver == name else ride.driver
    passengers = tuple(other for other in ride.passengers if other != name)
    if vehicle and drives:
        driver, passengers = name, passengers if driver is None else (*passengers, driver)
    elif vehicle:
        passengers = ride.passengers if name in ride.passengers else (*passengers, name)
    if (driver, passengers) != (ride.driver, ride.passengers):
        seen = game.seeing(ride.name, name)
        yield cast.CrewChanged(ride.name, driver, passengers, audience=seen, why=why)
