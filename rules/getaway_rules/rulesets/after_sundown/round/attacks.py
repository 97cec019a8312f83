"""The offers to attack (AS-11) and to abduct (AS-15), and what their values describe."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Field, Preview
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import advanced, choice, flag
from getaway_rules.steps import Context, Knows, Offer, Rule

from ..choices import choices
from ..conditions import DISENGAGING, HELD, SILENCED, has, is_wrecked
from ..gear import FIST, RANGES, Range, Weapon
from ..pools import Test, preview
from ..powers.veils import is_unnoticed
from ..settings import Ground, settings
from . import budget
from .arms import can_pair, weapons
from .escapes import hold
from .fray import engaged, noticed_foes, takes_part
from .plans import Attack, attack_test, can_close, range_title
from .strikes import follow_through, roll_to_hit, strike

COVER: Final = choice("cover", "The target's cover", {0: "None", 1: "Some: +1", 2: "Heavy: +2"})
_UNAWARE: Final = flag("unaware", "The target does not see it coming")
_AUTOMATIC: Final = flag("automatic", "Automatic fire: +3 dice, and cover counts double")
_TWO_WEAPONS: Final = advanced(flag("two_weapons", "Two weapons: +1 damage, -2 dice"))
_AVOID_ARMOUR: Final = advanced(flag("avoid_armour", "Avoid their armour: +1 threshold"))


def targets_of(game: Game, name: str) -> list[str]:
    """Return the foes and their vehicles that some weapon of a character's can reach."""
    side, shoots = game.character(name).side, any(w.ranged for w in weapons(game, name).values())
    theirs = (vehicle.name for vehicle in game.vehicles.values() if vehicle.side != side)
    vehicles = [each for each in theirs if takes_part(game, each) and not is_wrecked(game, each)]
    targets = (*noticed_foes(game, name), *vehicles)
    return [target for target in targets if shoots or can_close(game, name, target)]


def attack_offers(game: Game, name: str) -> Iterator[Offer]:
    if targets := targets_of(game, name):
        yield attack_offer(game, name, targets, budget.SIMPLE)
    people = (target for target in targets if target in game.characters)
    victims = [n for n in people if can_close(game, name, n) and not has(game, n, HELD)]
    if victims and budget.left(game, name) >= budget.COMPLEX:
        fields = (choice("target", "Whom", victims), _UNAWARE)
        yield _with_odds(
            game, name, Offer("abduct", "Abduct", name, partial(_abduct, name)), fields
        )


def attack_offer(game: Game, name: str, targets: list[str], cost: int) -> Offer:
    armed = weapons(game, name).values()
    fields = [choice("target", "At", targets), *weapon_fields(game, name, targets[0])]
    fields += [_AUTOMATIC] * any(weapon.automatic for weapon in armed)
    fields += [COVER, _UNAWARE, _AVOID_ARMOUR]
    fields += [_TWO_WEAPONS] * (len(armed) > 2 and any(can_pair(game, name, w) for w in armed))
    offer = Offer("attack", "Attack", name, partial(_attack, name, cost), usual=cost > 0)
    return _with_odds(game, name, offer, tuple(fields))


def usual_range(game: Game, name: str, target: str, weapon: Weapon) -> Range:
    apart = max(RANGES.index(settings(game, Ground).range), RANGES.index("near"))
    return RANGES[0 if engaged(game, name, target) else min(apart, RANGES.index(weapon.reaches_to))]


def range_field(farthest: Range, usual: Range) -> Field:
    ranges = {which: range_title(which) for which in RANGES[: RANGES.index(farthest) + 1]}
    return choice("range", "Range", ranges, usual)


def weapon_fields(game: Game, name: str, target: str, least: Range = "adjacent") -> list[Field]:
    """Return the choices of a weapon and a range, which goes out to `least` or farther."""
    armed = weapons(game, name)
    farthest = max([least, *(weapon.reaches_to for weapon in armed.values())], key=RANGES.index)
    usual = usual_range(game, name, target, next(iter(armed.values())))
    return [choice("weapon", "With", list(armed)), range_field(farthest, usual)]


def _with_odds(game: Game, name: str, offer: Offer, fields: tuple[Field, ...]) -> Offer:
    grabs = offer.action == "abduct"

    def says(values: Values) -> str:
        attack = described(game, name, values)
        target = attack.target + (", unawares," if attack.unaware else "")
        if grabs:
            return f"{name} grabs at {target}".removesuffix(",")
        weapon = f" ({attack.weapon.name})" if game.is_open(name) else ""
        return f"{name} attacks {target} at {range_title(attack.range)} range{weapon}"

    def odds(knows: Knows, values: Values) -> Preview:
        attack = replace(described(game, name, values), kind="grab" if grabs else "attack")
        return preview(game, attack_test(game, attack).chosen(values), knows)

    return replace(
        offer,
        fields=(*fields, *choices(game, Test(name, "attack", ("strength", "combat")))),
        cite="AS-15" if grabs else "AS-11",
        says=says,
        preview=odds,
        weighed=("target",),
    )


def described(game: Game, name: str, values: Values, weapon: Weapon | None = None) -> Attack:
    """Return the attack that these values describe, with a weapon and range that fit together.

    The attacker picks the moment (AS-8), so the range is cut to the weapon's reach.
    """
    target, armed = values["target"], weapons(game, name)
    nearest = 0 if can_close(game, name, target) else 1
    if weapon is None:
        weapon = armed.get(values.get("weapon", ""), FIST)
        if nearest and not weapon.ranged:
            weapon = next((other for other in armed.values() if other.ranged), weapon)
    parting = has(game, target, DISENGAGING) and engaged(game, name, target)
    named = 0 if parting else RANGES.index(values.get("range", "adjacent"))
    return Attack(
        name,
        target,
        weapon,
        RANGES[max(nearest, min(named, RANGES.index(weapon.reaches_to)))],
        values.get("cover", 0),
        values.get("unaware", False) or is_unnoticed(game, name, target),
        automatic=values.get("automatic", False) and weapon.automatic,
        two_weapons=values.get("two_weapons", False) and can_pair(game, name, weapon),
        avoids_armour=values.get("avoid_armour", False),
    )


def _attack(name: str, cost: int, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, name, cost)
    attack = described(context.game, name, values)
    if values["weapon"] != attack.weapon.name:
        text = f"{values['weapon']} cannot reach, so it is {attack.weapon.name}"
        yield happen.confide(context.game, text, name)
    yield from strike(context, attack, values)


def _abduct(name: str, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, name, budget.COMPLEX)
    attack = replace(described(context.game, name, values), kind="grab")
    hit, _ = yield from roll_to_hit(context, attack, values)
    if hit:
        victim = hit.attack.target
        yield from hold(context, victim, name, hit.hits)
        if hit.net > 0:
            yield from happen.condition(context.game, victim, SILENCED, on=True)
    yield from follow_through(context, attack)
