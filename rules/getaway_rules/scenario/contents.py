"""Reads all that a scenario holds, whether it is to open an encounter or to be its next scene."""

from collections.abc import Iterator
from typing import Any, Final, get_args

from msgspec import Struct

from getaway_events.cast import Character, Sheet, Side, Vehicle
from getaway_events.effects import Ability
from getaway_events.wire.commands import MAX_TITLE
from getaway_projections.game import Game
from getaway_rules.forms import sort_keys
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario import sections, spelling
from getaway_rules.scenario.abilities import read_abilities
from getaway_rules.scenario.cast import CastReader, make_character
from getaway_rules.scenario.faults import Faults
from getaway_rules.scenario.groups import as_member, member_names
from getaway_rules.scenario.lasting import give_harm
from getaway_rules.scenario.powers import read_powers
from getaway_rules.scenario.sections import CharacterEntry, VehicleEntry
from getaway_rules.scenario.spelling import FaultError
from getaway_rules.steps import Context, Rule

_KEYS: Final = (
    "title", "ruleset", "party", "scene", "options", "abilities", "powers", "characters", "vehicles"
)  # fmt: skip


class Entrant(Struct, frozen=True):
    """A character or vehicle that a scenario brings, before it has any points or harm."""

    actor: Character | Vehicle
    entry: CharacterEntry | VehicleEntry
    place: str


class Contents(Struct, frozen=True):
    party: Side | None  # the side of a party that the scenario leaves out
    kind: str
    settings: dict[str, Any]
    options: dict[str, Any]
    abilities: tuple[Ability, ...]
    powers: tuple[dict[str, Any], ...]
    cast: tuple[Entrant, ...]  # the characters first


def top_keys(scenario: object, faults: Faults) -> dict[str, Any]:
    """Return a scenario under its keys' right spellings."""
    return sort_keys(spelling.mapping(scenario, ""), _KEYS, "", faults)


def require_keys(given: dict[str, Any], keys: tuple[str, ...], faults: Faults) -> None:
    for key in keys:
        if key not in given:
            faults.add(FaultError(key, f'the key "{key}" is missing'))
            faults.ignore(key)


def read_title(typed: object) -> str:
    if not (title := spelling.line(typed, "title", MAX_TITLE)):
        raise FaultError("title", "it cannot be empty")
    return title


def read_party(given: dict[str, Any]) -> Side | None:
    typed = given.get("party")
    return None if typed is None else spelling.one_of(typed, get_args(Side), "party", "a side")


def read_contents(
    given: dict[str, Any], ruleset: Ruleset, faults: Faults, present: Game | None = None
) -> Contents:
    """Return the contents, or raise `FaultError` with all faults, those in `faults` first.

    The cast of `present` is there already: its names are taken, and its characters can be crew.
    """
    party = faults.attempt(read_party, given)
    scene = faults.attempt(sections.read_scene, given.get("scene"), ruleset, "scene")
    options = faults.attempt(sections.read_options, given.get("options", {}), ruleset, "options")
    abilities = read_abilities(_listed(given, "abilities", faults), ruleset, faults)
    powers = read_powers(_listed(given, "powers", faults), ruleset, faults)
    cast = _read_cast(given, CastReader(ruleset, faults, present), faults)
    return Contents(party, *faults.require(scene), faults.require(options), abilities, powers, cast)


def harm_all(ruleset: Ruleset, context: Context, cast: tuple[Entrant, ...]) -> Rule[None]:
    """Give each of them the harm of its entry, or raise `FaultError` with the faults of all."""
    faults = Faults()
    for each in cast:
        try:
            yield from give_harm(ruleset, context, each.actor.name, each.entry, each.place)
        except FaultError as error:
            faults.add(error)
    faults.raise_any()


def _listed(given: dict[str, Any], key: str, faults: Faults) -> Iterator[tuple[str, object]]:
    """Yield the place and the value of each entry under `[[key]]`."""
    if isinstance(listed := given.get(key, []), list):
        yield from ((f"{key}[{n}]", typed) for n, typed in enumerate(listed))
    else:
        cause = f"expected a list, each entry under [[{key}]] in double brackets"
        faults.add(FaultError(key, cause))


def _read_cast(given: dict[str, Any], reader: CastReader, faults: Faults) -> tuple[Entrant, ...]:
    reader.names_known = isinstance(given.get("characters", []), list)
    reader.crews_known = isinstance(given.get("vehicles", []), list)
    people: list[tuple[CharacterEntry, Sheet, str]] = []
    vehicles: list[tuple[Vehicle, VehicleEntry, str]] = []
    for place, typed in _listed(given, "characters", faults):
        if character := reader.character(typed, place):
            people.append((*character, place))
    for place, typed in _listed(given, "vehicles", faults):
        if read := reader.vehicle(typed, place):
            vehicles.append((*read, place))
    reader.check_sides()
    faults.raise_any()
    sides = {name: vehicle.side for vehicle, _, _ in vehicles for name in vehicle.crew}
    characters = [
        (as_member(make_character(entry, sheet, entry.side or sides[name]), name), entry, place)
        for entry, sheet, place in people
        for name in member_names(entry.name, sheet)
    ]
    return (*(Entrant(*each) for each in characters), *(Entrant(*each) for each in vehicles))
