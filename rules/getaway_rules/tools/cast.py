"""Lists the tools that add, edit, reveal, reseat and remove characters and vehicles."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final, get_args

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import Secrecy
from getaway_events.wire.offers import Edit, Field
from getaway_rules.fields import choice, form, titled
from getaway_rules.ruleset import Ruleset
from getaway_rules.scenario.saving import require_it_fits
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.tools.groups import edit_with_group
from getaway_rules.tools.newcomers import add_character, add_vehicle
from getaway_rules.tools.sheet_edits import edit_vehicle, present_sheet
from getaway_rules.tools.staging import remove, set_crew, set_secrecy

_Tool = Callable[[Ruleset, Context, Values], Rule[None]]

_CHARACTER: Final = form("character", "Character", {})
_VEHICLE: Final = form("vehicle", "Vehicle", {})
_SECRECY: Final = choice("secrecy", "Secrecy", titled(get_args(Secrecy)), "masked")
_SEAT: Final = choice("seat", "As", titled(("passenger", "driver")))
_SIDE: Final = choice(
    "side",
    "On whose side",
    {
        "": "As usual: an ally, if they join the players from on foot",
        "vehicle": "The vehicle's, as an ally",
        "own": "Their own, as a boarder",
    },
)
_SEATING: Final = Edit("ride", "vehicle"), Edit("seat", "seat")


def cast_tools(
    ruleset: Ruleset,
    kind: str,
    characters: tuple[str, ...],
    vehicles: tuple[str, ...],
    hidden: tuple[tuple[str, str], ...],
) -> Iterator[Offer]:
    """Yield the tools that change the cast. `hidden` has each hidden actor's planned lead."""

    def tool(action: str, label: str, rule: _Tool, *fields: Field) -> Offer:
        return Offer(action, label, None, partial(_within_a_file, rule, ruleset), fields=fields)

    leads = titled(ruleset.scenes[kind].leads)
    lead = choice("lead", "Arrives at", {"": "The usual lead"} | leads)
    ride = choice("vehicle", "Aboard", {"": "On foot"} | {name: name for name in vehicles})
    aboard = (ride, _SEAT) if vehicles else ()
    yield tool("add-character", "Add a character", add_character, _CHARACTER, *aboard, lead)
    yield tool("add-vehicle", "Add a vehicle", add_vehicle, _VEHICLE, lead)
    if characters:
        who = choice("target", "Who", characters)
        edit = tool("edit-character", "Edit a character", edit_with_group, who, _CHARACTER)
        yield replace(edit, present=partial(present_sheet, "character"))
        move = tool("set-crew", "Move somebody aboard or off", set_crew, who, ride, _SEAT, _SIDE)
        yield replace(move, edits=_SEATING)
    if vehicles:
        which = choice("target", "Which", vehicles)
        edit = tool("edit-vehicle", "Edit a vehicle", edit_vehicle, which, _VEHICLE)
        yield replace(edit, present=partial(present_sheet, "vehicle"))
    if actors := vehicles + characters:
        target = choice("target", "Who", actors, hidden[0][0] if hidden else None)
        plans = (Edit("arrival", "lead", owner=name, value=at) for name, at in hidden if at)
        reveal = tool("set-secrecy", "Reveal, mask or hide", set_secrecy, target, _SECRECY, lead)
        yield replace(reveal, edits=tuple(plans))
        yield tool("remove", "Remove", remove, choice("target", "Who", actors))


def _within_a_file(rule: _Tool, ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    before = context.game
    yield from rule(ruleset, context, values)
    require_it_fits(context.game, before)
