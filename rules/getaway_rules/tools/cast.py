"""Tools that add, edit, reveal, reseat and remove characters and vehicles."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final, get_args

from msgspec.structs import replace

from getaway_events import cast
from getaway_events.action import Values
from getaway_events.cast import Secrecy
from getaway_events.event import EVERYONE, GM_ONLY
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_projections.panels import sheets_panel
from getaway_projections.viewer import GM
from getaway_rules import happen
from getaway_rules.fields import choice, form, titled
from getaway_rules.forms import MAX_ITEMS, keys_of, sort_keys
from getaway_rules.marks import forget
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.cast import CastReader, make_character
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.saving import require_it_fits
from getaway_rules.scenario.sections import CharacterEntry, VehicleEntry
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.scenario.wounds import give_wounds
from getaway_rules.steps import Context, Offer, RefusedError, Rule

_Tool = Callable[[Ruleset, Context, Values], Rule[None]]

_CHARACTER: Final = form("character", "Character", {})
_VEHICLE: Final = form("vehicle", "Vehicle", {})
_SECRECY: Final = choice("secrecy", "Secrecy", titled(get_args(Secrecy)), "masked")
_SEAT: Final = choice("seat", "As", titled(("passenger", "driver")))


def cast_tools(
    ruleset: Ruleset,
    kind: str,
    characters: tuple[str, ...],
    vehicles: tuple[str, ...],
    hidden: str | None,
) -> Iterator[Offer]:
    """Yield the tools that change the cast. `hidden` is the default target for revealing."""

    def tool(action: str, label: str, rule: _Tool, *fields: Field) -> Offer:
        return Offer(action, label, None, partial(_within_a_file, rule, ruleset), fields=fields)

    leads = titled(ruleset.scenes[kind].leads)
    lead = choice("lead", "Arrives at", {"": "The usual lead"} | leads)
    ride = choice("vehicle", "Aboard", {"": "On foot"} | {name: name for name in vehicles})
    aboard = (ride, _SEAT) if vehicles else ()
    yield tool("add-character", "Add a character", _add_character, _CHARACTER, *aboard, lead)
    yield tool("add-vehicle", "Add a vehicle", _add_vehicle, _VEHICLE, lead)
    if characters:
        who = choice("target", "Who", characters)
        yield tool("edit-character", "Edit a character", _edit_character, who, _CHARACTER)
        yield tool("set-crew", "Move somebody aboard or off", _set_crew, who, ride, _SEAT)
    if vehicles:
        which = choice("target", "Which", vehicles)
        yield tool("edit-vehicle", "Edit a vehicle", _edit_vehicle, which, _VEHICLE)
    if actors := vehicles + characters:
        target = choice("target", "Who", actors, hidden)
        yield tool("set-secrecy", "Reveal, mask or hide", _set_secrecy, target, _SECRECY, lead)
        yield tool("remove", "Remove", _remove, choice("target", "Who", actors))


def _within_a_file(rule: _Tool, ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    before = context.game
    yield from rule(ruleset, context, values)
    require_it_fits(context.game, before)


def _seat(game: Game, name: str, values: Values, why: str = "") -> Rule[None]:
    vehicle, drives = values["vehicle"] or None, values["seat"] == "driver"
    if vehicle and not happen.has_room(game, name, vehicle, drives=drives):
        raise RefusedError(f"A vehicle holds at most {MAX_ITEMS} passengers.", "vehicle")
    return happen.seat(game, name, vehicle, drives=drives, why=why)


def _arrive(ruleset: Ruleset, context: Context, name: str, lead: str) -> Rule[None]:
    game = context.game
    if name not in game.parties():
        return
    driver = game.vehicles[name].driver if name in game.vehicles else None
    # Reveal the driver too, or the vehicle would arrive with nobody at its wheel.
    if driver and game.hidden(driver):
        yield from _change_secrecy(
            game, driver, "open" if game.character(driver).player else "masked"
        )
    if lead:
        yield from ruleset.scene(context.game).arrive(context, name, lead)


def _read_character(
    ruleset: Ruleset, game: Game, typed: object, editing: str = ""
) -> tuple[CharacterEntry, cast.Sheet]:
    faults = Faults()
    if editing:
        typed = _edited(
            game,
            editing,
            typed,
            keys_of(CharacterEntry) + keys_of(ruleset.character_sheet),
            "character",
            faults,
        )
    return faults.require(CastReader(ruleset, faults, game, editing).character(typed, "character"))


def _read_vehicle(
    ruleset: Ruleset, game: Game, typed: object, editing: str = ""
) -> tuple[cast.Vehicle, int | None]:
    faults = Faults()
    if editing:
        typed = _edited(
            game,
            editing,
            typed,
            keys_of(VehicleEntry) + keys_of(ruleset.vehicle_sheet),
            "vehicle",
            faults,
        )
    return faults.require(CastReader(ruleset, faults, game, editing).vehicle(typed, "vehicle"))


def _edited(
    game: Game, name: str, typed: object, keys: tuple[str, ...], place: str, faults: Faults
) -> Values:
    """Return an actor's entry with the typed changes applied.

    Keys that are left out stay as they are, and a null goes back to the default.
    """
    changes = sort_keys(spelling.mapping(typed, place), keys, place, faults)
    if changes.pop("name", name) != name:
        cause = "a name cannot change: add another and remove this one"
        faults.add(FaultError(f"{place}.name", cause))
    return sheets_panel(game, GM)[name] | changes


def _add_character(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    entry, sheet = _read_character(ruleset, context.game, values["character"])
    ride = context.game.vehicle(values["vehicle"]) if values.get("vehicle") else None
    usual_side = ride.side if ride else ("pursuer", "quarry")[entry.player]
    who = make_character(entry, sheet, entry.side or usual_side)
    who = ruleset.fresh(context.game, who)
    hidden = who.secrecy == "hidden" or (ride is not None and ride.secrecy == "hidden")
    yield cast.CharacterAdded(who, audience=GM_ONLY if hidden else EVERYONE, why=RULING)
    if ride:
        yield from _seat(context.game, who.name, values)
    yield from give_wounds(ruleset, context, who.name, entry.wounds, "character")
    if who.player and ruleset.gm_points_per_player:
        yield happen.gain_points(context.game, None, ruleset.currency, ruleset.gm_points_per_player)
    yield from _arrive(ruleset, context, who.name, values["lead"])


def _add_vehicle(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    vehicle, wounds = _read_vehicle(ruleset, context.game, values["vehicle"])
    seen = GM_ONLY if vehicle.secrecy == "hidden" else EVERYONE
    yield cast.VehicleAdded(vehicle, audience=seen, why=RULING)
    yield from give_wounds(ruleset, context, vehicle.name, wounds, "vehicle")
    for name in vehicle.crew:
        yield from _take_side(context.game, name, vehicle.side)
    yield from _arrive(ruleset, context, vehicle.name, values["lead"])


def _take_side(game: Game, name: str, side: cast.Side) -> Rule[None]:
    if (who := game.character(name)).side != side:
        yield cast.CharacterEdited(replace(who, side=side), audience=game.seeing(name))


def _edit_character(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    was = context.game.character(values["target"])
    entry, sheet = _read_character(ruleset, context.game, values["character"], was.name)
    new = make_character(entry, sheet, entry.side or was.side)
    untouched = was.points == ruleset.fresh(context.game, was).points
    who = replace(
        was,
        side=new.side,
        sheet=new.sheet,
        notes=new.notes,
        top_speed=new.top_speed,
        player=new.player,
        points=ruleset.fresh(context.game, new).points if untouched else was.points,
    )
    # Only the GM is told of a change to the notes alone.
    seen = GM_ONLY if replace(who, notes=was.notes) == was else context.game.knowing(who.name)
    yield cast.CharacterEdited(who, audience=seen, why=RULING)
    yield from _change_secrecy(context.game, who.name, new.secrecy)
    yield from give_wounds(ruleset, context, who.name, entry.wounds, "character", RULING)


def _edit_vehicle(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    was = context.game.vehicle(values["target"])
    new, wounds = _read_vehicle(ruleset, context.game, values["vehicle"], was.name)
    vehicle = replace(
        was,
        side=new.side,
        sheet=new.sheet,
        notes=new.notes,
        top_speed=new.top_speed,
        handling=new.handling,
        driver=new.driver,
        passengers=new.passengers,
    )
    seen = GM_ONLY if replace(vehicle, notes=was.notes) == was else context.game.knowing(was.name)
    yield cast.VehicleEdited(vehicle, audience=seen, why=RULING)
    for name in vehicle.crew:
        if name not in was.crew or context.game.character(name).side == was.side:
            yield from _take_side(context.game, name, vehicle.side)
    yield from _change_secrecy(context.game, was.name, new.secrecy)
    yield from give_wounds(ruleset, context, was.name, wounds, "vehicle", RULING)


def _change_secrecy(game: Game, name: str, secrecy: Secrecy) -> Rule[None]:
    if secrecy != game.actor(name).secrecy:
        in_hidden_vehicle = name in game.rides and game.hidden(game.rides[name])
        seen = GM_ONLY if in_hidden_vehicle else EVERYONE
        yield cast.SecrecyChanged(name, secrecy, audience=seen, why=RULING)


def _set_secrecy(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    name = values["target"]
    was_hidden = context.game.hidden(name)
    yield from _change_secrecy(context.game, name, values["secrecy"])
    if was_hidden:
        yield from _arrive(ruleset, context, name, values["lead"])


def _set_crew(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    yield from _seat(context.game, values["target"], values, RULING)


def _remove(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    game, name = context.game, values["target"]
    if name in game.vehicles and game.hidden(name):
        # Hide the crew, who would otherwise appear once their hidden vehicle is gone.
        for member in game.vehicle(name).crew:
            yield from _change_secrecy(context.game, member, "hidden")
    yield from forget(context, name, ruleset.naming_marks)
    yield cast.ActorRemoved(name, audience=game.seeing(name), why=RULING)
