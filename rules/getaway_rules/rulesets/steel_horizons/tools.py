"""The GM's tools that place parties, and put them out of the scene."""

from functools import lru_cache

from getaway_events.action import Values
from getaway_events.cast import Side
from getaway_events.wire.offers import Edit
from getaway_projections.game import WON, Game
from getaway_projections.journal.telling import RULING
from getaway_rules import happen
from getaway_rules.fields import choice, number
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.systems.savage_worlds.chases.endings import ESCAPED, require_fit
from getaway_rules.systems.savage_worlds.lead_tool import chosen_move, lead_tool
from getaway_rules.systems.savage_worlds.parties import is_race
from getaway_rules.systems.savage_worlds.tools import tool
from getaway_rules.tools.fates import fate_tool

from . import ranges
from .escapes import note_head_start


def tools(game: Game) -> tuple[Offer, ...]:
    if game.scene.outcome or not game.sides:
        return ()
    return _tools(tuple(game.sides.items()), ranges.goal(game) if is_race(game) else None)


@lru_cache(maxsize=1024)
def _tools(sides: tuple[tuple[str, Side], ...], goal: int | None) -> tuple[Offer, ...]:
    """Return the tools for these parties, in a race to `goal` tokens or else in a chase."""
    parties = [name for name, _ in sides]
    if goal is not None:
        fields = choice("target", "Who", parties), number("tokens", "Tokens", 0, 0, goal)
        edits = [Edit("place", "tokens")]
        tokens = tool("set-tokens", "Set Race Tokens", _set_tokens, *fields, edits=edits)
        return tokens, fate_tool(parties, ("out", WON), _bring_back)
    fate = fate_tool(parties, ("out", ESCAPED, "caught"), _bring_back)
    return *lead_tool(sides, _set_lead), fate


def _set_tokens(context: Context, values: Values) -> Rule[None]:
    return ranges.move(context, values["target"], values["tokens"], RULING)


def _set_lead(context: Context, values: Values) -> Rule[None]:
    mover, place = chosen_move(game := context.game, values)
    yield from happen.lead(game, values["quarry"], values["pursuer"], values["lead"], RULING)
    yield from ranges.move(context, mover, place)


def _bring_back(context: Context, party: str) -> Rule[None]:
    require_fit(context.game, party)
    yield from happen.fate(context.game, party, None, RULING)
    if not is_race(context.game):  # without a new head start, it would escape again at once
        yield from note_head_start(context, party)
