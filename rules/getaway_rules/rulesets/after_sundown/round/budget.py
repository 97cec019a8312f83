"""The actions of a turn (AS-7), counted in Simple Actions."""

from typing import Final

from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.marks import counted
from getaway_rules.steps import Context, Rule

from ..abilities import rule

SIMPLE: Final = 1
COMPLEX: Final = 2
TURN: Final = 2
LEFT: Final = "actions-left"  # a mark: the actions left; below 0, they come out of the next turn


def left(game: Game, name: str) -> int:
    """Return the actions that a character can use. One who is stunned cannot even borrow any."""
    return -TURN if rule(game, name, "loses-actions") else unspent(game, name)


def unspent(game: Game, name: str) -> int:
    return counted(game, name, LEFT, TURN)


def can_borrow(game: Game, name: str) -> bool:
    """Return whether a character has an action left in this turn or the next."""
    return left(game, name) > -TURN


def spend(context: Context, name: str, cost: int) -> Rule[None]:
    yield from happen.mark(context.game, name, LEFT, unspent(context.game, name) - cost)


def renew(context: Context, name: str) -> Rule[None]:
    if (now := unspent(context.game, name)) != TURN:
        yield from happen.mark(context.game, name, LEFT, TURN + min(now, 0))
