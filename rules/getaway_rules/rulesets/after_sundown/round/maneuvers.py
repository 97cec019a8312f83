"""The rarer moves of AS-63, which share one offer so that a turn keeps few buttons."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.wire.offers import Preview
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.fields import choice
from getaway_rules.marks import listed, worded
from getaway_rules.steps import Context, Knows, Offer, Rule

from ..abilities import rule
from ..choices import choices
from ..dice import roll, verdict
from ..gear import FIST, Weapon
from ..paces import SLOW_SEARCH, pace_of, pace_penalty
from ..pools import Test, dice_in, preview
from ..powers import veils
from . import budget
from .arms import DROPPED, IN_HAND, TAKEN_AWAY, hurled, is_carried, weapons
from .attacks import described, targets_of, weapon_fields
from .fray import LOCKED_ON, engaged, foes
from .plans import FEINTED, OFF_GUARD, Attack, attack_test
from .shooting import suppress_cover
from .strikes import follow_through, roll_to_hit, strike, strike_all


class Maneuver(NamedTuple):
    label: str
    verb: str  # goes between the names of the attacker and the target
    cost: int
    rule: Callable[[Context, Attack, Values], Rule[None]]
    # Which of the attacker's weapons it can be made with, and what it makes of the attack.
    fits: Callable[[Game, str, Weapon], bool] = lambda *_: True
    shape: Callable[[Game, Attack], Attack] = lambda game, attack: attack
    test: Callable[[Game, Attack], Test] | None = attack_test


def _feint_test(game: Game, attack: Attack) -> Test:
    name, pools = attack.attacker, (("charisma", "expression"), ("agility", "tactics"))
    tests = (Test(name, "feint", traits, (pace_penalty(game, name),)) for traits in pools)
    return max(tests, key=partial(dice_in, game))


def _feint(context: Context, attack: Attack, values: Values) -> Rule[None]:
    name, target = attack.attacker, attack.target
    hits = yield from roll(context, test := _feint_test(context.game, attack).chosen(values))
    guard = Test(target, "guard", ("intuition", "empathy"), is_action=False)
    made = hits > (yield from roll(context, replace(guard, threshold=hits, secrets_of=(name,))))
    yield verdict(
        context.game, test, f"{target} {'falls for' if made else 'sees through'} it", made
    )
    if made:
        yield from happen.mark(context.game, target, LOCKED_ON, None)
        yield from happen.mark(context.game, name, FEINTED, target)


def _disarm(context: Context, attack: Attack, values: Values) -> Rule[None]:
    hit, _ = yield from roll_to_hit(context, attack, values)
    name, game, bare = attack.attacker, context.game, attack.weapon.natural
    if hit:
        target = hit.attack.target
        held = [each for each, weapon in weapons(game, target).items() if is_carried(weapon)]
        last, takes = worded(game, target, IN_HAND), bare and hit.net > 0
        if lost := last if last in held else next(iter(held), None):
            text = f"{name} takes {target}'s weapon" if takes else f"{target} drops a weapon"
            yield from _lose(context, target, lost, TAKEN_AWAY if takes else DROPPED)
        else:
            text = f"{target} holds no weapon"
        yield happen.narrate(game, text, name, target)
    yield from happen.mark(context.game, name, OFF_GUARD, bare or None)
    yield from follow_through(context, attack)


def _lose(context: Context, name: str, weapon: str, key: str) -> Rule[None]:
    yield from happen.mark(context.game, name, key, (*listed(context.game, name, key), weapon))


def _throw(context: Context, attack: Attack, values: Values) -> Rule[None]:
    yield from strike(context, attack, values)
    yield from _lose(context, attack.attacker, attack.weapon.name, DROPPED)


def _sweep(context: Context, attack: Attack, values: Values) -> Rule[None]:
    game, name = context.game, attack.attacker
    near = (n for n in targets_of(game, name) if engaged(game, name, n) and game.in_play(n))
    others = [replace(attack, target=each) for each in near if each != attack.target]
    yield from strike_all(context, [attack, *others], values)


_MANEUVERS: Final = {
    "feint": Maneuver("Feint", "feints at", budget.SIMPLE, _feint, test=_feint_test),
    "disarm": Maneuver(
        "Disarm",
        "tries to disarm",
        budget.SIMPLE,
        _disarm,
        shape=lambda game, attack: replace(attack, kind="disarm"),
    ),
    "lock-on": Maneuver(
        "Lock On: hold an attack",
        "locks on to",
        budget.SIMPLE,
        lambda context, a, _: happen.mark(context.game, a.attacker, LOCKED_ON, a.target),
        fits=lambda game, name, _: pace_of(game, name).metres <= SLOW_SEARCH.metres,
        test=None,
    ),
    "suppress": Maneuver(
        "Suppressive Fire (Complex)",
        "lays down fire around",
        budget.COMPLEX,
        lambda context, attack, _: suppress_cover(context, attack),
        fits=lambda game, name, weapon: weapon.ranged and not weapon.thrown,
        test=None,
    ),
    "throw": Maneuver(
        "Throw the weapon",
        "throws something at",
        budget.SIMPLE,
        _throw,
        fits=lambda game, name, weapon: is_carried(weapon) and not weapon.ranged,
    ),
    "sweep": Maneuver(
        "Strike every foe in close combat",
        "strikes all around, beginning with",
        budget.SIMPLE,
        _sweep,
        fits=lambda game, name, weapon: not weapon.ranged and bool(rule(game, name, "sweeps")),
    ),
}


def _described(game: Game, name: str, values: Values) -> Attack:
    """Return a maneuver's attack, with the chosen weapon if that fits, and else one that does."""
    maneuver, armed = _MANEUVERS[values["option"]], weapons(game, name)
    chosen_first = (armed.get(values["weapon"], FIST), *armed.values())
    weapon = next((each for each in chosen_first if maneuver.fits(game, name, each)), FIST)
    weapon = hurled(game, name, weapon) if maneuver.rule is _throw else weapon
    return maneuver.shape(game, described(game, name, values, weapon))


