"""Soaking damage (AS-13), with armour (AS-62), weaknesses (AS-58) and powers (AS-55)."""

from contextlib import suppress
from functools import partial
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Modifier
from getaway_projections.game import Game, GoneError
from getaway_projections.journal.rolls import count, spell_modifiers
from getaway_rules import happen
from getaway_rules.fields import number
from getaway_rules.forms import as_form
from getaway_rules.steps import Ask, Context, Offer, Rule, ask, throw

from .abilities import immunity, rule, standing
from .dice import pool_roll, roll
from .effects import WEAKNESS
from .gear import ARMOUR, HARMS, Harm, Material, Threat
from .pools import Test, dice_in, size, sure_hits
from .powers.reactions import react
from .sheets import VehicleSheet, sheet

NO_ARMOUR: Final = "no-armour"  # the fact that no armour counts
_DICE_A_HIT: Final = 3  # that armour lets its wearer trade


class Damage(Struct, frozen=True):
    parts: tuple[Modifier, ...]
    secrets_of: tuple[str, ...] = ()  # the actors whose secret numbers are among the parts
    harm: Harm = "lethal"
    threat: Threat = "melee"
    material: Material = "other"
    facts: frozenset[str] = frozenset()
    soaked_with: str = "strength"  # an attribute, or "nothing"
    avoids_armour: bool = False  # unless that covers the whole body
    kills: bool = True


def facts_of(game: Game, name: str, damage: Damage) -> frozenset[str]:
    is_weak = standing(game, name, "weak-to", damage.material)
    return damage.facts | {damage.threat, *[WEAKNESS] * bool(is_weak)}


def harm_to(game: Game, name: str, damage: Damage) -> Harm:
    harm = HARMS[0] if WEAKNESS in facts_of(game, name, damage) else damage.harm
    softened = HARMS[min(HARMS.index(harm) + 1, len(HARMS) - 1)]
    return softened if rule(game, name, "softens-harm") else harm


def _worn(game: Game, name: str, damage: Damage) -> Modifier:
    suit = ARMOUR.get(sheet(game, name).wears or "")
    if suit is None or NO_ARMOUR in damage.facts or (damage.avoids_armour and not suit.whole_body):
        return Modifier("armour", 0)
    return Modifier(suit.name, getattr(suit, damage.threat))


def soak_test(game: Game, name: str, damage: Damage) -> Test:
    natural = 0 if NO_ARMOUR in damage.facts else sheet(game, name).armour
    return Test(
        name,
        "soak",
        (damage.soaked_with, "edge"),
        (Modifier("armour", natural), _worn(game, name, damage)),
        size(damage.parts),
        secrets_of=damage.secrets_of,
        is_action=False,
        facts=tuple(facts_of(game, name, damage)),
    )


def soak(context: Context, name: str, damage: Damage) -> Rule[int]:
    """Roll an actor's soak, and return the damage that is left."""
    amount = size(damage.parts)
    if damage.soaked_with != "nothing":
        text = f"{name} must soak {amount} damage: {spell_modifiers(damage.parts)}"
        yield happen.confide(context.game, text, name, *damage.secrets_of)
    if name not in context.game.characters:
        return (yield from _soak_as_vehicle(context, name, damage))
    facts = facts_of(context.game, name, damage)
    if not immunity(context.game, name, facts):
        yield from react(context, name, "damage")
    if immune := immunity(context.game, name, facts):
        yield happen.confide(context.game, f"{name} is unharmed, by {immune.name}", name)
        return 0
    if damage.soaked_with == "nothing":
        return amount
    if WEAKNESS not in facts and (field := rule(context.game, name, "second-soak")):
        test = Test(name, field.name, ("strength",), (), amount, is_action=False)
        held = yield from roll(context, replace(test, secrets_of=damage.secrets_of))
        damage = replace(damage, parts=(*damage.parts, Modifier(field.name, -held)))
        if not (amount := size(damage.parts)):
            return 0
    hits = yield from _roll_soak(context, name, damage)
    yield from react(context, name, "soaked", (damage.threat,))
    return max(0, amount - hits)


def _soak_as_vehicle(context: Context, name: str, damage: Damage) -> Rule[int]:
    game = context.game
    if damage.soaked_with == "nothing":
        return size(damage.parts)
    dice = as_form(game.vehicle(name).sheet, VehicleSheet).soak
    faces = yield from throw(game.driver(name), "test", [6] * dice, f"for {name}'s soak")
    soaked = pool_roll("for the soak", faces)
    yield happen.rolled(context.game, name, "test", soaked)
    return max(0, size(damage.parts) - soaked.total)


def _most_traded(game: Game, name: str, damage: Damage) -> int:
    rating = _worn(game, name, damage).value
    return rating and min(rating, dice_in(game, soak_test(game, name, damage)) // _DICE_A_HIT)


def _roll_soak(context: Context, name: str, damage: Damage) -> Rule[int]:
    """Roll the soak, after any trade of dice for sure hits.

    Where the wearer can see that a trade stops all of the damage, it is made without asking.
    """
    game, traded = context.game, 0
    if most := _most_traded(game, name, damage):
        test = soak_test(game, name, damage)
        needed = test.needed - sure_hits(game, test)
        if 0 < needed <= most and game.knowing(name, *damage.secrets_of) == game.knowing(name):
            text = f"{name} trades {needed * _DICE_A_HIT} dice for {count(needed, 'sure hit')}"
            yield happen.confide(game, text, name)
            return test.needed
        with suppress(GoneError):
            prompt, options = "to trade dice for hits or not", partial(_trades, name, damage)
            answer = yield from ask(Ask(name, "trade", prompt, options, not game.is_open(name)))
            traded = answer.values.get("hits", 0)
    test = soak_test(context.game, name, damage)
    modifiers = (*test.modifiers, Modifier("traded for hits", -traded * _DICE_A_HIT))
    return (yield from roll(context, replace(test, modifiers=modifiers, sure=traded)))


def _trades(name: str, damage: Damage, game: Game) -> list[Offer]:
    if not (most := _most_traded(game, name, damage)):
        return []
    dice = dice_in(game, soak_test(game, name, damage))
    hits = (number("hits", "Sure hits", most, 1, most),)
    label = f"Trade {_DICE_A_HIT} soak dice for each sure hit"
    return [
        Offer("trade", label, name, fields=hits, usual=True, cite="AS-62"),
        Offer("keep", f"Roll all {dice} dice", name, passes=True, cite="AS-62"),
    ]
