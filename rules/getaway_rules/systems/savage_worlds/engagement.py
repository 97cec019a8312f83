"""Who is engaged in melee with whom, in a fight or in a chase (SW-15, SW-36)."""

from collections.abc import Iterable
from typing import Final

from getaway_events.event import EVERYONE
from getaway_events.scene import EngagementChanged
from getaway_projections.game import Game
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule

from .conditions import has
from .parties import STUNNED, able, are_foes, beside, running
from .setting import inches, is_fight
from .stats import has_heavy_armor

_MOST_GANG_UP: Final = 4


def can_touch(game: Game, name: str, other: str) -> bool:
    """Return whether two people are within arm's reach.

    In a chase that takes one vehicle, or both on foot at one place. In a fight a vehicle stands
    still, and is no barrier unless it has Heavy Armor.
    """
    if len(rides := {game.rides.get(name), game.rides.get(other)}) > 1 and (
        not is_fight(game) or any(ride and has_heavy_armor(game, ride) for ride in rides)
    ):
        return False
    return not inches(game, name, other)


def can_engage(game: Game, name: str, other: str) -> bool:
    pair = (name, other)
    if not all(each in game.characters and game.in_play(each) for each in pair):
        return False
    return are_foes(game, *pair) and can_touch(game, *pair)


def within_touch(game: Game, name: str) -> list[str]:
    """Return the other able people within arm's reach of somebody."""
    if not is_fight(game):
        return beside(game, name)
    people = (other for party in running(game) for other in able(game, party) if other != name)
    return [other for other in people if can_touch(game, name, other)]


@per_cast
def foes_at_hand(game: Game, name: str) -> list[str]:
    return [other for other in within_touch(game, name) if are_foes(game, name, other)]


def engaged_with(game: Game, name: str) -> list[str]:
    """Return somebody's opponents in melee, the earliest first.

    A pair that an action has just separated is left out, though the scene still lists it.
    """
    if not (pairs := game.scene.engaged):
        return []
    others = (other for pair in pairs if name in pair for other in pair if other != name)
    return [other for other in others if can_engage(game, name, other)]


def around(game: Game, name: str) -> list[str]:
    """Return those who are engaged with somebody, and then those aboard or running with them."""
    together = () if is_fight(game) and name not in game.rides else beside(game, name)
    return list(dict.fromkeys((*engaged_with(game, name), *together)))


def melee_of(game: Game, name: str) -> list[str]:
    """Return all in somebody's reach: those around them, and allies who fight the same foes."""
    allies = (ally for foe in engaged_with(game, name) for ally in engaged_with(game, foe))
    return [other for other in dict.fromkeys((*around(game, name), *allies)) if other != name]


def gang_up(game: Game, name: str, target: str) -> int:
    """Return an attacker's Gang Up bonus. Each of their other foes cancels one of their allies."""

    def others_on(one: str, but: str) -> int:
        return sum(
            not (each == but or has(game, each, STUNNED)) for each in engaged_with(game, one)
        )

    return max(0, min(others_on(target, name) - others_on(name, target), _MOST_GANG_UP))


def engage(game: Game, name: str, other: str, why: str = "") -> Rule[None]:
    if other not in engaged_with(game, name):
        yield EngagementChanged(name, other, engaged=True, audience=EVERYONE, why=why)


def disengage(game: Game, name: str, others: Iterable[str], why: str = "") -> Rule[None]:
    """Part somebody from these opponents, with no free attack."""
    for other in others:
        if {(name, other), (other, name)}.intersection(game.scene.engaged):
            yield EngagementChanged(name, other, engaged=False, audience=EVERYONE, why=why)


def part_the_separated(context: Context) -> Rule[None]:
    """End each engagement of two who are no longer foes in reach of each other."""
    game = context.game
    for name, other in game.scene.engaged:
        if not can_engage(game, name, other):
            yield from disengage(game, name, [other])
