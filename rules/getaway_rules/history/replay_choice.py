"""Plays recorded choices again in another position, with the dice that they had."""

from collections.abc import Collection
from typing import Final, TypeGuard

from getaway_events.action import Chosen, Closed, Declared
from getaway_events.event import GM_ONLY, GameEvent
from getaway_events.scene import Narrated
from getaway_projections.game import Game
from getaway_projections.position import Position
from getaway_rules.engine.action_runner import DICE
from getaway_rules.engine.engine import Engine
from getaway_rules.engine.offers import CANCEL
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.turn_loop import FLOW
from getaway_rules.history.rebase import rebase
from getaway_rules.steps import RefusedError

# The action name under which the GM is told that something could not be played again.
LAPSED: Final = "lapsed"


def wrap_as_tool(action: str, *events: GameEvent) -> list[GameEvent]:
    """Wrap events in a tool's `Declared` and `Closed`, to keep them out of any open action."""
    declared = Declared(actor=None, action=action, tool=True, audience=GM_ONLY)
    return [declared, *events, Closed(audience=GM_ONLY)]


def note_for_gm(text: str) -> list[GameEvent]:
    """Return events that tell the GM what could not be played again as it was."""
    return wrap_as_tool(LAPSED, Narrated(text, audience=GM_ONLY))


def is_choice(event: GameEvent) -> TypeGuard[Chosen]:
    """Return whether an event is somebody's choice that can be replayed, not a rule's result."""
    if isinstance(event, Declared) and event.tool:
        return event.action not in (CANCEL.action, LAPSED)
    return isinstance(event, Chosen) and event != FLOW


def replay_choice(
    position: Position,
    chosen: Chosen,
    made_in: Game,
    randomness: Randomness,
    real_dice: Collection[str] = (),
) -> list[GameEvent]:
    """Make a choice again that was `made_in` another game, or raise `RefusedError`."""
    engine = Engine(position)
    tool = isinstance(chosen, Declared) and chosen.tool
    # Typed dice are taken from `randomness` like any others, so each is used once and in order.
    values = {} if chosen.action == DICE else chosen.values
    for offer in engine.tools if tool else engine.plays:
        if (offer.actor, offer.action, offer.key) == (chosen.actor, chosen.action, chosen.key):
            if offer.present:
                was, now = (offer.present(game, values) for game in (made_in, position.game))
                values = rebase(values, was, now)
            take = engine.use if tool else engine.play
            return take(offer, values, randomness, words=chosen.words, real_dice=real_dice)
    action = chosen.action.replace("-", " ")
    raise RefusedError(f"{chosen.actor or 'The GM'} no longer has the choice: {action}.")


def pass_once(
    position: Position, randomness: Randomness, real_dice: Collection[str] = ()
) -> list[GameEvent]:
    """Take the offer that passes, which is the one that does least, and return its events."""
    engine = Engine(position)
    least = next(offer for offer in engine.plays if offer.passes)
    return engine.play(least, {}, randomness, real_dice=real_dice)
