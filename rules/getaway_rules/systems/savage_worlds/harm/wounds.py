"""What damage does to a person (SH-12, SW-32, SW-34)."""

from collections.abc import Sequence
from typing import Final

from getaway_events.cast import CharacterWounded
from getaway_projections.game import INCAPACITATED
from getaway_rules import happen
from getaway_rules.steps import Rule, Table

from .. import conditions
from ..abilities import rule
from ..cards import has_joker
from ..conditions import EXHAUSTED, SHAKEN
from ..stats import wounds_borne
from . import berserk
from .damage import Blow, immunity, protection, roll_damage, wounds_for
from .soak import soak_own

MOST_WOUNDS: Final = 9  # one more than the toughest creature bears


def excess(table: Table, blow: Blow, name: str, damage: int, unharmed: str) -> Rule[int | None]:
    """Return the damage over Toughness. If it does no harm, say so and return None."""
    game = table.game
    cause, over = immunity(game, blow, name), damage - protection(game, blow, name)
    if over >= 0 and not cause:
        return over
    yield happen.narrate(game, f"{name} is {unharmed}", name)
    if cause:
        yield happen.confide(game, f"{name}'s {cause} stops it", name)
    return None


def hurt_person(table: Table, blow: Blow, name: str, damage: int) -> Rule[bool]:
    """Apply damage that has been rolled, and return whether it Shook or Wounded them."""
    game = table.game
    if not game.has(name) or game.hidden(name) or conditions.has(game, name, INCAPACITATED):
        return False
    if (over := (yield from excess(table, blow, name, damage, "unharmed"))) is None:
        return False
    wounds = wounds_for(game, name, over)
    if not wounds and conditions.has(game, name, SHAKEN):
        if hardy := rule(game, name, "hardy"):
            yield happen.confide(game, f"{name} takes no Wound, for {hardy.name}", name)
        wounds = 0 if hardy else 1
    if wounds:
        if not (wounds := (yield from soak_own(table, name, wounds))):
            yield happen.narrate(table.game, f"{name} soaks it all", name)
            yield from conditions.lose(table, name, SHAKEN)
            return False
        wounds = yield from _unless_unstoppable(table, blow, name, wounds)
        yield from set_wounds(table, name, table.game.character(name).wounds + wounds)
    if not conditions.has(table.game, name, INCAPACITATED):
        yield from conditions.gain(table, name, SHAKEN)
        yield from berserk.risk_rage(table, name)
    return True


def _unless_unstoppable(table: Table, blow: Blow, name: str, wounds: int) -> Rule[int]:
    game, unstoppable = table.game, rule(table.game, name, "unstoppable")
    if wounds == 1 or not unstoppable or (blow.dealer and has_joker(game, blow.dealer)):
        return wounds
    yield happen.confide(game, f"{name} takes only one Wound, for {unstoppable.name}", name)
    return 1


def set_wounds(table: Table, name: str, wounds: int, why: str = "") -> Rule[None]:
    game = table.game
    borne = wounds_borne(game, name)
    wounds = min(wounds, max(MOST_WOUNDS, borne + 1))
    yield CharacterWounded(name, wounds, audience=game.seeing(name), why=why)
    had = game.character(name).wounds
    felled_by_fatigue = had <= borne and conditions.has(game, name, EXHAUSTED)
    if wounds > borne or (wounds <= had and not felled_by_fatigue):
        yield from happen.condition(game, name, INCAPACITATED, on=wounds > borne)


def hurt_by_chance(
    table: Table, names: Sequence[str], sides: Sequence[int], what: str
) -> Rule[None]:
    """Deal the damage of a fall or a crash. Each of them takes a roll of their own."""
    for name in names:
        if table.game.has(name) and not table.game.hidden(name):
            blow = Blow(what=f"{what} for {name}", sides=tuple(sides), target=name)
            yield from hurt_person(table, blow, name, (yield from roll_damage(table, blow)))
