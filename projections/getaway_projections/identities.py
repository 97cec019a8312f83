"""Tells apart the actors who have borne one name.

Events name actors, and a name is free again once its bearer is removed or their arrival undone.
Whatever outlasts that, such as a seat or a past event's audience, refers to an `ActorId` instead.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from getaway_events.cast import Actor, ActorRemoved, Character, CharacterAdded, VehicleAdded
from getaway_events.event import Audience, GameEvent
from getaway_projections.game import State


class ActorId(NamedTuple):
    name: str
    namesakes: int = 0  # how many bore the name earlier in the log


Named = dict[str, ActorId]  # who bears each name at one moment
Readers = Literal["everyone"] | tuple[ActorId, ...]  # an audience, with its names resolved
Arrival = tuple[Actor, ActorId]


class Identities(State, frozen=True):
    named: Named = {}
    bearers: dict[str, int] = {}  # how many have borne each name; it never rewinds
    # Those whose arrival the current command has taken back, and may still play again.
    returning: tuple[Arrival, ...] = ()

    def after(self, events: Iterable[GameEvent], *, replayed: bool) -> "Identities":
        """Return the identities after these events. An arrival that is `replayed` keeps its own."""
        now = self
        for event in events:
            if type(event) is CharacterAdded:
                now = now._with(event.character, replayed)
            elif type(event) is VehicleAdded:
                now = now._with(event.vehicle, replayed)
            elif type(event) is ActorRemoved:
                named = {name: who for name, who in now.named.items() if name != event.name}
                now = Identities(named, now.bearers, now.returning)
        return now

    def _with(self, actor: Actor, replayed: bool) -> "Identities":
        name, returning = actor.name, self.returning
        for at, (was, who) in enumerate(returning if replayed else ()):
            if _entered_as(was) == _entered_as(actor):
                others = returning[:at] + returning[at + 1 :]
                return Identities(self.named | {name: who}, self.bearers, others)
        who = ActorId(name, self.bearers.get(name, 0))
        bearers = self.bearers | {name: who.namesakes + 1}
        return Identities(self.named | {name: who}, bearers, returning)


def _entered_as(actor: Actor) -> tuple[object, ...]:
    """Return those parts of an arrival that no correction of an earlier moment can change."""
    return actor.name, actor.secrecy, isinstance(actor, Character) and actor.player


def arrivals(events: Iterable[GameEvent], named: Named) -> Iterator[Arrival]:
    """Yield those whom a commit's events add, given who bears each name after it."""
    for event in events:
        if isinstance(event, CharacterAdded | VehicleAdded):
            actor = event.character if isinstance(event, CharacterAdded) else event.vehicle
            if actor.name in named:
                yield actor, named[actor.name]


def readers(audience: Audience, named: Named) -> Readers:
    if isinstance(audience, str):
        return audience
    return tuple(named[name] for name in audience if name in named)
