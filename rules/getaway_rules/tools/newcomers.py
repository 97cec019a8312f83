"""The rules of the tools that add a character, or a vehicle with any new crew."""

from typing import Final

from msgspec.structs import replace

from getaway_events import cast
from getaway_events.action import Values
from getaway_events.event import EVERYONE, GM_ONLY, Audience
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.forms import MAX_ITEMS
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import spelling
from getaway_rules.scenario.cast import CastReader, make_character
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.groups import as_member, member_names
from getaway_rules.scenario.lasting import give_harm
from getaway_rules.scenario.sections import CharacterEntry
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context, Rule
from getaway_rules.tools.staging import arrive, seat, take_side

_CREW: Final = "crew"

_Read = tuple[CharacterEntry, cast.Sheet]


def add_character(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    game, faults = context.game, Faults()
    read = faults.require(
        CastReader(ruleset, faults, game).character(values["character"], "character")
    )
    entry, ride = read[0], game.vehicle(values["vehicle"]) if values.get("vehicle") else None
    yield from _enter(ruleset, context, read, ride)
    names = member_names(entry.name, read[1])
    for nth, name in enumerate(names if ride else ()):
        yield from seat(context.game, name, values | {"seat": "passenger"} if nth else values)
    yield from _equip(ruleset, context, read, "character")
    for name in names:
        yield from arrive(ruleset, context, name, values["lead"])


def add_vehicle(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    """Add a vehicle. Its `crew` are new characters, so that an ambush is never seen on foot."""
    faults, typed = Faults(), dict(values["vehicle"])
    reader = CastReader(ruleset, faults, context.game)
    listed = typed.pop(spelling.find(_CREW, list(typed)) or _CREW, None) or []
    if not isinstance(listed, list) or len(listed) > MAX_ITEMS:
        raise FaultError(f"vehicle.{_CREW}", f"expected a list of up to {MAX_ITEMS} characters")
    places = [f"vehicle.{_CREW}[{n}]" for n in range(len(listed))]
    read = [reader.character(each, place) for each, place in zip(listed, places, strict=True)]
    vehicle, vehicle_entry = faults.require(reader.vehicle(typed, "vehicle"))
    crew = [*filter(None, read)]
    vehicle = _manned(vehicle, crew, typed)
    for member in crew:
        yield from _enter(ruleset, context, member, vehicle)
    yield cast.VehicleAdded(vehicle, audience=_audience(vehicle), why=RULING)
    yield from give_harm(ruleset, context, vehicle.name, vehicle_entry, "vehicle")
    for member, place in zip(crew, places, strict=True):
        yield from _equip(ruleset, context, member, place)
    for name in vehicle.crew:
        yield from take_side(context.game, name, vehicle.side)
    yield from arrive(ruleset, context, vehicle.name, values["lead"])


def _manned(vehicle: cast.Vehicle, crew: list[_Read], typed: Values) -> cast.Vehicle:
    """Seat the new crew whom the vehicle does not name. The first drives if nobody else does."""
    people = (name for entry, sheet in crew for name in member_names(entry.name, sheet))
    names = [name for name in people if name not in vehicle.crew]
    driver = vehicle.driver or (names.pop(0) if names else None)
    if len(passengers := (*vehicle.passengers, *names)) > MAX_ITEMS:
        raise FaultError(f"vehicle.{_CREW}", f"a vehicle holds at most {MAX_ITEMS} passengers")
    chosen = typed.get(spelling.find("secrecy", list(typed)) or "")
    secrecy = "open" if not chosen and any(entry.player for entry, _ in crew) else vehicle.secrecy
    return replace(vehicle, driver=driver, passengers=passengers, secrecy=secrecy)


def _enter(
    ruleset: Ruleset,
    context: Context,
    read: _Read,
    ride: cast.Vehicle | None,
) -> Rule[None]:
    entry, sheet = read
    usual_side = ride.side if ride else ("pursuer", "quarry")[entry.player]
    who = ruleset.fresh(context.game, make_character(entry, sheet, entry.side or usual_side))
    for name in member_names(entry.name, sheet):
        yield cast.CharacterAdded(as_member(who, name), audience=_audience(who, ride), why=RULING)


def _equip(ruleset: Ruleset, context: Context, read: _Read, place: str) -> Rule[None]:
    entry, sheet = read
    for name in member_names(entry.name, sheet):
        yield from give_harm(ruleset, context, name, entry, place)
    if entry.player and ruleset.gm_points_per_player:
        yield happen.gain_points(context.game, None, ruleset.currency, ruleset.gm_points_per_player)


def _audience(*actors: cast.Actor | None) -> Audience:
    return GM_ONLY if any(actor and actor.secrecy == "hidden" for actor in actors) else EVERYONE
