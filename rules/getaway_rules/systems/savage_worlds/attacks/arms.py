"""The weapons that somebody has at hand: their reach, and their shots (SW-12, SW-18, SW-19)."""

from functools import lru_cache
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule

from ..abilities import rule
from ..checks import at_word
from ..engagement import engaged_with
from ..harm.crashes import working_weapons
from ..sheets import person
from ..stats import bonus
from ..traits import SIDES
from ..weapons import Weapon

UNARMED: Final = "Unarmed"
AIM: Final = "Aim"
SHOTS_USED: Final = (0, 1, 5, 10, 20, 40, 50)  # by the number of dice that are fired
_CONE: Final = 9  # inches
_AIMED_REACH: Final = 4  # times the long range
_TWO_HANDED_NOTES: Final = frozenset(("two-handed", "bipod", "tripod"))
_LONG_ARMS: Final = frozenset(
    ("rifle", "carbine", "musket", "shotgun", "bow", "longbow", "shortbow", "crossbow", "launcher")
)
_SHORTENED: Final = frozenset(("hand", "pistol", "sawed", "sawn"))


@lru_cache(maxsize=1024)
def _is_long(weapon: Weapon) -> bool:
    called = weapon.called
    return (weapon.is_shotgun or bool(called & _LONG_ARMS)) and not called & _SHORTENED


class Arm(Struct, frozen=True):
    weapon: Weapon
    owner: str  # who or what carries it, and counts its shots
    mounted_on: str | None = None

    def reach(self, *, aimed: bool = False) -> int:
        """Return it in inches. Melee has none."""
        weapon = self.weapon
        if weapon.range is None:
            return _CONE if weapon.is_ranged else 0
        carries = aimed and not (weapon.is_thrown or weapon.is_shotgun or weapon.blast == "cone")
        return weapon.range[-1] * (_AIMED_REACH if carries else 1)

    @property
    def is_one_handed(self) -> bool:
        """Whether it takes one hand. Sheets seldom say so of a long gun, so its name counts too."""
        weapon = self.weapon
        if self.mounted_on or not _TWO_HANDED_NOTES.isdisjoint(weapon.notes):
            return False
        return not (weapon.is_ranged and _is_long(weapon))

    @property
    def counter(self) -> str:
        return f"{self.weapon.name} shots"

    def shots_left(self, game: Game) -> int:
        """Return the shots that are left. A weapon that does not count them has enough for all."""
        if (full := self.weapon.shots) is None:
            return SHOTS_USED[-1]
        return min(full, game.actor(self.owner).counters.get(self.counter, full))

    def set_shots(self, context: Context, shots: int, why: str = "") -> Rule[None]:
        if self.weapon.shots is not None and context.game.has(self.owner):
            yield from happen.count(context.game, self.owner, self.counter, shots, why)


@per_cast
def arms(game: Game, name: str) -> dict[str, Arm]:
    """Return somebody's own weapons, the mounted ones and their fists, under the names offered."""
    weapons = person(game, name).weapons
    found = {weapon.name: Arm(_as_thrown_by(game, name, weapon), name) for weapon in weapons}
    if ride := game.rides.get(name):
        for weapon in working_weapons(game, ride):
            found[weapon.name + " (mounted)" * (weapon.name in found)] = Arm(weapon, ride, ride)
    if not any(weapon.is_unarmed for weapon in weapons):
        steps = min(bonus(game, name, "unarmed-die"), len(SIDES))
        damage = f"str+d{SIDES[steps - 1]}" if steps > 0 else "str"
        found.setdefault(UNARMED, Arm(Weapon(UNARMED, damage), name))
    # Exports often list bare fists first, and the first weapon is the one that one tap uses.
    return dict(sorted(found.items(), key=lambda pair: pair[1].weapon.is_bare_hands))


def _as_thrown_by(game: Game, name: str, weapon: Weapon) -> Weapon:
    """Return the weapon with a Brute's longer ranges, if it is thrown."""
    if weapon.range and weapon.is_thrown and (more := bonus(game, name, "thrown-range")):
        short, medium, long = weapon.range
        return replace(weapon, range=(short + more, medium + 2 * more, long + 4 * more))
    return weapon


def is_armed(game: Game, name: str) -> bool:
    """Return whether somebody has a weapon or a shield to fend off a blow with (SW-15)."""
    has_weapon = any(not weapon.is_unarmed for weapon in person(game, name).weapons)
    return has_weapon or bool(rule(game, name, "armed"))


def is_aim(effect: Effect) -> bool:
    """Return whether an active effect is the one that Aiming leaves. The GM's only ever add."""
    return effect.kind == "ignore" and effect.name == AIM


def has_aimed(game: Game, name: str, target: str) -> bool:
    effects = game.characters[name].effects
    return any(is_aim(effect) and at_word(target) in effect.when for effect in effects)


def can_hit(game: Game, name: str, arm: Arm, target: str, inches: float) -> bool:
    """Return whether the weapon is loaded, and reaches a target that is so far away.

    Somebody who is engaged in melee can shoot only with one hand (SW-17).
    """
    if arm.weapon.is_ranged and not arm.is_one_handed and engaged_with(game, name):
        return False
    aimed = inches > arm.reach() and has_aimed(game, name, target)
    return inches <= arm.reach(aimed=aimed) and arm.shots_left(game) > 0
