"""Tools that set wounds, conditions and points."""

from collections.abc import Iterator
from functools import partial

from getaway_events.action import Values
from getaway_events.cast import Vehicle, VehicleImpaired
from getaway_events.wire.offers import Edit
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.fields import choice, flag, number, titled
from getaway_rules.ruleset import Ruleset
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.tools.modifiers import add_tool


def number_tools(
    ruleset: Ruleset, characters: tuple[str, ...], vehicles: tuple[str, ...]
) -> Iterator[Offer]:
    if actors := characters + vehicles:
        anyone = choice("target", "Who", actors)
        yield Offer(
            "set-wounds",
            "Set wounds",
            None,
            lambda context, sent: ruleset.set_wounds(context, sent["target"], sent["wounds"]),
            fields=(anyone, number("wounds", "Wounds", 0, 0, ruleset.most_wounds)),
            edits=(Edit("wounds", "wounds"),),
        )
        yield Offer(
            "set-condition",
            "Set a condition",
            None,
            lambda context, sent: ruleset.set_condition(
                context, sent["target"], sent["condition"], sent["on"]
            ),
            fields=(
                anyone,
                choice("condition", "Condition", titled(ruleset.conditions)),
                flag("on", "Has it", default=True),
            ),
            edits=(Edit("condition", "on"),),
        )
    if characters:
        holders = {name: name for name in characters}
        holders |= {} if ruleset.gm_points_per_player is None else {"": "The GM"}
        yield Offer(
            "set-points",
            f"Set {ruleset.currency}",
            None,
            partial(_set_points, ruleset),
            fields=(
                choice("target", "Whose", holders),
                number("points", ruleset.currency, 1, 0, 99),
            ),
            edits=(Edit("points", "points"),),
        )
    yield add_tool(ruleset.vocabulary, actors)


def repair_tool(game: Game) -> Iterator[Offer]:
    if impaired := [name for name, vehicle in game.vehicles.items() if _impaired(vehicle)]:
        fields = (choice("target", "Which", impaired),)
        yield Offer("repair", "Restore Handling, speed and systems", None, _repair, fields=fields)


def _set_points(ruleset: Ruleset, context: Context, values: Values) -> Rule[None]:
    game, name = context.game, values["target"] or None
    had = game.gm_points if name is None else game.character(name).points
    yield happen.gain_points(game, name, ruleset.currency, values["points"] - had, RULING)


def _impaired(vehicle: Vehicle) -> bool:
    return bool(vehicle.handling_lost or vehicle.lost or vehicle.speed_percent < 100)


def _repair(context: Context, values: Values) -> Rule[None]:
    name = values["target"]
    yield VehicleImpaired(name, 0, 100, (), audience=context.game.knowing(name), why=RULING)
