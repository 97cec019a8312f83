"""A fight as a kind of scene: who is still in it, and how it ends (SW-35, SW-38)."""

from functools import partial
from typing import Final

from getaway_events.event import EVERYONE
from getaway_events.scene import Track, TrackLaid
from getaway_projections.game import INCAPACITATED, Game
from getaway_rules import happen
from getaway_rules.marks import counted
from getaway_rules.ruleset import SceneKind
from getaway_rules.steps import Context, Rule

from .. import conditions, offers, turns
from ..bands import BANDS, EXTREME
from ..harm.crashes import WRECKED
from ..harm.dying import bleeding
from ..light import set_light
from . import ambush, moves
from .places import (
    FightSettings,
    arrive,
    fighters,
    get_out,
    place,
    place_everybody,
    settings,
    show_leads,
)

_WINS: Final = {"quarry": "quarry-wins", "pursuer": "pursuers-win"}
_BROKEN_OFF: Final = "broken-off"
# A mark on the scene: the gap at which the sides began, for as long as it is extreme or more.
_OPENING_GAP: Final = "opening-gap"


def _set_up(context: Context) -> Rule[None]:
    yield TrackLaid(Track("fight", BANDS), audience=EVERYONE)
    yield from conditions.clear_for_new_scene(context)
    yield from set_light(context, settings(context.game).light)


def fate_by_harm(game: Game, party: str) -> str | None:
    if party in game.vehicles:
        return WRECKED if game.vehicles[party].wrecked else None
    return INCAPACITATED if conditions.has(game, party, INCAPACITATED) else None


def _judge_harm(context: Context) -> Rule[None]:
    """Put out those who have fallen, and bring back those whom the GM has mended.

    A wreck's crew climb out of it, since the fight goes on for them.
    """
    for vehicle in context.game.parties():
        if vehicle in context.game.vehicles and context.game.vehicles[vehicle].wrecked:
            for name in context.game.members(vehicle):
                yield from get_out(context, name)
    game = context.game
    for party in game.parties():
        if game.scene.fates.get(party) in (None, WRECKED, INCAPACITATED):
            yield from happen.fate(game, party, fate_by_harm(game, party))


def _least_gap(game: Game) -> int | None:
    """Return the bands between the nearest two foes, or None if a side has nobody left."""
    quarry, pursuers = ({place(game, name) for name in fighters(game, side)} for side in _WINS)
    return min((abs(here - there) for here in quarry for there in pursuers), default=None)


def _judge(context: Context) -> Rule[None]:
    yield from place_everybody(context)
    yield from _judge_harm(context)
    yield from show_leads(context)
    game, least = context.game, _least_gap(context.game) or 0
    if least < EXTREME or not game.scene.started:
        yield from happen.mark(game, "", _OPENING_GAP, least if least >= EXTREME else None)


def _outcome(game: Game) -> str | None:
    """Return the outcome. Sides that began at extreme range have to get farther apart to part."""
    if bleeding(game):
        return None
    if (least := _least_gap(game)) is not None:
        return _BROKEN_OFF if least >= max(EXTREME, counted(game, "", _OPENING_GAP) + 1) else None
    return next((win for side, win in _WINS.items() if fighters(game, side)), _BROKEN_OFF)


def _advance(context: Context) -> Rule[None]:
    if ambush.is_due(context.game):
        return ambush.spring(context)
    return turns.advance(context, ends_rounds=not ambush.is_under_way(context.game))


FIGHT: Final = SceneKind(
    label="Fight",
    settings=FightSettings,
    outcomes=(*_WINS.values(), _BROKEN_OFF, "called-off"),
    offers=partial(offers.offers, offers.OwnOffers(lambda _: (), moves.offers)),
    outcome=_outcome,
    set_up=_set_up,
    judge=_judge,
    advance=_advance,
    leads=BANDS,
    arrive=arrive,
)
