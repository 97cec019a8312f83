"""Plays an attack that has been declared: the reactions to it, its roll, and its hit."""

from contextlib import suppress
from typing import Final, NamedTuple

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.marks import counted, worded
from getaway_rules.steps import Context, Rule, throw

from ..abilities import AFFLICTION, rule
from ..catalogue.power import Strike
from ..conditions import DISENGAGING, has
from ..dice import pool_roll, roll, verdict
from ..gear import RANGES, Range
from ..paces import STILL, pace_of
from ..pools import eased
from ..powers import veils
from ..powers.reactions import react
from . import reactions
from .arms import IN_HAND, is_carried, silencer_mark
from .damage import explode, hurt
from .fray import APART, FIGHTS, LOCKED_ON, friends
from .plans import AIMED_FOR, AIMS_AT, FEINTED, Attack, attack_test, cover_of, is_distracted

RANGE_RULED: Final = "range"  # a mark on the scene: the range that the GM set for one attack
BRACED: Final = "braced"  # a mark: this character's aim outlasts a shot at a still target
UNDER_FIRE: Final = "under-fire"  # a mark: whose Suppressive Fire covers this character
BROKE_COVER: Final = "broke-cover"  # a mark: that fire is now due
_RESULTS: Final = {"grab": ("no hold", "a hold"), "disarm": ("a failure", "a success")}


class Hit(NamedTuple):
    attack: Attack  # as it stands after all reactions
    hits: int
    net: int


def _react(context: Context, attack: Attack) -> Rule[Attack]:
    """Let others step in and the target dive, and return the attack as it then stands."""
    name, target = attack.attacker, attack.target
    if attack.range == "adjacent":
        for each in (name, target):
            yield from happen.mark(context.game, each, APART, False)
        if target in context.game.characters and has(context.game, target, DISENGAGING):
            volunteer = yield from reactions.take_one(context, name, target)
            if volunteer != target:
                return replace(attack, target=volunteer, cover=0, unaware=False)
    if not attack.unaware and not attack.exposed and context.game.initiative.slots:
        with suppress(GoneError):
            yield from reactions.dive(context, name, target)
    return attack


def _ruled_range(game: Game) -> Range | None:
    return next((which for which in RANGES if which == worded(game, "", RANGE_RULED)), None)


def roll_to_hit(
    context: Context, attack: Attack, values: Values, rolled: int | None = None
) -> Rule[tuple[Hit | None, int | None]]:
    """Roll to hit, unless the hits are `rolled` already. Return the hit, if any, and the hits."""
    name = attack.attacker
    if not (yield from veils.dares(context, name, attack.target)):
        return None, rolled
    attack = yield from _react(context, attack)
    attack = replace(attack, range=_ruled_range(context.game) or attack.range)
    yield from happen.mark(context.game, "", RANGE_RULED, None)
    test = eased(context.game, attack_test(context.game, attack).chosen(values))
    if RANGES.index(attack.range) > RANGES.index(attack.weapon.reaches_to):
        yield verdict(context.game, test, f"{attack.target} is out of reach", False)
        return None, rolled
    cover = cover_of(context.game, attack)
    yield from reactions.catch_up(context, attack.target, name)
    hits = (yield from roll(context, test)) if rolled is None else rolled
    net = hits - test.needed
    results = _RESULTS.get(attack.kind, ("a miss", f"a hit on {attack.target}"))
    yield verdict(context.game, test, results[net >= 0], net >= 0)
    hit = Hit(replace(attack, cover=cover), hits, net)
    return (None if net < 0 else (yield from _shift(context, hit))), hits


