"""Mends harm by the GM's word, in any ruleset."""

from typing import Final

from getaway_events.action import Values
from getaway_events.cast import Actor, Vehicle, VehicleImpaired
from getaway_events.wire.offers import Edit
from getaway_projections.game import DEAD, Game
from getaway_projections.impairments import impairments_of, totals
from getaway_rules.campaign.party import party_of
from getaway_rules.ruleset import Ruleset
from getaway_rules.steps import Context, RefusedError, Rule

RECOVERY: Final = (Edit("recovery"),)  # the `edits` of every tool for the time between scenes
WHOLE_PARTY: Final = ""


def is_harmed(actor: Actor) -> bool:
    return actor.wounds > 0 or (isinstance(actor, Vehicle) and bool(actor.impairments))


def recover(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    """Mend one actor, or else the party without its dead, whom the GM must name to bring back."""
    game, target = context.game, values["target"]
    party = (name for name in party_of(game) if DEAD not in game.actor(name).conditions)
    if not (harmed := [target] if target else [n for n in party if is_harmed(game.actor(n))]):
        raise RefusedError("Nobody alive in the party has anything to mend.", "target")
    for name in harmed:
        had = context.game.actor(name).wounds
        mended = min(values["wounds"] or had, had)
        if mended:
            yield from ruleset.set_wounds(context, name, had - mended)
        if name in game.vehicles:
            yield from undo_impairments(context.game, name, mended)


def undo_impairments(game: Game, name: str, mended: int) -> Rule[None]:
    """Undo a vehicle's latest impairment for each wound just mended, or all with the last wound."""
    vehicle = game.vehicle(name)
    had = impairments_of(vehicle)
    if (left := had[: max(0, len(had) - mended)] if vehicle.wounds else ()) != had:
        yield VehicleImpaired(name, *totals(left), audience=game.knowing(name), why="repaired")
