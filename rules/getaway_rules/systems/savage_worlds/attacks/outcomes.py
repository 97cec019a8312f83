"""Makes an attack on somebody's own turn, with the free attacks that it draws."""

from contextlib import suppress

from getaway_projections.game import GoneError
from getaway_rules.steps import Context, Rule

from .. import conditions
from ..abilities import rule
from ..checks import Plan
from .options import Attack
from .reactions import COUNTERATTACK, close_with, react
from .resolution import resolve_attack


def make_attack(context: Context, attack: Attack, plan: Plan) -> Rule[None]:
    """Attack. A melee attack first engages its targets (SW-36), and a First Strike can stop it."""
    name, is_melee = attack.name, not attack.arm.weapon.is_ranged
    for target in dict.fromkeys(attack.targets) if is_melee else ():
        yield from close_with(context, name, target)
        if not (context.game.in_play(name) and conditions.can_act(context.game, name)):
            return
    results = yield from resolve_attack(context, attack, plan)
    for target, result in zip(attack.targets, results, strict=True):
        if is_melee and not result.success and rule(context.game, target, COUNTERATTACK.action):
            with suppress(GoneError):
                yield from react(context, target, name, COUNTERATTACK)
