"""Repairing a vehicle with a roll (SW-41)."""

from collections.abc import Iterator
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules.campaign.recovery import is_harmed, undo_impairments
from getaway_rules.effects.modifiers import Term
from getaway_rules.fields import choice
from getaway_rules.steps import Context, Offer, Rule

from ..checks import Plan
from ..harm.crashes import set_wounds
from ..rolls import attempt
from .rolls import helper_field, roll_tool, slow_plan, wounds_mended

_PLACES: Final = {
    "garage": ("A garage", 0),
    "field": ("In the field", -2),
    "workshop": ("An excellent workshop", 2),
}
_PLACE: Final = choice(
    "place",
    "Where",
    {key: f"{label}: {bonus:+}" if bonus else label for key, (label, bonus) in _PLACES.items()},
)


def repair_tools(game: Game) -> Iterator[Offer]:
    """Wrecks are listed too, since the GM decides whether one can be repaired."""
    damaged = [name for name, each in game.vehicles.items() if is_harmed(each)]
    damaged = sorted((n for n in damaged if not game.hidden(n)), key=lambda n: not game.is_open(n))
    if damaged and (mechanic := helper_field(game, "mechanic", "Mechanic", "repair")):
        yield roll_tool(
            game,
            "mend",
            "Roll Repair",
            "SW-41",
            *(choice("target", "Vehicle", damaged), mechanic, _PLACE),
            plan=_plan,
            rule=_mend,
            says=lambda values: f"{values['mechanic']} works on {values['target']}",
        )


def _plan(game: Game, values: Values) -> Plan:
    label, bonus = _PLACES[values["place"]]
    return slow_plan(game, values["mechanic"], "repair", values, Term(label.lower(), bonus))


def _mend(context: Context, values: Values) -> Rule[None]:
    name, result = values["target"], (yield from attempt(context, _plan(context.game, values)))
    if not result.success:
        return
    had = context.game.vehicle(name).wounds
    if mended := min(had, wounds_mended(result)):
        yield from set_wounds(context, name, had - mended, "repaired")
    yield from undo_impairments(context.game, name, mended)
