"""The pool and the threshold of an attack (AS-11, AS-12), with the options of AS-63."""

from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.dice import Modifier
from getaway_projections.game import Game
from getaway_rules.effects.matching import Situation
from getaway_rules.marks import counted

from ..abilities import best, capped, is_super_fast, number, rating, rule, sources
from ..catalogue.power import Strike
from ..conditions import DISENGAGING, DODGING, FALLEN, FAST, has, is_under_way
from ..gear import RANGES, Range, Weapon
from ..paces import CAREFUL_WALK, SPRINT, STILL, metres, pace_of, pace_penalty
from ..pools import Test, effects_on, total
from ..powers.veils import fooling
from .arms import is_one_handed, is_specialty, shortfall
from .fray import attackers_of, can_act
from .reactions import cover_against

# Marks.
DODGE_HITS: Final = "dodge-hits"  # the hits of this character's dodge
AIMS_AT: Final = "aims-at"
AIMED_FOR: Final = "aimed-for"  # the Simple Actions spent on aiming
FEINTED: Final = "feinted"  # whom this character has wrong-footed
OFF_GUARD: Final = "off-guard"  # no melee defence until their next turn

_ACTIONS_TO_AIM: Final = (1, 3, 13, 63, 263)  # in all, for each step: an action, a round, a minute…
_THROWING_DICE: Final = {"small": 1, "medium": 2, "large": 4, "huge": 6}
_SPRAY_THRESHOLDS: Final = (1, 1, 1, 3, 5, 5)
_SPRAY_DICE: Final = 4


class Attack(Struct, frozen=True):
    attacker: str
    target: str
    weapon: Weapon
    range: Range
    cover: int = 0  # cover that the attack names, as opposed to cover from a dive
    unaware: bool = False
    kind: Literal["attack", "grab", "disarm", "spray"] = "attack"
    automatic: bool = False
    two_weapons: bool = False
    avoids_armour: bool = False
    exposed: bool = False  # the target has broken cover under fire
    traits: tuple[str, str] | None = None  # a power's own pool


def range_title(which: str) -> str:
    return which.replace("-", " ").title()


def can_close(game: Game, attacker: str, target: str) -> bool:
    """Return whether an attacker can get adjacent to a target.

    Nobody on foot reaches a moving vehicle, unless they are supernaturally fast (AS-42).
    """
    on_foot = attacker not in game.rides
    moving = is_under_way(game, game.party_of(target))
    return not (on_foot and moving) or is_super_fast(game, attacker)


def attack_test(game: Game, attack: Attack) -> Test:
    name, target = attack.attacker, attack.target
    base, *others = _base(game, attack), *_circumstances(game, attack)
    reasons = (base, *(reason for reason in others if reason.value))
    own = tuple(reason for reason in _targets_own(game, attack) if reason.value)
    is_open = game.is_open(target)
    reasons += own if is_open else ()
    on_sheet = attack.kind in ("grab", "disarm") or _is_fighting_back(game, attack)
    stronger = 0
    if attack.kind == "disarm":
        stronger = max(0, rating(game, target, "strength") - rating(game, name, "strength"))
    return replace(
        _pool(game, attack),
        threshold=total(reasons),
        reasons=reasons,
        secrets_of=(target,) if on_sheet or has(game, target, DODGING) else (),
        masked=None if is_open else target,
        secret_reasons=() if is_open else own,
        secret_dice=-stronger,
    )


def _pool(game: Game, attack: Attack) -> Test:
    name, weapon, melee = attack.attacker, attack.weapon, not attack.weapon.ranged
    prone = attack.range == "adjacent" and has(game, attack.target, FALLEN)
    modifiers = (
        pace_penalty(game, name, close_combat=melee),
        Modifier("fallen target", 2 * prone),
        Modifier("automatic fire", 3 * attack.automatic),
        Modifier("two weapons", -2 * attack.two_weapons),
        Modifier("thrown", _THROWING_DICE.get(weapon.size or "", 0) * weapon.thrown),
        Modifier("crowding", -_crowding(game, attack) if melee else 0),
    )
    facts = ["attack", attack.range, *["close-combat"] * melee, *["unarmed"] * weapon.natural]
    facts += ["one-handed"] * is_one_handed(game, name, weapon)
    skill = best(game, name, "combat", "athletics") if weapon.thrown else "combat"
    test = Test(
        name,
        attack.kind,
        attack.traits or ("strength" if melee else "agility", skill),
        modifiers,
        specialization=skill == "combat" and is_specialty(game, name, weapon),
        facts=tuple(facts),
        exactly=_SPRAY_DICE if attack.kind == "spray" else None,
    )
    swaps = [each for e, _ in effects_on(game, test) if e.kind == "swap" for each in e.of]
    if not swaps or attack.traits:
        return test
    return replace(test, traits=(best(game, name, test.traits[0], *swaps), skill))


def _crowding(game: Game, attack: Attack) -> int:
    name = attack.attacker
    others = [each for each in attackers_of(game, attack.target) if each != name]
    if not others or rule(game, name, "no-crowding"):
        return 0
    # A masked ally counts whatever their sheet says, unless the attacker is masked too.
    known = (each for each in others if game.is_open(each) or not game.is_open(name))
    spared = sum(bool(rule(game, each, "no-crowding")) for each in known)
    return max(0, len(others) - spared - rating(game, name, "combat"))


