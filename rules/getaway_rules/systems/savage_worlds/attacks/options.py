"""An attack's options: the fields that offer them, and the attack that their values come to.

A form shows the fields of all of somebody's weapons at once. So an option that does not suit the
chosen weapon is left out, and the odds say that it was.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from msgspec import Struct

from getaway_events.action import Values
from getaway_events.wire.offers import Field
from getaway_projections.game import Game
from getaway_rules.fields import advanced, choice, flag
from getaway_rules.marks import listed

from ..abilities import rule, rule_amount
from ..actions.turn import LIMITED, done, used
from ..conditions import BERSERK, has
from ..setting import inches
from ..sheets import COVER, Cover
from ..turns import USED
from ..weapons import MOST_ROF
from . import chi
from .arms import SHOTS_USED, Arm, arms, can_hit

WILD: Final = "wild-attack"  # these two are noted among what a turn has used
RAPID_FIRE: Final = "rapid-fire"


class Spot(NamedTuple):
    """Where a Called Shot can go (SW-11)."""

    label: str
    penalty: int


SPOTS: Final = {
    "limb": Spot("A limb: -2", -2),
    "hand": Spot("A hand: -4", -4),
    "head": Spot("The head or vitals: -4, for +4 damage", -4),
    "gap": Spot("A gap in the armor: -6, past all Armor", -6),
}
_SPOT_LABELS: Final = {"none": "None"} | {spot: own.label for spot, own in SPOTS.items()}
CALLED_SHOT: Final = advanced(choice("called_shot", "Called Shot", _SPOT_LABELS))
WILD_ATTACK: Final = advanced(flag("wild_attack", "Wild Attack: +2 in melee, but Vulnerable"))
_COVER_LABELS: Final = {"usual": "As their vehicle gives"} | {
    cover: f"{cover.replace('-', ' ').capitalize()}: {penalty}" for cover, penalty in COVER.items()
}
THEIR_COVER: Final = advanced(choice("cover", "Their cover", _COVER_LABELS))
_LOADS: Final = {"shot": "Shot", "slugs": "Slugs: 2d10, no +2", "both-barrels": "Both barrels: +4"}
_LOAD: Final = advanced(choice("load", "Shotgun", _LOADS))
_DOUBLE_TAP: Final = advanced(flag("double_tap", "Double Tap: +1, for 2 shots", default=True))
_FRENZY: Final = advanced(flag("frenzy", "Frenzy: more Fighting dice", default=True))
_OFF_HAND: Final = advanced(flag("off_hand", "With the off hand: -2"))
_CHI: Final = advanced(flag("chi", "Chi: a d6 more damage, if an unarmed attack hits"))
# These have their odds in every list of offers. The others get theirs when a form asks.
WITH_ODDS: Final = ("target", "rof", "called_shot", "cover")


class Attack(Struct, frozen=True, kw_only=True):
    name: str
    arm: Arm
    targets: tuple[str, ...]  # one for each trait die, or in a Sweep all for one die
    spot: str | None = None
    cover: Cover | None = None  # in place of what the targets' vehicles give
    load: str = "shot"
    wild: bool = False
    double_tap: bool = False
    off_hand: bool = False
    sweep: bool = False
    free: bool = False  # it is made out of turn
    chi: bool = False  # a hit spends Chi on its damage
    uses: tuple[str, ...] = ()  # of what a turn has only so much of
    caveats: tuple[str, ...] = ()

    @property
    def shots(self) -> int:
        doubled = self.double_tap or self.load == "both-barrels"
        return 2 if doubled else SHOTS_USED[len(self.targets)] if self.arm.weapon.is_ranged else 1


def most_dice(game: Game, name: str, arm: Arm) -> int:
    """Return how many dice a weapon can fire, with Rapid Fire and the shots that are left."""
    weapon = arm.weapon
    if not weapon.is_ranged or weapon.template:
        return 1
    rapid = listed(game, name, USED).count(RAPID_FIRE) < rule_amount(game, name, RAPID_FIRE)
    most = min(weapon.rof + (rapid and weapon.is_fast_firing), MOST_ROF)
    left = arm.shots_left(game)
    return max([1, *(dice for dice in range(2, most + 1) if SHOTS_USED[dice] <= left)])


def _frenzy_dice(game: Game, name: str) -> int:
    return 1 if LIMITED in used(game, name) else max(1, rule_amount(game, name, "frenzy"))


def option_fields(
    game: Game, name: str, usable: Sequence[Arm], targets: Sequence[str]
) -> Iterator[Field]:
    fired = max(most_dice(game, name, arm) for arm in usable)
    rates = {1: "One shot"} | {n: f"{n} dice, {SHOTS_USED[n]} shots" for n in range(2, fired + 1)}
    rate = choice("rof", "Rate of Fire", rates)
    swung = _frenzy_dice(game, name) if any(not arm.weapon.is_ranged for arm in usable) else 1
    yield from (rate if fired > 1 else advanced(rate), CALLED_SHOT, WILD_ATTACK, THEIR_COVER)
    if any(arm.weapon.is_shotgun for arm in usable):
        yield _LOAD
    if rule(game, name, "double-tap") and any(arm.weapon.is_fast_firing for arm in usable):
        yield _DOUBLE_TAP
    if swung > 1:
        yield _FRENZY
    if chi.unspent(game, name) and any(arm.weapon.is_unarmed for arm in usable):
        yield _CHI
    if "attack" in done(game, name):
        yield _OFF_HAND
    if len(targets) > 1:
        others = {"": "The same"} | {target: target for target in targets}
        for die in range(2, max(fired, swung) + 1):
            yield advanced(choice(f"target_{die}", f"The target of die {die}", others))


def is_wild(game: Game, name: str, values: Values) -> bool:
    """Return whether a melee attack is Wild. After one, all of that turn's are (SW-13)."""
    return bool(values.get("wild_attack") or WILD in used(game, name) or has(game, name, BERSERK))


