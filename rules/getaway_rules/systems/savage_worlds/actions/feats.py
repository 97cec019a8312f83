"""Actions that roll a trait of the player's choice, and the plainest of them (SH-10, SH-23)."""

from functools import lru_cache
from typing import Final

from getaway_events.action import Values
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_rules.fields import advanced, choice, flag
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Offer, Rule

from ..checks import Check, Plan, trait_check, when
from ..conditions import STEADY, has
from ..parties import BOUND
from ..rolls import attempt
from ..sheets import person
from ..traits import ATTRIBUTES, TRAITS, linked_attribute, title, trait_die
from .turn import Turn

UNSTABLE: Final = advanced(flag("unstable", "The GM applies Unstable Platform"))
# Offered even to those who lack them.
_COMMON_SKILLS: Final = ("athletics", "intimidation", "notice", "persuasion", "taunt")


@lru_cache(maxsize=1024)
def _trait_choice(name: str, dice: tuple[tuple[str, str], ...], others: tuple[str, ...]) -> Field:
    """Return the choice of a trait, the best die first. One named "skill" omits the attributes."""
    own = [pair for pair in dice if name == "trait" or pair[0] not in ATTRIBUTES]
    own.sort(key=lambda pair: _worth(pair[1]), reverse=True)
    labels = {trait: f"{title(trait)} {die}" for trait, die in own}
    for trait in others:
        labels.setdefault(trait, f"{title(trait)} {'d4' if trait in ATTRIBUTES else 'd4-2'}")
    return choice(name, name.capitalize(), labels)


def _worth(text: str) -> int:
    """Return a measure of a die, in which +1 is worth as much as a step."""
    die = trait_die(text)
    return die.sides + 2 * die.bonus


@per_cast
def skill_choice(game: Game, name: str) -> Field:
    """Return the choice of a skill to Test or Support with. The Bound have no physical ones."""
    field = _trait_choice("skill", tuple(person(game, name).traits.items()), _COMMON_SKILLS)
    if not has(game, name, BOUND):
        return field
    labels = {str(each.value): each.label for each in field.choices}
    return choice(
        "skill", "Skill", {s: labels[s] for s in labels if linked_attribute(s) != "agility"}
    )


def feat_check(game: Game, name: str, trait: str, values: Values, *purposes: str) -> Check:
    ride = game.rides.get(name)
    unstable = values["unstable"] and ride and not has(game, ride, STEADY)
    penalty = when(unstable, "Unstable Platform", -2, "unstable")
    return trait_check(game, name, trait, *purposes).plus(penalty)


def other_offer(turn: Turn) -> Offer:
    dice = tuple(person(turn.game, turn.name).traits.items())
    return turn.roll(
        "other",
        "Do something else",
        "SH-10",
        lambda game, name, values: Plan(feat_check(game, name, values["trait"], values)),
        _other,
        *(_trait_choice("trait", dice, TRAITS), UNSTABLE),
        says=f"{turn.name} tries something else",
    )


def _other(context: Context, name: str, values: Values, plan: Plan) -> Rule[None]:
    yield from attempt(context, plan, "attempt")
