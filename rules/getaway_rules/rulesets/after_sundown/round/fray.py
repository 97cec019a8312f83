"""Who takes part in a round, and who is in close combat with whom."""

from typing import Final

from getaway_projections.game import INCAPACITATED, Game

from ..chase.leads import RUNNING, lead_on
from ..conditions import DEAD, has, unhidden
from ..pools import BOXES_BEFORE
from ..powers.veils import is_unnoticed
from ..settings import CLOSE_QUARTERS, DRIVE, Ground, settings

APART: Final = "apart"  # a mark: out of close combat
FIGHTS: Final = "fights"  # a mark: whom this character last attacked, if that was from Adjacent
LOCKED_ON: Final = "locked-on"  # a mark: the target of an attack that is held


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


def noticed_foes(game: Game, name: str) -> list[str]:
    return [foe for foe in foes(game, name) if not is_unnoticed(game, foe, name)]


def attackers_of(game: Game, target: str) -> list[str]:
    """Return those who are fighting a target in close combat, in the order in which they began."""
    began = (name for (name, key), mark in game.marks.items() if key == FIGHTS and mark == target)
    return [
        n for n in began if takes_part(game, n) and can_act(game, n) and engaged(game, n, target)
    ]


def close_to(game: Game, name: str) -> list[str]:
    """Return all who are in close combat beside somebody, on either side."""
    if game.scene.kind not in (CLOSE_QUARTERS, DRIVE):
        return []
    return [other for other in fighters(game) if other != name and engaged(game, name, other)]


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
