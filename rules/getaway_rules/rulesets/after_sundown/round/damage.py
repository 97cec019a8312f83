"""From a hit to its wound: the damage that it does, and the powers that answer it."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from typing import Final

from getaway_events.dice import Modifier
from getaway_projections.game import INCAPACITATED, Game, GoneError
from getaway_rules import happen
from getaway_rules.effects.lifetime import use_up
from getaway_rules.effects.matching import Situation, Source
from getaway_rules.effects.vocabulary import DAMAGE
from getaway_rules.steps import Context, Rule

from ..abilities import immunity, sources
from ..catalogue.power import Strike
from ..conditions import has
from ..effects import modifiers_of
from ..gear import HARMS, Weapon
from ..pools import BOXES_BEFORE
from ..powers import points
from ..powers.reactions import react
from ..soak import NO_ARMOUR, Damage, harm_to, soak
from ..wounds import heal, wound
from .arms import base_damage
from .fray import LOCKED_ON, close_to

_ADJACENT: Final = 2  # metres


def _facts(weapon: Weapon) -> Iterator[str]:
    yield from filter(None, (weapon.deals, "unarmed" * weapon.natural))
    if isinstance(weapon, Strike):
        yield from ("magic",) if weapon.armoured else ("magic", NO_ARMOUR)


def _effects(game: Game, name: str | None, target: str, weapon: Weapon) -> list[Source]:
    facts = frozenset(_facts(weapon))
    return sources(
        game, Situation(name=name, rolls=frozenset([DAMAGE]), facts=facts, against=target)
    )


def damage_of(
    game: Game,
    name: str | None,
    target: str,
    weapon: Weapon,
    more: tuple[Modifier, ...] = (),
    *,
    avoids_armour: bool = False,
) -> Damage:
    """Return the damage of a weapon in somebody's hands, or with None in nobody's."""
    effects = _effects(game, name, target, weapon)
    base = base_damage(game, name, weapon) if name else weapon.damage or 0
    gear = Modifier("silencer", -weapon.silencer), Modifier("exotic ammunition", int(weapon.exotic))
    harms = {weapon.harm, *(each for e, _ in effects if e.kind == "harm" for each in e.of)}
    is_strike = isinstance(weapon, Strike)
    return Damage(
        (Modifier(weapon.name, base), *more, *(p for p in gear if p.value), *modifiers_of(effects)),
        (name,) if name else (),
        next(harm for harm in HARMS if harm in harms),
        weapon.threat,
        "other" if is_strike else weapon.made_of,
        frozenset(_facts(weapon)),
        weapon.soaked_with if isinstance(weapon, Strike) else "strength",
        avoids_armour,
        not isinstance(weapon, Strike) or weapon.kills,
    )


def fall_off(weapon: Weapon, metres: float) -> Modifier:
    """Return what its distance does to an explosion's damage (AS-61)."""
    if not metres:
        return Modifier("touching", 2)
    return Modifier("distance", -2 * (ceil(metres / (weapon.radius or metres)) - 1))


def hurt(
    context: Context,
    name: str,
    target: str,
    weapon: Weapon,
    more: tuple[Modifier, ...] = (),
    *,
    avoids_armour: bool = False,
) -> Rule[None]:
    """Deal a weapon's damage to one target, with all that follows."""
    game = context.game
    damage = damage_of(game, name, target, weapon, more, avoids_armour=avoids_armour)
    yield from use_up(context, _effects(game, name, target, weapon))
    unsoaked = yield from soak(context, target, damage)
    game = context.game
    at_once = target in game.initiative.having("acting") and game.in_play(target)
    if at_once and target != name and game.mark(target, BOXES_BEFORE) is None:
        yield from happen.mark(game, target, BOXES_BEFORE, game.actor(target).wounds)
    yield from wound(context, target, unsoaked, harm_to(game, target, damage), kills=damage.kills)
    if target not in game.characters:
        return
    if isinstance(weapon, Strike):
        yield from _side_effects(context, name, target, weapon, unsoaked)
    if unsoaked:
        yield from happen.mark(context.game, target, LOCKED_ON, None)
        yield from _answer(context, target)


def _side_effects(
    context: Context, name: str, target: str, strike: Strike, unsoaked: int
) -> Rule[None]:
    if strike.poison and not immunity(context.game, target, frozenset(["poison"])):
        yield from happen.condition(context.game, target, strike.poison, on=True)
    if strike.drains and (moved := min(unsoaked, points.left(context.game, target))):
        yield from points.change(context, target, -moved)
        yield from points.change(context, name, moved, strike.name)


def _answer(context: Context, name: str) -> Rule[None]:
    """Let somebody who has just been wounded use a power against those nearby, or to recover."""
    used = (yield from react(context, name, "wounded")) if close_to(context.game, name) else None
    if used and (blast := used[0].blast):
        yield happen.narrate(context.game, f"{name}'s wound sprays those nearby", name)
        for other in close_to(context.game, name):
            with suppress(GoneError):
                # Nobody answers this damage in turn, so that two such powers cannot go on for ever.
                damage = damage_of(context.game, name, other, blast)
                unsoaked = yield from soak(context, other, damage)
                yield from wound(context, other, unsoaked, harm_to(context.game, other, damage))
    is_down = has(context.game, name, INCAPACITATED)
    if is_down and (used := (yield from react(context, name, "put-down"))) and used[0].heals:
        yield from heal(context, name, used[1], used[0].name)


def explode(context: Context, name: str, target: str, weapon: Weapon, cover: int) -> Rule[None]:
    """Set off an explosive beside its target. All who are in close combat there are 2 m away."""
    nearby = close_to(context.game, target)
    yield from hurt(context, name, target, weapon, (Modifier("cover", -cover),) if cover else ())
    farther = fall_off(weapon, _ADJACENT)
    for other in nearby if base_damage(context.game, name, weapon) + farther.value > 0 else ():
        with suppress(GoneError):
            yield from hurt(context, name, other, weapon, (farther,) if farther.value else ())
