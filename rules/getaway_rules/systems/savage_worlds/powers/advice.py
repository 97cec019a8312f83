"""Rates a caster's powers for the autopilot, from what each does and never from its name."""

from collections.abc import Iterator
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game

from ..actions.turn import Turn
from ..conditions import has
from ..parties import are_foes, beside
from . import points
from .castings import Casting, CastingForm
from .ongoing import active_powers

_PER_POINT: Final = 0.03  # what each Power Point takes off a casting's worth


def worths(game: Game, name: str, defaults: Values) -> Iterator[tuple[Values, float, float]]:
    """Yield each power on its usual target, with the worth of a success and of a raise."""
    form = CastingForm(Turn(game, name))
    for key in form.powers:
        casting = form.read(defaults | {"power": key})
        if casting.known.is_listed and not casting.unpaid:
            spare = points.left(game, name) > 2 * casting.cost
            worth = _worth(game, casting) - _PER_POINT * casting.cost * (1 if spare else 2)
            if worth > 0:
                yield {"power": key}, worth, worth / 2


def _worth(game: Game, casting: Casting) -> float:
    form, name, target = casting.power.form, casting.name, casting.targets[0]
    on_target = [each.effect for each in active_powers(game) if each.bearer == target]
    if any(effect.of[0] == form.name for effect in on_target) or form.rule == "dispel":
        return 0
    if not are_foes(game, name, target):
        if form.heals or form.removes:
            return 0.4 * form.heals * game.actor(target).wounds + 0.3 * has(
                game, target, *form.removes
            )
        return 0.35 if form.rounds and not on_target else 0
    caught = beside(game, target) if casting.area else []
    if not all(are_foes(game, name, other) for other in caught):
        return 0
    if form.conditions and has(game, target, *form.conditions, casting.subject):
        return 0
    return (0.6 if form.damage else 0.35) * (1 + min(len(caught), 2) / 2)
