"""The rules of the tools that edit a sheet. The keys that are not sent stay as they are."""

from msgspec.structs import replace

from getaway_events import cast
from getaway_events.action import Values
from getaway_events.event import GM_ONLY, Audience
from getaway_projections.game import Game
from getaway_projections.journal.sheet_changes import sheet_changes
from getaway_projections.journal.telling import RULING
from getaway_projections.panels import sheets_panel
from getaway_projections.viewer import GM
from getaway_rules.forms import keys_of, sort_keys
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.cast import CastReader, make_character
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.lasting import give_harm
from getaway_rules.scenario.new_sheet import fitted
from getaway_rules.scenario.sections import CharacterEntry, VehicleEntry
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context, Rule
from getaway_rules.tools.staging import reveal_or_hide, take_side


def present_sheet(field: str, game: Game, values: Values) -> Values:
    """Return what an edit's form starts from."""
    return {field: sheets_panel(game, GM).get(values["target"], {})}


def edit_character(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    game, faults = context.game, Faults()
    was, keys = (
        game.character(values["target"]),
        keys_of(CharacterEntry) + keys_of(ruleset.character_sheet),
    )
    typed = _edited(game, was.name, values["character"], keys, "character", faults)
    entry, sheet = faults.require(
        CastReader(ruleset, faults, game, was.name).character(typed, "character")
    )
    new = make_character(entry, sheet, entry.side or was.side)
    who = replace(
        was,
        side=new.side,
        sheet=new.sheet,
        notes=new.notes,
        top_speed=new.top_speed,
        player=new.player,
    )
    who = fitted(ruleset, game, was, who)
    if who != was:
        yield cast.CharacterEdited(who, audience=_audience(game, who), why=RULING)
    yield from reveal_or_hide(ruleset, context, who.name, new.secrecy)
    yield from give_harm(ruleset, context, who.name, entry, "character", RULING)


def edit_vehicle(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    game, faults = context.game, Faults()
    was, keys = (
        game.vehicle(values["target"]),
        keys_of(VehicleEntry) + keys_of(ruleset.vehicle_sheet),
    )
    typed = _edited(game, was.name, values["vehicle"], keys, "vehicle", faults)
    new, entry = faults.require(
        CastReader(ruleset, faults, game, was.name).vehicle(typed, "vehicle")
    )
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
    if vehicle != was:
        yield cast.VehicleEdited(vehicle, audience=_audience(game, vehicle), why=RULING)
    for name in vehicle.crew:
        if name not in was.crew or context.game.character(name).side == was.side:
            yield from take_side(context.game, name, vehicle.side)
    yield from reveal_or_hide(ruleset, context, was.name, new.secrecy)
    yield from give_harm(ruleset, context, was.name, entry, "vehicle", RULING)


def _audience(game: Game, edited: cast.Character | cast.Vehicle) -> Audience:
    """Only the GM is told of a change to the notes or the hidden crew alone."""
    return game.knowing(edited.name) if sheet_changes(game, edited) else GM_ONLY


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