def maneuver_offers(game: Game, name: str) -> Iterator[Offer]:
    yield from _other_offers(game, name)
    if not (targets := [each for each in targets_of(game, name) if each in game.characters]):
        return
    armed, left = weapons(game, name).values(), budget.left(game, name)
    options = {
        key: each.label
        for key, each in _MANEUVERS.items()
        if each.cost <= left and any(each.fits(game, name, weapon) for weapon in armed)
    }

    def odds(knows: Knows, values: Values) -> Preview | None:
        plan = _MANEUVERS[values["option"]].test
        return plan and preview(
            game, plan(game, _described(game, name, values)).chosen(values), knows
        )

    yield Offer(
        "maneuver",
        "Feint, disarm and more",
        name,
        partial(_maneuver, name),
        fields=(
            choice("option", "What", options),
            choice("target", "Whom", targets),
            *weapon_fields(game, name, targets[0], "short" if "throw" in options else "adjacent"),
            *choices(game, Test(name, "attack", ("strength", "combat"))),
        ),
        cite="AS-63",
        says=lambda values: f"{name} {_MANEUVERS[values['option']].verb} {values['target']}",
        preview=odds,
    )


def _maneuver(name: str, context: Context, values: Values) -> Rule[None]:
    maneuver, attack = _MANEUVERS[values["option"]], _described(context.game, name, values)
    yield from budget.spend(context, name, maneuver.cost)
    yield from maneuver.rule(context, attack, values)


def _other_offers(game: Game, name: str) -> Iterator[Offer]:
    if dropped := listed(game, name, DROPPED):
        rule, says = partial(_pick_up, name), f"{name} picks up a weapon"
        yield Offer("pick-up", f"Pick up {dropped[0]}", name, rule, cite="AS-63", says=says)
    is_fooled = any(veils.is_unnoticed(game, foe, name) for foe in foes(game, name))
    if is_fooled and budget.left(game, name) >= budget.COMPLEX:
        rule, says = partial(_search, name), f"{name} searches carefully"
        yield Offer("search", "Search carefully", name, rule, cite="AS-54", says=says)


def _pick_up(name: str, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, name, budget.SIMPLE)
    yield from happen.mark(
        context.game, name, DROPPED, listed(context.game, name, DROPPED)[1:] or None
    )


def _search(name: str, context: Context, values: Values) -> Rule[None]:
    yield from budget.spend(context, name, budget.COMPLEX)
    for foe in foes(context.game, name):
        for power in veils.fooling(context.game, foe, name):
            yield from veils.look(context, [name], foe, power)
