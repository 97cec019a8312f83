"""Plays recorded choices again in another position, with the dice that they had."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable
from typing import Final, TypeGuard

from getaway_events.action import Chosen, Closed, Declared, Drawn, Thrown
from getaway_events.event import GM_ONLY, GameEvent
from getaway_projections.position import Position
from getaway_rules.engine.action_runner import DICE
from getaway_rules.engine.engine import Engine
from getaway_rules.engine.offers import CANCEL
from getaway_rules.engine.randomness import Randomness
from getaway_rules.engine.turn_loop import FLOW
from getaway_rules.steps import Draw, RefusedError, Throw

# The action name under which the GM is told that something could not be played again.
LAPSED: Final = "lapsed"


class RecordedDice:
    """Gives each actor the dice and cards that they had, and asks `otherwise` for any others."""

    def __init__(self, events: Iterable[GameEvent], otherwise: Randomness) -> None:
        self._otherwise = otherwise
        self._thrown = defaultdict[object, list[Thrown]](list)
        self._lots = defaultdict[str | None, deque[str]](deque)
        for event in events:
            if isinstance(event, Thrown):
                self._thrown[event.actor, event.purpose].append(event)
            elif isinstance(event, Drawn):
                self._lots[event.actor].append(event.lot)

    def throw(self, throw: Throw) -> tuple[int, ...]:
        """Return the faces of the first unused throw that has these dice, dropping any extra."""
        unused = self._thrown[throw.actor, throw.purpose]
        for thrown in unused:
            if Counter(throw.sides) <= Counter(thrown.sides):
                unused.remove(thrown)
                dice = [*zip(thrown.sides, thrown.faces, strict=True)]
                faces = {n: iter([face for sides, face in dice if sides == n]) for n in throw.sides}
                return tuple(next(faces[sides]) for sides in throw.sides)
        return self._otherwise.throw(throw)

    def draw(self, draw: Draw) -> str:
        lots = self._lots[draw.actor]
        return lots.popleft() if lots and lots[0] in draw.lots else self._otherwise.draw(draw)


def has_random_events(events: Iterable[GameEvent]) -> bool:
    return any(isinstance(event, Thrown | Drawn) for event in events)


def wrap_as_tool(action: str, *events: GameEvent) -> list[GameEvent]:
    """Wrap events in a tool's `Declared` and `Closed`, to keep them out of any open action."""
    declared = Declared(actor=None, action=action, tool=True, audience=GM_ONLY)
    return [declared, *events, Closed(audience=GM_ONLY)]


def is_choice(event: GameEvent) -> TypeGuard[Chosen]:
    """Return whether an event is somebody's choice that can be replayed, not a rule's result."""
    if isinstance(event, Declared) and event.tool:
        return event.action not in (CANCEL.action, LAPSED)
    return isinstance(event, Chosen) and event != FLOW


def replay_choice(
    position: Position, chosen: Chosen, randomness: Randomness, real_dice: Collection[str] = ()
) -> list[GameEvent]:
    """Make a recorded choice again. Raises `RefusedError` if it is not on offer here."""
    engine = Engine(position)
    tool = isinstance(chosen, Declared) and chosen.tool
    # Typed dice are taken from `randomness` like any others, so each is used once and in order.
    values = {} if chosen.action == DICE else chosen.values
    for offer in engine.tools if tool else engine.plays:
        if (offer.actor, offer.action, offer.key) == (chosen.actor, chosen.action, chosen.key):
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
