"""Who takes part in a round, and who is in close combat with whom."""

from typing import Final

from getaway_projections.game import INCAPACITATED, Game

from ..chase.leads import RUNNING, lead_on
from ..conditions import DEAD, has, unhidden
from ..pools import BOXES_BEFORE
from ..settings import Ground, settings

APART: Final = "apart"  # a mark: out of close combat


def takes_part(game: Game, name: str) -> bool:
    """Return whether an actor is in the fight.

    Pursuers who are still closing in are not, nor are those who wait further along a route.
    """
    if not game.has(name) or game.hidden(name):
        return False
    party, scene = game.party_of(name), game.scene
    here = party not in scene.fates and not scene.places.get(party)
    return here and lead_on(game, party) not in RUNNING


def can_act(game: Game, name: str) -> bool:
    """Return whether a character can act.

    One who is put down by somebody of the same score still has their turn (AS-6).
    """
    return not has(game, name, INCAPACITATED) or game.mark(name, BOXES_BEFORE) is not None


def fighters(game: Game) -> list[str]:
    return [name for name in unhidden(game) if can_act(game, name) and takes_part(game, name)]


def foes(game: Game, name: str) -> list[str]:
    """Return a character's living foes in the fight, with the incapacitated last."""
    side = game.character(name).side
    others = (other for other in unhidden(game) if game.character(other).side != side)
    alive = [other for other in others if takes_part(game, other) and not has(game, other, DEAD)]
    return sorted(alive, key=lambda other: has(game, other, INCAPACITATED))


def friends(game: Game, name: str) -> list[str]:
    side = game.character(name).side
    return [n for n in fighters(game) if n != name and game.character(n).side == side]


def engaged(game: Game, one: str, other: str) -> bool:
    return _in_close_combat(game, one) and _in_close_combat(game, other)


def _in_close_combat(game: Game, name: str) -> bool:
    if name in game.rides or name in game.vehicles:
        return False
    apart = game.mark(name, APART)
    return settings(game, Ground).range == "adjacent" if apart is None else not apart


def score(game: Game, name: str) -> int:
    slot = game.initiative.slots.get(name)
    return slot.rank if slot else 0
