"""What anybody can do besides attack: Support, Test, and any other action (SH-10, SH-23)."""

from collections.abc import Iterator
from functools import cache
from typing import Final

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice, flag, titled
from getaway_rules.steps import Knows, Offer, Rule, Table
from getaway_rules.systems.savage_worlds.sheets import person
from getaway_rules.systems.savage_worlds.traits import (
    ATTRIBUTES,
    SKILLS,
    linked_attribute,
    title,
    trait_die,
)

from . import conditions
from .actions import Turn
from .checks import Plan, trait_check, vulnerable, when
from .conditions import DISTRACTED, SHAKEN, STEADY, SUPPORT, VULNERABLE
from .rolls import attempt, contest

UNSTABLE: Final = flag("unstable", "The GM applies Unstable Platform")
_EFFECT: Final = choice("effect", "To leave them", titled((DISTRACTED, VULNERABLE)))
# Offered even to those who lack them.
_COMMON_SKILLS: Final = ("athletics", "intimidation", "notice", "persuasion", "taunt")


@cache
def _trait_choice(name: str, dice: tuple[tuple[str, str], ...], others: tuple[str, ...]) -> Field:
    """The best die comes first. The field is "skill", or "trait" if it has the attributes too."""
    own = [pair for pair in dice if name == "trait" or pair[0] in SKILLS]
    own.sort(key=lambda pair: trait_die(pair[1]), reverse=True)
    labels = {trait: f"{title(trait)} {die}" for trait, die in own}
    for trait in others:
        labels.setdefault(trait, f"{title(trait)} {'d4' if trait in ATTRIBUTES else 'd4-2'}")
    return choice(name, name.capitalize(), labels)


def plan_feat(game: Game, name: str, trait: str, values: Values) -> Plan:
    ride = game.rides.get(name)
    unstable = values["unstable"] and ride and not conditions.has(game, ride, STEADY)
    return Plan(trait_check(game, name, trait).plus(when(unstable, "Unstable Platform", -2)))


def feat_offers(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    dice = tuple(person(game, name).traits.items())
    skill = _trait_choice("skill", dice, _COMMON_SKILLS)
    people = [other for other in turn.within_reach if other in game.characters]
    if foes := [other for other in people if other in turn.foes]:
        yield turn.roll(
            "test",
            "Test",
            "SH-10",
            _plan_test,
            _test,
            *(choice("target", "Whom", foes), skill, _EFFECT, UNSTABLE),
            says=lambda values: f"{name} Tests {values['target']}",
        )
    if allies := [other for other in people if other not in foes]:
        allies.sort(key=lambda other: game.party_of(other) != turn.party)
        yield turn.roll(
            "support",
            "Support",
            "SH-10",
            lambda game, _, name, values: plan_feat(game, name, values["skill"], values),
            _support,
            *(choice("target", "Whom", allies), skill, UNSTABLE),
            says=lambda values: f"{name} tries to Support {values['target']}",
        )
    yield turn.roll(
        "other",
        "Do something else",
        "SH-10",
        lambda game, _, name, values: plan_feat(game, name, values["trait"], values),
        _other,
        *(_trait_choice("trait", dice, ATTRIBUTES + SKILLS), UNSTABLE),
        says=f"{name} tries something else",
    )


def _plan_test(game: Game, knows: Knows, name: str, values: Values) -> Plan:
    target, skill = values["target"], values["skill"]
    check = plan_feat(game, name, skill, values).check.plus(vulnerable(game, target))
    return Plan(check, defender=trait_check(game, target, linked_attribute(skill)))


def _test(table: Table, name: str, values: Values, plan: Plan) -> Rule[None]:
    result = yield from contest(table, plan, "Test")
    if result.won:
        yield from conditions.gain(table, values["target"], values["effect"])
    if result.raises:
        yield from conditions.gain(table, values["target"], SHAKEN)


def _support(table: Table, name: str, values: Values, plan: Plan) -> Rule[None]:
    result = yield from attempt(table, plan, SUPPORT)
    if bonus := -2 if result.critical else min(result.degrees, 2):
        yield happen.boost(table.game, values["target"], Modifier(SUPPORT, bonus))


def _other(table: Table, name: str, values: Values, plan: Plan) -> Rule[None]:
    yield from attempt(table, plan, "attempt")
