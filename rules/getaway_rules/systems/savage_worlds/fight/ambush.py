"""The first round of a fight in which one side lies in ambush (SW-37)."""

from contextlib import suppress

from getaway_events.event import EVERYONE
from getaway_events.scene import RoundBegan
from getaway_projections.game import Game, GoneError
from getaway_rules import happen
from getaway_rules.steps import Context, Rule

from .. import cards, conditions, turns
from ..abilities import rule
from ..checks import trait_check
from ..groups.group_rolls import attempt_for_all, by_group
from .places import fighters, opposite, settings


def is_due(game: Game) -> bool:
    return not game.initiative.round and settings(game).ambush is not None


def is_under_way(game: Game) -> bool:
    """Return whether the first round still waits for somebody who began it on Hold.

    It would otherwise end at once if nobody has noticed, and the ambush would gain nothing.
    """
    if game.initiative.round != 1 or settings(game).ambush is None:
        return False
    return turns.is_round_over(game) and bool(game.initiative.having("holding"))


def spring(context: Context) -> Rule[None]:
    """Roll Notice for each victim, and begin the first round without those who fail."""
    side = str(settings(context.game).ambush)
    holding, surprised = fighters(context.game, side), []
    for name, *mates in by_group(context.game, fighters(context.game, opposite(side))):
        with suppress(GoneError):  # the GM can take one victim away, and the others still roll
            check = trait_check(context.game, name, "notice", "ambush")
            result = yield from attempt_for_all(context, check, mates, "roll to notice the ambush")
            if not result.success:
                surprised += [name, *mates]
            elif result.raises and rule(context.game, name, "forewarned"):
                holding += [name, *mates]
    yield RoundBegan(1, audience=EVERYONE)
    for name in filter(context.game.in_play, surprised):
        yield from turns.sit_out(context, name)
        yield happen.narrate(context.game, f"{name} is surprised, and has no card", name)
    yield from cards.deal(
        context, [n for n in turns.turn_takers(context.game) if n not in surprised]
    )
    for name in holding:
        if name in context.game.initiative.slots and conditions.can_act(context.game, name):
            yield happen.turn(name, "holding")
            yield happen.narrate(context.game, f"{name} starts on Hold", name)
    yield from cards.deal_spare_cards(context)
