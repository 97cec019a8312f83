"""The conditions, and what they leave somebody able to do."""

from collections.abc import Collection
from typing import Final

from getaway_events.cast import Side
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules import happen
from getaway_rules.steps import Context, Rule

FALLEN: Final = "fallen"
WIPED_OUT: Final = "wiped-out"
STALLED: Final = "stalled"
HELD: Final = "held"
NETTED: Final = "netted"
HANDCUFFED: Final = "handcuffed"
DODGING: Final = "dodging"
DISENGAGING: Final = "disengaging"
FAST: Final = "fast-moving"
TERMINAL: Final = "terminal"
DYING: Final = "dying"
DEAD: Final = "dead"
SILENCED: Final = "silenced"
SUPPRESSED: Final = "suppressed"
PARALYZED: Final = "paralyzed"
# These have effects, as entries of the catalogue (AS-60).
AILMENTS: Final = ("fatigued", "in-agony", "anesthetized", "overstimulated", PARALYZED, "frenzied")
SUPPRESSORS: Final = ("drenched", "in-sunlight", "intoxicated")  # each for some creatures (AS-58)

COVER: Final = {"in-cover": 1, "in-heavy-cover": 2}  # each with what it adds to a threshold
STANCES: Final = (DODGING, DISENGAGING, *COVER)  # these end with the scene
MISHAPS: Final = (FALLEN, WIPED_OUT, STALLED, HELD, SILENCED)  # so do these, unless a fight follows
CONDITIONS: Final = (
    *(*MISHAPS, NETTED, HANDCUFFED, *STANCES, FAST),
    *(INCAPACITATED, DYING, TERMINAL, DEAD),
    *(*AILMENTS, *SUPPRESSORS, SUPPRESSED),
)

_IMMOBILISING: Final = frozenset((WIPED_OUT, STALLED, HELD, NETTED, PARALYZED, INCAPACITATED))


def has(game: Game, name: str, *conditions: str) -> bool:
    return any(condition in conditions for condition in game.actor(name).conditions)


def is_pinned(game: Game, name: str) -> bool:
    return has(game, name, HELD, NETTED, PARALYZED, INCAPACITATED)


def can_move(game: Game, party: str) -> bool:
    driver = game.driver(party)
    if driver is None or is_pinned(game, driver) or is_wrecked(game, party):
        return False
    return _IMMOBILISING.isdisjoint(game.actor(party).conditions)


def is_wrecked(game: Game, party: str) -> bool:
    return party in game.vehicles and game.vehicles[party].wrecked


def is_under_way(game: Game, party: str) -> bool:
    return party in game.vehicles and can_move(game, party)


def contenders(game: Game, side: Side) -> list[str]:
    """Return a side's parties, in the scene or out of it, without empty vehicles."""
    return [party for party in game.parties(side) if game.members(party)]


def remaining(game: Game, side: Side) -> list[str]:
    return [party for party in contenders(game, side) if party not in game.scene.fates]


def unhidden(game: Game) -> list[str]:
    return [name for name in game.characters if not game.hidden(name)]


def side_only(game: Game, side: Side) -> tuple[str, ...]:
    """Return the audience of what one side keeps from the other."""
    return tuple(name for name in unhidden(game) if game.character(name).side == side)


def lift(context: Context, name: str, conditions: Collection[str], why: str = "") -> Rule[None]:
    for condition in context.game.actor(name).conditions:
        if condition in conditions:
            yield from happen.condition(context.game, name, condition, on=False, why=why)


def lift_from_all(context: Context, conditions: Collection[str]) -> Rule[None]:
    for name in (*context.game.vehicles, *context.game.characters):
        yield from lift(context, name, conditions)
