"""Plays the activation of a power (AS-48), from its price to all that its data says it does."""

from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_events.effects import Effect
from getaway_events.event import EVERYONE
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.marks import counted, listed
from getaway_rules.steps import Context, Rule

from ..abilities import AFFLICTION, best, profile, rating
from ..catalogue.power import Power
from ..chase.leads import ELSEWHERE, ESCAPED, pursuers, set_lead
from ..conditions import FALLEN, side_only
from ..dice import roll, verdict
from ..pools import Test
from ..round import budget
from ..round.damage import hurt
from ..round.escapes import hold
from ..round.strikes import follow_through, roll_to_hit, strike_all
from ..settings import HIDE_AND_SEEK
from ..wounds import heal, put_down
from . import points, switches, veils
from .uses import CHANGED_FOR, Use, attacks_of, is_chase, is_limited, onlookers, use_of

_OWN_SOURCE_DICE: Final = 3


def activate(name: str, context: Context, values: Values) -> Rule[None]:
    game = context.game
    use = use_of(game, name, values)
    power, attacks = use.power, attacks_of(game, use, values)
    if use.actions:
        yield from budget.spend(context, name, use.actions)
    if use.actions and power.protean:
        spent = counted(game, name, CHANGED_FOR) + use.actions
        yield from happen.mark(context.game, name, CHANGED_FOR, spent)
    if is_limited(power):
        used = (*listed(game, name, switches.USED), power.name)
        yield from happen.mark(context.game, name, switches.USED, used)
    yield from switches.pay(context, name, power, use.times, use.extra)
    if attacks and power.holds:
        hit, _ = yield from roll_to_hit(context, attacks[0], values)
        if hit:
            yield from hold(context, hit.attack.target, name, hit.hits)
        yield from follow_through(context, attacks[0])
    elif attacks:
        yield from strike_all(context, attacks, values)
    else:
        yield from _cast(context, use)


def _cast(context: Context, use: Use) -> Rule[None]:
    """Roll a power that needs no attack, and apply it to each target."""
    name, power, hits = use.name, use.power, 0
    if power.is_hostile and not (yield from veils.dares(context, name, use.targets[0])):
        return
    if test := use.test:
        if context.game.scene.kind == HIDE_AND_SEEK:
            test = replace(
                test, audience=side_only(context.game, context.game.character(name).side)
            )
        hits = yield from roll(context, test)
        if power.needs and (hits < power.needs or not power.is_hostile):
            made = hits >= power.needs
            result = verdict(context.game, test, "a success" if made else "a failure", made)
            yield result if test.audience == EVERYONE else replace(result, audience=(name,))
        if hits < power.needs:
            return
    if not power.is_automated:
        text = f"For the GM to play: {power.name}. {power.text}".strip().removesuffix(".")
        yield happen.confide(context.game, text, name)
    for target in use.targets[:hits] if power.target_a_hit else use.targets:
        with suppress(GoneError):
            net = (yield from _overcome(context, use, target, hits)) if power.against else hits
            if net > 0 or not power.against:
                yield from _affect(context, use, target, hits, net)
    if power.is_hostile:
        yield from veils.give_away(context, name)


def resistance(game: Game, name: str, power: Power) -> Test:
    """Return the test with which somebody resists a power (AS-50)."""
    kinds = (each for each in profile(game, name).own.powers.values() if not each.disciplines)
    is_kin = bool(power.source) and any(kind.source == power.source for kind in kinds)
    return Test(
        name,
        "resistance",
        (best(game, name, *power.against), "edge"),
        (Modifier("own power source", _OWN_SOURCE_DICE * is_kin),),
        is_action=False,
        facts=(power.source,),
    )


def _overcome(context: Context, use: Use, target: str, hits: int) -> Rule[int]:
    """Have a target resist, and return the net hits."""
    test = replace(resistance(context.game, target, use.power), threshold=hits)
    net = hits and hits - (yield from roll(context, replace(test, secrets_of=(use.name,))))
    result = f"takes hold of {target}" if net > 0 else f"{target} resists"
    yield happen.resolved(context.game, use.name, use.power.name, result, net > 0)
    return net


def _affect(context: Context, use: Use, target: str, hits: int, net: int) -> Rule[None]:
    name, power = use.name, use.power
    if power.lasts != "instant":
        yield from switches.switch_on(context, name, power, use.times)
        yield from happen.mark(context.game, name, switches.hits_mark(power.name), hits or None)
    if power.conceals or power.wards:
        yield from veils.start_anew(context, name, power)
    if power.conceals:
        yield from _conceal(context, name, power)
    if power.heals:
        yield from heal(
            context, target, use.times, power.name if context.game.is_open(name) else ""
        )
    if power.gives_points:
        yield from points.change(context, target, use.times)
    if power.inflicts:
        yield from afflict(context, name, target, power, net)
    if power.stuns:
        yield from veils.stun(
            context, target, power.name, net if power.stuns == "net-rounds" else 1
        )
    if power.holds:
        yield from hold(context, target, name, hits)
    if blast := power.blast:
        more = {"hits": (Modifier("hits", hits),), "net-hits": (Modifier("net hits", net),)}
        yield from hurt(context, name, target, blast, more.get(blast.adds, ()))
    if power.departs:
        yield from happen.seat(context.game, target, None, drives=False)
        fate = ESCAPED if context.game.character(target).side == "quarry" else ELSEWHERE
        yield from happen.fate(context.game, target, fate)


def _conceal(context: Context, name: str, power: Power) -> Rule[None]:
    """Give each onlooker their test. A pursuer who no longer notices a runner has lost them."""
    yield from veils.look(context, onlookers(context.game, name), name, power)
    for pursuer in pursuers(context.game, name) if is_chase(context.game) else ():
        crew = filter(context.game.in_play, context.game.members(pursuer))
        if all(veils.is_unnoticed(context.game, name, each) for each in crew):
            yield from set_lead(context, name, pursuer, ESCAPED, f"{name} has vanished")


def afflict(context: Context, name: str, target: str, power: Power, hits: int) -> Rule[None]:
    """Put a power's effects on a target for the scene. Of several uses, the strongest counts."""
    game = context.game
    for effect, each in switches.borne_powers(game, target, AFFLICTION):
        if each is power and effect.amount >= hits:
            return
    yield from lifetime.remove(game, target, lambda e: (e.kind, e.name) == (AFFLICTION, power.name))
    affliction = Effect(
        name=power.name,
        kind=AFFLICTION,
        amount=hits if power.scales else 0,
        ends="scene",
        source=name,
        text=switches.spell_affliction(power, hits),
    )
    yield lifetime.give(context.game, target, affliction)
    yield from happen.mark(context.game, target, switches.hits_mark(power.name), hits)
    if rating(game, target, "strength") > rating(context.game, target, "strength") == 0:
        yield happen.narrate(game, f"{target} collapses", target)
        yield from happen.condition(context.game, target, FALLEN, on=True)
        yield from put_down(context, target)
