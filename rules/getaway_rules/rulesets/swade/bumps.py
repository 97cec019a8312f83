"""Bumping a party off its card (CH-13)."""

from collections.abc import Iterator
from functools import partial
from typing import Final

from getaway_events.action import Values
from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.marks import wipe, worded
from getaway_rules.steps import Context, Offer, Rule
from getaway_rules.systems.savage_worlds import turns
from getaway_rules.systems.savage_worlds.chases.boarding import break_away

from . import row
from .groups import moving_with

BUMPED_IN: Final = "bumped-in"  # a mark on a party: in whose turn it was Bumped
BUMPED_BY: Final = "bumped-by"  # a mark on a party: who may still send it forward instead
_WHY: Final = "Bumped"


def bump(context: Context, party: str, cards: int = -1, by: str | None = None) -> Rule[None]:
    """Move a party by so many cards, unless it has been Bumped in this turn already.

    `by` is whoever has yet to pick the direction. They are not asked, since it is nearly always
    backward: they get an offer to change it instead.
    """
    game, up = context.game, turns.acting(context.game)
    if not game.in_play(party):
        return
    if up and game.mark(party, BUMPED_IN) == up:
        yield happen.narrate(game, f"{party} has been Bumped once this turn, and stays put", party)
        return
    for each in moving_with(game, party):
        yield from happen.mark(game, each, BUMPED_IN, up)
    yield from happen.mark(game, party, BUMPED_BY, by)
    yield from break_away(context, party, moves_off=True)
    yield from row.move(context, moving_with(game, party), row.place(game, party) + cards, _WHY)


def forget_bumps(context: Context, name: str) -> Rule[None]:
    return wipe(context, (BUMPED_IN, BUMPED_BY))


def redirect_offers(game: Game) -> Iterator[Offer]:
    for party in game.sides:
        if (by := worded(game, party, BUMPED_BY)) and game.in_play(by) and game.in_play(party):
            label, rule = f"Bump {party} forward instead", partial(_redirect, party)
            says = f"{by} sends {party} forward instead"
            yield Offer("bump-forward", label, by, rule, key=party, cite="CH-13", says=says)


def _redirect(party: str, context: Context, values: Values) -> Rule[None]:
    yield from happen.mark(context.game, party, BUMPED_BY, None)
    yield from row.move(context, [party], row.place(context.game, party) + 2, _WHY)
