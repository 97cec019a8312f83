"""Tools that call for a roll, deal damage (AS-13, AS-28) and cheat death (AS-4)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier, Rolled
from getaway_events.event import GM_ONLY
from getaway_events.wire.offers import Edit, Preview
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.effects.lifetime import without_single_uses
from getaway_rules.fields import choice, flag, number, titled
from getaway_rules.steps import Context, Knows, Offer, Rule, throw
from getaway_rules.tools.secret_rolls import IN_SECRET, is_secret_roll

from ..chase.stunts import GRADES
from ..conditions import DEAD, TERMINAL, has, lift, unhidden
from ..dice import EDGE, passes, pool_roll
from ..pools import Test, pool, preview, size
from ..sheets import ATTRIBUTES, HARMS, SKILLS
from ..wounds import TRACK, Damage, set_wounds, soak, wound

_ROLL: Final = (
    choice("attribute", "Attribute", titled(ATTRIBUTES), "intuition"),
    choice("skill", "With", titled((*SKILLS, *ATTRIBUTES)), "perception"),
    choice("threshold", "Threshold", {n: f"{n}: {name}" for n, name in enumerate(GRADES)}, 1),
    number("modifier", "More or fewer dice", 0, -20, 20),
    IN_SECRET,
)
_DAMAGE: Final = (
    number("damage", "Damage", 3, 1, 30),
    choice("harm", "Kind", titled(HARMS), "lethal"),
    flag("soak", "It can be soaked", default=True),
    flag("crew", "A crash: a vehicle's crew takes it too"),
)


def harm_tools(game: Game) -> Iterator[Offer]:
    if game.characters:
        yield _call_roll_tool(game)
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
    if lucky := [name for name in unhidden(game) if game.character(name).points]:
        dying = next((name for name in lucky if has(game, name, TERMINAL, DEAD)), None)
        fields = (choice("target", "Who", lucky, dying), number("wounds", "Boxes", TRACK, 0, TRACK))
        label = "Spend Edge to cheat death"
        yield Offer("cheat-death", label, None, _cheat_death, fields=fields, cite="AS-4")


def _call_roll_tool(game: Game) -> Offer:
    def says(values: Values) -> str:
        pairing = f"{values['attribute']} + {values['skill']}"
        return f"The GM calls on {values['target']} for {pairing}"

    def odds(knows: Knows, values: Values) -> Preview:
        counted = without_single_uses(game) if is_secret_roll(game, values) else game
        return preview(counted, _called(values), knows)

    return Offer(
        "call-roll",
        "Call for a roll",
        None,
        _call_roll,
        fields=(choice("target", "Who", list(game.characters)), *_ROLL),
        cite="AS-1",
        says=says,
        secret=partial(is_secret_roll, game),
        preview=odds,
    )


def _called(values: Values) -> Test:
    traits = values["attribute"], values["skill"]
    modifiers = (Modifier("the GM's call", values["modifier"]),)
    return Test(values["target"], "test", traits, modifiers, values["threshold"])


def _call_roll(context: Context, values: Values) -> Rule[None]:
    test = _called(values)
    if not is_secret_roll(context.game, values):
        yield from passes(context, test)
        return
    # A secret roll spends nothing and asks nobody, since either would reveal it.
    parts = pool(without_single_uses(context.game), test)
    faces = yield from throw(test.name, "test", [6] * size(parts), "in secret")
    rolled = replace(pool_roll("in secret", faces, parts), target=test.threshold)
    yield Rolled(test.name, "test", rolled, audience=GM_ONLY)


def _deal_damage(context: Context, values: Values) -> Rule[None]:
    target, amount = values["target"], values["damage"]
    crash = values["crew"] and target in context.game.vehicles
    damage = Damage((Modifier("the GM's call", amount),))
    # Soak for everybody before any wound is applied, because a wound can end the scene.
    unsoaked = {}
    for name in (target, *(context.game.members(target) if crash else ())):
        with suppress(GoneError):
            if context.game.hidden(name):
                continue
            unsoaked[name] = (yield from soak(context, name, damage)) if values["soak"] else amount
    for name in filter(context.game.has, unsoaked):
        yield from wound(context, name, unsoaked[name], values["harm"])


def _cheat_death(context: Context, values: Values) -> Rule[None]:
    name = values["target"]
    yield happen.narrate(context.game, f"{name} cheats death", name)
    yield happen.gain_points(context.game, name, EDGE, -1)
    yield from lift(context, name, (TERMINAL, DEAD))
    if values["wounds"] < context.game.character(name).wounds:
        yield from set_wounds(context, name, values["wounds"])
