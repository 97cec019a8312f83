"""Lands a blow on whatever it was aimed at."""

from getaway_rules.steps import Context, Rule

from .crashes import hurt_vehicle
from .damage import Blow, roll_damage
from .wounds import hurt_person


def land(context: Context, blow: Blow, damage: int) -> Rule[bool]:
    """Apply damage that has been rolled, and return whether it Shook or Wounded a person."""
    if blow.target in context.game.vehicles:
        yield from hurt_vehicle(context, blow, blow.target, damage)
        return False
    return bool(blow.target and (yield from hurt_person(context, blow, blow.target, damage)))


def strike(context: Context, blow: Blow) -> Rule[bool]:
    """Roll a blow's damage, and land it."""
    return (yield from land(context, blow, (yield from roll_damage(context, blow))))


def trade_blows(context: Context, blow: Blow, recoil: Blow) -> Rule[None]:
    """Play out the damage of a ram. Both blows are rolled before either lands."""
    dealt = yield from roll_damage(context, blow)
    taken = yield from roll_damage(context, recoil)
    yield from land(context, blow, dealt)
    yield from land(context, recoil, taken)