def _shift(context: Context, hit: Hit) -> Rule[Hit | None]:
    """Let a power turn a hit into a miss, or onto a friend of the target's."""
    attack, target = hit.attack, hit.attack.target
    if attack.unaware or target not in context.game.characters:
        return hit
    if (used := (yield from react(context, target, "hit"))) and used[0].cancels:
        yield happen.narrate(context.game, f"{target} is not there, and it misses", target)
        return None
    for friend in friends(context.game, target):
        if (used := (yield from react(context, friend, "ally-hit"))) and used[0].cancels:
            yield happen.narrate(
                context.game, f"{friend} takes the hit for {target}", friend, target
            )
            return hit._replace(attack=replace(attack, target=friend, cover=0), net=0)
    return hit


def land(context: Context, hit: Hit) -> Rule[None]:
    """Deal the damage of a hit."""
    attack, weapon = hit.attack, hit.attack.weapon
    name, target = attack.attacker, attack.target
    if weapon.radius and not isinstance(weapon, Strike):
        return (yield from explode(context, name, target, weapon, attack.cover))
    adds = weapon.adds if isinstance(weapon, Strike) else "net-hits"
    more = {"net-hits": [Modifier("net hits", hit.net)], "hits": [Modifier("hits", hit.hits)]}
    parts = more.get(adds, [])
    if adds == "one-die":
        extra = pool_roll(
            "for the damage", (yield from throw(name, "damage", [6], "for the damage"))
        )
        yield happen.rolled(context.game, name, "damage", extra)
        parts.append(Modifier("the extra die", extra.total))
    parts += [Modifier("two weapons", 1)] * attack.two_weapons
    parts += [Modifier("cover", -attack.cover)] * bool(weapon.radius and attack.cover)
    yield from hurt(context, name, target, weapon, tuple(parts), avoids_armour=attack.avoids_armour)


def follow_through(context: Context, attack: Attack) -> Rule[None]:
    """Note what an attack has used up and given away, whether or not it hit."""
    game, name, target, weapon = context.game, attack.attacker, attack.target, attack.weapon
    if not game.has(name) or not game.has(target):
        return
    if is_distracted(game, attack) and (spent := rule(game, target, "distracted")):
        yield from lifetime.remove(
            game, target, lambda e: (e.kind, e.name) == (AFFLICTION, spent.name)
        )
    is_steady = game.mark(name, BRACED) and pace_of(game, target) == STILL
    aim = () if is_steady and game.mark(name, AIMS_AT) == target else (AIMS_AT, AIMED_FOR, BRACED)
    for key in (*aim, FEINTED, LOCKED_ON):
        yield from happen.mark(context.game, name, key, None)
    if game.mark(name, FIGHTS) != (fought := target if attack.range == "adjacent" else None):
        yield from happen.mark(context.game, name, FIGHTS, None)  # the new mark goes last
        yield from happen.mark(context.game, name, FIGHTS, fought)
    if is_carried(weapon):
        yield from happen.mark(context.game, name, IN_HAND, weapon.name)
    if weapon.silencer:
        key = silencer_mark(weapon)
        yield from happen.mark(context.game, name, key, counted(game, name, key) + 1)
    yield from break_cover(context, name)
    yield from veils.give_away(context, name)


def break_cover(context: Context, name: str) -> Rule[None]:
    if context.game.mark(name, UNDER_FIRE):
        yield from happen.mark(context.game, name, BROKE_COVER, True)


def strike(context: Context, attack: Attack, values: Values) -> Rule[None]:
    """Play an attack that does damage, from the reactions to the wound."""
    hit, _ = yield from roll_to_hit(context, attack, values)
    if hit:
        yield from land(context, hit)
    yield from follow_through(context, attack)


def strike_all(context: Context, attacks: list[Attack], values: Values) -> Rule[None]:
    """Play one attack at several targets. A spray rolls for each, and any other rolls once."""
    rolled = None
    for attack in attacks:
        with suppress(GoneError):
            hit, hits = yield from roll_to_hit(context, attack, values, rolled)
            rolled = None if attack.kind == "spray" else hits
            if hit:
                yield from land(context, hit)
    for attack in attacks[:1]:
        yield from follow_through(context, attack)
