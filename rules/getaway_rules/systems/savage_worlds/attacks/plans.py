"""The roll to hit: its modifiers and the number to reach (SH-11, SH-21 to SH-23, SW-7 to SW-23)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from getaway_projections.game import Game
from getaway_rules.effects.modifiers import Term
from getaway_rules.effects.vocabulary import squash
from getaway_rules.memo import per_game

from .. import stats
from ..abilities import rule
from ..actions.turn import is_moving
from ..checks import SECRET_MODIFIERS, Check, Plan, Target, trait_check, vulnerable, when
from ..conditions import DEFENDING, PRONE, RESTRAINTS, STEADY, VULNERABLE, evasion, has
from ..engagement import engaged_with, gang_up
from ..parties import STUNNED, driver, kind, maneuvering_skill
from ..setting import inches, is_fight, setting_of
from ..sheets import COVER, Cover
from ..vocabulary import roll_word
from ..weapons import Weapon
from .arms import Arm, has_aimed, is_armed
from .drop import DROP, has_drop
from .options import SPOTS, Attack

# By how many of the weapon's three ranges the target is past.
_RANGES: Final = (
    ("short range", 0),
    ("medium range", -2),
    ("long range", -4),
    ("extreme range", -8),
)
PAST_LONG: Final = 3
_DEFENDING: Final = 4  # added to Parry (SW-14)
_MUCH_LARGER: Final = 3  # Sizes, for Giant Killer


def range_step(weapon: Weapon, distance: float) -> int:
    """Return 0 at short range, 1 at medium, 2 at long and 3 beyond."""
    return sum(distance > limit for limit in weapon.range or ())


@lru_cache(maxsize=1024)
def _words(weapon: Weapon) -> tuple[frozenset[str], frozenset[str]]:
    """Return the kinds of roll that an attack with the weapon is, and the facts about it."""
    rolls = {"attack", roll_word(weapon.attack_skill), "ranged" if weapon.is_ranged else "melee"}
    rolls.update(["thrown"] * weapon.is_thrown, ["unarmed"] * weapon.is_unarmed)
    facts = {f"with-{name}" for name in weapon.called}
    facts.update(["area"] * bool(weapon.template), ["two-handed"] * ("two-handed" in weapon.notes))
    if weapon.deals or not (weapon.template or weapon.is_unarmed):
        usual = "piercing" if weapon.is_ranged else "cutting"
        facts.update(deals_words(weapon.deals or usual))
    return frozenset(rolls), frozenset(facts)


def deals_words(kinds: str) -> list[str]:
    """Return the facts for a kind of damage, or for several such as "magic, fire"."""
    return [f"deals-{squash(each)}" for each in (kinds, *kinds.replace(",", " ").split())]


@per_game
def _wielding(game: Game, name: str, arm: Arm) -> Check:
    """Return the attacker's skill, with what the weapon and their own ride do to it."""
    party, weapon = game.party_of(name), arm.weapon
    skill, melee, moving = weapon.attack_skill, not weapon.is_ranged, is_moving(game, name)
    on_the_move = party != name and not is_fight(game)
    astride = melee and on_the_move and kind(game, party) in ("mount", "motorcycle")
    if astride:  # SH-28
        skill = min(skill, maneuvering_skill(game, party), key=lambda t: stats.die(game, name, t))
    steady, runs = has(game, party, STEADY), party == name and setting_of(game).runners_run
    unstable = on_the_move and not astride and not steady
    rolls, facts = _words(weapon)
    check = trait_check(game, name, skill).plus(
        Term(weapon.name, weapon.to_hit),
        when(unstable, "Unstable Platform", -2, "unstable"),
        when(runs and not steady, "running", -2, "running"),
        Term("evading", evasion(game, party)),
        when(melee and has(game, name, PRONE), "Prone", -2),
        when(moving and "snapfire" in weapon.notes, "Snapfire", -2),
        when("improvised" in weapon.notes, "improvised weapon", -2, "improvised"),
        rolls=rolls,
        facts=facts.union(["moving"] * moving),
    )
    return replace(check, what=f"{check.what} ({weapon.name})", vehicle=arm.mounted_on)


def _option_terms(attack: Attack) -> Iterator[Term]:
    weapon = attack.arm.weapon
    if weapon.is_shotgun and attack.load != "slugs":
        yield Term("shotgun", 2)
    braced = attack.arm.mounted_on or "bipod" in weapon.notes or "tripod" in weapon.notes
    if weapon.is_ranged and len(attack.targets) > 1 and not braced:
        yield Term("Recoil", -2, "recoil")
    if attack.spot:
        yield Term(f"Called Shot ({attack.spot})", SPOTS[attack.spot].penalty, "called-shot")
    if attack.wild:
        yield Term("Wild Attack", 2)
    if attack.double_tap:
        yield Term("Double Tap", 1)
    if attack.off_hand:
        yield Term("off hand", -2, "off-hand")
    if attack.sweep and "two-handed" not in weapon.notes:
        yield Term("Sweep", -2)


