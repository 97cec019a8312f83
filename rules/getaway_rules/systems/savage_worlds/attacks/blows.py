"""The damage that an attack deals (SH-11, SW-11, SW-13, SW-20, SW-22)."""

from typing import Final

from getaway_projections.game import Game
from getaway_rules.effects.modifiers import Term

from .. import stats
from ..checks import Check, when
from ..harm.damage import Blow
from ..traits import damage_dice
from .drop import DROP
from .options import Attack
from .plans import target_facts

_SLUGS: Final = (10, 10)
_VITALS: Final = 4
_BOTH_BARRELS: Final = 4


def blow_of(
    game: Game, attack: Attack, check: Check, target: str, *, step: int, raised: bool = False
) -> Blow:
    """Return the blow of an attack that was rolled with `check`, at a `step` of its range."""
    name, weapon = attack.name, attack.arm.weapon
    dice = damage_dice(weapon.damage)
    sides, bonus = dice.sides, dice.bonus
    if weapon.is_shotgun:
        sides = _SLUGS if attack.load == "slugs" else sides[min(step, len(sides) - 1) :]
    if dice.strength:
        strength = stats.die(game, name, "strength")
        is_natural = weapon.is_unarmed or "natural" in weapon.notes
        if not is_natural and (weapon.is_thrown or not weapon.is_ranged):
            sides = tuple(min(each, strength.sides) for each in sides)
        sides, bonus = (strength.sides, *sides), bonus + strength.bonus
    # What was true of the attack's own target need not be of a bystander, or of a blast's victim.
    facts = {fact for fact in check.rolls | check.facts if not fact.startswith("target-")}
    if target != check.against:
        facts.discard(DROP)
    return Blow(
        what="damage"
        if attack.targets == (target,) and not weapon.template
        else f"damage to {target}",
        sides=sides,
        target=target,
        dealer=name,
        vehicle=attack.arm.mounted_on,
        notes=(weapon.name, *[f"AP {weapon.ap}"] * (weapon.ap > 0), *["Heavy"] * weapon.heavy),
        terms=(
            Term("bonus", bonus, "die"),
            when(attack.spot == "head", "head or vitals", _VITALS),
            when(attack.wild, "Wild Attack", 2),
            when(attack.double_tap, "Double Tap", 1),
            when(attack.load == "both-barrels", "both barrels", _BOTH_BARRELS),
        ),
        facts=frozenset(facts.union(target_facts(game, name, target))),
        raised=raised,
        ap=weapon.ap,
        heavy=weapon.heavy,
        bypasses_armor=attack.spot == "gap",
    )