def read_attack(game: Game, name: str, values: Values, usable: dict[str, Arm]) -> Attack:
    """Return the attack that the values come to. The first of `usable` that can hit stands in."""
    target, chosen = values["target"], arms(game, name)[values["weapon"]]
    distance = inches(game, name, target)
    arm = next(a for a in (chosen, *usable.values()) if can_hit(game, name, a, target, distance))
    weapon, caveats, uses = arm.weapon, [], []
    if arm != chosen:
        caveats.append(f"{values['weapon']} cannot reach, so it is {weapon.name}")

    def taken(wanted: object, possible: object, caveat: str) -> bool:
        if wanted and not possible:
            caveats.append(f"{weapon.name} {caveat}")
        return bool(wanted and possible)

    dice = min(values["rof"], most_dice(game, name, arm)) if values["rof"] > 1 else 1
    taken(values["rof"] > dice, False, f"fires {'only one die' if dice == 1 else f'{dice} dice'}")
    uses += [RAPID_FIRE] * (dice > weapon.rof)
    if values.get("frenzy") and not weapon.is_ranged:
        dice = _frenzy_dice(game, name)
        uses.append(LIMITED)
    taken(values["wild_attack"], not weapon.is_ranged, "makes no Wild Attack")
    wild = not weapon.is_ranged and is_wild(game, name, values)
    spot = taken(values["called_shot"] != "none", not weapon.template, "makes no Called Shot")
    load, paired = values.get("load", "shot"), dice == 1 and arm.shots_left(game) > 1
    has_load = load == "slugs" or (paired and "double-barrel" in weapon.notes)
    loaded = taken(
        load != "shot", weapon.is_shotgun and has_load, f"has no {load.replace('-', ' ')}"
    )
    targets = [target]
    for other in (values.get(f"target_{die}") or target for die in range(2, dice + 1)):
        in_reach = can_hit(game, name, arm, other, inches(game, name, other))
        targets.append(other if taken(True, in_reach, f"cannot reach {other}") else target)
    return Attack(
        name=name,
        arm=arm,
        targets=tuple(targets),
        spot=values["called_shot"] if spot else None,
        cover=None if values["cover"] == "usual" else values["cover"],
        load=load if loaded else "shot",
        wild=wild,
        double_tap=bool(
            values.get("double_tap") and paired and weapon.is_fast_firing and not loaded
        ),
        chi=taken(values.get("chi"), weapon.is_unarmed, "gains nothing from Chi"),
        off_hand=bool(values.get("off_hand")),
        uses=tuple(uses),
        caveats=tuple(caveats),
    )