def cover_of(game: Game, attack: Attack, target: str) -> Cover:
    """Return the target's best cover (SW-8, SW-10). One that is named replaces a vehicle's."""
    covers: list[Cover] = [attack.cover or "none"]
    ride = game.rides.get(target)
    if ride and not attack.cover and ride != game.rides.get(attack.name):
        covers.append(stats.cover_aboard(game, ride))
    if (
        attack.arm.weapon.is_ranged
        and has(game, target, PRONE)
        and inches(game, attack.name, target)
    ):
        covers.append("medium")
    return min(covers, key=COVER.__getitem__)


@per_game
def _exposure(game: Game, name: str, target: str) -> tuple[list[Term], list[str]]:
    """Return the modifiers and the facts that come from how the target stands."""
    theirs, is_person = game.party_of(target), target in game.characters
    terms, dropped = [Term("evading target", evasion(game, theirs))], has_drop(game, name, target)
    if not dropped:  # the Drop's bonus takes the place of these (SW-16)
        steady = has(game, theirs, STEADY)
        terms.append(Term("steady target", 2) if steady else vulnerable(game, target))
    larger = stats.size(game, target) - stats.size(game, name) >= _MUCH_LARGER
    facts = {
        DROP: dropped,
        "target-vulnerable": has(game, target, VULNERABLE),
        "target-on-foot": is_person and theirs == target,
        "target-free": not has(game, target, STUNNED, *RESTRAINTS),
        "target-larger": is_person and larger,
    }
    return terms, [fact for fact, holds in facts.items() if holds]


def target_facts(game: Game, name: str, target: str) -> list[str]:
    return _exposure(game, name, target)[1]


def _parry(game: Game, target: str) -> Target:
    owner = target if target in game.characters else driver(game, target) or target
    number = stats.parry(game, target) - 2 * has(game, target, PRONE)
    number += _DEFENDING * has(game, target, DEFENDING)
    return Target(
        lambda knows: number if knows(owner) else None, "against a Parry that is not known"
    )


def _in_melee(game: Game, attack: Attack, target: str, check: Check) -> Check:
    """Return a melee attack's check with Gang Up, and the bonus against the unarmed (SW-15)."""
    if target not in game.characters:
        return check
    bonus = gang_up(game, attack.name, target)
    check = check.plus(Term("Gang Up", bonus), facts=("gang-up", "double-gang-up")[:bonus])
    if attack.arm.weapon.is_unarmed and not rule(game, attack.name, "armed"):
        return check
    unarmed = 0 if is_armed(game, target) else 2
    return check.plus(Term("unarmed target", unarmed, owners=(target,), caveat=SECRET_MODIFIERS))


def is_exposed_by(game: Game, attack: Attack) -> bool:
    """Return whether it is a shot out of a melee, which leaves the shooter Vulnerable (SW-17)."""
    engaged = engaged_with(game, attack.name) if attack.arm.weapon.is_ranged else []
    return bool(engaged) and not set(attack.targets).issubset(engaged)


def _plan_for(game: Game, attack: Attack, target: str) -> Plan:
    name, weapon = attack.name, attack.arm.weapon
    step = range_step(weapon, inches(game, name, target))
    terms = [Term(*_RANGES[step], "range"), *_option_terms(attack)]
    facts = ["one-die"] * (len(attack.targets) == 1) + ["past-long"] * (step == PAST_LONG)
    facts += ["aimed"] * has_aimed(game, name, target) + ["head-shot"] * (attack.spot == "head")
    check = _wielding(game, name, attack.arm).at(target)
    if weapon.template:  # it is aimed at a place, so nothing about the target counts (SW-23)
        return Plan(replace(check.plus(*terms, facts=facts), against=None))
    stances, exposed = _exposure(game, name, target)
    cover, theirs = cover_of(game, attack, target), 0 if attack.spot else stats.scale(game, target)
    terms += [
        *stances,
        Term("Scale", theirs - stats.scale(game, name), "scale"),
        Term(f"{cover.replace('-', ' ')} cover", COVER[cover], "cover"),
    ]
    check = check.plus(*terms, facts=facts + exposed)
    if not weapon.is_ranged:
        return Plan(_in_melee(game, attack, target, check), _parry(game, target))
    return Plan(check, _parry(game, target)) if target in engaged_with(game, name) else Plan(check)


def plan_attack(game: Game, attack: Attack) -> Plan:
    plans = {target: _plan_for(game, attack, target) for target in dict.fromkeys(attack.targets)}
    first, *others = (plans[target] for target in attack.targets)
    caveats = [*attack.caveats, *["the odds are those of at least one hit"] * bool(others)]
    caveats += [f"it leaves {attack.name} Vulnerable"] * is_exposed_by(game, attack)
    return replace(first, others=tuple(others), one_die=attack.sweep, caveat="; ".join(caveats))
