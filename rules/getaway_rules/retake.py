"""Plays recorded choices again in another position, with the dice that they had."""

from collections import defaultdict, deque
from collections.abc import Iterable

from getaway_events.action import Chosen, Declared, Drawn, Thrown
from getaway_events.event import GameEvent
from getaway_projections.position import Position
from getaway_rules.flow import FLOW
from getaway_rules.luck import Luck
from getaway_rules.referee import Referee
from getaway_rules.runner import DICE
from getaway_rules.steps import Draw, RefusedError, Throw


class RecordedLuck:
    """Gives each actor the dice and cards that they had, and asks `otherwise` for any others."""

    def __init__(self, events: Iterable[GameEvent], otherwise: Luck) -> None:
        self._otherwise = otherwise
        self._faces = defaultdict[object, deque[tuple[int, ...]]](deque)
        self._lots = defaultdict[str | None, deque[str]](deque)
        for event in events:
            if isinstance(event, Thrown):
                self._faces[event.actor, event.purpose, event.sides].append(event.faces)
            elif isinstance(event, Drawn):
                self._lots[event.actor].append(event.lot)

    def throw(self, throw: Throw) -> tuple[int, ...]:
        faces = self._faces[throw.actor, throw.purpose, throw.sides]
        return faces.popleft() if faces else self._otherwise.throw(throw)

    def draw(self, draw: Draw) -> str:
        lots = self._lots[draw.actor]
        return lots.popleft() if lots and lots[0] in draw.lots else self._otherwise.draw(draw)


def choices(events: Iterable[GameEvent]) -> list[Chosen]:
    """What people chose, as against what the rules made of it."""
    return [event for event in events if isinstance(event, Chosen) and event != FLOW]


def retake(position: Position, chosen: Chosen, luck: Luck) -> list[GameEvent]:
    """Raises `RefusedError` if the choice is not on offer here."""
    referee = Referee(position)
    tool = isinstance(chosen, Declared) and chosen.tool
    # Real dice come from `luck` like any others, so that they are used once and in their order.
    values = {} if chosen.action == DICE else chosen.values
    for offer in referee.tools if tool else referee.plays:
        if (offer.actor, offer.action, offer.key) == (chosen.actor, chosen.action, chosen.key):
            return (referee.use if tool else referee.play)(offer, values, luck, words=chosen.words)
    raise RefusedError(f"{chosen.actor or 'The GM'} can no longer {chosen.action}.")


def pass_once(position: Position, luck: Luck) -> list[GameEvent]:
    """Take the choice that does least."""
    referee = Referee(position)
    return referee.play(next(offer for offer in referee.plays if offer.passes), {}, luck)
