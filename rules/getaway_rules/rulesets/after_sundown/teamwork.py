"""Teamwork: a helper's hits become dice for somebody else's test (AS-5)."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_events.effects import Effect
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.effects import lifetime
from getaway_rules.effects.vocabulary import ACTION
from getaway_rules.steps import Context, Offer, Rule

from .choices import with_test
from .conditions import is_pinned
from .dice import roll, verdict
from .pools import Test
from .traits import ATTRIBUTES, SKILLS

_ASSISTED: Final = "assisted"  # a mark: this passenger has assisted in this round or leg
_HELP: Final = "help"  # the sort of the effect that lends the dice


def lend_dice(context: Context, test: Test, lead: str) -> Rule[None]:
    if hits := (yield from roll(context, test)):
        name = f"{test.name}'s help"
        lent = Effect(
            name=name, amount=hits, rolls=(ACTION,), of=(_HELP,), uses="once", ends="scene"
        )
        yield lifetime.give(context.game, lead, lent)
    if not hits or not context.game.is_open(lead):
        yield verdict(
            context.game, test, f"of {'some' if hits else 'no'} use to {lead}", bool(hits)
        )


def helpers(game: Game, party: str) -> list[str]:
    """Return the passengers who can still assist the driver."""
    if party not in game.vehicles or (driver := game.driver(party)) is None:
        return []
    side = game.character(driver).side
    return [
        name
        for name in game.members(party)[1:]
        if game.character(name).side == side
        and not is_pinned(game, name)
        and not game.mark(name, _ASSISTED)
    ]


def assist_offers(game: Game, party: str, traits: tuple[str, ...]) -> Iterator[Offer]:
    for name in helpers(game, party):
        driver, test = str(game.driver(party)), Test(name, "help", traits)
        rule, says = partial(assist, test, driver), f"{name} assists {driver}"
        offer = Offer("assist", f"Assist {driver}", name, rule, usual=True, cite="AS-5", says=says)
        yield with_test(game, test, offer, ATTRIBUTES, SKILLS)


def assist(test: Test, driver: str, context: Context, values: Values) -> Rule[None]:
    yield from happen.mark(context.game, test.name, _ASSISTED, True)
    yield from lend_dice(context, test.chosen(values), driver)


def end_help(context: Context, names: list[str]) -> Rule[None]:
    """Remove unused help from these characters, and let them assist again."""
    for name in names:
        yield from happen.mark(context.game, name, _ASSISTED, None)
        yield from lifetime.remove(context.game, name, lambda effect: _HELP in effect.of)
