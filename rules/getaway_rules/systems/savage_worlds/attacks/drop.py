"""The Drop on a helpless or unaware target, which the GM grants for one action (SW-16)."""

from typing import Final

from getaway_events.effects import Effect
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules.effects import lifetime
from getaway_rules.effects.vocabulary import DAMAGE
from getaway_rules.steps import Context, Rule

from .. import conditions
from ..checks import Plan, at_word, trait_check, when
from ..rolls import attempt

DROP: Final = "drop"  # a fact about an attack and its damage
_NAME: Final = "The Drop"
_BONUS: Final = 4


def is_drop(effect: Effect) -> bool:
    return DROP in effect.when and effect.name == _NAME


def has_drop(game: Game, name: str, target: str) -> bool:
    effects = game.characters[name].effects
    return any(is_drop(effect) and at_word(target) in effect.when for effect in effects)


def grant(context: Context, name: str, target: str, why: str) -> Rule[None]:
    if has_drop(context.game, name, target):
        return
    effect = Effect(
        name=_NAME,
        amount=_BONUS,
        rolls=("attack", DAMAGE),
        when=(DROP, at_word(target)),
        ends="scene",
        text=f"+{_BONUS} to hit and to damage, if their next attack is on {target}",
    )
    yield lifetime.give(context.game, name, effect, why)


def risk_knockout(context: Context, name: str, *, in_the_head: bool) -> Rule[None]:
    """Roll Vigor for somebody whom a blow with the Drop has Shaken or Wounded."""
    check = trait_check(context.game, name, "vigor", "knockout")
    plan = Plan(check.plus(when(in_the_head, "hit in the head", -2)))
    if not (yield from attempt(context, plan, "roll to stay conscious")).success:
        yield from conditions.gain(context, name, INCAPACITATED, "knocked out")
