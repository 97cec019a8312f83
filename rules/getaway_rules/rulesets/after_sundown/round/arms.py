"""The weapons that somebody has to hand, and what it takes to wield them (AS-61)."""

from typing import Final

from msgspec.structs import replace

from getaway_projections.game import Game
from getaway_rules.marks import counted, listed

from ..abilities import profile, rating, rule
from ..catalogue.power import Strike
from ..gear import FIST, RANGES, Weapon, words_of
from ..sheets import specialties

DROPPED: Final = "dropped"  # a mark: the weapons that lie within reach
TAKEN_AWAY: Final = "taken-away"  # a mark: the weapons that a foe has snatched
IN_HAND: Final = "in-hand"  # a mark: the weapon that was last used
SILENCED_SHOTS: Final = 5


def silencer_mark(weapon: Weapon) -> str:
    """Return the key of the mark that counts the shots through a weapon's silencer."""
    return f"silenced-shots:{weapon.name}"


def weapons(game: Game, name: str) -> dict[str, Weapon]:
    """Return a character's weapons by name: those of active powers, the sheet's, and a fist."""
    known = profile(game, name)
    armed: dict[str, Weapon] = {p.weapon.name: p.weapon for p in known.active if p.weapon}
    gone = (*listed(game, name, DROPPED), *listed(game, name, TAKEN_AWAY))
    armed |= {w.name: _as_fired(game, name, w) for w in known.sheet.weapons if w.name not in gone}
    for power in known.own.powers.values():
        if power.weapon and power.action is None:
            armed[power.weapon.name] = power.weapon
    return armed if FIST.name in armed else armed | {FIST.name: FIST}


def _as_fired(game: Game, name: str, weapon: Weapon) -> Weapon:
    """Return a weapon as its silencer leaves it, or without one that is worn out (AS-63)."""
    if not weapon.silencer:
        return weapon
    if counted(game, name, silencer_mark(weapon)) >= SILENCED_SHOTS:
        return replace(weapon, silencer=False)
    nearer = RANGES[max(0, RANGES.index(weapon.accurate_to) - 1)]
    return replace(weapon, accurate=nearer, reach=weapon.reaches_to)


def base_damage(game: Game, name: str, weapon: Weapon) -> int:
    if isinstance(weapon, Strike) and weapon.damage_from:
        return rating(game, name, weapon.damage_from)
    return weapon.damage or 0


def shortfall(game: Game, name: str, weapon: Weapon) -> int:
    return weapon.strength and max(0, weapon.strength - rating(game, name, "strength"))


def is_one_handed(game: Game, name: str, weapon: Weapon) -> bool:
    more = 2 if weapon.size in ("large", "huge") else int(weapon.strength > 0)
    needed = weapon.strength + (0 if rule(game, name, "needs-one-hand") else more)
    return rating(game, name, "strength") >= needed


def can_pair(game: Game, name: str, weapon: Weapon) -> bool:
    """Return whether somebody can wield a second weapon beside this one."""
    light = [w.name for w in weapons(game, name).values() if is_carried(w) and not w.radius]
    light = [each for each in light if is_one_handed(game, name, weapons(game, name)[each])]
    return weapon.name in light and len(light) > 1


def is_carried(weapon: Weapon) -> bool:
    return not weapon.natural and not isinstance(weapon, Strike)


def is_specialty(game: Game, name: str, weapon: Weapon) -> bool:
    """Return whether a specialization of Combat names the weapon, as Knives does a knife."""
    known = specialties(profile(game, name).sheet.specializations, "combat")
    return any(set(words_of(each)) <= set(words_of(weapon.name)) for each in known)


def hurled(game: Game, name: str, weapon: Weapon) -> Weapon:
    """Return a melee weapon as it is when thrown (AS-63)."""
    heavy = shortfall(game, name, weapon) > 0
    return replace(
        weapon,
        damage=min(1, weapon.damage or 0),
        accurate="adjacent" if heavy else "short",
        reach="near" if heavy else "short",
        material=weapon.made_of,
        strength=0,
        thrown=True,
    )
