"""Aim, Spray-n-Pray, and the held attacks of Lock On and Suppressive Fire (AS-63)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field, Preview
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.fields import advanced, choice, flag
from getaway_rules.marks import counted, listed, worded
from getaway_rules.steps import Context, Knows, Offer, Rule

from ..paces import SLOW_SEARCH, pace_of
from ..pools import preview
from . import budget
from .arms import weapons
from .attacks import COVER, attack_offer, described, range_field, targets_of, usual_range
from .fray import LOCKED_ON, fighters
from .plans import AIMED_FOR, AIMS_AT, Attack, attack_test
from .strikes import BRACED, BROKE_COVER, UNDER_FIRE, strike, strike_all

_FIRE: Final = "suppresses-with"  # a mark on the target: the weapon and the range of that fire
_BRACED: Final = advanced(flag(BRACED, "The weapon is braced, and keeps its aim on a still target"))


def shooting_offers(game: Game, name: str) -> Iterator[Offer]:
    guns = [weapon for weapon in weapons(game, name).values() if weapon.ranged]
    if not guns or not (targets := targets_of(game, name)):
        return
    aimed = worded(game, name, AIMS_AT)
    target = choice("target", "At", targets, aimed if aimed in targets else None)
    yield Offer(
        "aim",
        "Aim",
        name,
        partial(_aim, name),
        fields=(target if len(targets) > 1 else advanced(target), _BRACED),
        cite="AS-63",
        says=lambda values: f"{name} takes aim at {values['target']}",
    )
    if budget.left(game, name) >= budget.COMPLEX and any(gun.automatic for gun in guns):
        yield _spray_offer(game, name, targets)


def _aim(name: str, context: Context, values: Values) -> Rule[None]:
    game = context.game
    before = counted(game, name, AIMED_FOR) if game.mark(name, AIMS_AT) == values["target"] else 0
    yield from budget.spend(context, name, budget.SIMPLE)
    yield from happen.mark(context.game, name, AIMS_AT, values["target"])
    yield from happen.mark(context.game, name, AIMED_FOR, before + 1)
    yield from happen.mark(context.game, name, BRACED, values[BRACED] or None)


def others_too(game: Game, targets: list[str]) -> list[Field]:
    """Return a field for each target, which says whether an attack at several takes it in."""
    fields = (flag(f"at {n}", f"Also at {n}", default=game.in_play(n)) for n in targets)
    return list(fields) if len(targets) > 1 else []


def at_each(game: Game, name: str, values: Values) -> list[Attack]:
    """Return the attacks on the `target` and on those whom the fields of `others_too` add."""
    others = [n for n in targets_of(game, name) if n != values["target"] and values.get(f"at {n}")]
    return [described(game, name, values | {"target": n}) for n in (values["target"], *others)]


def _spray_offer(game: Game, name: str, targets: list[str]) -> Offer:
    def attacks(game: Game, values: Values) -> list[Attack]:
        return [replace(attack, kind="spray") for attack in at_each(game, name, values)]

    def spray(context: Context, values: Values) -> Rule[None]:
        yield from budget.spend(context, name, budget.COMPLEX)
        yield from strike_all(context, attacks(context.game, values), values)

    def odds(knows: Knows, values: Values) -> Preview:
        return preview(game, attack_test(game, attacks(game, values)[0]), knows)

    guns = [weapon for weapon in weapons(game, name).values() if weapon.automatic]
    fields = (
        choice("target", "At", targets),
        *others_too(game, targets),
        choice("weapon", "With", [gun.name for gun in guns]),
        range_field("remote", usual_range(game, name, targets[0], guns[0])),
        COVER,
    )
    return Offer(
        "spray",
        "Spray-n-Pray",
        name,
        spray,
        fields=fields,
        cite="AS-63",
        says=lambda values: f"{name} sprays {', '.join(a.target for a in attacks(game, values))}",
        preview=odds,
    )


def locked_offers(game: Game) -> Iterator[Offer]:
    """Yield the attacks that are held, which can be made between any two actions."""
    for name in [name for name, key in game.marks if key == LOCKED_ON]:
        target = worded(game, name, LOCKED_ON)
        if name in fighters(game) and target in targets_of(game, name):
            offer = attack_offer(game, name, [target], 0)
            yield replace(
                offer, label=f"Make the held attack on {target}", key="held", cite="AS-63"
            )


def lose_locks(context: Context) -> Rule[None]:
    """End the Lock On of each who moves faster than a Slow Search."""
    for name, key in context.game.marks:
        if key == LOCKED_ON and pace_of(context.game, name).metres > SLOW_SEARCH.metres:
            yield from happen.mark(context.game, name, key, None)


def suppress_cover(context: Context, attack: Attack) -> Rule[None]:
    yield from happen.mark(context.game, attack.target, UNDER_FIRE, attack.attacker)
    yield from happen.mark(context.game, attack.target, _FIRE, (attack.weapon.name, attack.range))


def fire_on_the_exposed(context: Context) -> Rule[bool]:
    """Attack somebody who has broken cover under Suppressive Fire, and return whether any had."""
    game = context.game
    if (target := next((name for name, key in game.marks if key == BROKE_COVER), None)) is None:
        return False
    name, (weapon, distance) = worded(game, target, UNDER_FIRE), listed(game, target, _FIRE)
    yield from happen.mark(game, target, BROKE_COVER, None)
    if (
        name in fighters(game)
        and weapon in weapons(game, name)
        and target in targets_of(game, name)
    ):
        values = {"target": target, "weapon": weapon, "range": distance, "automatic": True}
        yield happen.narrate(game, f"{target} breaks cover under {name}'s fire", name, target)
        with suppress(GoneError):
            yield from strike(context, replace(described(game, name, values), exposed=True), {})
    return True
