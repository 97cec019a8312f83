"""The GM's tools that place people in a fight, engage them, and grant the Drop."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from getaway_events.action import Values
from getaway_events.cast import Side
from getaway_projections.game import Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.fields import choice, flag
from getaway_rules.steps import Context, Offer, RefusedError, Rule
from getaway_rules.tools.fates import fate_tool

from ..attacks import drop
from ..engagement import can_engage, disengage, engage
from ..lead_tool import chosen_move, lead_tool
from ..setting import is_fight
from ..tools import tool
from .moves import SURRENDERED
from .places import get_out, place
from .scene import fate_by_harm

_ON: Final = flag("on", "They are engaged", default=True)


def placing_tools(game: Game) -> tuple[Offer, ...]:
    """Return the tools that a fight has in place of those of the ruleset's chase."""
    return () if game.scene.outcome else _placing_tools(tuple(game.sides.items()))


@lru_cache(maxsize=1024)
def _placing_tools(sides: tuple[tuple[str, Side], ...]) -> tuple[Offer, ...]:
    if not sides:
        return ()
    fate = fate_tool([name for name, _ in sides], ("out", SURRENDERED, "escaped"), _bring_back)
    return *lead_tool(sides, _set_lead), fate


def _set_lead(context: Context, values: Values) -> Rule[None]:
    mover, new_place = chosen_move(context.game, values)
    yield from happen.move(context.game, mover, new_place, RULING)


def _bring_back(context: Context, party: str) -> Rule[None]:
    if cause := fate_by_harm(context.game, party):
        raise RefusedError(f"{party} is {cause}. Set its Wounds to bring it back.")
    return happen.fate(context.game, party, None, RULING)


def melee_tools(game: Game) -> Iterator[Offer]:
    """Yield the tools for two people, which a chase has too."""
    people = tuple([name for name in game.characters if not game.hidden(name)])
    if len(people) > 1 and not game.scene.outcome:
        yield from _melee_tools(people)


@lru_cache(maxsize=1024)
def _melee_tools(people: tuple[str, ...]) -> tuple[Offer, ...]:
    who = choice("target", "Who", people)
    foe, victim = (
        choice("foe", "With", people, people[-1]),
        choice("victim", "On", people, people[-1]),
    )
    return (
        tool("set-engaged", "Engage two foes, or part them", _set_engaged, who, foe, _ON),
        tool("grant-drop", "Grant the Drop", _grant_drop, who, victim),
    )


def _set_engaged(context: Context, values: Values) -> Rule[None]:
    """In a fight, whoever is engaged is moved to their foe, so that it takes one command."""
    game, name, foe = context.game, values["target"], values["foe"]
    if not values["on"]:
        yield from disengage(game, name, [foe], RULING)
        return
    if is_fight(game) and place(game, name) != place(game, foe):
        yield from get_out(context, name)
        yield from happen.move(context.game, name, place(game, foe), RULING)
    if not can_engage(context.game, name, foe):
        raise RefusedError(
            "Only two foes who are both in play can be engaged, and in a chase only aboard one"
            " vehicle or on foot at one place.",
            "foe",
        )
    yield from engage(context.game, name, foe, RULING)


def _grant_drop(context: Context, values: Values) -> Rule[None]:
    if values["target"] == values["victim"]:
        raise RefusedError("Pick somebody else as the victim.", "victim")
    return drop.grant(context, values["target"], values["victim"], RULING)
