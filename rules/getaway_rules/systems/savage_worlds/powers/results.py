"""What a power does once it has worked: damage, healing, conditions and lasting effects."""

from contextlib import suppress

from msgspec.structs import replace

from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.effects.vocabulary import SUBJECT
from getaway_rules.steps import Context, Rule, all_knowing

from .. import conditions
from ..attacks.blasts import hit_all, victims
from ..attacks.drop import is_drop
from ..attacks.resolution import land_attack
from ..checks import Check, Plan, trait_check, when, work_out
from ..harm.wounds import set_wounds
from ..odds import RAISE, TARGET
from ..parties import are_foes
from ..rolls import attempt
from ..setting import is_fight
from . import dispel, fear, forces, ongoing
from .castings import Cast, subject_for
from .durations import duration
from .plans import RESISTING, as_attack


def take_effect(context: Context, cast: Cast) -> Rule[None]:
    casting, check, result = cast
    game, form = context.game, casting.power.form
    attack = as_attack(game, casting) if casting.area or form.damage else None
    if not result.success:
        yield happen.narrate(game, f"{casting.name}'s power works, but misses", casting.name)
    if attack and casting.area:
        caught = yield from victims(context, attack, casting.targets[0])
        margins = {name: _margin(context.game, cast, name) for name in caught}
        for name in (name for name in caught if margins[name] < 0):
            yield happen.narrate(context.game, f"{name} is not affected", name)
        raised = {name: margin >= RAISE for name, margin in margins.items() if margin >= 0}
        if form.damage:
            yield from hit_all(context, attack, check, 0, result, list(raised))
    else:
        raised = dict.fromkeys(casting.targets if result.success else (), result.raises > 0)
        if attack:
            yield from land_attack(context, attack, check, casting.targets[0], 0, result)
            yield from lifetime.remove(context.game, casting.name, is_drop)
    for name, has_raise in raised.items():
        with suppress(GoneError):  # the GM can take one away, and the others are still affected
            yield from _affect(context, cast, name, raised=has_raise)


def _margin(game: Game, cast: Cast, victim: str) -> int:
    """Return by how much an area's roll beats 4, once a victim's defenses against powers count."""

    def total(check: Check) -> int:
        return work_out(game, check, check.terms, all_knowing).total

    return cast.result.total + total(cast.check.at(victim)) - total(cast.check) - TARGET


def _affect(context: Context, cast: Cast, name: str, *, raised: bool) -> Rule[None]:
    game, casting = context.game, cast.casting
    form, degrees = casting.power.form, 1 + raised
    if form.heals and (wounds := game.character(name).wounds):
        yield from set_wounds(context, name, max(0, wounds - degrees))
    if not context.game.in_play(name):
        return
    had = [each for each in form.removes if conditions.has(game, name, each)]
    yield from conditions.lose(context, name, *had[:degrees])
    if form.rule == "havoc":
        yield from conditions.gain(context, name, conditions.DISTRACTED)
    if (yield from _resists(context, cast, name, raised=raised)):
        return
    if form.rule == "barrier" and not is_fight(game) and are_foes(game, casting.name, name):
        yield from forces.run_into_barrier(context, name)
        return
    for condition in casting.power.outcome(raised=raised)[2] if name in game.characters else ():
        yield from conditions.gain(
            context, name, casting.subject if condition == SUBJECT else condition
        )
    yield from _leave_on(context, cast, name, raised=raised)
    match form.rule:
        case "dispel":
            yield from dispel.end_a_power(context, cast, name)
        case "fear":
            yield from fear.frighten(context, name, raised=raised)
        case "havoc":
            yield from forces.hurl(context, name)
        case "sleep":
            yield from ongoing.fall_asleep(context, name)


def _resists(context: Context, cast: Cast, name: str, *, raised: bool) -> Rule[bool]:
    game, form = context.game, cast.casting.power.form
    if form.rule == "fear" and fear.is_immune(game, name):
        yield happen.narrate(game, f"{name} is not affected", name)
        return True
    if form.resist is None or name not in game.characters:
        return False
    purposes = (RESISTING, "fear") if form.rule == "fear" else (RESISTING,)
    check = trait_check(game, name, form.resist, *purposes).plus(when(raised, "a raise", -2))
    return (yield from attempt(context, Plan(check), "roll to resist")).success


def _leave_on(context: Context, cast: Cast, name: str, *, raised: bool) -> Rule[None]:
    """Put the power on its recipient's card, if it lasts."""
    game, casting = context.game, cast.casting
    power = casting.power
    if power.outcome(raised=raised)[1] or casting.rounds or power.form.rule == "sleep":
        subject = subject_for(game, casting, name)
        effect = ongoing.as_effect(game, name, power, subject, raised=raised)
        rounds = duration(game, casting.name, casting.rounds)
        lasting = replace(effect, source=casting.name, left=rounds, lasts=rounds)
        yield from ongoing.put_on(context, name, lasting)
