"""When a quarry has got away by distance (SH-14, SH-15)."""

from typing import Final

from getaway_projections.game import Game
from getaway_rules import happen
from getaway_rules.marks import counted, listed, marked
from getaway_rules.memo import per_cast
from getaway_rules.steps import Context, Rule
from getaway_rules.systems.savage_worlds.bands import EXTREME
from getaway_rules.systems.savage_worlds.chases.endings import ESCAPED
from getaway_rules.systems.savage_worlds.conditions import status
from getaway_rules.systems.savage_worlds.parties import boarders, mover, running

from .ranges import place
from .switches import switches

HEAD_START: Final = "head-start"  # a mark: it began at extreme, so it must gain one more band
OWED: Final = "owed"  # a mark: a pursuer for each turn that must end before the quarry is safe
_SINCE: Final = "clear-since"


@per_cast
def lead_of(game: Game, quarry: str) -> int | None:
    """Return a quarry's lead in bands on the nearest pursuer, or None if none is left."""
    places = game.scene.places
    theirs = [places[pursuer] for pursuer in running(game, "pursuer") if pursuer in places]
    return min((abs(place(game, quarry) - there) for there in theirs), default=None)


def note_head_start(context: Context, quarry: str) -> Rule[None]:
    far = (lead_of(context.game, quarry) or 0) >= EXTREME
    yield from happen.mark(context.game, quarry, HEAD_START, far or None)


def judge_escape(context: Context, quarry: str) -> Rule[None]:
    game = context.game
    if not game.scene.started:
        yield from note_head_start(context, quarry)
        return
    lead = lead_of(game, quarry)
    if lead is not None and lead < EXTREME:
        yield from happen.mark(game, quarry, HEAD_START, None)
    needed = EXTREME + bool(game.mark(quarry, HEAD_START))
    if (lead is not None and lead < needed) or boarders(game, quarry):
        yield from happen.mark(game, quarry, _SINCE, None)
    elif switches(game).escape == "at-once" or (yield from _pursuers_had_a_turn(context, quarry)):
        yield from happen.mark(context.game, quarry, _SINCE, None)
        yield from happen.fate(game, quarry, ESCAPED)


def _pursuers_had_a_turn(context: Context, quarry: str) -> Rule[bool]:
    game, pursuers = context.game, running(context.game, "pursuer")
    if pursuers and game.mark(quarry, _SINCE) is None:
        under_way = [party for party in pursuers if status(game, mover(game, party)) == "acting"]
        yield from happen.mark(game, quarry, _SINCE, game.initiative.round)
        yield from happen.mark(game, quarry, OWED, (*pursuers, *under_way))
        yield happen.narrate(game, f"{quarry} is almost away: each pursuer has one turn to close")
        return False
    # Stop waiting after the next round, so that a pursuer cannot stall by staying on Hold.
    overdue = game.initiative.round > counted(game, quarry, _SINCE) + 1
    return overdue or not set(listed(game, quarry, OWED)).intersection(pursuers)


def count_turn(context: Context, pursuer: str) -> Rule[None]:
    for quarry in marked(context.game, OWED):
        if pursuer in (owed := list(listed(context.game, quarry, OWED))):
            owed.remove(pursuer)
            yield from happen.mark(context.game, quarry, OWED, tuple(owed))
