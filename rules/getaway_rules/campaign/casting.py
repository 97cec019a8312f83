"""Works out the cast of the next scene: who stays, leaves and joins, and where each belongs."""

from typing import Final, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import Character, Side, Vehicle
from getaway_projections.game import Game
from getaway_rules.campaign.merging import CREW, Merged, merge
from getaway_rules.campaign.party import look_up, party_of, players_side
from getaway_rules.forms import MAX_ITEMS
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario.contents import Entrant

A = TypeVar("A", Character, Vehicle)

OTHER_SIDE: Final[dict[Side, Side]] = {"quarry": "pursuer", "pursuer": "quarry"}


class Casting(Struct, frozen=True):
    scenario: Merged
    party: frozenset[str]  # the players' side of the present cast, less those who are dropped
    characters: dict[str, Character]  # everybody in the next scene
    vehicles: dict[str, Vehicle]
    joining: tuple[Entrant, ...]  # those of them who are new, even if their name is not
    unused_sheets: frozenset[str]  # those who keep their sheet, though the scenario has another

    @property
    def carried_over(self) -> set[str]:
        return {*self.characters, *self.vehicles} - {each.actor.name for each in self.joining}


def cast_next_scene(
    ruleset: Ruleset, game: Game, values: Values, side: Side | None = None
) -> Casting:
    """Return the cast for the values of `load-scenario`. `side` overrules the party's side."""
    dropped, kept = look_up(game, values["drop"], "drop"), look_up(game, values["keep"], "keep")
    kept.update(*(game.vehicles[name].crew for name in game.vehicles if name in kept - dropped))
    party = set(party_of(game)) - dropped
    staying, keeping_sheets = (party | kept) - dropped, set() if values["new_sheets"] else party
    scenario = merge(
        ruleset,
        game,
        values["scenario"],
        staying=staying,
        dropped=dropped,
        keeping_sheets=keeping_sheets,
    )
    cast: dict[str, Character | Vehicle] = {
        name: game.actor(name)
        for name in (*game.characters, *game.vehicles)
        if name in staying and name not in scenario.given
    }
    joining, unused = [], set()
    for entrant in scenario.contents.cast:
        new, name = entrant.actor, entrant.actor.name
        if name in dropped or not game.has(name) or type(game.actor(name)) is not type(new):
            cast[name] = new
            joining.append(entrant)
            continue
        cast[name] = _staged(game.actor(name), new)
        if scenario.has_sheet(name) or name not in scenario.given:
            renewed = _with_sheet(cast[name], new)
            if name not in keeping_sheets:
                cast[name] = renewed
            elif renewed != cast[name]:
                unused.add(name)
    casting = Casting(
        scenario,
        frozenset(party),
        {name: who for name, who in cast.items() if isinstance(who, Character)},
        {name: each for name, each in cast.items() if isinstance(each, Vehicle)},
        tuple(joining),
        frozenset(unused),
    )
    casting = replace(casting, vehicles=_crewed(ruleset, game, casting))
    return _on_their_sides(game, _still_hidden(game, casting), side or stated_side(casting))


def _staged(live: Character | Vehicle, new: Character | Vehicle) -> Character | Vehicle:
    """Return a live actor, with all of its harm, in the place that the scenario gives it."""
    live = replace(live, side=new.side, secrecy=new.secrecy, notes=new.notes)
    if isinstance(new, Character):
        return replace(live, player=new.player)
    return replace(live, driver=new.driver, passengers=new.passengers)


def _with_sheet(live: Character | Vehicle, new: Character | Vehicle) -> Character | Vehicle:
    live = replace(live, sheet=new.sheet, top_speed=new.top_speed)
    return replace(live, handling=new.handling) if isinstance(new, Vehicle) else live


def _seated_by_scenario(casting: Casting) -> dict[str, Vehicle]:
    listed = (each.actor for each in casting.scenario.contents.cast)
    return {name: each for each in listed if isinstance(each, Vehicle) for name in each.crew}


def _crewed(ruleset: Ruleset, game: Game, casting: Casting) -> dict[str, Vehicle]:
    """Return the vehicles. Whoever the scenario does not place keeps their seat, or gets back in.

    It places on foot somebody whom it names and leaves out of a crew that it lists, and everybody
    if that crew is empty.
    """
    given, carried = casting.scenario.given, casting.carried_over
    seated = _seated_by_scenario(casting)
    manned = {vehicle.name for vehicle in seated.values()}
    vehicles = {
        name: each if name in manned else replace(each, driver=None, passengers=())
        for name, each in casting.vehicles.items()
    }
    aboard = [name for vehicle in game.vehicles.values() for name in vehicle.crew]
    for name in dict.fromkeys((*aboard, *game.characters)):
        was = game.ride(name)
        seat = (was.name, was.driver == name) if was else ruleset.downtime.last_ride(game, name)
        if name not in carried or name in seated or seat is None or seat[0] not in carried:
            continue
        ride, drove = vehicles[seat[0]], seat[1]
        lists_crew = not given.get(ride.name, frozenset()).isdisjoint(CREW)
        if lists_crew and (name in given or ride.name not in manned):
            continue
        if was is None and ride.wrecked:
            continue
        if drove and ride.driver is None:
            vehicles[ride.name] = replace(ride, driver=name)
        elif len(ride.passengers) < MAX_ITEMS:
            vehicles[ride.name] = replace(ride, passengers=(*ride.passengers, name))
    return vehicles


def _still_hidden(game: Game, casting: Casting) -> Casting:
    """Hide those whom only a hidden vehicle hid, and who would appear now that they are off it."""
    placed = {*casting.scenario.given, *_seated_by_scenario(casting)}
    placed.update(*(vehicle.crew for vehicle in casting.vehicles.values()))
    exposed = casting.carried_over - placed
    characters = {
        name: replace(who, secrecy="hidden") if name in exposed and game.hidden(name) else who
        for name, who in casting.characters.items()
    }
    return replace(casting, characters=characters)


def _stated_sides(casting: Casting) -> dict[str, Side]:
    """Return the side of each actor whom the scenario gives one, or seats in a vehicle with one."""
    given = casting.scenario.given
    stated: dict[str, Side] = {
        each.actor.name: each.actor.side
        for each in casting.scenario.contents.cast
        if "side" in given.get(each.actor.name, ("side",))
    }
    for vehicle in casting.vehicles.values():
        if vehicle.name in stated:
            stated = dict.fromkeys(vehicle.crew, vehicle.side) | stated
    return stated


def stated_side(casting: Casting) -> Side | None:
    """Return the side that the scenario gives the party, by its `party` key or its players."""
    stated = _stated_sides(casting)
    sides = {stated[n] for n, who in casting.characters.items() if who.player and n in stated}
    return casting.scenario.contents.party or (sides.pop() if len(sides) == 1 else None)


def _on_their_sides(game: Game, casting: Casting, party_side: Side | None) -> Casting:
    """Give a side to those whom the scenario gives none. Foes who are kept remain foes."""
    stated, was = _stated_sides(casting), players_side(game)
    swapped = party_side is not None and was is not None and party_side != was

    def placed(actor: A) -> A:
        if actor.name in stated:
            return replace(actor, side=stated[actor.name])
        if actor.name in casting.party:
            return replace(actor, side=party_side or actor.side)
        return replace(actor, side=OTHER_SIDE[actor.side]) if swapped else actor

    return replace(
        casting,
        characters={name: placed(who) for name, who in casting.characters.items()},
        vehicles={name: placed(each) for name, each in casting.vehicles.items()},
    )
