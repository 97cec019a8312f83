"""What passing time does by itself, and the tools for the time between scenes."""

from collections.abc import Iterator
from typing import Final, get_args

from getaway_projections.game import INCAPACITATED, Game
from getaway_rules import happen
from getaway_rules.marks import worded
from getaway_rules.ruleset import Downtime
from getaway_rules.steps import Context, Offer, Rule

from .. import conditions
from ..attacks.arms import Arm
from ..conditions import BLEEDING, DEAD, EXHAUSTED, FATIGUE, has
from ..fight.places import DROVE, LAST_RIDE
from ..harm import injuries
from ..powers import ongoing, points
from ..sheets import machine, person
from ..stats import wounds_borne
from .healing import healing_tools
from .repairs import repair_tools

_LASTING: Final = (INCAPACITATED, *FATIGUE, BLEEDING, DEAD)
_DAY: Final = 24  # hours
_RESTED: Final = "rested"


def downtime(all_conditions: tuple[str, ...]) -> Downtime:
    passing = tuple(condition for condition in all_conditions if condition not in _LASTING)
    kinds = {injuries.INJURY: get_args(injuries.Duration)}
    return Downtime(passing=passing, lasting_kinds=kinds, rest=_rest, last_ride=_last_ride)


def downtime_tools(game: Game) -> Iterator[Offer]:
    """Yield the rolls that take minutes or more, unless a scene is running."""
    if not game.scene.started or game.scene.outcome is not None:
        yield from healing_tools(game)
        yield from repair_tools(game)


def _rest(context: Context, name: str, hours: int) -> Rule[None]:
    game = context.game
    is_person = name in game.characters
    if is_person:
        yield from ongoing.end(context, ongoing.cast_by(game, name), "it ran out")
    if has(game, name, DEAD):
        return
    for weapon in (person if is_person else machine)(game, name).weapons:
        yield from happen.count(context.game, name, Arm(weapon, name).counter, None)
    yield from _lose_fatigue(context, name, hours)
    if is_person:
        yield from points.rest(context, name, hours, _RESTED)
    if hours >= _DAY:
        yield from injuries.heal(context.game, name, "for a day")


def _lose_fatigue(context: Context, name: str, levels: int) -> Rule[None]:
    """Take a level of Fatigue off for each hour (SW-27). Wounds may still keep somebody down."""
    game = context.game
    is_felled = (
        has(game, name, EXHAUSTED)
        and has(game, name, INCAPACITATED)
        and game.actor(name).wounds <= wounds_borne(game, name)
    )
    had = 3 if is_felled else conditions.fatigue(game, name)
    left = conditions.of_fatigue(max(0, had - levels))
    gone = (condition for condition in conditions.of_fatigue(had) if condition not in left)
    yield from conditions.lose(context, name, *gone, why=_RESTED)
    for condition in left:
        yield from happen.condition(context.game, name, condition, on=True, why=_RESTED)


def _last_ride(game: Game, name: str) -> tuple[str, bool] | None:
    if not (vehicle := worded(game, name, LAST_RIDE)):
        return None
    return vehicle, bool(game.mark(name, DROVE)) and not has(game, name, INCAPACITATED)
