"""Asks the user of a reactive power whether to activate it (AS-48)."""

from contextlib import suppress
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_events.wire.offers import Preview
from getaway_projections.game import Game, GoneError
from getaway_rules.fields import advanced, choice
from getaway_rules.steps import Ask, Context, Knows, Offer, Rule, ask

from ..abilities import own_power, profile
from ..catalogue.power import Power, Trigger
from . import switches
from .healing import points_to_heal
from .wording import spell_price

_PROMPTS: Final[dict[Trigger, str]] = {
    "initiative": "before initiative",
    "hit": "against the hit",
    "ally-hit": "to take the hit for a friend",
    "damage": "against the damage",
    "soaked": "against more of the same",
    "wounded": "against those nearby",
    "put-down": "to get back up",
}


class Reaction(Offer, frozen=True, kw_only=True):
    """The offer of a reactive power, with what it answers, for the autopilot to weigh."""

    trigger: Trigger


def _ready(game: Game, name: str, trigger: Trigger, when: tuple[str, ...]) -> dict[str, Power]:
    def is_ready(power: Power) -> bool:
        switch = switches.switch_of(game, name, power)
        return (switch is None or switch.when != when) and bool(times_for(game, name, power))

    powers = profile(game, name).own.powers.values()
    return {p.name: p for p in powers if trigger in p.answers and is_ready(p)}


def times_for(game: Game, name: str, power: Power) -> int:
    """Return how many times over it is of use to pay for a power that works on its user."""
    most = switches.most_times(game, name, power)
    return min(most, points_to_heal(game, name)) if power.heals else most


def _options(name: str, trigger: Trigger, when: tuple[str, ...], game: Game) -> list[Offer]:
    def price(power: Power) -> str:
        return spell_price(power, switches.price(game, name, power) * times_for(game, name, power))

    def explained(knows: Knows, values: Values) -> Preview:
        return Preview(roll=price(power := ready[values["power"]]), caveat=power.text)

    if not (ready := _ready(game, name, trigger, when)):
        return []
    which = choice("power", "Power", list(ready))
    activate = Reaction(
        "activate",
        f"Activate {' or '.join(ready)}, {_PROMPTS[trigger]}",
        name,
        fields=(which if len(ready) > 1 else advanced(which),),
        usual=trigger != "ally-hit",
        cite="AS-52" if trigger == "initiative" else "AS-48",
        says=lambda values: f"{name} activates {values['power']}",
        secret=not game.is_open(name),
        preview=explained,
        trigger=trigger,
    )
    return [activate, Offer("decline", "Not now", name, passes=True, usual=not activate.usual)]


def react(
    context: Context, name: str, trigger: Trigger, when: tuple[str, ...] = ()
) -> Rule[tuple[Power, int] | None]:
    """Ask, if somebody has a power for this moment. Return the power, and how often it was paid.

    A power that lasts is switched on, for the facts in `when`. The caller applies any other.
    """
    game = context.game
    if name not in game.characters or not _ready(game, name, trigger, when):
        return None
    options, prompt = partial(_options, name, trigger, when), "to use a power or not"
    with suppress(GoneError):
        answer = yield from ask(Ask(name, trigger, prompt, options, not game.is_open(name)))
        if answer.action == "activate":
            power = own_power(context.game, name, answer.values["power"])
            times = times_for(context.game, name, power)
            yield from switches.pay(context, name, power, times)
            if power.lasts != "instant":
                yield from switches.switch_on(context, name, power, times, when)
            return power, times
    return None
