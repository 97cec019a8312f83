"""Lands a blow on whatever it was aimed at."""

from getaway_rules.steps import Rule, Table

from .crashes import hurt_vehicle
from .damage import Blow, roll_damage
from .wounds import hurt_person


def land(table: Table, blow: Blow, damage: int) -> Rule[bool]:
    """Apply damage that has been rolled, and return whether it Shook or Wounded a person."""
    if blow.target in table.game.vehicles:
        yield from hurt_vehicle(table, blow, blow.target, damage)
        return False
    return bool(blow.target and (yield from hurt_person(table, blow, blow.target, damage)))


def strike(table: Table, blow: Blow) -> Rule[bool]:
    """Roll a blow's damage, and land it."""
    return (yield from land(table, blow, (yield from roll_damage(table, blow))))
