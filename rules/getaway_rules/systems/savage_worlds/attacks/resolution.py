"""Plays an attack out: its costs, its roll, and what each hit or miss leads to."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.event import GM_ONLY
from getaway_events.scene import Narrated
from getaway_projections.game import GoneError
from getaway_rules import happen
from getaway_rules.effects.modifiers import Term
from getaway_rules.steps import Context, Rule, all_knowing, draw

from .. import conditions
from ..actions.turn import used
from ..checks import Check, Plan, trait_check
from ..conditions import BERSERK, VULNERABLE
from ..engagement import around, melee_of
from ..harm.hits import strike
from ..rolls import Result, attempt, attempt_each
from ..setting import inches, switches
from ..turns import use
from . import chi
from .blasts import is_shut_in, resolve_blast
from .blows import blow_of
from .drop import DROP, risk_knockout
from .options import SPOTS, WILD, Attack
from .plans import is_exposed_by, range_step

_GRIP: Final = ("limb", "hand")  # the Called Shots that can make somebody drop what they hold


def resolve_attack(context: Context, attack: Attack, plan: Plan) -> Rule[list[Result]]:
    """Roll an attack and deal its damage. Return the result against each of its targets."""
    game, name, arm, targets = context.game, attack.name, attack.arm, attack.targets
    steps = [range_step(arm.weapon, inches(game, name, target)) for target in targets]
    yield from pay_for(context, attack)
    whats = [f"attack on {target}" for target in targets] if targets[1:] else ["attack"]
    second_chance = partial(chi.second_chance, name, targets)
    results = yield from attempt_each(context, plan, whats, second_chance)
    if arm.weapon.template:
        yield from resolve_blast(context, attack, plan.check, steps[0], results[0])
        return results
    for part, target, step, result in zip(plan.parts, targets, steps, results, strict=True):
        with suppress(GoneError):  # the GM can take one target away, and the others are still hit
            yield from land_attack(context, attack, part.check, target, step, result)
    is_wide = results[0].critical and not arm.weapon.is_ranged
    if is_wide and conditions.has(context.game, name, BERSERK):
        others = [other for other in melee_of(context.game, name) if other not in targets]
        yield from _stray(context, attack, plan.check, others, 0)
    return results


def pay_for(context: Context, attack: Attack) -> Rule[None]:
    """Use up the attack's shots and limited uses, and leave a careless attacker Vulnerable."""
    game, name, arm = context.game, attack.name, attack.arm
    yield from use(context, name, *attack.uses)
    if attack.wild and WILD not in used(game, name):
        yield from use(context, name, *[WILD] * (not attack.free))
        yield from conditions.gain(context, name, VULNERABLE, "Wild Attack")
    if is_exposed_by(game, attack):
        yield from conditions.gain(context, name, VULNERABLE, "shooting out of a melee")
    yield from arm.set_shots(context, arm.shots_left(game) - attack.shots)


def land_attack(
    context: Context, attack: Attack, check: Check, target: str, step: int, result: Result
) -> Rule[None]:
    """Play out a hit or a miss on one target, at a `step` of the weapon's range."""
    return (_hit if result.success else _miss)(context, attack, check, target, step, result)


def _hit(
    context: Context, attack: Attack, check: Check, target: str, step: int, result: Result
) -> Rule[None]:
    if not context.game.in_play(target):
        return
    blow = blow_of(context.game, attack, check, target, step=step, raised=result.raises > 0)
    if attack.chi and (edge := chi.unspent(context.game, attack.name)):
        yield from chi.spend(context, attack.name)
        blow = replace(blow, sides=(*blow.sides, chi.DAMAGE_DIE), notes=(*blow.notes, edge.name))
    if not (yield from strike(context, blow)):
        return
    if DROP in check.facts and context.game.in_play(target):
        yield from risk_knockout(context, target, in_the_head=attack.spot == "head")
    if attack.spot in _GRIP and context.game.in_play(target):
        penalty = Term(f"hit in the {attack.spot}", SPOTS[attack.spot].penalty)
        plan = Plan(trait_check(context.game, target, "strength").plus(penalty))
        if not (yield from attempt(context, plan, "grip")).success:
            yield happen.narrate(
                context.game, f"{target} drops what that {attack.spot} holds", target
            )


def _miss(
    context: Context, attack: Attack, check: Check, target: str, step: int, result: Result
) -> Rule[None]:
    game, weapon = context.game, attack.arm.weapon
    if not weapon.is_ranged or game.hidden(target):
        return
    if _only_cover_stopped(check, result):
        hint = f"Only the cover saved {target}. To let it through, Deal damage with an obstacle"
        yield Narrated(hint, audience=GM_ONLY)
    sprays = weapon.is_shotgun or len(attack.targets) > 1
    if switches(game).bystanders and result.face <= (2 if sprays else 1):  # SW-26
        near = (other for other in around(game, target) if other != attack.name)
        others = [other for other in near if not is_shut_in(game, other, attack.name)]
        yield from _stray(context, attack, check, others, step)


def _only_cover_stopped(check: Check, result: Result) -> bool:
    """Return whether a miss would have hit but for the target's cover (SW-8)."""
    names = [term.name for term in check.terms if term.sort == "cover"]
    modifiers = result.as_known(all_knowing).modifiers if names else ()
    cover = sum(modifier.value for modifier in modifiers if modifier.name in names)
    return not result.critical and result.total - cover >= result.target > result.total


def _stray(
    context: Context, attack: Attack, check: Check, others: Sequence[str], step: int
) -> Rule[None]:
    """Hit one of the others at random, if there are any."""
    if others:
        victim = others[0] if len(others) == 1 else (yield from draw(None, others))
        yield happen.narrate(context.game, f"It hits {victim} instead", victim)
        astray = replace(check, facts=check.facts - {"head-shot", DROP})
        blow = blow_of(context.game, replace(attack, spot=None), astray, victim, step=step)
        yield from strike(context, blow)
