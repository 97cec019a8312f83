"""A Wild Card who goes down: the Vigor roll, Bleeding Out and death (SW-30, SW-31)."""

from typing import Final

from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule

from .. import conditions
from ..abilities import rule
from ..checks import Plan, trait_check
from ..conditions import BLEEDING, DEAD
from ..rolls import Result, attempt
from .injuries import injure, roll_d6

_GONE: Final = ("escaped", "out")  # the fates of a party whose bleeding is left to the table


@per_cast
def bleeding(game: Game) -> list[str]:
    """Return those in the scene who are Bleeding Out."""
    return [
        name
        for name, who in game.characters.items()
        if BLEEDING in who.conditions
        and not game.hidden(name)
        and game.scene.fates.get(game.party_of(name)) not in _GONE
    ]


def _roll_vigor(context: Context, name: str, what: str) -> Rule[Result]:
    return attempt(context, Plan(trait_check(context.game, name, "vigor", "bleeding-out")), what)


def go_down(context: Context, name: str) -> Rule[None]:
    """Roll for a Wild Card whom Wounds have just Incapacitated."""
    result = yield from _roll_vigor(context, name, "roll to survive")
    if result.critical:
        yield from die(context, name)
    elif result.success:
        yield from injure(context, name, "for a day" if result.raises else "until healed")
    else:
        yield from injure(context, name, "permanent")
        if bloodless := rule(context.game, name, "never-bleeds"):
            yield happen.confide(context.game, f"{name} does not bleed, for {bloodless.name}", name)
        else:
            yield from conditions.gain(context, name, BLEEDING)


def bleed(context: Context, name: str) -> Rule[None]:
    """Play the turn of somebody who is Bleeding Out."""
    result = yield from _roll_vigor(context, name, "roll against Bleeding Out")
    if not result.success:
        yield from die(context, name)
    elif result.raises:
        yield from conditions.lose(context, name, BLEEDING)


def die(context: Context, name: str) -> Rule[None]:
    """Kill somebody, unless they are Harder to Kill and roll an even number."""
    if edge := rule(context.game, name, "cheat-death"):
        face = yield from roll_d6(context, name, 1, edge.name)
        if face % 2 == 0:
            yield happen.narrate(context.game, f"{name} somehow survives", name)
            yield from conditions.lose(context, name, BLEEDING)
            return
    yield from conditions.gain(context, name, DEAD)
