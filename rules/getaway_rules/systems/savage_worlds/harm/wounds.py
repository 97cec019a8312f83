"""What damage does to a person (SH-12, SW-30, SW-32, SW-34)."""

from collections.abc import Sequence
from typing import Final

from getaway_events.cast import CharacterWounded
from getaway_projections.game import INCAPACITATED
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.steps import Context, Rule

from .. import conditions
from ..abilities import rule
from ..cards import has_joker
from ..conditions import DEAD, EXHAUSTED, SHAKEN
from ..sheets import is_wild_card
from ..stats import wounds_borne
from . import berserk, injuries
from .damage import Blow, immunity, protection, roll_damage, wounds_for
from .dying import go_down
from .soak import soak_own

MOST_WOUNDS: Final = 9  # one more than the toughest creature bears


def excess(context: Context, blow: Blow, name: str, damage: int, unharmed: str) -> Rule[int | None]:
    """Return the damage over Toughness. If it does no harm, say so and return None."""
    game = context.game
    cause, over = immunity(game, blow, name), damage - protection(game, blow, name)
    if over >= 0 and not cause:
        return over
    yield happen.narrate(game, f"{name} is {unharmed}", name)
    if cause:
        yield happen.confide(game, f"{name}'s {cause} stops it", name)
    return None


def hurt_person(context: Context, blow: Blow, name: str, damage: int) -> Rule[bool]:
    """Apply damage that has been rolled, and return whether it Shook or Wounded them."""
    game = context.game
    if not game.has(name) or game.hidden(name) or conditions.has(game, name, INCAPACITATED):
        return False
    if (over := (yield from excess(context, blow, name, damage, "unharmed"))) is None:
        return False
    wounds = wounds_for(game, name, over)
    if not wounds and conditions.has(game, name, SHAKEN):
        if hardy := rule(game, name, "hardy"):
            yield happen.confide(game, f"{name} takes no Wound, for {hardy.name}", name)
        wounds = 0 if hardy else 1
    if wounds:
        if not (wounds := (yield from soak_own(context, name, wounds))):
            yield happen.narrate(context.game, f"{name} soaks it all", name)
            yield from conditions.lose(context, name, SHAKEN)
            return False
        wounds = yield from _unless_unstoppable(context, blow, name, wounds)
        yield from set_wounds(context, name, context.game.character(name).wounds + wounds)
        if conditions.has(context.game, name, INCAPACITATED) and is_wild_card(context.game, name):
            yield from go_down(context, name)
    if not conditions.has(context.game, name, INCAPACITATED):
        yield from conditions.gain(context, name, SHAKEN)
        yield from berserk.risk_rage(context, name)
    return True


def _unless_unstoppable(context: Context, blow: Blow, name: str, wounds: int) -> Rule[int]:
    game, unstoppable = context.game, rule(context.game, name, "unstoppable")
    if wounds == 1 or not unstoppable or (blow.dealer and has_joker(game, blow.dealer)):
        return wounds
    yield happen.confide(game, f"{name} takes only one Wound, for {unstoppable.name}", name)
    return 1


def set_wounds(context: Context, name: str, wounds: int, why: str = "") -> Rule[None]:
    """Set somebody's Wounds. Only the GM's ruling brings back the dead by this."""
    game = context.game
    borne = wounds_borne(game, name)
    wounds = min(wounds, max(MOST_WOUNDS, borne + 1))
    yield CharacterWounded(name, wounds, audience=game.seeing(name), why=why)
    had = game.character(name).wounds
    felled_by_fatigue = had <= borne and conditions.has(game, name, EXHAUSTED)
    stays_dead = why != RULING and conditions.has(game, name, DEAD)
    if wounds > borne:
        yield from happen.condition(game, name, INCAPACITATED, on=True)
    elif wounds <= had and not (felled_by_fatigue or stays_dead):
        yield from conditions.lose(context, name, INCAPACITATED)
    if not wounds:
        yield from injuries.heal(context.game, name, "until healed", "for a day")


def hurt_by_chance(
    context: Context, names: Sequence[str], sides: Sequence[int], what: str
) -> Rule[None]:
    """Deal the damage of a fall or a crash. Each of them takes a roll of their own."""
    for name in names:
        if context.game.has(name) and not context.game.hidden(name):
            blow = Blow(what=f"{what} for {name}", sides=tuple(sides), target=name)
            yield from hurt_person(context, blow, name, (yield from roll_damage(context, blow)))
