"""Attacks, with somebody's own weapons or with mounted ones (SH-11, SH-21 to SH-23, SH-28)."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.dice import Modifier
from getaway_projections.game import Game
from getaway_rules.fields import choice
from getaway_rules.memo import per_game
from getaway_rules.steps import Knows, Offer, Rule, Table
from getaway_rules.systems.savage_worlds.sheets import person, size
from getaway_rules.systems.savage_worlds.traits import UNSKILLED, damage_dice
from getaway_rules.systems.savage_worlds.weapons import Weapon

from .actions import Turn
from .checks import Check, Plan, trait_check, vulnerable, when
from .conditions import EVADING, STEADY, has
from .crashes import hurt_vehicle, working_weapons
from .damage import Blow, hurt_person, roll_damage
from .parties import driver, is_machine, kind, maneuvering_skill
from .ranges import INCHES, gap
from .rolls import attempt

UNARMED: Final = Weapon("Unarmed", "str")
_SCALES: Final = ((12, 6), (8, 4), (4, 2))  # from each Size up


class Arm(Struct, frozen=True):
    weapon: Weapon
    mounted_on: str | None = None

    @property
    def reach(self) -> int:
        """In inches. Melee has none."""
        return self.weapon.range[-1] if self.weapon.range else 0

    def reaches(self, bands: int) -> bool:
        return INCHES[bands] <= self.reach


@per_game
def arms(game: Game, name: str) -> dict[str, Arm]:
    """By the names under which they are offered."""
    found = {weapon.name: Arm(weapon) for weapon in person(game, name).weapons}
    if ride := game.rides.get(name):
        for weapon in working_weapons(game, ride):
            found[weapon.name + " (mounted)" * (weapon.name in found)] = Arm(weapon, ride)
    found.setdefault(UNARMED.name, Arm(UNARMED))
    return found


def arm_for(found: dict[str, Arm], chosen: str, bands: int) -> Arm:
    """The chosen weapon, or if that cannot reach the target, the first that can."""
    return next(arm for arm in (found[chosen], *found.values()) if arm.reaches(bands))


def attack_offers(turn: Turn) -> Iterator[Offer]:
    game, name = turn.game, turn.name
    found = arms(game, name)
    reach = max(arm.reach for arm in found.values())
    targets = [
        target
        for target in turn.foes
        if INCHES[turn.within_reach[target]] <= reach
        and (target in game.characters or (target != turn.party and is_machine(game, target)))
    ]
    if not targets:
        return
    nearest = turn.within_reach[targets[0]]
    offer = turn.roll(
        "attack",
        "Attack",
        "SH-11",
        _plan_attack,
        _attack,
        choice("target", "Target", targets),
        choice("weapon", "Weapon", [key for key, arm in found.items() if arm.reaches(nearest)]),
        says=lambda values: f"{name} attacks {values['target']}",
    )
    yield replace(offer, usual=driver(game, turn.party) not in (name, None))


def parry(game: Game, name: str) -> int:
    """A vehicle's follows from its driver's maneuvering die."""
    if name in game.characters:
        sheet = person(game, name)
        if sheet.parry:
            return sheet.parry
        die = sheet.die("fighting")
    else:
        steering = driver(game, name)
        die = person(game, steering).die(maneuvering_skill(game, name)) if steering else UNSKILLED
    return 2 if die == UNSKILLED else 2 + die.half


def _scale(game: Game, name: str) -> int:
    return next((scale for least, scale in _SCALES if size(game, name) >= least), 0)


@per_game
def _aim(game: Game, name: str, weapon: Weapon) -> Check:
    """The attacker's skill, and what their own ride does to it."""
    party = game.party_of(name)
    skill: str = weapon.skill or ("shooting" if weapon.range else "fighting")
    astride = weapon.range is None and kind(game, party) in ("mount", "motorcycle")
    if astride:
        skill = min(skill, maneuvering_skill(game, party), key=person(game, name).die)
    unstable = party != name and not astride and not has(game, party, STEADY)
    return trait_check(game, name, skill).plus(
        when(unstable, "Unstable Platform", -2), when(has(game, party, EVADING), "evading", -2)
    )


def _range_penalty(weapon: Weapon, bands: int) -> Modifier:
    steps = sum(INCHES[bands] > limit for limit in weapon.range or ())
    return Modifier(("short range", "medium range", "long range")[steps], -2 * steps)


def _plan_attack(game: Game, knows: Knows, name: str, values: Values) -> Plan:
    target, found = values["target"], arms(game, name)
    arm = arm_for(found, values["weapon"], bands := gap(game, name, target))
    theirs, weapon = game.party_of(target), arm.weapon
    check = _aim(game, name, weapon).plus(
        _range_penalty(weapon, bands),
        when(has(game, theirs, EVADING), "evading target", -2),
        Modifier("steady target", 2) if has(game, theirs, STEADY) else vulnerable(game, target),
    )
    check = replace(check, what=f"{check.what} ({weapon.name})", vehicle=arm.mounted_on)
    chosen = arm == found[values["weapon"]]
    caveats = [] if chosen else [f"{values['weapon']} cannot reach, so it is {weapon.name}"]
    if knows(target):
        check = check.plus(Modifier("Scale", _scale(game, target) - _scale(game, name)))
    else:
        caveats.append("before any modifier for Scale")
    if weapon.range:
        return Plan(check, caveat="; ".join(caveats))
    owner = target if target in game.characters else driver(game, target) or target
    if not knows(owner):
        return Plan(check, None, caveat="; ".join([*caveats, "against a Parry that is not known"]))
    return Plan(check, parry(game, target), owner, caveat="; ".join(caveats))


def _attack(table: Table, name: str, values: Values, plan: Plan) -> Rule[None]:
    target = values["target"]
    arm = arm_for(arms(table.game, name), values["weapon"], gap(table.game, name, target))
    result = yield from attempt(table, plan, "attack")
    if not result.success:
        return
    weapon, dice = arm.weapon, damage_dice(arm.weapon.damage)
    sides, bonus = dice.sides + (6,) * (result.raises > 0), dice.bonus
    if dice.strength:
        strength = person(table.game, name).die("strength")
        sides, bonus = (strength.sides, *sides), bonus + strength.bonus
    notes = [
        weapon.name,
        *[f"AP {weapon.ap}"] * (weapon.ap > 0),
        *["a raise"] * (result.raises > 0),
    ]
    blow = Blow(
        what=f"damage ({', '.join(notes)})",
        sides=sides,
        bonus=bonus,
        ap=weapon.ap,
        dealer=name,
        vehicle=arm.mounted_on,
        target=target,
    )
    damage = yield from roll_damage(table, blow)
    if target in table.game.vehicles:
        yield from hurt_vehicle(table, target, damage, weapon)
    else:
        yield from hurt_person(table, target, damage, weapon.ap)
