"""The casting roll. A target's cover and defenses count only toward affecting it (SW-42)."""

from typing import Final

from msgspec.structs import replace

from getaway_projections.game import Game
from getaway_rules.effects.modifiers import Term

from ..attacks.arms import Arm
from ..attacks.options import Attack
from ..attacks.plans import deals_words, plan_attack
from ..checks import Check, Plan, trait_check, vulnerable
from ..parties import are_foes
from ..sheets import person
from ..weapons import FARTHEST, Weapon
from .castings import Casting
from .points import arcane_skill

CASTING: Final = "power"  # the word for any casting roll
HOSTILE: Final = "hostile-power"
RESISTING: Final = "resist-power"


def as_attack(game: Game, casting: Casting) -> Attack:
    """Return a damaging power as an attack with a weapon that takes no range penalty."""
    form = casting.power.form
    weapon = Weapon(
        name=form.name,
        damage="d6+" * casting.more_damage + (form.damage or ""),
        range=(FARTHEST, FARTHEST, FARTHEST),
        ap=casting.ap,
        skill=arcane_skill(person(game, casting.name)),
        heavy=casting.heavy,
        blast=casting.area,
        deals=f"magic {form.deals}".strip(),
    )
    arm = Arm(weapon, casting.name)
    return Attack(name=casting.name, arm=arm, targets=casting.targets[:1], cover=casting.cover)


def is_aimed(casting: Casting) -> bool:
    """Return whether the casting roll is also a ranged attack, as a bolt's is."""
    return bool(casting.power.form.damage) and not casting.area


def _completed(check: Check, casting: Casting) -> Check:
    form = casting.power.form
    kinds = {
        CASTING: True,
        HOSTILE: form.hostile,
        "healing-power": form.heals,
        "dispel": form.rule == "dispel",
    }
    facts = deals_words(f"magic {form.deals}") + ["area"] * bool(casting.area)
    unpaid = Term("unpaid points", -casting.unpaid)
    return check.plus(unpaid, rolls=[kind for kind in kinds if kinds[kind]], facts=facts)


def plan_activation(game: Game, casting: Casting) -> Plan:
    """Plan the roll with only the caster's own modifiers, which decide whether the power works."""
    if is_aimed(casting):  # nothing about the target counts toward a shot at a place
        check = plan_attack(game, as_attack(game, replace(casting, area="small"))).check
    else:
        check = trait_check(game, casting.name, arcane_skill(person(game, casting.name)))
        check = replace(check, what=f"{check.what} ({casting.power.name})")
    return Plan(_completed(check, casting))


def plan_casting(game: Game, casting: Casting) -> Plan:
    """Plan the roll with all that counts toward affecting its target."""
    if is_aimed(casting):
        plan = plan_attack(game, as_attack(game, casting))
        return replace(plan, check=_completed(plan.check, casting))
    plan = plan_activation(game, casting)
    if casting.area or not casting.power.form.hostile:
        return plan
    if not are_foes(game, casting.name, target := casting.targets[0]):
        return plan
    return Plan(plan.check.at(target).plus(vulnerable(game, target)))
