"""Plays an attack out: its costs, its roll, and what each hit or miss leads to."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from getaway_events.event import GM_ONLY
from getaway_events.scene import Narrated
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects.modifiers import Term
from getaway_rules.marks import listed
from getaway_rules.steps import Ask, Context, Offer, Rule, all_knowing, ask, draw

from .. import conditions
from ..abilities import rule, rule_amount
from ..actions.turn import used
from ..checks import Check, Plan, preview, trait_check
from ..conditions import BERSERK, VULNERABLE
from ..harm.hits import strike
from ..parties import BOUND, beside
from ..rolls import Result, attempt, attempt_each
from ..setting import inches, switches
from ..turns import use
from .arms import arms
from .blasts import is_shut_in, resolve_blast
from .blows import blow_of
from .options import SPOTS, WILD, Attack
from .plans import plan_attack, range_step

_COUNTERED: Final = "counterattacks"  # a mark: the round of each Counterattack that they have made
_GRIP: Final = ("limb", "hand")  # the Called Shots that can make somebody drop what they hold


def make_attack(
    context: Context, attack: Attack, plan: Plan, *, can_be_countered: bool = True
) -> Rule[None]:
    game, name, arm, targets = context.game, attack.name, attack.arm, attack.targets
    steps = [range_step(arm.weapon, inches(game, name, target)) for target in targets]
    yield from use(context, name, *attack.uses)
    if attack.wild and WILD not in used(game, name):
        yield from use(context, name, *[WILD] * can_be_countered)
        yield from conditions.gain(context, name, VULNERABLE, "Wild Attack")
    yield from arm.set_shots(context, arm.shots_left(game) - attack.shots)
    whats = [f"attack on {target}" for target in targets] if targets[1:] else ["attack"]
    results = yield from attempt_each(context, plan, whats)
    if arm.weapon.template:
        yield from resolve_blast(context, attack, plan.check, steps[0], results[0])
        return
    for part, target, step, result in zip(plan.parts, targets, steps, results, strict=True):
        with suppress(GoneError):  # the GM can take one target away, and the others are still hit
            yield from (_hit if result.success else _miss)(
                context, attack, part.check, target, step, result
            )
    if arm.weapon.is_ranged:
        return
    if results[0].critical and conditions.has(context.game, name, BERSERK):
        others = [other for other in beside(context.game, name) if other not in targets]
        yield from _stray(context, attack, plan.check, others, 0)
    missed = (target for target, result in zip(targets, results, strict=True) if not result.success)
    for target in missed if can_be_countered else ():
        yield from _counterattack(context, target, name)


def _hit(
    context: Context, attack: Attack, check: Check, target: str, step: int, result: Result
) -> Rule[None]:
    if not context.game.in_play(target):
        return
    blow = blow_of(context.game, attack, check, target, step=step, raised=result.raises > 0)
    if (yield from strike(context, blow)) and attack.spot in _GRIP and context.game.in_play(target):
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
        near = (other for other in beside(game, target) if other != attack.name)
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
        astray = replace(check, facts=check.facts - {"head-shot"})
        blow = blow_of(context.game, replace(attack, spot=None), astray, victim, step=step)
        yield from strike(context, blow)


def _can_counter(game: Game, name: str, attacker: str) -> bool:
    made = listed(game, name, _COUNTERED).count(str(game.initiative.round))
    if made >= rule_amount(game, name, "counterattack"):
        return False
    ready = conditions.can_act(game, name) and not conditions.has(game, name, BOUND)
    return ready and game.in_play(name) and game.in_play(attacker)


def _counterattack(context: Context, name: str, attacker: str) -> Rule[None]:
    """Offer somebody whom a melee attack has missed their free attack."""

    def planned(game: Game) -> tuple[Attack, Plan]:
        arm = next(arm for arm in arms(game, name).values() if not arm.weapon.is_ranged)
        attack = Attack(
            name=name, arm=arm, targets=(attacker,), wild=conditions.has(game, name, BERSERK)
        )
        return attack, plan_attack(game, attack)

    def options(game: Game) -> list[Offer]:
        counter = Offer(
            "counterattack",
            f"Counterattack {attacker}",
            name,
            usual=True,
            says=f"{name} strikes back at {attacker}",
            preview=lambda knows, _: preview(game, knows, planned(game)[1]),
        )
        decline = Offer("decline", "Do not strike back", name, passes=True)
        return [counter, decline] if _can_counter(game, name, attacker) else [decline]

    if not (
        rule(context.game, name, "counterattack") and _can_counter(context.game, name, attacker)
    ):
        return
    question = Ask(name, "counterattack", "to strike back", options, not context.game.is_open(name))
    if (yield from ask(question)).action == "counterattack":
        game, now = context.game, str(context.game.initiative.round)
        made = [each for each in listed(game, name, _COUNTERED) if each == now]
        yield from happen.mark(game, name, _COUNTERED, (*made, now))
        yield from make_attack(context, *planned(game), can_be_countered=False)
