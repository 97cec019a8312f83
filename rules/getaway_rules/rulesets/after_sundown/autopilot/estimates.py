"""Estimates of a fight, from what one character knows of it.

Harm is measured in people put down: 1 is a foe out of the fight, and a lesser wound is a share.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import prod
from typing import Final, NamedTuple

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.cast import Character
from getaway_projections.game import Game
from getaway_projections.stored_form import StoredForm
from getaway_rules.forms import store_form
from getaway_rules.steps import Knows

from ..abilities import immunity, rule
from ..catalogue.power import Strike
from ..gear import FIST, Weapon
from ..odds import spread
from ..pools import TRACK, dice_in, size
from ..round.arms import weapons
from ..round.attacks import described, usual_range
from ..round.damage import damage_of
from ..round.fray import can_act, engaged, foes
from ..round.plans import DODGE_HITS, Attack, attack_test, can_close
from ..sheets import CharacterSheet
from ..soak import facts_of, soak_test
from ..traits import Traits
from ..wounds import DEAD_FROM, boxes_for

_A_BOX: Final = 0.06  # the worth of a box that does not put somebody down
_USUAL_DODGE: Final = 2  # hits
_STRANGER: Final = StoredForm(
    store_form(
        CharacterSheet(
            Traits(4, 3, 3, 2, 3, 2, athletics=3, combat=3, perception=3),
            weapons=(Weapon("Blade", 3), Weapon("Gun", 3, accurate="near", reach="way-out")),
        )
    )
)


def believed(game: Game, knows: Knows) -> Game:
    """Return the game with a usual opponent in the place of each secret sheet."""

    def stranger(who: Character) -> Character:
        return replace(who, sheet=_STRANGER, effects=(), counters={}, points=0, top_speed=None)

    if not (unknown := {n: stranger(who) for n, who in game.characters.items() if not knows(n)}):
        return game
    dodges = {(name, DODGE_HITS): _USUAL_DODGE for name in unknown}
    return replace(game, characters=game.characters | unknown, marks=game.marks | dodges)


@lru_cache(maxsize=16_384)
def _wound_worth(damage: int, soak: int, room: int) -> float:
    """Return the mean worth of some damage, where `room` more boxes would put the target down."""

    def worth(left: int) -> float:
        return 1 if left >= DEAD_FROM or boxes_for(left) >= room else _A_BOX * boxes_for(left)

    return sum(share * worth(damage - hits) for hits, share in enumerate(spread(soak)))


class Shot(NamedTuple):
    """An attack, as the numbers that its harm follows from."""

    dice: int
    needed: int
    damage: int
    grows: bool  # net hits add to the damage
    soak: int
    room: int  # the boxes that would put the target down


_HARMLESS: Final = Shot(0, 1, 0, False, 0, TRACK)


@lru_cache(maxsize=16_384)
def harm(shot: Shot, harder: int = 0) -> float:
    """Return the mean harm of an attack, if its threshold were `harder` by so much."""
    needed = shot.needed + harder
    return sum(
        share * _wound_worth(shot.damage + shot.grows * (hits - needed), shot.soak, shot.room)
        for hits, share in enumerate(spread(shot.dice))
        if hits >= needed
    )


def _with_edge(game: Game, name: str, dice: int) -> int:
    """Return the pool that would give as many hits as this one does with a reroll."""
    return dice * 4 // 3 if game.character(name).points else dice


def shot_with(game: Game, name: str, target: str, weapon: Weapon, dice: int, needed: int) -> Shot:
    damage = damage_of(game, name, target, weapon)
    if immunity(game, target, facts_of(game, target, damage)):
        return _HARMLESS
    soak = 0 if damage.soaked_with == "nothing" else dice_in(game, soak_test(game, target, damage))
    is_stubborn = rule(game, target, "stays-conscious")
    room = TRACK + 1 if is_stubborn else max(1, TRACK - game.character(target).wounds)
    grows = weapon.adds in ("net-hits", "hits") if isinstance(weapon, Strike) else not weapon.radius
    return Shot(dice, needed, size(damage.parts), grows, _with_edge(game, target, soak), room)


def shot_of(game: Game, attack: Attack) -> Shot:
    test = attack_test(game, attack)
    dice = _with_edge(game, attack.attacker, dice_in(game, test))
    return shot_with(game, attack.attacker, attack.target, attack.weapon, dice, test.needed)


def _ways(game: Game, name: str, target: str) -> Iterator[Values]:
    """Yield the values of each attack on a target, but none that would blow up the attacker."""
    armed = weapons(game, name)
    for key, weapon in armed.items():
        if weapon is FIST and any(not each.ranged for each in armed.values() if each is not FIST):
            continue
        is_safe = not (weapon.radius and engaged(game, name, target))
        if is_safe and (weapon.ranged or can_close(game, name, target)):
            distance = usual_range(game, name, target, weapon)
            values: Values = {"target": target, "weapon": key, "range": distance}
            yield from [values, values | {"automatic": True}] if weapon.automatic else [values]


def best_attack(game: Game, name: str, targets: list[str]) -> tuple[Shot, Values]:
    """Return somebody's best attack, with its values. If they have none, those are empty."""
    ways = (values for target in targets for values in _ways(game, name, target))
    shots = ((shot_of(game, described(game, name, values)), values) for values in ways)
    return max(shots, key=lambda each: harm(each[0]), default=(_HARMLESS, {}))


def standing_foes(game: Game, name: str) -> list[str]:
    return [foe for foe in foes(game, name) if game.in_play(foe) and can_act(game, foe)]


def risk(shots: list[Shot], each: float, harder: int = 0) -> float:
    """Return the harm to expect if every one of these attacks is made `each` times."""
    return 1 - float(prod(max(0, 1 - harm(shot, harder)) ** each for shot in shots))
