"""What fear does to somebody who fails to resist it: panic, or a roll on the Fear table."""

from typing import Final

from getaway_events.dice import Die, Modifier, Roll
from getaway_events.effects import Effect
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.effects.modifiers import Term
from getaway_rules.effects.vocabulary import DAMAGE, TRAIT
from getaway_rules.steps import Context, Rule, throw

from .. import conditions
from ..abilities import rule
from ..checks import Plan, trait_check
from ..conditions import SHAKEN
from ..parties import STUNNED
from ..rolls import attempt
from ..sheets import is_wild_card

_DIE: Final = 20
_PANICKED: Final = "Panicked"
# By the highest total that gives each. Any higher one is a heart attack.
_ROWS: Final = {
    3: "Adrenaline",
    6: "Distracted",
    9: "Vulnerable",
    12: "Shaken",
    13: "Stunned",
    15: "Hesitant",
    17: _PANICKED,
    19: "Minor Phobia",
    21: "Major Phobia",
}
_HEART_ATTACK: Final = "Heart attack"


def is_immune(game: Game, name: str) -> bool:
    return name not in game.characters or bool(rule(game, name, "fearless"))


def frighten(context: Context, name: str, *, raised: bool) -> Rule[None]:
    row = _PANICKED
    if is_wild_card(context.game, name):
        row = yield from _roll_on_the_table(context, name, raised=raised)
    game = context.game
    if row == _PANICKED or (row == "Hesitant" and rule(game, name, "worst-card")):
        runs = "" if name in game.rides else ", and must run from the danger"
        yield happen.narrate(game, f"{name} is Panicked{runs}", name)
        yield from conditions.gain(context, name, SHAKEN)
    elif row == "Adrenaline":
        text = "+2 on trait and damage rolls, until their turn ends"
        rush = Effect(name=row, amount=2, rolls=(TRAIT, DAMAGE), ends="turn-end", text=text)
        yield lifetime.give(game, name, rush)
    elif row == "Hesitant":
        text = "keeps the worse of two Action Cards, for the scene"
        yield lifetime.give(
            game,
            name,
            Effect(name=row, kind="rule", of=("worst-card",), amount=2, ends="scene", text=text),
        )
    elif row.endswith("Phobia"):
        yield happen.narrate(game, f"{name} gains a {row}, which the GM puts on the sheet", name)
    elif row == _HEART_ATTACK:
        yield from _heart_attack(context, name)
    else:
        yield from conditions.gain(context, name, row.lower())


def _roll_on_the_table(context: Context, name: str, *, raised: bool) -> Rule[str]:
    (face,) = yield from throw(name, "other", [_DIE], "the Fear table")
    modifiers = [Modifier("a raise", 2)] * raised
    if brave := rule(context.game, name, "brave"):
        modifiers.append(Modifier(brave.name, -brave.amount))
    total = face + sum(modifier.value for modifier in modifiers)
    dice = (Die(_DIE, (face,)),)
    roll = Roll(what="the Fear table", dice=dice, modifiers=tuple(modifiers), total=total)
    yield happen.rolled(context.game, name, "other", roll)
    row = next((row for highest, row in _ROWS.items() if total <= highest), _HEART_ATTACK)
    yield happen.resolved(context.game, name, "Fear table roll", row, None)
    return row


def _heart_attack(context: Context, name: str) -> Rule[None]:
    plan = Plan(trait_check(context.game, name, "vigor").plus(Term("heart attack", -2)))
    if (yield from attempt(context, plan)).success:
        yield from conditions.gain(context, name, STUNNED)
        return
    yield from conditions.gain(context, name, INCAPACITATED)
    rounds = sum((yield from throw(name, "other", [6, 6], "the rounds that are left")))
    text = f"{name} dies in {rounds} rounds, unless somebody makes a Healing roll at -4"
    yield happen.narrate(context.game, text, name)
