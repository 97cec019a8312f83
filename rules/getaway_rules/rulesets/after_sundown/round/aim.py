"""The pool and the threshold of an attack (AS-11, AS-12)."""

from typing import Final

from msgspec import Struct

from getaway_events.dice import Modifier
from getaway_projections.game import Game
from getaway_rules.marks import counted

from ..conditions import DISENGAGING, DODGING, FALLEN, FAST, has, is_under_way
from ..paces import CAREFUL_WALK, SPRINT, metres, pace_of, pace_penalty
from ..pools import Test
from ..sheets import RANGES, Range, Weapon, sheet, trait
from .fray import can_act
from .reactions import cover_against

DODGE_HITS: Final = "dodge-hits"  # a mark: the hits of this character's dodge


class Aim(Struct, frozen=True):
    attacker: str
    target: str
    weapon: Weapon
    range: Range
    cover: int = 0  # cover that the attack names, as opposed to cover from a dive
    unaware: bool = False


def range_title(which: str) -> str:
    return which.replace("-", " ").title()


def can_close(game: Game, attacker: str, target: str) -> bool:
    """Return whether an attacker can get adjacent to a target.

    Nobody on foot reaches a moving vehicle, unless they are supernaturally fast (AS-42).
    """
    on_foot = attacker not in game.rides
    moving = is_under_way(game, game.party_of(target))
    return not (on_foot and moving) or sheet(game, attacker).super_speed


def attack_test(game: Game, aim: Aim, what: str = "attack") -> Test:
    name, melee = aim.attacker, not aim.weapon.ranged
    prone = aim.range == "adjacent" and has(game, aim.target, FALLEN)
    base, *others = _base(game, aim), *_circumstances(game, aim)
    reasons = (base, *(reason for reason in others if reason.value))
    uses_sheet = _resists(game, aim) or has(game, aim.target, DODGING)
    return Test(
        name,
        what,
        ("strength" if melee else "agility", "combat"),
        (pace_penalty(game, name, close_combat=melee), Modifier("fallen target", 2 * prone)),
        threshold=sum(reason.value for reason in reasons),
        reasons=reasons,
        secrets_of=(aim.target,) if uses_sheet else (),
    )


def _resists(game: Game, aim: Aim) -> bool:
    if aim.range != "adjacent" or aim.unaware or aim.target in game.vehicles:
        return False
    return can_act(game, aim.target) and not has(game, aim.target, DISENGAGING)


def _base(game: Game, aim: Aim) -> Modifier:
    if _resists(game, aim):
        defence = trait(game, aim.target, "agility") + trait(game, aim.target, "combat")
        return Modifier("Adjacent and resisting", (defence + 1) // 2)
    return Modifier(f"{range_title(aim.range)} range", RANGES.index(aim.range))


def _circumstances(game: Game, aim: Aim) -> tuple[Modifier, ...]:
    target, distance = aim.target, RANGES.index(aim.range)
    hurried = aim.weapon.ranged and pace_of(game, aim.attacker).metres > CAREFUL_WALK.metres
    dodge = counted(game, target, DODGE_HITS) - 1 - aim.unaware if has(game, target, DODGING) else 0
    return (
        Modifier("cover", max(aim.cover, cover_against(game, target, aim.attacker))),
        Modifier("beyond accurate range", int(distance > RANGES.index(aim.weapon.accurate_to))),
        Modifier("fast target", int(_is_fast(game, aim))),
        Modifier("on the move", int(hurried)),
        Modifier("fallen target", int(distance > 1 and has(game, target, FALLEN))),
        Modifier("dodge", max(0, dodge)),
    )


def _is_fast(game: Game, aim: Aim) -> bool:
    """Return whether the target is fast: above a human sprint, or driving past the attacker."""
    party = game.party_of(aim.target)
    if has(game, aim.target, FAST) or has(game, party, FAST):
        return True
    if party in game.vehicles:
        return is_under_way(game, party) and not is_under_way(game, game.party_of(aim.attacker))
    return metres(game, party, pace_of(game, party)) > SPRINT.metres
