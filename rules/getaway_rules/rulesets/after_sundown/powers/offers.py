"""The offers to activate a power, to end one, and to counter a sorcery."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Answered, Values
from getaway_events.wire.offers import Field, Preview
from getaway_projections.game import Game
from getaway_rules.fields import advanced, choice, number
from getaway_rules.steps import Context, Knows, Offer, Rule

from ..abilities import profile
from ..catalogue.power import Power
from ..choices import choices
from ..conditions import unhidden
from ..gear import RANGES
from ..pools import Test, preview
from ..round.attacks import range_field, usual_range
from ..round.plans import attack_test
from ..settings import HIDE_AND_SEEK
from . import switches
from .activation import activate
from .endings import ending_offers
from .reactions import times_for
from .uses import Use, attacks_of, has_turns, is_chase, reachable, usable, use_of
from .wording import spell_price

SHORTCUT: Final = "use-power"
_ACTIONS: Final = ("", ", a Simple Action", ", a Complex Action")


def power_offers(game: Game) -> Iterator[Offer]:
    """Yield the offers of all who have powers. None of them passes, so nobody waits for one."""
    for name in unhidden(game):
        if not profile(game, name).own.powers or game.party_of(name) in game.scene.fates:
            continue
        if powers := usable(game, name):
            yield _offer(game, name, powers)
        for power in powers.values() if len(powers) > 1 else ():
            if matters(game, name, power):
                yield replace(
                    _offer(game, name, {power.name: power}), action=SHORTCUT, key=power.name
                )
        yield from ending_offers(game, name)


def matters(game: Game, name: str, power: Power) -> bool:
    """Return whether this is an occasion for which a power has a button of its own."""
    if game.scene.kind == HIDE_AND_SEEK and "hiding" in power.matters:
        return game.character(name).side == "quarry"
    if is_chase(game) and "chase" in power.matters and name not in game.rides:
        effects = profile(game, name).own.on_request.get(power.name, ())
        escapes = bool(power.conceals) and game.character(name).side == "quarry"
        return escapes or power.sprint > 0 or any(effect.kind == "speed" for effect in effects)
    in_a_fight = has_turns(game) and not is_chase(game)
    return "hurt" in power.matters or (in_a_fight and "fight" in power.matters)


def _price(game: Game, use: Use) -> str:
    return spell_price(use.power, use.cost(game)) + _ACTIONS[use.actions]


def _fields(game: Game, name: str, powers: dict[str, Power]) -> Iterator[Field]:
    """Yield the fields that some of these powers need. With one power, they start at its best."""
    (first, *others), listed = powers.values(), powers.values()
    yield choice("power", "Power", list(powers))
    aimed = [power for power in listed if power.target != "self"]
    targets = [each for power in aimed for each in reachable(game, name, power)]
    yield choice("target", "On", list(dict.fromkeys([*targets, name])))
    if repeated := [power for power in listed if power.repeats]:
        most = max(switches.most_times(game, name, power) for power in repeated)
        usual = times_for(game, name, first) if first.target == "self" and not others else 1
        yield number("points", "Power Points, where more do more", usual, 1, most)
    if strikes := [power.attack for power in listed if power.attack and power.attack.ranged]:
        farthest = max(strikes, key=lambda strike: RANGES.index(strike.reaches_to))
        foe = reachable(game, name, next(power for power in listed if power.attack))[0]
        apart = "short" if is_chase(game) else usual_range(game, name, foe, farthest)
        yield range_field(farthest.reaches_to, apart)
    if skills := tuple(dict.fromkeys(skill for power in listed for _, skill in power.pools)):
        test = Test(name, "power", ("willpower", skills[0]))
        yield from (field for field in choices(game, test, (), skills) if field.name != "skill")


def _offer(game: Game, name: str, powers: dict[str, Power]) -> Offer:
    def says(values: Values) -> str:
        use = use_of(game, name, values)
        if game.scene.kind == HIDE_AND_SEEK and use.power.conceals and not game.is_open(name):
            return f"{name} calls on a power"
        on = f" on {', '.join(use.targets)}" if use.power.target != "self" else ""
        return f"{name} activates {use.power.name}{on}"

    def is_secret(values: Values) -> bool:
        """A masked user's power shows only if it is rolled or aimed."""
        power = powers[values["power"]]
        return not game.is_open(name) and not power.pools and power.target == "self"

    def odds(knows: Knows, values: Values) -> Preview:
        use = use_of(game, name, values)
        attacks = attacks_of(game, use, values)
        test = attack_test(game, attacks[0]).chosen(values) if attacks else use.test
        if test is None:
            return Preview(roll=_price(game, use), caveat=use.power.text or "The GM plays it.")
        shown = preview(game, test, knows)
        odds = shown.odds if attacks else None  # one hit is seldom all that a power needs
        roll = shown.roll if attacks else shown.roll.partition(" against ")[0]
        return replace(
            shown, roll=f"{roll}, for {_price(game, use)}", odds=odds, caveat=use.power.text
        )

    fields, (only, *others) = tuple(_fields(game, name, powers)), powers.values()
    one_tap = not others and only.target == "self"
    return Offer(
        "activate",
        "Activate a power" if others else f"Activate {only.name}",
        name,
        partial(activate, name),
        fields=tuple(map(advanced, fields)) if one_tap else fields,
        cite="AS-48",
        says=says,
        secret=is_secret,
        preview=odds,
    )


def with_powers(name: str, options: Callable[[Game], list[Offer]], game: Game) -> list[Offer]:
    """Return a chase's answers, and beside them the powers that could change its result."""
    answers = options(game)
    if not answers or not profile(game, name).own.powers or not is_chase(game):
        return answers
    powers = {key: power for key, power in usable(game, name).items() if matters(game, name, power)}
    return [*answers, _offer(game, name, powers)] if powers else answers


def play_if_activation(context: Context, answer: Answered) -> Rule[bool]:
    """Play an answer that `with_powers` added, and return whether it was one."""
    if answer.action == "activate" and answer.actor:
        yield from activate(answer.actor, context, answer.values)
    return answer.action == "activate"
