"""Folds of the characters and vehicles: who is there, who rides with whom, and their wounds."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from getaway_events import cast, effects
from getaway_events.cast import Vehicle
from getaway_projections.game import Fact, Game
from getaway_projections.impairments import impaired
from getaway_projections.stored_form import StoredForm


def _change(game: Game, name: str, **changes: Any) -> Game:
    if name in game.characters:
        character = replace(game.characters[name], **changes)
        return replace(game, characters={**game.characters, name: character})
    return replace(game, vehicles={**game.vehicles, name: replace(game.vehicle(name), **changes)})


def _with_vehicles(game: Game, vehicles: dict[str, Vehicle]) -> Game:
    rides = {name: vehicle.name for vehicle in vehicles.values() for name in vehicle.crew}
    return _update_parties(replace(game, vehicles=vehicles, rides=rides))


def _without(vehicles: dict[str, Vehicle], names: tuple[str, ...]) -> dict[str, Vehicle]:
    """Return the vehicles with these characters taken out of their crews."""
    return {
        vehicle.name: replace(
            vehicle,
            driver=None if vehicle.driver in names else vehicle.driver,
            passengers=tuple(name for name in vehicle.passengers if name not in names),
        )
        for vehicle in vehicles.values()
    }


def _update_parties(game: Game) -> Game:
    """Work out `sides` again, and drop what belonged to hidden or removed actors.

    A hidden actor loses its turn and its opponents in melee, and one that is no longer a party
    loses its leads, place and fate.
    """
    sides = {
        actor.name: actor.side
        for actor in (*game.vehicles.values(), *game.characters.values())
        if actor.secrecy != "hidden" and actor.name not in game.rides
    }
    scene, parties = game.scene, set(sides)
    slots = {
        name: slot
        for name, slot in game.initiative.slots.items()
        if not game.has(name) or not game.hidden(name)
    }
    scene = replace(
        scene,
        leads={pair: lead for pair, lead in scene.leads.items() if parties.issuperset(pair)},
        places={name: place for name, place in scene.places.items() if name in parties},
        fates={name: fate for name, fate in scene.fates.items() if name in parties},
        engaged=tuple(
            pair for pair in scene.engaged if all(game.has(n) and not game.hidden(n) for n in pair)
        ),
    )
    return replace(game, sides=sides, scene=scene, initiative=replace(game.initiative, slots=slots))


def _character_set(game: Game, event: cast.CharacterAdded | cast.CharacterEdited) -> Game:
    character = replace(event.character, sheet=StoredForm(event.character.sheet))
    characters = {**game.characters, character.name: character}
    return _update_parties(replace(game, characters=characters))


def _vehicle_set(game: Game, event: cast.VehicleAdded | cast.VehicleEdited) -> Game:
    vehicle = replace(event.vehicle, sheet=StoredForm(event.vehicle.sheet))
    return _with_vehicles(game, _without(game.vehicles, vehicle.crew) | {vehicle.name: vehicle})


def _crew_changed(game: Game, event: cast.CrewChanged) -> Game:
    """Set a vehicle's crew, taking its members out of any other vehicle."""
    vehicle = replace(game.vehicle(event.name), driver=event.driver, passengers=event.passengers)
    return _with_vehicles(game, _without(game.vehicles, vehicle.crew) | {vehicle.name: vehicle})


def _removed(game: Game, event: cast.ActorRemoved) -> Game:
    gone = event.name
    slots = {name: slot for name, slot in game.initiative.slots.items() if name != gone}
    facts = {label: _untold(fact, gone) for label, fact in game.scene.facts.items()}
    game = replace(
        game,
        scene=replace(game.scene, facts=facts),
        characters={name: who for name, who in game.characters.items() if name != gone},
        initiative=replace(game.initiative, slots=slots),
        marks={key: value for key, value in game.marks.items() if key[0] != gone},
    )
    vehicles = {name: vehicle for name, vehicle in game.vehicles.items() if name != gone}
    return _with_vehicles(game, _without(vehicles, (gone,)))


def _untold(fact: Fact, gone: str) -> Fact:
    """Take a name out of a fact's audience, so that its next bearer is not told the fact."""
    if isinstance(fact.audience, str):
        return fact
    return replace(fact, audience=tuple(name for name in fact.audience if name != gone))


def _condition_gained(game: Game, event: cast.ConditionGained) -> Game:
    conditions = game.actor(event.name).conditions
    if event.condition in conditions:
        return game
    return _change(game, event.name, conditions=(*conditions, event.condition))


def _condition_lost(game: Game, event: cast.ConditionLost) -> Game:
    conditions = game.actor(event.name).conditions
    left = tuple(condition for condition in conditions if condition != event.condition)
    return _change(game, event.name, conditions=left)


def _points_changed(game: Game, event: cast.PointsChanged) -> Game:
    if event.name is None:
        return replace(game, gm_points=event.points)
    return _change(game, event.name, points=event.points)


def _counter_changed(game: Game, event: cast.CounterChanged) -> Game:
    counters = game.actor(event.name).counters | {event.counter: event.value}
    kept = {counter: value for counter, value in counters.items() if value is not None}
    return _change(game, event.name, counters=kept)


def _impaired(game: Game, event: cast.VehicleImpaired) -> Game:
    vehicle = impaired(game.vehicle(event.name), event)
    return replace(game, vehicles={**game.vehicles, vehicle.name: vehicle})


def _effects_changed(game: Game, event: effects.EffectsChanged) -> Game:
    if event.name is None:
        return replace(game, scene=replace(game.scene, effects=event.effects))
    return _change(game, event.name, effects=event.effects)


FOLDS: dict[type, Callable[[Game, Any], Game]] = {
    cast.CharacterAdded: _character_set,
    cast.CharacterEdited: _character_set,
    cast.VehicleAdded: _vehicle_set,
    cast.VehicleEdited: _vehicle_set,
    cast.CrewChanged: _crew_changed,
    cast.ActorRemoved: _removed,
    cast.ConditionGained: _condition_gained,
    cast.ConditionLost: _condition_lost,
    cast.PointsChanged: _points_changed,
    cast.SecrecyChanged: lambda game, e: _update_parties(_change(game, e.name, secrecy=e.secrecy)),
    cast.CounterChanged: _counter_changed,
    effects.EffectsChanged: _effects_changed,
    effects.AbilitiesDefined: lambda game, e: replace(game, abilities=e.abilities),
    effects.PowersDefined: lambda game, e: replace(game, powers=tuple(map(StoredForm, e.powers))),
    cast.CharacterWounded: lambda game, e: _change(game, e.name, wounds=e.wounds, boxes=e.boxes),
    cast.VehicleWounded: lambda game, e: _change(
        game, e.name, wounds=e.wounds, wrecked=e.wrecked, boxes=e.boxes
    ),
    cast.VehicleImpaired: _impaired,
}
