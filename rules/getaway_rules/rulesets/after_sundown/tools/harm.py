"""Tools that deal damage (AS-13, AS-28, AS-61), cheat death (AS-4) and set Power Points."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final

import msgspec

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_events.wire.offers import Edit
from getaway_projections.game import Game, GoneError
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.fields import advanced, choice, flag, number, titled
from getaway_rules.steps import Context, Offer, Rule

from ..conditions import DEAD, DYING, TERMINAL, has, lift, unhidden
from ..dice import EDGE
from ..gear import HARMS, MATERIALS, THREATS, Weapon, stock_weapons
from ..pools import TRACK
from ..powers import points
from ..round.damage import damage_of, fall_off
from ..soak import Damage, harm_to, soak
from ..wounds import set_condition, set_wounds, wound

_DAMAGE: Final = (
    number("damage", "Damage", 3, 1, 30),
    choice("harm", "Kind", titled(HARMS), "lethal"),
    flag("soak", "It can be soaked", default=True),
    flag("crew", "A crash: a vehicle's crew takes it too"),
    advanced(choice("threat", "Armour's rating", titled(THREATS), "melee")),
    advanced(choice("material", "Material", titled(MATERIALS), "other")),
)
_EXPLOSION: Final = (
    choice("explosive", "What", [name for name, row in stock_weapons().items() if "radius" in row]),
    number("metres", "Metres away (0 is touching)", 1, 0, 100),
    number("cover", "Cover", 0, 0, 2),
)


def harm_tools(game: Game) -> Iterator[Offer]:
    if targets := [name for name in (*game.vehicles, *game.characters) if not game.hidden(name)]:
        yield Offer(
            "deal-damage",
            "Deal damage",
            None,
            _deal_damage,
            fields=(choice("target", "To", targets), *_DAMAGE),
            cite="AS-13",
            says=lambda values: f"The GM deals {values['damage']} damage to {values['target']}",
            edits=(Edit("damage"),),
        )
        yield Offer(
            "explode",
            "Set off an explosion",
            None,
            _explode,
            fields=(choice("target", "Near", targets), *_EXPLOSION),
            cite="AS-61",
            says=lambda values: f"A {values['explosive']} goes off near {values['target']}",
        )
    if gifted := [name for name in game.characters if points.full(game, name)]:
        most = points.MOST_POINTS
        fields = choice("target", "Whose", gifted), number("points", "Points", most, 0, most)
        yield Offer(
            "set-power-points",
            "Set Power Points, up to their maximum",
            None,
            _set_power_points,
            fields=fields,
            cite="AS-46",
            edits=(Edit("counter", "points", points.POWER_POINTS),),
        )
    if lucky := [name for name in unhidden(game) if game.character(name).points]:
        dying = next((name for name in lucky if has(game, name, DYING, TERMINAL, DEAD)), None)
        fields = (choice("target", "Who", lucky, dying), number("wounds", "Boxes", TRACK, 0, TRACK))
        label = "Spend Edge to cheat death"
        yield Offer("cheat-death", label, None, _cheat_death, fields=fields, cite="AS-4")


def _deal_damage(context: Context, values: Values) -> Rule[None]:
    target, amount = values["target"], values["damage"]
    crash = values["crew"] and target in context.game.vehicles
    damage = Damage(
        (Modifier("the GM's call", amount),),
        harm=values["harm"],
        threat=values["threat"],
        material=values["material"],
        facts=frozenset(["fire"] if values["threat"] == "heat" else []),
    )
    # Soak for everybody before any wound is applied, because a wound can end the scene.
    unsoaked = {}
    for name in (target, *(context.game.members(target) if crash else ())):
        with suppress(GoneError):
            if context.game.hidden(name):
                continue
            unsoaked[name] = (yield from soak(context, name, damage)) if values["soak"] else amount
    for name in filter(context.game.has, unsoaked):
        yield from wound(context, name, unsoaked[name], harm_to(context.game, name, damage))


def _explode(context: Context, values: Values) -> Rule[None]:
    target, name = values["target"], values["explosive"]
    explosive = msgspec.convert({"name": name, **stock_weapons()[name]}, Weapon)
    more = fall_off(explosive, values["metres"]), Modifier("cover", -values["cover"])
    damage = damage_of(context.game, None, target, explosive, tuple(m for m in more if m.value))
    unsoaked = yield from soak(context, target, damage)
    yield from wound(context, target, unsoaked, harm_to(context.game, target, damage))


def _set_power_points(context: Context, values: Values) -> Rule[None]:
    name = values["target"]
    yield from points.change(
        context, name, values["points"] - points.left(context.game, name), RULING
    )


def _cheat_death(context: Context, values: Values) -> Rule[None]:
    name = values["target"]
    yield happen.narrate(context.game, f"{name} cheats death", name)
    yield happen.gain_points(context.game, name, EDGE, -1)
    yield from lift(context, name, (TERMINAL, DEAD))
    yield from set_condition(context, name, DYING, False)
    if values["wounds"] < context.game.character(name).wounds:
        yield from set_wounds(context, name, values["wounds"])
