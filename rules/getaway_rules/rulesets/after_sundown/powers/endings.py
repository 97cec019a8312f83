"""Ending one's own power (AS-48), and cancelling a sorcery with salt, sand or seeds (AS-50)."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from getaway_events.action import Values
from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.fields import choice
from getaway_rules.marks import listed
from getaway_rules.steps import Context, Offer, Rule

from ..abilities import AFFLICTION, SWITCH, profile
from ..catalogue.power import Power
from ..choices import with_test
from ..dice import roll, verdict
from ..paces import pace_penalty
from ..pools import Test, dice_in
from ..round import budget
from ..round.fray import can_act, takes_part
from . import points, switches
from .uses import has_turns, is_chase

_COUNTERS: Final = {"astral": "Salt", "infernal": "Sand", "orphic": "Seeds"}
_THROWING: Final = (("agility", "athletics"), ("intuition", "rigging"))


def ending_offers(game: Game, name: str) -> Iterator[Offer]:
    """Yield the offer to end a power that has a drawback, or that would outlast the scene."""

    def can_end(power: Power) -> bool:
        if not power.protean:
            return power.lasts == "until-ended" or bool(power.conceals)
        has_time = not has_turns(game) or budget.left(game, name) >= budget.COMPLEX
        return has_time and points.left(game, name) > 0

    on_turn = not has_turns(game) or is_chase(game) or name in game.initiative.having("acting")
    powers = {power.name: power for power in profile(game, name).active if can_end(power)}
    if powers and on_turn and can_act(game, name):
        price = ": a Complex Action and 1 Power Point"
        labels = {key: key + price * power.protean for key, power in powers.items()}
        yield Offer(
            "end-power",
            "End a power",
            name,
            partial(_end, name),
            fields=(choice("power", "Power", labels),),
            cite="AS-48",
            says=lambda values: f"{name} ends {values['power']}",
            secret=not game.is_open(name),
        )


def _end(name: str, context: Context, values: Values) -> Rule[None]:
    known = profile(context.game, name)
    ended = [known.own.powers[values["power"]]]
    if ended[0].protean:
        ended = [power for power in known.active if power.protean]
        yield from budget.spend(context, name, budget.COMPLEX * has_turns(context.game))
        yield from points.change(context, name, -1, "back to normal")
    for power in ended:
        yield from switches.switch_off(context, name, power.name)


def _sorceries(game: Game) -> dict[str, tuple[str, Effect, Power]]:
    """Return each rolled sorcery in the fight with its bearer, by a label."""
    return {
        f"{_COUNTERS[power.source]} against {power.name} on {bearer}": (bearer, effect, power)
        for bearer, who in game.characters.items()
        if who.effects and takes_part(game, bearer)
        for kind in (SWITCH, AFFLICTION)
        for effect, power in switches.borne_powers(game, bearer, kind)
        if power.source and switches.stored_hits(game, bearer, power.name)
    }


def counter_offers(game: Game, name: str) -> Iterator[Offer]:
    if sorceries := _sorceries(game):
        tests = (Test(name, "throw", traits, (pace_penalty(game, name),)) for traits in _THROWING)
        test = max(tests, key=partial(dice_in, game))
        offer = Offer(
            "counter",
            "Throw salt, sand or seeds",
            name,
            partial(_counter, test),
            fields=(choice("sorcery", "What", list(sorceries)),),
            cite="AS-50",
            says=lambda values: (
                f"{name} throws {values['sorcery'][0].lower()}{values['sorcery'][1:]}"
            ),
        )
        yield with_test(game, test, offer)


def _counter(test: Test, context: Context, values: Values) -> Rule[None]:
    bearer, effect, power = _sorceries(context.game)[values["sorcery"]]
    yield from budget.spend(context, test.name, budget.SIMPLE)
    hits = yield from roll(context, test.chosen(values))
    left = max(0, switches.stored_hits(context.game, bearer, power.name) - hits)
    result = "of no use" if not hits else "weakens it" if left else "cancels it"
    yield verdict(context.game, test, result, hits > 0)
    yield from happen.mark(context.game, bearer, switches.hits_mark(power.name), left or None)
    if not left:
        yield from lifetime.remove(context.game, bearer, lambda each: each.name == power.name)
        if context.game.has(user := effect.source or bearer):
            lost = (*listed(context.game, user, switches.LOST), power.name)
            yield from happen.mark(context.game, user, switches.LOST, lost)
    elif hits and power.scales and effect in context.game.character(bearer).effects:
        yield from lifetime.remove(context.game, bearer, lambda each: each == effect)
        weaker = replace(effect, amount=left, text=switches.spell_affliction(power, left))
        yield lifetime.give(context.game, bearer, weaker)
