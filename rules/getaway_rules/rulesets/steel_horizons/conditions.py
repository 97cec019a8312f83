"""Conditions, and the moments at which they end (SH-9, SH-22)."""

from typing import Final

from getaway_events.cast import BoostsChanged
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules import happen
from getaway_rules.steps import Rule, Table

from .parties import mover

SHAKEN: Final = "shaken"
DISTRACTED: Final = "distracted"
VULNERABLE: Final = "vulnerable"
EVADING: Final = "evading"
STEADY: Final = "holding-steady"
STOPPED: Final = "stopped"  # a horse that cannot change position on its next turn
SUPPORT: Final = "Support"  # the name of the modifier that it leaves on an ally

LAPSING: Final = (DISTRACTED, VULNERABLE, STOPPED)  # at the end of a turn
STANCES: Final = (EVADING, STEADY)  # these end when a turn starts
CONDITIONS: Final = (SHAKEN, DISTRACTED, VULNERABLE, INCAPACITATED, EVADING, STEADY, STOPPED)


def has(game: Game, name: str, condition: str) -> bool:
    return condition in game.actor(name).conditions


def status(game: Game, name: str) -> str | None:
    slot = game.initiative.slots.get(name)
    return slot.status if slot else None


def gain(table: Table, name: str, condition: str, why: str = "") -> Rule[None]:
    game = table.game
    if condition in STANCES:
        yield from lose(table, name, *(other for other in STANCES if other != condition))
    yield from happen.condition(game, name, condition, on=True, why=why)
    if condition in LAPSING and status(game, mover(game, name)) == "acting":
        yield from happen.mark(game, name, condition, game.initiative.round)
    if condition == SHAKEN and status(game, name) == "holding":
        yield happen.narrate(game, f"{name} is no longer on Hold", name)
        yield happen.turn(name, "done")


def lose(table: Table, name: str, *conditions: str, why: str = "") -> Rule[None]:
    for condition in conditions:
        yield from happen.condition(table.game, name, condition, on=False, why=why)


def lapse(table: Table, name: str) -> Rule[None]:
    """At the end of a turn. What was gained during it lasts through the next one."""
    for condition in table.game.actor(name).conditions:
        if condition in LAPSING and table.game.mark(name, condition) != table.game.initiative.round:
            yield from lose(table, name, condition)


def clear_for_new_scene(table: Table) -> Rule[None]:
    for name in (*table.game.characters, *table.game.vehicles):
        yield from lose(table, name, *LAPSING, *STANCES)
    for name, who in table.game.characters.items():
        kept = tuple(boost for boost in who.boosts if boost.name != SUPPORT)
        if kept != who.boosts:
            yield BoostsChanged(name, kept, audience=table.game.knowing(name))
