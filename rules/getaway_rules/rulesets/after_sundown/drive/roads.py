"""Safe speeds, and what it takes to go faster (AS-38, AS-39)."""

from typing import Final

from getaway_events.cast import Speed
from getaway_projections.game import Game
from getaway_rules.marks import counted, worded
from getaway_rules.scenario.speed import convert, read_speed

from ..settings import Road, settings

# Marks on the scene, set by the GM, that override the scene's settings of the same names.
CONDITIONS: Final = "conditions"
SLOWDOWN: Final = "slowdown"
JUMP_THRESHOLD: Final = "jump_threshold"

_LEEWAY: Final = 10  # km/h


def conditions(game: Game) -> tuple[str, str]:
    """Return the name of the road's conditions, and the speed that they take off."""
    if slowdown := worded(game, "", SLOWDOWN):
        return worded(game, "", CONDITIONS), slowdown
    road = settings(game, Road)
    return road.conditions, road.slowdown or "0 km/h"


def jump_threshold(game: Game) -> int:
    return counted(game, "", JUMP_THRESHOLD, settings(game, Road).jump_threshold)


def safe_speed(game: Game, place: int) -> Speed:
    """Return the safe speed on the leg to a place, in the present conditions."""
    road = settings(game, Road)
    marked = read_speed(road.route[place].safe_speed or road.safe_speed)
    lost = convert(read_speed(conditions(game)[1]), marked.unit)
    return Speed(max(0, round(marked.value - lost, 2)), marked.unit)


def threshold(speed: Speed, safe: Speed) -> int:
    """Return the threshold for driving at a speed, or 0 if it needs no test (AS-39)."""
    over = round(convert(speed, "km/h") - convert(safe, "km/h"), 4)
    if over <= _LEEWAY:
        return 0 if safe.value else 1
    return int(over // _LEEWAY).bit_length()
