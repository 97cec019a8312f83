"""The GM's tools for casters: setting Power Points, a rest, and a Gadgeteer's device."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from getaway_events.action import Values
from getaway_events.effects import Effect
from getaway_events.wire.offers import Edit
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.campaign.recovery import RECOVERY
from getaway_rules.effects import lifetime
from getaway_rules.fields import choice, number
from getaway_rules.steps import Context, Offer, RefusedError, Rule

from ..abilities import rule
from . import ongoing, points
from .definitions import all_powers
from .known import GADGET, is_gadget
from .points import POWER_POINTS

_DEAREST_GADGET: Final = 3


def power_tools(game: Game) -> Iterator[Offer]:
    casters = [
        name
        for name, who in game.characters.items()
        if who.sheet.get("powers") or who.sheet.get("power_points")
    ]
    if not casters:
        return
    yield from _point_tools(tuple(casters))
    if makers := [name for name in casters if rule(game, name, "gadgeteer")]:
        cheap = (p.name for p in all_powers(game).values() if p.form.cost <= _DEAREST_GADGET)
        fields = choice("target", "Who", makers), choice("power", "Power", cheap)
        yield Offer("add-gadget", "Give one use of a power", None, _add_gadget, fields=fields)


@lru_cache(maxsize=1024)
def _point_tools(casters: tuple[str, ...]) -> tuple[Offer, Offer]:
    setter = Offer(
        "set-power-points",
        "Set Power Points",
        None,
        _set_points,
        fields=(choice("target", "Whose", casters), number("points", POWER_POINTS, 0, 0, 999)),
        edits=(Edit("counter", "points", POWER_POINTS),),
    )
    who = choice("target", "Who", {"": "Everybody"} | {name: name for name in casters})
    fields = who, number("hours", "Hours", 1, 1, 24)
    return setter, Offer(
        "rest", "Let casters rest", None, _rest, fields=fields, cite="SW-43", edits=RECOVERY
    )


def _set_points(context: Context, values: Values) -> Rule[None]:
    game, name = context.game, values["target"]
    if values["points"] > (full := points.full(game, name)):
        raise RefusedError(f"{name}'s sheet has {full} Power Points. Edit it for more.", "points")
    return happen.count(game, name, POWER_POINTS, values["points"], RULING)


def _rest(context: Context, values: Values) -> Rule[None]:
    """Restore Power Points. No power outlasts an hour, so those of the resting casters end."""
    for name in [values["target"]] if values["target"] else context.game.characters:
        yield from ongoing.end(context, ongoing.cast_by(context.game, name), "it ran out")
        yield from points.rest(context, name, values["hours"], RULING)


def _add_gadget(context: Context, values: Values) -> Rule[None]:
    name, power = values["target"], values["power"]
    yield from lifetime.remove(context.game, name, is_gadget)
    gadget = Effect(name=f"Device: {power}", kind=GADGET, of=(power,), text="one casting")
    yield lifetime.give(context.game, name, gadget, RULING)