def _is_fighting_back(game: Game, attack: Attack) -> bool:
    """Return whether the target defends itself, as far as anybody can see."""
    target = attack.target
    if attack.range != "adjacent" or attack.unaware or target in game.vehicles:
        return False
    if game.mark(target, OFF_GUARD) or game.mark(attack.attacker, FEINTED) == target:
        return False
    return attack.kind != "spray" and can_act(game, target) and not has(game, target, DISENGAGING)


def is_distracted(game: Game, attack: Attack) -> bool:
    effect = rule(game, attack.target, "distracted")
    return attack.range == "adjacent" and effect is not None and effect.source != attack.attacker


def _is_outnumbered(game: Game, attack: Attack) -> bool:
    name, target = attack.attacker, attack.target
    before = attackers_of(game, target)
    place = before.index(name) if name in before else len(before)
    place += 0 if attack.weapon.ranged else number(game, name, "attackers")
    if not place or rule(game, target, "never-outnumbered"):
        return False
    return place >= capped(game, target, "resisted", rating(game, target, "combat") + 1)


def aimed_steps(game: Game, attack: Attack) -> int:
    """Return how many ranges nearer the attacker's Aim brings this shot."""
    name, weapon = attack.attacker, attack.weapon
    if game.mark(name, AIMS_AT) != attack.target or attack.automatic or attack.kind == "spray":
        return 0
    if not weapon.ranged or (
        RANGES.index(attack.range) > RANGES.index("short") and not weapon.scope
    ):
        return 0
    steps = sum(counted(game, name, AIMED_FOR) >= actions for actions in _ACTIONS_TO_AIM)
    return min(steps, max(1, rating(game, name, "combat"), rating(game, name, "rigging")))


def _base(game: Game, attack: Attack) -> Modifier:
    target, distance = attack.target, RANGES.index(attack.range)
    title = f"{range_title(attack.range)} range"
    if isinstance(attack.weapon, Strike) and attack.weapon.threshold is not None:
        return Modifier("at any range", attack.weapon.threshold)
    if attack.kind == "spray":
        return Modifier(f"a spray at {title}", _SPRAY_THRESHOLDS[distance])
    if attack.kind == "disarm" and not distance:
        return Modifier("agility", rating(game, target, "agility"))
    if _is_fighting_back(game, attack):
        if is_distracted(game, attack) or _is_outnumbered(game, attack):
            return Modifier("Adjacent, and too busy to resist", 0)
        return Modifier("Adjacent and resisting", _defence(game, target))
    if steps := aimed_steps(game, attack):
        return Modifier(f"{title}, aimed", max(0, distance - steps))
    return Modifier(title, distance)


def _defence(game: Game, target: str) -> int:
    return (rating(game, target, "agility") + rating(game, target, "combat") + 1) // 2


def cover_of(game: Game, attack: Attack) -> int:
    if attack.exposed or attack.weapon.ignores_cover:
        return 0
    return max(attack.cover, cover_against(game, attack.target, attack.attacker))


def _circumstances(game: Game, attack: Attack) -> tuple[Modifier, ...]:
    name, target, weapon = attack.attacker, attack.target, attack.weapon
    distance, sprays = RANGES.index(attack.range), attack.kind == "spray"
    hurried = weapon.ranged and pace_of(game, name).metres > CAREFUL_WALK.metres
    dodges = has(game, target, DODGING) and (not isinstance(weapon, Strike) or weapon.dodged)
    dodge = counted(game, target, DODGE_HITS) - 1 - attack.unaware if dodges else 0
    cover = 0 if weapon.radius else cover_of(game, attack) * (1 + (attack.automatic or sprays))
    disarms_afar = attack.kind == "disarm" and distance
    return (
        Modifier("cover", cover),
        Modifier("beyond accurate range", int(distance > RANGES.index(weapon.accurate_to))),
        Modifier("fast target", int(not sprays and _is_plainly_fast(game, attack))),
        Modifier("on the move", int(hurried)),
        Modifier("fallen target", int(distance > 1 and has(game, target, FALLEN))),
        Modifier("dodge", max(0, dodge)),
        Modifier("too heavy", shortfall(game, name, weapon)),
        Modifier("avoiding armour", int(attack.avoids_armour)),
        Modifier("a small mark", _defence(game, target) if disarms_afar else 0),
        Modifier("strength", rating(game, target, "strength") if attack.kind == "grab" else 0),
    )


def _is_plainly_fast(game: Game, attack: Attack) -> bool:
    """Return whether the GM calls the target fast, or it is driving past the attacker."""
    party = game.party_of(attack.target)
    if has(game, attack.target, FAST) or has(game, party, FAST):
        return True
    return is_under_way(game, party) and not is_under_way(game, game.party_of(attack.attacker))


def _targets_own(game: Game, attack: Attack) -> list[Modifier]:
    """Return what the target's sheet adds to the threshold: its speed, its size, its powers."""
    name, target, sprays = attack.attacker, attack.target, attack.kind == "spray"
    if target not in game.characters:
        return []
    found = []
    if (pace := pace_of(game, target)) != STILL and not sprays:
        fast = rule(game, target, "fast") or metres(game, target, pace) > SPRINT.metres
        found += [Modifier("fast target", 1)] * bool(fast and not _is_plainly_fast(game, attack))
    facts = {attack.range, *["spray"] * sprays, *["fooled"] * _is_fooled(game, name, target)}
    roll = Situation(name=None, rolls=frozenset(["attack"]), facts=frozenset(facts), against=target)
    effects = (effect for effect, _ in sources(game, roll) if effect.kind == "threshold")
    return found + [Modifier(effect.name, effect.amount) for effect in effects]


def _is_fooled(game: Game, name: str, target: str) -> bool:
    return any(power.conceals == "position" for power in fooling(game, target, name))
