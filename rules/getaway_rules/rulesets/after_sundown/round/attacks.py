"""Attacks (AS-11 to AS-13) and abduction (AS-15), from the declaration to the wound."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_events.wire.offers import Field, Preview
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects.lifetime import use_up
from getaway_rules.effects.matching import Situation, sources
from getaway_rules.effects.vocabulary import DAMAGE
from getaway_rules.fields import choice, flag
from getaway_rules.marks import worded
from getaway_rules.steps import Context, Knows, Offer, Rule

from ..conditions import DISENGAGING, HELD, has, is_wrecked
from ..dice import roll, verdict
from ..effects import modifiers_of
from ..pools import BOXES_BEFORE, Test, choices, preview
from ..settings import Ground, settings
from ..sheets import FIST, RANGES, Range, Weapon, trait, weapons
from ..wounds import Damage, soak, wound
from . import budget, reactions
from .aim import Aim, attack_test, can_close, range_title
from .escapes import hold
from .fray import APART, engaged, foes, takes_part

RANGE_RULED: Final = "range"  # a mark on the scene: the range that the GM set for one attack

_COVER: Final = choice("cover", "The target's cover", {0: "None", 1: "Some: +1", 2: "Heavy: +2"})
_UNAWARE: Final = flag("unaware", "The target does not see it coming")


def attack_offers(game: Game, name: str) -> Iterator[Offer]:
    armed, people = weapons(game, name), foes(game, name)
    shoots = any(weapon.ranged for weapon in armed.values())
    targets = [*people, *_vehicles_of_foes(game, name)]
    if targets := [target for target in targets if shoots or can_close(game, name, target)]:
        fields = (choice("target", "At", targets), *_weapon_fields(game, name, targets[0]), _COVER)
        yield _offer(game, name, "attack", "AS-11", fields)
    victims = [n for n in people if can_close(game, name, n) and not has(game, n, HELD)]
    if victims and budget.left(game, name) >= budget.COMPLEX:
        yield _offer(game, name, "abduct", "AS-15", (choice("target", "Whom", victims),))


def _vehicles_of_foes(game: Game, name: str) -> list[str]:
    side = game.character(name).side
    theirs = (vehicle.name for vehicle in game.vehicles.values() if vehicle.side != side)
    return [name for name in theirs if takes_part(game, name) and not is_wrecked(game, name)]


def _weapon_fields(game: Game, name: str, target: str) -> tuple[Field, Field]:
    armed = weapons(game, name)
    farthest = max(RANGES.index(weapon.reaches_to) for weapon in armed.values())
    apart = max(RANGES.index(settings(game, Ground).range), RANGES.index("near"))
    usual = RANGES[0 if engaged(game, name, target) else min(apart, farthest)]
    reach = RANGES.index(next(iter(armed.values())).reaches_to)
    ranges = {which: range_title(which) for which in RANGES[: farthest + 1]}
    return (
        choice("weapon", "With", list(armed)),
        choice("range", "Range", ranges, RANGES[min(RANGES.index(usual), reach)]),
    )


def _offer(game: Game, name: str, action: str, cite: str, fields: tuple[Field, ...]) -> Offer:
    def says(values: Values) -> str:
        aim = _take_aim(game, name, values)
        target = aim.target + (", unawares," if aim.unaware else "")
        if action == "abduct":
            return f"{name} grabs at {target}".removesuffix(",")
        weapon = f" ({aim.weapon.name})" if game.is_open(name) else ""
        return f"{name} attacks {target} at {range_title(aim.range)} range{weapon}"

    def odds(knows: Knows, values: Values) -> Preview:
        return preview(game, _test(game, action, _take_aim(game, name, values), values), knows)

    return Offer(
        action,
        action.capitalize(),
        name,
        partial(_strike if action == "attack" else _abduct, name),
        fields=(*fields, _UNAWARE, *choices(game, Test(name, action, ("strength", "combat")))),
        usual=action == "attack",
        cite=cite,
        says=says,
        preview=odds,
        weighed=("target",),
    )


def _take_aim(game: Game, name: str, values: Values) -> Aim:
    """Return the attack that these values describe, with a weapon and range that fit together.

    The attacker picks the moment (AS-8), so the range is cut to the weapon's reach.
    """
    target, armed = values["target"], weapons(game, name)
    weapon = armed.get(values.get("weapon", ""), FIST)
    nearest = 0 if can_close(game, name, target) else 1
    if nearest and not weapon.ranged:
        weapon = next((other for other in armed.values() if other.ranged), weapon)
    parting = has(game, target, DISENGAGING) and engaged(game, name, target)
    named = 0 if parting else max(nearest, RANGES.index(values.get("range", "adjacent")))
    distance = RANGES[min(named, RANGES.index(weapon.reaches_to))]
    return Aim(name, target, weapon, distance, values.get("cover", 0), values["unaware"])


def _test(game: Game, action: str, aim: Aim, values: Values) -> Test:
    if action == "attack":
        return attack_test(game, aim).chosen(values)
    test = attack_test(game, aim, "grab").chosen(values)
    reasons = (*test.reasons, Modifier("strength", trait(game, aim.target, "strength")))
    threshold = sum(reason.value for reason in reasons)
    return replace(test, threshold=threshold, reasons=reasons, secrets_of=(aim.target,))


def _react(context: Context, aim: Aim) -> Rule[Aim]:
    """Let others step in and the target dive, and return the attack as it then stands."""
    if aim.range == "adjacent":
        for name in (aim.attacker, aim.target):
            yield from happen.mark(context.game, name, APART, False)
        if aim.target in context.game.characters and has(context.game, aim.target, DISENGAGING):
            volunteer = yield from reactions.take_one(context, aim.attacker, aim.target)
            if volunteer != aim.target:
                return replace(aim, target=volunteer, cover=0, unaware=False)
    if not aim.unaware:
        with suppress(GoneError):
            yield from reactions.dive(context, aim.attacker, aim.target)
    return aim


def _ruled_range(game: Game) -> Range | None:
    return next((which for which in RANGES if which == worded(game, "", RANGE_RULED)), None)


def _roll_to_hit(
    context: Context, action: str, name: str, values: Values
) -> Rule[tuple[Aim, int, int]]:
    """Roll to hit, and return the attack, its hits and its net hits (negative for a miss)."""
    aim = _take_aim(context.game, name, values)
    if (
        chosen := weapons(context.game, name).get(values.get("weapon", ""))
    ) and chosen != aim.weapon:
        text = f"{chosen.name} cannot reach, so it is {aim.weapon.name}"
        yield happen.confide(context.game, text, name)
    aim = yield from _react(context, aim)
    aim = replace(aim, range=_ruled_range(context.game) or aim.range)
    yield from happen.mark(context.game, "", RANGE_RULED, None)
    test = _test(context.game, action, aim, values)
    if not _reaches(aim.weapon, aim.range):
        yield verdict(context.game, test, f"{aim.target} is out of reach", False)
        return aim, 0, -1
    yield from reactions.catch_up(context, aim.target, name)
    hits = yield from roll(context, test)
    net = hits - (test.threshold or 0)
    results = ("a miss", f"a hit on {aim.target}") if action == "attack" else ("no hold", "a hold")
    yield verdict(context.game, test, results[net >= 0], net >= 0)
    return aim, hits, net


def _reaches(weapon: Weapon, distance: Range) -> bool:
    return RANGES.index(distance) <= RANGES.index(weapon.reaches_to)


def _strike(name: str, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, name, budget.SIMPLE)
    aim, _, net = yield from _roll_to_hit(context, "attack", name, values)
    if net < 0:
        return
    target, weapon = aim.target, aim.weapon
    parts: tuple[Modifier, ...] = (Modifier(weapon.name, weapon.damage), Modifier("net hits", net))
    effects = sources(context.game, Situation(name=name, rolls=frozenset([DAMAGE])))
    yield from use_up(context, effects)
    parts += modifiers_of(effects)
    unsoaked = yield from soak(context, target, Damage(parts, (name,)))
    game = context.game
    at_once = target in game.initiative.having("acting") and game.in_play(target)
    if at_once and game.mark(target, BOXES_BEFORE) is None:
        yield from happen.mark(game, target, BOXES_BEFORE, game.actor(target).wounds)
    yield from wound(context, target, unsoaked, weapon.harm)


def _abduct(name: str, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, name, budget.COMPLEX)
    aim, hits, net = yield from _roll_to_hit(context, "abduct", name, values)
    if net >= 0:
        yield from hold(context, aim.target, name, hits)
