"""The six paces (AS-9), and how fast anybody is going (AS-10, AS-38)."""

from typing import Final

from msgspec import Struct

from getaway_events.cast import Speed
from getaway_events.dice import Modifier
from getaway_projections.game import Game
from getaway_rules.marks import counted, worded
from getaway_rules.scenario.speed import convert

from .abilities import capped, profile, standing

PACE: Final = "pace"  # a mark: the pace declared for this round, or "" for standing still
HASTE: Final = "haste"  # a mark: the hits of Going Faster


class Pace(Struct, frozen=True):
    title: str
    metres: int
    penalty: int
    in_close_combat: int


PACES: Final = {
    "slow-search": Pace("Slow Search", 4, 0, 0),
    "careful-walk": Pace("Careful Walk", 10, 0, 0),
    "ordinary-walk": Pace("Ordinary Walk", 18, -2, -2),
    "rapid-jog": Pace("Rapid Jog", 27, -3, 0),
    "exhausting-run": Pace("Exhausting Run", 60, -4, 0),
    "draining-sprint": Pace("Draining Sprint", 100, -6, -6),
}
STILL: Final = Pace("Standing still", 0, 0, 0)
SLOW_SEARCH: Final = PACES["slow-search"]
CAREFUL_WALK: Final = PACES["careful-walk"]
SPRINT: Final = PACES["draining-sprint"]


def pace_of(game: Game, name: str) -> Pace:
    return STILL if name in game.rides else PACES.get(worded(game, name, PACE), STILL)


def pace_penalty(game: Game, name: str, *, close_combat: bool = False) -> Modifier:
    pace = pace_of(game, name)
    return Modifier(pace.title, pace.in_close_combat if close_combat else pace.penalty)


def paces_of(game: Game, name: str) -> list[str]:
    """Return the paces that somebody can keep, the slowest first."""
    return list(PACES)[: max(1, capped(game, name, "pace", len(PACES)))]


def _sprint(game: Game, name: str) -> float:
    """Return the sprint of somebody on foot. Of several multipliers, the largest counts (AS-53)."""
    top = game.character(name).top_speed
    own = convert(top, "m") if top else SPRINT.metres
    shape = next((power.sprint for power in profile(game, name).active if power.sprint), own)
    return shape * max([1, *(effect.amount for effect in standing(game, name, "speed"))])


def metres(game: Game, party: str, pace: Pace = SPRINT) -> float:
    """Return the metres that a party covers in a round. A vehicle's sprint is its top speed."""
    if vehicle := game.vehicles.get(party):
        top, share = vehicle.current_speed, pace.metres
        sprint = convert(top, "m") if top else SPRINT.metres
    else:
        sprint = _sprint(game, party)
        share = min(pace.metres, PACES[paces_of(game, party)[-1]].metres)
    return round(sprint * share / SPRINT.metres * (10 + counted(game, party, HASTE)) / 10, 6)


def spell_metres(covered: float) -> str:
    kmh = convert(Speed(covered, "m"), "km/h")
    return f"{round(covered, 1):g} m a round, {round(kmh, 1):g} km/h"
